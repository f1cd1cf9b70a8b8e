//! Bridges. There is one level of ground, so a deck is clear ground with cliff along its sides.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;
use phalanx_core::{Ground, Terrain};

use super::area::Area;
use super::terrain::Map;

/// How far the corners of a cell on a deck can be off it, in cells.
const OVERHANG: f32 = 0.75;
/// How far the closed sides and the ways on reach from a deck, in cells. It leaves no diagonal gap.
const MARGIN: f32 = 1.5;

/// The flat rectangle that a bridge is crossed on.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Deck {
    /// The middle of each end. Their heights may differ.
    pub ends: [Vec3; 2],
    /// Its whole width.
    pub width: f32,
}

impl Deck {
    /// Whether a place is on it, seen from above.
    pub fn covers(&self, at: Vec2) -> bool {
        self.beyond(at).max_element() <= 0.0
    }

    /// Its height at the point of it that is nearest to a place.
    pub fn height(&self, at: Vec2) -> f32 {
        let [from, to] = self.ends;
        let along = (to - from).truncate();
        let share = (at - from.truncate()).dot(along) / along.length_squared().max(1e-6);
        from.z + (to.z - from.z) * share.clamp(0.0, 1.0)
    }

    /// How far a place is past its nearer end, and past its nearer side.
    fn beyond(&self, at: Vec2) -> Vec2 {
        let [from, to] = self.ends.map(Vec3::truncate);
        let place = relative_to(at - from.midpoint(to), (to - from).normalize_or(Vec2::X));
        place.abs() - Vec2::new(from.distance(to), self.width) / 2.0
    }

    /// Two opposite corners of a rectangle that holds every cell that it changes.
    fn bounds(&self, side: f32) -> (Vec2, Vec2) {
        let [from, to] = self.ends.map(Vec3::truncate);
        let reach = self.width / 2.0 + 4.0 * side;
        (from.min(to) - reach, from.max(to) + reach)
    }
}

/// The decks of a map, and the ground that they have taken the place of.
#[derive(State, Clone, Default)]
pub(super) struct Decks {
    pub(super) all: Vec<Deck>,
    /// For each cell on or near a deck, the height of its first corner and its ground.
    beneath: BTreeMap<(i32, i32), (f32, Ground)>,
}

impl Decks {
    pub(super) fn beneath(&self, cell: IVec2) -> Option<(f32, Ground)> {
        self.beneath.get(&cell.into()).copied()
    }

    fn ground(&self, center: Vec2, side: f32) -> Option<Ground> {
        let (height, old) = self.beneath((center / side).as_ivec2())?;
        let near = || self.all.iter().filter(|it| it.beyond(center).max_element() <= MARGIN * side);
        // Cliffs are wider than their slopes, and would close a bridge that starts at the very edge.
        let is_way_on = |deck: &Deck| {
            deck.beyond(center).y <= 0.0 && (deck.height(center) - height).abs() <= side
        };
        Some(match old {
            _ if near().any(|deck| deck.covers(center)) => Ground::Clear,
            _ if near().any(|deck| deck.beyond(center).x <= 0.0) => Ground::Cliff,
            Ground::Cliff if near().any(is_way_on) => Ground::Clear,
            old => old,
        })
    }

    fn height(&self, corner: Vec2, side: f32) -> Option<f32> {
        let (old, _) = self.beneath((corner / side).round().as_ivec2())?;
        let over = self.all.iter().filter(|it| it.beyond(corner).max_element() <= OVERHANG * side);
        Some(over.map(|deck| deck.height(corner)).reduce(f32::max).unwrap_or(old))
    }
}

impl Map {
    /// The bridges that stand.
    pub fn decks(&self) -> &[Deck] {
        &self.decks.all
    }

    pub(super) fn is_on_deck(&self, cell: IVec2) -> bool {
        let center = (cell.as_vec2() + 0.5) * self.cells.side;
        self.decks.beneath(cell).is_some() && self.decks().iter().any(|deck| deck.covers(center))
    }

    pub(super) fn add_decks(&mut self, new: impl Iterator<Item = Deck>) {
        let (mut decks, side) = (Decks::clone(&self.decks), self.cells.side);
        let first = decks.all.len();
        for deck in new {
            let corners = Area::new(IVec2::ZERO, self.cells.size + 1);
            for cell in self.cells.area(deck.bounds(side)).within(corners).cells() {
                let (corner, center) = (cell.as_vec2() * side, (cell.as_vec2() + 0.5) * side);
                if deck.beyond(center).max_element() <= MARGIN * side {
                    let old = (self.height(corner), self.ground(center));
                    decks.beneath.entry(cell.into()).or_insert(old);
                }
            }
            decks.all.push(deck);
        }
        self.decks = Arc::new(decks);
        Arc::clone(&self.decks).all[first..].iter().for_each(|deck| self.redo_cells(deck));
    }

    /// Takes a deck away, and brings back the ground that was under it.
    pub(super) fn remove_deck(&mut self, deck: &Deck) {
        if let Some(index) = self.decks().iter().position(|each| each == deck) {
            Arc::make_mut(&mut self.decks).all.remove(index);
            self.redo_cells(deck);
        }
    }

    /// Makes the cells around a deck agree with all the decks that stand.
    fn redo_cells(&mut self, around: &Deck) {
        let (decks, side) = (Arc::clone(&self.decks), self.cells.side);
        let (from, to) = around.bounds(side);
        let Area { min, max } = self.cells.area((from, to)).within(self.cells.all());
        let height = |corner: IVec2| {
            let corner = corner.as_vec2() * side;
            decks.height(corner, side).unwrap_or_else(|| self.height(corner))
        };
        let heights: Vec<_> = Area::new(min, max + 1).cells().map(height).collect();
        self.shape(from, to, |corner| {
            let IVec2 { x, y } = (corner / side).round().as_ivec2() - min;
            heights[(y * (max.x + 1 - min.x) + x) as usize]
        });
        self.paint(from, to, |center| decks.ground(center, side));
    }
}
