//! Moments that a view should show or play.

use bytemuck::{Pod, Zeroable};

use crate::column::Id;

/// Something that happened to an object. [`Legend::cue_name`](crate::Legend::cue_name) names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cue {
    /// The subject, which may be gone.
    pub object: Id,
    /// The tick of the snapshot that first shows its outcome.
    pub tick: u32,
    /// The subject's template.
    pub template: u32,
    /// The number of its name.
    pub name: u32,
    /// What sort of thing happened.
    pub kind: CueKind,
    /// The weapon slot that it belongs to, from 1, or 0 if it is no part of a shot.
    pub slot: u16,
    /// Where the subject was.
    pub position: [f32; 3],
    /// What a shot was aimed at. Otherwise it equals `position`.
    pub target: [f32; 3],
}

/// What a [`Cue`] stands for. A game numbers its own from 256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct CueKind(pub u16);

impl CueKind {
    /// An effect, by name.
    pub const EFFECT: Self = Self(0);
    /// A sound, by name. Phalanx has no audio, so it is for the game to play.
    pub const SOUND: Self = Self(1);
    /// A shot, named after its weapon. The weapon's effect and sound follow it.
    pub const SHOT: Self = Self(2);
    /// A death, named after its death type.
    pub const DEATH: Self = Self(3);
}
