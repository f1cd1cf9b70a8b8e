//! Puts named steps in order.

use std::collections::BTreeMap;

/// The name of a step, and the steps that it must run before and after.
///
/// ```
/// use phalanx_ecs::Constraints;
///
/// let [mut bake, mut knead, serve] = ["bake", "knead", "serve"].map(Constraints::new);
/// knead.before("bake");
/// bake.before("serve");
/// assert_eq!(Constraints::order(&[&serve, &bake, &knead]), Ok(vec![2, 1, 0]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraints {
    pub(crate) name: &'static str,
    pub(crate) before: Vec<&'static str>,
    pub(crate) after: Vec<&'static str>,
}

/// Why steps cannot be put in order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderingError {
    /// The first step is to run before or after the second, which nothing has added.
    #[error("`{0}` is ordered against `{1}`, which does not exist")]
    Unknown(&'static str, &'static str),
    /// Each listed step runs after the next.
    #[error("they wait for each other: {}", .0.join(" after "))]
    Cycle(Vec<&'static str>),
}

impl Constraints {
    /// A step that may run at any time.
    pub fn new(name: &'static str) -> Self {
        Self { name, before: Vec::new(), after: Vec::new() }
    }

    /// Makes another step wait for this one.
    pub fn before(&mut self, name: &'static str) -> &mut Self {
        self.before.push(name);
        self
    }

    /// Makes this step wait for another.
    pub fn after(&mut self, name: &'static str) -> &mut Self {
        self.after.push(name);
        self
    }

    /// The positions of some steps in running order. Of those that are free to run, the one that is
    /// listed first does. Their names must differ.
    pub fn order(steps: &[&Self]) -> Result<Vec<usize>, OrderingError> {
        let positions: BTreeMap<_, _> = steps.iter().map(|step| step.name).zip(0..).collect();
        let mut awaited = vec![Vec::new(); steps.len()];
        for (index, step) in steps.iter().enumerate() {
            let find = |name| positions.get(name).ok_or(OrderingError::Unknown(step.name, name));
            for &name in &step.after {
                awaited[index].push(*find(name)?);
            }
            for &name in &step.before {
                awaited[*find(name)?].push(index);
            }
        }

        let (mut order, mut is_placed) = (Vec::new(), vec![false; steps.len()]);
        while order.len() < steps.len() {
            let blocker = |&step: &usize| awaited[step].iter().copied().find(|&it| !is_placed[it]);
            let mut waiting = (0..steps.len()).filter(|&step| !is_placed[step]);
            let Some(next) = waiting.clone().find(|step| blocker(step).is_none()) else {
                let path = std::iter::successors(waiting.next(), blocker);
                return Err(cycle(path.map(|step| steps[step].name)));
            };
            is_placed[next] = true;
            order.push(next);
        }
        Ok(order)
    }
}

/// Follows blockers until one comes round again.
fn cycle(blockers: impl Iterator<Item = &'static str>) -> OrderingError {
    let mut path = Vec::new();
    for name in blockers {
        let repeat = path.iter().position(|&each| each == name);
        path.push(name);
        if let Some(start) = repeat {
            path.drain(..start);
            break;
        }
    }
    OrderingError::Cycle(path)
}
