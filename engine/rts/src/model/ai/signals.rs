//! What the AI reports, what other classes tell it, and how they know that there is one.

use phalanx_core::prelude::*;

use crate::model::reasons::refusal;

/// The facet of a template that declares an AI module of any class.
pub(crate) struct HasAi;

/// The answer of a module that leaves an order to the plain AI, which is asked next.
pub(crate) const PASS_ON: Reply = Reply::Refused(refusal::NOT_OBEYED);

/// An object has come as near as it can to a place that is cut off. It goes on if a way opens, unless
/// another order takes over.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[state(name = "stranded")]
#[non_exhaustive]
pub struct Stranded {
    /// The place that it was sent to.
    pub goal: Vec2,
}

impl Event for Stranded {
    const HEARD: bool = true;
}

/// An object has come to the place that an order or a mission sent it to, or as near as the ground
/// and the crowd there allow.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[state(name = "arrived")]
#[non_exhaustive]
pub struct Reached {
    /// The place that it was sent to. In a group, that is its own.
    pub goal: Vec2,
}

impl Event for Reached {
    const HEARD: bool = true;
}

/// Tells an AI that its object has been put into a container, or set free from one or from a site.
#[derive(State, Clone)]
#[state(name = "Reseated")]
pub(crate) struct ResetAi;

/// Tells an AI that what it was told to enter would have it.
#[derive(State, Clone)]
#[state(name = "Invited")]
pub(crate) struct EnterAccepted(pub(crate) ObjectId);

/// Tells an AI that what it is on its way to will not have it.
#[derive(State, Clone)]
#[state(name = "TurnedAway")]
pub(crate) struct EnterRefused(pub(crate) ObjectId);

/// Has an idle AI look for a fight at once.
#[derive(State, Clone)]
pub(crate) struct LookNow;

/// An effect that sends a guard into the nearest thing that it can take, within a distance of its post.
#[derive(State, Clone)]
pub(crate) struct EnterNearest {
    pub(crate) guard: ObjectId,
    pub(crate) post: Vec2,
    pub(crate) radius: f32,
    /// Whether it goes for enemy vehicles, instead of what is nobody's.
    pub(crate) hijacks: bool,
}
