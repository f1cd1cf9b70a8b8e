//! CONTAIN: the interface of a module that carries other objects.

use std::any::Any;

use phalanx_content::Interfaces;
use phalanx_core::prelude::*;
use phalanx_core::{Class, Implements, Interface};

use crate::model::reasons::refusal;

/// CONTAIN: decides who may ride in the object, and how. If a template has several, the last one
/// counts.
///
/// Seats are shared state, so this is asked from serial code, one applicant at a time.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{Boarding, Contain, Embark, Seat, refusal, riders};
///
/// /// Has one seat, from which the rider can fire.
/// struct Saddle;
///
/// impl Module for Saddle {
///     type State = ();
///     type Own<'a> = ();
/// }
///
/// impl Contain for Saddle {
///     fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
///         let seat = Seat { exposed: true, armed: true };
///         if boarding.aboard.is_empty() { Ok(seat) } else { Err(refusal::TARGET_FULL) }
///     }
/// }
///
/// let mut registry = phalanx_rts::registry();
/// registry.class(class!(Saddle)).template("Horse", |it| it.attach("Saddle", Saddle));
/// let mut sim = Simulation::new(registry.load(&[Layer::builtin()]), Settings::default())?;
/// let host = sim.spawn(Spawn::new(sim.content().find("Horse").unwrap(), Vec3::ZERO))?;
/// for _ in 0..2 {
///     let raider = Spawn::new(sim.content().find("CinderRaider").unwrap(), Vec3::ZERO);
///     Embark { host, rider: sim.spawn(raider)? }.apply(&mut sim);
/// }
/// assert_eq!(riders(&sim, host).len(), 1);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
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
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    /// Whether it can still be seen and hit.
    pub exposed: bool,
    /// Whether it may fire.
    pub armed: bool,
}

/// [`Contain::admit`], for parameters whose type is not known.
type Admit = fn(&dyn Any, &Boarding<'_>) -> Option<Result<Seat, &'static str>>;

/// The interface of [`Contain`], for a class that lists its interfaces. It has no hook that runs in
/// parallel: its terms are the way to ask the module.
pub struct ContainInterface;

impl Interface for ContainInterface {
    type Call = ();
    type Answer = ();
    type Terms = Admit;
    const FLAGS: Interfaces = Interfaces::CONTAIN;
}

impl<M: Contain> Implements<ContainInterface, M> for Class {
    fn terms(_: &M, _: &mut Setup<'_>) -> Admit {
        |module, boarding| Some(module.downcast_ref::<M>()?.admit(boarding))
    }

    fn call(_: &M, _: &mut M::State, _: M::Own<'_>, (): &(), _: &mut Context<'_>) {}
}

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
            let (hook, admit) = template.hooks::<ContainInterface>().next_back()?;
            admit(template.module_of(hook)?, self)
        });
        answer.unwrap_or(Err(refusal::NOT_A_CONTAINER))
    }
}
