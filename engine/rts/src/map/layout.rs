//! A whole map before a match: what a file or a generator gives.

use std::sync::Arc;

use phalanx_core::Ground;
use phalanx_core::prelude::*;

use super::area::Area;
use super::deck::Deck;
use super::starts::Start;
use super::terrain::Map;
use super::tile::faceted_height;
use super::water::WaterLevels;

/// A map's ground, water, bridges, starts and objects. Its near corner is the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct MapLayout {
    cells: IVec2,
    side: f32,
    /// At each corner, row by row.
    heights: Vec<f32>,
    /// Of each cell, row by row.
    ground: Vec<Ground>,
    water: WaterLevels,
    /// The bridges that nothing can destroy.
    pub decks: Vec<Deck>,
    /// Where players start, by number.
    pub starts: Vec<Start>,
    /// What stands on it. All of it is neutral.
    pub objects: Vec<MapObject>,
}

/// An object that comes with a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// The name of its template.
    pub template: String,
    /// Its position.
    pub at: Vec3,
    /// The direction that it faces.
    pub heading: Vec2,
    /// What a scenario's orders may call it.
    pub label: Option<String>,
    /// The share of its health that it starts with. With 0 it is a ruin.
    pub health: Option<f32>,
    /// Its full health, instead of its template's.
    pub max_health: Option<f32>,
    /// How many ranks it has gained.
    pub promotions: u32,
    /// Whether weapons cannot hurt it.
    pub is_indestructible: bool,
    /// The bridge that it is, which falls when it dies.
    pub deck: Option<Deck>,
}

impl MapObject {
    /// An object that is just as its template has it.
    pub fn new(template: impl Into<String>, at: Vec3, heading: Vec2) -> Self {
        let (label, health, max_health, promotions, is_indestructible, deck) = Default::default();
        let template = template.into();
        Self {
            template,
            at,
            heading,
            label,
            health,
            max_health,
            promotions,
            is_indestructible,
            deck,
        }
    }
}

impl MapLayout {
    /// Bare ground of so many `cells`. `corner` gives a height, and the level of any water there.
    pub(crate) fn new(
        cells: IVec2,
        side: f32,
        corner: impl Fn(IVec2) -> (f32, Option<f32>),
        ground: impl Fn(IVec2) -> Ground,
    ) -> Self {
        let corners = || Area::new(IVec2::ZERO, cells + 1).cells().map(&corner);
        let levels = corners().map(|(height, level)| level.filter(|&level| height < level));
        Self {
            cells,
            side,
            heights: corners().map(|(height, _)| height).collect(),
            ground: Area::new(IVec2::ZERO, cells).cells().map(ground).collect(),
            water: WaterLevels::new(cells + 1, side, levels),
            decks: Vec::new(),
            starts: Vec::new(),
            objects: Vec::new(),
        }
    }

    /// Its far corner.
    pub fn size(&self) -> Vec2 {
        self.cells.as_vec2() * self.side
    }

    /// The height of the ground at a place, under any bridge or water.
    pub fn height(&self, at: Vec2) -> f32 {
        let (cell, width) = (self.cell(at), self.cells.x as usize + 1);
        let first = cell.y as usize * width + cell.x as usize;
        let corners = [0, 1, width, width + 1].map(|offset| self.heights[first + offset]);
        faceted_height(corners, (at / self.side - cell.as_vec2()).max(Vec2::ZERO).min(Vec2::ONE))
    }

    /// What the ground at a place is made of, under any bridge.
    pub fn ground(&self, at: Vec2) -> Ground {
        let cell = self.cell(at);
        self.ground[(cell.y * self.cells.x + cell.x) as usize]
    }

    /// The start with a number.
    pub fn start(&self, number: u32) -> Option<&Start> {
        self.starts.iter().find(|start| start.number == number)
    }

    /// Its own decks, and those of its objects.
    pub fn all_decks(&self) -> impl Iterator<Item = Deck> {
        self.decks.iter().copied().chain(self.objects.iter().filter_map(|object| object.deck))
    }

    /// Gives a simulation's map this ground, with its water and bridges.
    pub(crate) fn lay_out(&self, map: &mut Map) {
        map.is_faceted = true;
        map.water = Arc::new(self.water.clone());
        map.shape(Vec2::ZERO, self.size(), |at| self.height(at));
        map.paint(Vec2::ZERO, self.size(), |at| Some(self.ground(at)));
        map.add_decks(self.all_decks());
    }

    fn cell(&self, at: Vec2) -> IVec2 {
        (at / self.side).as_ivec2().clamp(IVec2::ZERO, self.cells - 1)
    }
}

impl MapLayout {
    /// Its ground, repeated so many times along each axis, with what stands on it at each of some
    /// offsets. `label` gives what a label is called in a copy. The starts stay in the first.
    pub(crate) fn tiled(
        &self,
        grid: IVec2,
        offsets: &[Vec2],
        label: impl Fn(&str, usize) -> String,
    ) -> Self {
        let (cells, side) = (self.cells * grid, self.side);
        let corner = |at: IVec2| {
            let at = IVec2::select(at.cmpeq(cells), self.cells, at % self.cells).as_vec2() * side;
            (self.height(at), self.water.at(at))
        };
        let mut all = Self::new(cells, side, corner, |at| {
            self.ground(((at % self.cells).as_vec2() + 0.5) * side)
        });
        for (copy, offset) in offsets.iter().map(|it| it.extend(0.0)).enumerate() {
            let moved = |deck: Deck| Deck { ends: deck.ends.map(|end| end + offset), ..deck };
            all.decks.extend(self.decks.iter().copied().map(moved));
            all.objects.extend(self.objects.iter().map(|it| MapObject {
                at: it.at + offset,
                label: it.label.as_deref().map(|it| label(it, copy)),
                deck: it.deck.map(moved),
                ..it.clone()
            }));
        }
        Self { starts: self.starts.clone(), ..all }
    }
}
