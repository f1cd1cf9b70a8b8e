//! A list of the keywords of one enum, for the small closed sets that single keys have.

use phalanx_content::{Field, Problem, Reader, Words};

/// Bare names replace the set, `+X` and `-X` edit it, `NONE` empties it, and an unknown name is
/// passed over with a warning.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys<K>(Vec<K>);

impl<K: Copy + PartialEq> Keys<K> {
    pub(crate) fn of(keys: &[K]) -> Self {
        Self(keys.to_vec())
    }

    #[inline]
    pub(crate) fn has(&self, key: K) -> bool {
        self.0.contains(&key)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = K> {
        self.0.iter().copied()
    }
}

impl<K: Field + Default + PartialEq> Field for Keys<K> {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        if words.peek().is_some_and(|first| !first.starts_with(['+', '-'])) {
            self.0.clear();
        }
        for word in words.take_while(|word| !word.starts_with("//")) {
            if word.eq_ignore_ascii_case("NONE") {
                self.0.clear();
                continue;
            }
            match reader.value::<K>(&mut Words::new(word.trim_start_matches(['+', '-']))) {
                Ok(key) if word.starts_with('-') => self.0.retain(|each| *each != key),
                Ok(key) => self.0.push(key),
                Err(problem) => reader.report(problem),
            }
        }
        Ok(())
    }
}
