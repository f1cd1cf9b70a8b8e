//! Changing the map.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Error, Ground, Terrain};

use super::area::Area;
use super::cells::Cells;
use super::changes::Edit;
use super::occupant::Occupant;
use super::terrain::Map;
use super::tile::TILE;
use crate::model::{Nudge, ground_of, kind, status, surface_of};

/// How many edits are remembered. Whoever has missed more takes the whole map as changed.
const HISTORY: usize = 64;
/// The highest and the lowest that ground can be.
const HIGHEST: f32 = 1e7;

/// A script's order to change a rectangle of the map. Give it to no object.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Terraform {
    /// One corner.
    pub from: Vec2,
    /// The opposite corner.
    pub to: Vec2,
    /// What the ground there becomes.
    pub ground: Option<Ground>,
    /// The height to level it at.
    pub height: Option<f32>,
}

impl Order for Terraform {
    const FOR_PLAYERS: bool = false;
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "Terraform",
        &[
            OrderArgument::new("from").kind(ArgumentKind::Corner),
            OrderArgument::new("to").kind(ArgumentKind::Corner),
            OrderArgument::new("ground"),
            OrderArgument::new("height").kind(ArgumentKind::Distance),
        ],
    )
    .needs_one_of(&["ground", "height"])
    .for_map()];

    fn apply(&self, simulation: &mut Simulation) {
        let Ok(map) = Map::of(simulation) else { return };
        if let Some(ground) = self.ground {
            map.paint(self.from, self.to, |_| Some(ground));
        }
        if let Some(height) = self.height {
            map.shape(self.from, self.to, |_| height);
        }
    }
}

impl Map {
    /// A simulation's map, to change. It is made if need be, level and clear.
    pub fn of(simulation: &mut Simulation) -> Result<&mut Self, Error> {
        let (extent, cell) = (simulation.map_size(), simulation.content().scale().cell);
        let map = simulation.modules_mut().request::<Self>()?;
        if !map.cells.is_measured() {
            (map.cells, map.knows_owners) = (Arc::new(Cells::new(extent, cell)), true);
        }
        Ok(map)
    }

    /// Sets the ground of the cells that the rectangle between two corners overlaps.
    ///
    /// `ground` is given the centre of each, and leaves it as it is with `None`.
    pub fn paint(&mut self, from: Vec2, to: Vec2, mut ground: impl FnMut(Vec2) -> Option<Ground>) {
        let area = self.cells.area((from, to)).within(self.cells.all());
        let (cells, mut changed) = (Arc::make_mut(&mut self.cells), false);
        for cell in area.cells() {
            let old = cells.tile_at(cell).map_or(Ground::Clear, |tile| tile.ground(cell));
            let new =
                ground((cell.as_vec2() + 0.5) * cells.side).map(|it| ground_of(surface_of(it)));
            if let Some(new) = new.filter(|&new| new != old) {
                cells.tile_mut(cell / TILE).set_ground(cell, new);
                changed = true;
            }
        }
        if changed {
            self.revision = self.revision.wrapping_add(1);
            self.publish(Edit { area, frees: true });
        }
    }

    /// Sets the heights of the cells that the rectangle between two corners overlaps.
    ///
    /// `height` is given each corner of each cell. No slope turns into a cliff by this alone, and
    /// objects keep their heights until they move.
    pub fn shape(&mut self, from: Vec2, to: Vec2, height: impl Fn(Vec2) -> f32) {
        let area = self.cells.area((from, to)).within(self.cells.all());
        if area.is_empty() {
            return;
        }
        let cells = Arc::make_mut(&mut self.cells);
        // Tiles that meet each keep a copy of the corners that they share.
        for place in cells.tiles_of(area.grown(1)) {
            let (side, shared) = (cells.side, cells.cells_of(place).within(area));
            let tile = cells.tile_mut(place);
            for corner in Area::new(shared.min, shared.max + 1).cells() {
                let height = height(corner.as_vec2() * side);
                let height = if height.is_nan() { 0.0 } else { height.clamp(-HIGHEST, HIGHEST) };
                tile.set_height(corner - place * TILE, height);
            }
        }
        (self.has_relief, self.revision) = (true, self.revision.wrapping_add(1));
    }

