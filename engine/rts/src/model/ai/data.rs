//! The `AIData` block.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;

use crate::model::set_or_pass_over;

/// How units answer an attack. What content leaves out has its value in retail Zero Hour.
#[derive(Debug)]
pub struct AiData(pub(crate) AiTuning);

#[derive(Params, Debug)]
pub(crate) struct AiTuning {
    /// How near the edge of a victim its friends must be to answer. The default is twelve cells.
    pub(crate) retaliation_friends_radius: Option<f32>,
    /// A unit that answers goes this many times its sight from its post.
    #[param(key = "GuardInnerModifierHuman", default = 1.8, range = 0.0..=1e3)]
    pub(crate) inner: f32,
    /// It gives up on an enemy that is this many times its sight beyond that.
    #[param(key = "GuardOuterModifierHuman", default = 2.2, range = 0.0..=1e3)]
    pub(crate) outer: f32,
    /// It gives up after a chase this long. The default is ten seconds.
    pub(crate) guard_chase_units_duration: Option<Ticks>,
    /// What the sight of an AGGRESSIVE unit is multiplied by.
    #[param(default = 1.5, range = 0.0..=1e3)]
    pub(crate) aggressive_range_modifier: f32,
}

impl Default for AiData {
    fn default() -> Self {
        Self::blank()
    }
}

/// Most of the real block is for computer players.
impl Params for AiData {
    fn blank() -> Self {
        Self(AiTuning::blank())
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        set_or_pass_over(&mut self.0, entry, reader)
    }

    fn keys() -> Vec<Key> {
        AiTuning::keys()
    }
}
