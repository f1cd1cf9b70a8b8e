//! Effects: messages to the world itself.

use phalanx_ecs::State;

use super::{ApplyEffect, Registered, Simulation};
use crate::base::{Error, Ticks};
use crate::mail::{Category, MessageKind, Recipient, Stamp, downcast};
use crate::object::{Context, Lane, Registry, View};

/// A message to the world itself, for work on shared state such as money or a world module.
///
/// Effects are applied one at a time, ordered like other messages. Register the type with
/// [`Registry::effect`].
///
/// ```
/// use phalanx_core::prelude::*;
///
/// #[derive(State, Clone)]
/// struct Plant(TemplateId);
///
/// impl Effect for Plant {
///     fn apply(&self, simulation: &mut Simulation) {
///         simulation.spawn(Spawn::new(self.0, Vec3::ZERO)).ok();
///     }
/// }
///
/// let content = Registry::new().effect::<Plant>().template("Tree", |_| {}).load(&[]);
/// let mut sim = Simulation::new(content.clone(), Settings::default())?;
/// sim.defer(Ticks(0), Plant(content.find("Tree").unwrap()))?;
/// assert_eq!(sim.object_count(), 1);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub trait Effect: State {
    /// Does the work.
    fn apply(&self, simulation: &mut Simulation);
}

impl Registry {
    /// Adds a type of effect.
    pub fn effect<E: Effect>(&mut self) -> &mut Self {
        let kind = &const { MessageKind::of::<E>(Category::Effect) };
        self.add_effect(kind, |effect, simulation| downcast::<E>(effect).apply(simulation))
    }

    pub(crate) fn add_effect(&mut self, kind: &MessageKind, apply: ApplyEffect) -> &mut Self {
        self.add_message(*kind);
        super::types::set(&mut self.extensions.entry::<Registered>().effects, kind.id, apply);
        self
    }
}

impl Context<'_> {
    /// Has an effect applied to the whole world, after this tick's messages.
    pub fn defer<E: Effect>(&mut self, effect: E) {
        self.defer_after(Ticks(0), effect);
    }

    /// Like [`defer`](Self::defer), but at the start of a later tick.
    pub fn defer_after<E: Effect>(&mut self, delay: Ticks, effect: E) {
        let stamp = self.stamp();
        self.lane.defer(self.world(), stamp, delay, effect);
    }
}

impl Lane {
    pub(crate) fn defer<E: Effect>(
        &mut self,
        world: View<'_>,
        stamp: Stamp,
        delay: Ticks,
        effect: E,
    ) {
        match world.content().effect_kind::<E>() {
            Some(_) if !self.take_room() => {}
            Some(kind) if delay == Ticks(0) => self.effects.push((), stamp, kind, effect),
            Some(kind) => {
                self.later.push((world.tick() + delay, Recipient::WORLD), stamp, kind, effect)
            }
            None => {
                self.fail(stamp.sender, Error::Unregistered { name: E::NAME, method: "effect" })
            }
        }
    }
}