    /// Turns every cell into cliff whose [`slope`](Self::slope) is above a limit.
    pub fn mark_cliffs(&mut self, steepest: f32) {
        let before = self.clone();
        let is_steep = |at| before.slope(at) > steepest;
        self.paint(Vec2::ZERO, Vec2::MAX, |at| is_steep(at).then_some(Ground::Cliff));
    }

    /// Copies the ground in a rectangle from the [`Terrain`] that a game provides, so that paths go
    /// by it. Call it again for what has changed.
    pub fn survey(simulation: &mut Simulation, from: Vec2, to: Vec2) -> Result<(), Error> {
        let mut map = Self::of(simulation)?.clone();
        if let Some(terrain) = simulation.modules().find::<dyn Terrain>() {
            map.paint(from, to, |at| Some(terrain.ground(at)));
        }
        *Self::of(simulation)? = map;
        Ok(())
    }

    /// Makes the cells agree with an object at once: it blocks them, or it is dead or gone.
    ///
    /// This happens by itself by the end of the tick in which an obstacle is made, dies or is
    /// removed. Call it for one that a game has moved, or that must block any sooner.
    pub fn settle(simulation: &mut Simulation, object: ObjectId) {
        let new = Occupant::of(simulation, object);
        let map = simulation.modules().get::<Self>();
        let old = map.and_then(|map| map.obstacles.get(&object).copied());
        if old == new {
            return;
        }
        let Ok(map) = Self::of(simulation) else { return };
        if let Some(old) = old {
            map.obstacles.remove(&object);
            map.count_gate(&old, -1);
            map.occupy(&old, true, |occupants| occupants.retain(|each| each.id != object));
        }
        if let Some(new) = new {
            map.obstacles.insert(object, new);
            map.count_gate(&new, 1);
            map.occupy(&new, false, |occupants| occupants.push(new));
            let (center, reach) = new.footprint.bounding_circle();
            let there = simulation.view().near(center, reach).touching();
            let there = there.status(status::MOVING, false).kind(kind::IMMOBILE, false);
            let there: Vec<_> = there.living().iter().map(|each| each.id()).collect();
            // It fails only if the simulation has stopped.
            let _ = simulation.send(there, Nudge);
        }
    }

    /// Completes a map from a save of the first release.
    pub(crate) fn learn_owners(simulation: &mut Simulation) {
        if simulation.modules().get::<Self>().is_some_and(|map| !map.knows_owners)
            && let Ok(map) = Self::of(simulation)
        {
            map.knows_owners = true;
            let obstacles: Vec<_> = map.obstacles.keys().copied().collect();
            obstacles.into_iter().for_each(|object| Self::settle(simulation, object));
        }
    }

    fn count_gate(&mut self, occupant: &Occupant, change: i32) {
        if occupant.is_gate {
            let count =
                self.gates.remove(&occupant.side).unwrap_or(0).saturating_add_signed(change);
            self.gates.extend((count > 0).then_some((occupant.side, count)));
        }
    }

    fn occupy(&mut self, occupant: &Occupant, frees: bool, change: impl Fn(&mut Vec<Occupant>)) {
        let area = self.cells.reach(&occupant.footprint).within(self.cells.all());
        if !area.is_empty() {
            Arc::make_mut(&mut self.cells).change_occupants(area, change);
            self.publish(Edit { area, frees });
        }
    }

    fn publish(&mut self, edit: Edit) {
        self.followers.notify(&self.cells, edit.area);
        if self.edits.len() >= HISTORY {
            self.edits.pop_front();
        }
        self.edits.push_back(edit);
        self.edition = self.edition.wrapping_add(1);
    }
}
