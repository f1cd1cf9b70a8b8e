//! Why a simulation cannot start or go on.

use phalanx_content::Diagnostics;

use super::ObjectId;

/// A failure of a [`Simulation`](crate::Simulation).
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The content has errors.
    #[error("the content has errors:\n{0}")]
    Content(Diagnostics),
    /// World modules clash, or their update functions cannot be put in order.
    #[error(transparent)]
    World(#[from] phalanx_ecs::Error),
    /// An argument is out of range, or belongs to another simulation.
    #[error("invalid {0}")]
    Invalid(&'static str),
    /// A limit was reached.
    #[error("there would be more than {limit} {what}")]
    TooMany {
        /// What there would be too many of.
        what: &'static str,
        /// The most there may be.
        limit: usize,
    },
    /// An order, effect, event or world module is of a type that was not registered.
    #[error("`{name}` is not registered: call `Registry::{method}` for it")]
    Unregistered {
        /// The type's name.
        name: &'static str,
        /// The method that registers it.
        method: &'static str,
    },
    /// A message was sent that no class can hear.
    #[error("{sender} sends `{message}`, which no class hears: {cure}")]
    NeverHeard {
        /// The class that sent it, or the step of the tick.
        sender: String,
        /// The name of the message's type.
        message: &'static str,
        /// What the caller should do instead.
        cure: &'static str,
    },
    /// An event was announced to a class that wants it and cannot hear it.
    #[error(
        "the class {class} cannot hear the announcement `{event}`: \
         implement `On<Heard<{event}>>`, and list `Heard<{event}>` after `hears`"
    )]
    CannotHear {
        /// The class.
        class: String,
        /// The name of the event's type.
        event: &'static str,
    },
    /// A module's hook panicked.
    #[error("{class} `{tag}` of {template} #{object} panicked: {message}")]
    ModulePanicked {
        /// The module's class.
        class: String,
        /// The module's tag.
        tag: String,
        /// The object's template.
        template: String,
        /// The object.
        object: ObjectId,
        /// The panic's message.
        message: String,
    },
    /// A world module's function or an effect panicked.
    #[error("`{step}` panicked: {message}")]
    StepPanicked {
        /// The function or the engine's step, named as in profiles.
        step: &'static str,
        /// The panic's message.
        message: String,
    },
    /// `step` was called during a tick.
    #[error("a tick is unfinished")]
    UnfinishedTick,
}
