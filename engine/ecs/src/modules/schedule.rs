//! Puts update functions in order.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Error;

/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Orders are applied and background work starts.
    PreAsync,
    /// Objects update in parallel, each writing only its own row.
    Async,
    /// Serial work on shared state. Background results are fetched.
    PostAsync,
    /// Removed objects go.
    Deletion,
    /// World transforms are computed.
    Transform,
    /// Whatever needs this tick's transforms.
    PostTransform,
}

impl Phase {
    /// All six, in order.
    pub const ALL: [Self; 6] = [
        Self::PreAsync,
        Self::Async,
        Self::PostAsync,
        Self::Deletion,
        Self::Transform,
        Self::PostTransform,
    ];

    /// The name that reports use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PreAsync => "pre-async",
            Self::Async => "async",
            Self::PostAsync => "post-async",
            Self::Deletion => "deletion",
            Self::Transform => "transform",
            Self::PostTransform => "post-transform",
        }
    }
}

type Body<W> = Arc<dyn Fn(&mut dyn Any, &mut W) + Send + Sync>;

/// An update function of a world module.
pub struct Function<W> {
    pub(super) name: &'static str,
    pub(super) phase: Phase,
    pub(super) after: Vec<&'static str>,
    pub(super) module: TypeId,
    /// Empty while it runs.
    pub(super) body: Option<Body<W>>,
}

impl<W> Clone for Function<W> {
    fn clone(&self) -> Self {
        Self { after: self.after.clone(), body: self.body.clone(), ..*self }
    }
}

impl<W> Function<W> {
    /// Makes it wait for another function, of this phase or an earlier one.
    pub fn after(&mut self, name: &'static str) -> &mut Self {
        self.after.push(name);
        self
    }
}

/// Sorts by phase, then by dependencies, then by name.
pub(super) fn sort<W>(functions: &mut [Function<W>]) -> Result<(), Error> {
    functions.sort_by_key(|function| (function.phase, function.name));
    let mut phases = BTreeMap::new();
    for function in &*functions {
        if phases.insert(function.name, function.phase).is_some() {
            return Err(Error::DuplicateFunction(function.name));
        }
    }
    for function in &*functions {
        for &other in &function.after {
            let &phase = phases.get(other).ok_or(Error::UnknownFunction(function.name, other))?;
            if phase > function.phase {
                return Err(Error::LaterPhase(function.name, other, phase));
            }
        }
    }

    for placed in 0..functions.len() {
        let waiting = &mut functions[placed..];
        let phase = waiting[0].phase;
        let ready = |each: &Function<W>| each.phase == phase && blocker(each, waiting).is_none();
        let next = waiting.iter().position(ready).ok_or_else(|| cycle(waiting))?;
        waiting[..=next].rotate_right(1);
    }
    Ok(())
}

fn blocker<'a, W>(function: &Function<W>, waiting: &'a [Function<W>]) -> Option<&'a Function<W>> {
    waiting.iter().find(|other| function.after.contains(&other.name))
}

/// Follows blockers from the first function until one comes round again.
fn cycle<W>(waiting: &[Function<W>]) -> Error {
    let mut path = Vec::new();
    for function in std::iter::successors(waiting.first(), |each| blocker(each, waiting)) {
        let repeat = path.iter().position(|&name| name == function.name);
        path.push(function.name);
        if let Some(start) = repeat {
            path.drain(..start);
            break;
        }
    }
    Error::Cycle(path)
}
