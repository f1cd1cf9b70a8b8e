//! Puts update functions in order.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::plain::TypeKey;
use crate::{Constraints, Error, OrderingError, Phase};

type Body<W> = Arc<dyn Fn(&mut dyn Any, &mut W) + Send + Sync>;

/// An update function of a world module.
pub struct Function<W> {
    pub(super) constraints: Constraints,
    pub(super) phase: Phase,
    pub(super) module: TypeKey,
    /// The function's code, which is taken out while it runs.
    pub(super) body: Option<Body<W>>,
}

impl<W> Clone for Function<W> {
    fn clone(&self) -> Self {
        Self { constraints: self.constraints.clone(), body: self.body.clone(), ..*self }
    }
}

impl<W> Function<W> {
    /// Makes it wait for another function, of this phase or an earlier one.
    pub fn after(&mut self, name: &'static str) -> &mut Self {
        self.constraints.after(name);
        self
    }

    /// Makes another function, of this phase or a later one, wait for it.
    pub fn before(&mut self, name: &'static str) -> &mut Self {
        self.constraints.before(name);
        self
    }
}

/// Sorts by phase, then by dependencies, then by name.
pub(super) fn sort<W>(functions: &mut Vec<Function<W>>) -> Result<(), Error> {
    functions.sort_by_key(|function| (function.phase, function.constraints.name));
    let steps: Vec<_> = functions.iter().map(|it| (&it.constraints, it.phase)).collect();
    *functions = order(&steps)?.into_iter().map(|index| functions[index].clone()).collect();
    Ok(())
}

fn order(steps: &[(&Constraints, Phase)]) -> Result<Vec<usize>, Error> {
    let mut phases = BTreeMap::new();
    for &(step, phase) in steps {
        if phases.insert(step.name, phase).is_some() {
            return Err(Error::DuplicateFunction(step.name));
        }
    }
    for (step, _) in steps {
        let followed = step.after.iter().map(|&earlier| (step.name, earlier));
        for (later, earlier) in followed.chain(step.before.iter().map(|&later| (later, step.name)))
        {
            if let Some((&phase, own)) = phases.get(earlier).zip(phases.get(later))
                && phase > *own
            {
                return Err(Error::LaterPhase(later, earlier, phase));
            }
        }
    }
    let steps: Vec<_> = steps.iter().map(|&(step, _)| step).collect();
    Constraints::order(&steps).map_err(|error| match error {
        OrderingError::Unknown(function, other) => Error::UnknownFunction(function, other),
        OrderingError::Cycle(path) => Error::Cycle(path),
    })
}
