//! Numbers that are joined into sets.

pub(crate) struct UnionFind(Vec<u32>);

impl UnionFind {
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|mut item| {
            while self.0[item] as usize != item {
                self.0[item] = self.0[self.0[item] as usize];
                item = self.0[item] as usize;
            }
            item
        });
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// The set of each number, counting from 0 without gaps, and how many sets there are.
    pub(crate) fn into_sets(self) -> (Vec<u32>, usize) {
        let (mut sets, mut count) = (self.0, 0);
        // A parent is never above its child, so it has its set by the child's turn.
        for item in 0..sets.len() {
            let parent = sets[item] as usize;
            sets[item] = if parent == item { count } else { sets[parent] };
            count += u32::from(parent == item);
        }
        (sets, count as usize)
    }
}
