//! CONTAIN: the interface of a module that carries other objects.

use std::any::Any;

use super::Module;
use crate::{ObjectId, Simulation};

/// CONTAIN: decides who may ride in the object, and how. If a template has several, the last one
/// counts.
///
/// Seats are shared state, so this is asked from serial code, one applicant at a time.
pub trait Contain: Module {
    /// Gives the applicant a seat, or the reason why there is none.
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str>;
}

/// A request to ride.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Boarding<'a> {
    /// The world as it is now.
    pub simulation: &'a Simulation,
    /// The container.
    pub host: ObjectId,
    /// The applicant.
    pub rider: ObjectId,
    /// Those who are riding already, in the order they came.
    pub aboard: &'a [ObjectId],
}

/// How an object rides. The default is out of sight and holding fire.
#[derive(phalanx_ecs::State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    /// Whether it can still be seen and hit.
    pub exposed: bool,
    /// Whether it may fire.
    pub armed: bool,
}

/// [`Contain::admit`], for parameters whose type is not known.
pub(crate) type Admit = fn(&dyn Any, &Boarding<'_>) -> Option<Result<Seat, &'static str>>;

impl<'a> Boarding<'a> {
    /// A request for a seat beside those that are taken.
    pub fn new(
        simulation: &'a Simulation,
        host: ObjectId,
        rider: ObjectId,
        aboard: &'a [ObjectId],
    ) -> Self {
        Self { simulation, host, rider, aboard }
    }

    /// The answer of the host's CONTAIN module.
    pub fn ask(&self) -> Result<Seat, &'static str> {
        let answer = self.simulation.template_of(self.host).and_then(|template| {
            let (slot, admit) = template.container?;
            admit(template.slots.get(usize::from(slot))?.hooks.params(), self)
        });
        answer.unwrap_or(Err("the target carries nothing"))
    }
}
