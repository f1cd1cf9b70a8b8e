//! Events: what happened in a tick, for the game, the view and logs.
//!
//! Logic cannot read them. They are always counted, and kept only if
//! [`Simulation::record`](crate::Simulation::record) asks for them.

use std::any::Any;

use phalanx_ecs::State;
use phalanx_ecs::state::{Symbols, Value};

use crate::mail::MessageKind;
use crate::math::Vec3;
use crate::{Cue, DamageType, DeathType, Id, ObjectId, SpecialPower, TemplateId, Tick};

/// Something that happened to an object. Register it with [`Registry::event`](crate::Registry::event).
pub trait Event: State {}

/// An event with its subject.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Record<'a> {
    /// When it happened.
    pub tick: Tick,
    /// The subject, which may be gone by now.
    pub object: ObjectId,
    /// The subject's template.
    pub template: TemplateId,
    /// Where the subject was after that tick's updates.
    pub position: Vec3,
    pub(crate) kind: &'a MessageKind,
    pub(crate) event: &'a dyn Any,
    pub(crate) symbols: &'a Symbols,
}

impl<'a> Record<'a> {
    /// The name of the event's type.
    pub fn name(&self) -> &'static str {
        self.kind.state_name
    }

    /// The event, if it is an `E`.
    pub fn get<E: Event>(&self) -> Option<&'a E> {
        self.event.downcast_ref()
    }

    /// The event's fields by name.
    pub fn value(&self) -> Value {
        (self.kind.inspect)(self.event, self.symbols)
    }
}

macro_rules! events {
    ($($(#[$doc:meta])* $event:ident = $name:literal { $($fields:tt)* })*) => {
        $(
            $(#[$doc])*
            #[derive(State, Clone, Debug, PartialEq)]
            #[state(name = $name)]
            #[non_exhaustive]
            pub struct $event { $($fields)* }

            impl Event for $event {}
        )*

        pub(crate) fn register(registry: &mut crate::Registry) {
            $(registry.event::<$event>();)*
        }
    };
}

events! {
    /// It came into being.
    Spawned = "spawned" {}

    /// It took a hit.
    Damaged = "damaged" {
        /// After armor, and before clamping to the health that was left.
        pub amount: f32,
        /// What the hit was made of.
        pub damage_type: Id<DamageType>,
        /// Who dealt it.
        pub source: Option<ObjectId>,
    }

    /// It gained health.
    Healed = "healed" {
        /// How much.
        pub amount: f32,
    }

    /// It died.
    Died = "died" {
        /// How.
        pub death_type: Id<DeathType>,
        /// Who killed it.
        pub source: Option<ObjectId>,
    }

    /// It left the simulation.
    Removed = "removed" {}

    /// One of its UPGRADE modules fired.
    Upgraded = "upgraded" {
        /// The module's tag.
        pub tag: String,
    }

    /// It was given an order that it cannot carry out.
    Refused = "refused" {
        /// Why.
        pub reason: String,
    }

    /// It used a special power.
    UsedPower = "cast" {
        /// Which.
        pub power: Id<SpecialPower>,
        /// The object that it was cast on.
        pub target: Option<ObjectId>,
    }

    /// It [announced](crate::Context::announce) too much in one round, and this went unheard.
    Dropped = "dropped" {
        /// The name of the event's type.
        pub event: String,
    }

    /// It wants an effect or a sound played.
    Played = "played" {
        /// Which.
        pub cue: Id<Cue>,
    }
}

impl Refused {
    /// For an order that was taken, and then failed a check that needs the whole world.
    pub fn new(reason: &str) -> Self {
        Self { reason: reason.to_owned() }
    }
}
