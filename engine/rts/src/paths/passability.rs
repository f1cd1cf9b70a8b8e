//! The open cells and regions of the map, for a developer to look at.

use phalanx_core::prelude::*;

use super::layer::Layer;
use super::reach::layer_of;
use crate::model::Spot;

/// The cells in which the centre of a template's objects can be. Looking changes no result.
#[derive(Clone, Copy)]
pub struct Passability<'a>(&'a Layer);

impl<'a> Passability<'a> {
    /// For a team's objects, which pass the gates of its alliance. There is none if the whole map is
    /// open ground, or if they fly or do not move.
    pub fn of(world: View<'a>, template: &Template, team: Team) -> Option<Self> {
        layer_of(world, template, team).map(Self)
    }

    /// The side of a cell.
    pub fn cell_size(self) -> f32 {
        self.0.side
    }

    /// The lowest corner of the first cell. The cells of wide objects are offset from the map's.
    pub fn origin(self) -> Vec2 {
        self.0.center(Spot::new(IVec2::ZERO)) - self.0.side / 2.0
    }

    /// A number that two places share if there is a way between them, or `None` if the place is
    /// blocked. The numbers change when the map does.
    pub fn region(self, at: Vec2) -> Option<u32> {
        self.0.region(self.0.spot(at)).map(|region| region.index())
    }
}
