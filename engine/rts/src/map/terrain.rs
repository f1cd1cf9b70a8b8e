//! The map's world module, and the questions that it answers.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Teams, Terrain};
use phalanx_snapshot::Bridge;

use super::area::Area;
use super::cells::Cells;
use super::changes::{Edit, Follower, Followers};
use super::deck::{Deck, Decks};
use super::footprint::Footprint;
use super::occupant::{Occupant, Passage};
use super::tile::{bit, faceted_height};
use super::water::WaterLevels;

/// The world module that holds the cells. It is the [`Terrain`], unless a game provides another.
///
/// It does not exist until something blocks a cell or [`Map::of`] asks for it, so a world of open
/// ground pays nothing for it. Places off the map count as being in the nearest cell.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_core::{Ground, Terrain};
/// use phalanx_rts::Map;
///
/// let mut sim = Simulation::new(phalanx_rts::registry().load(&[]), Settings::default())?;
/// let (corner, map) = (sim.map_size(), Map::of(&mut sim)?);
/// map.shape(Vec2::ZERO, corner, |at| at.x / 10.0);
/// map.paint(Vec2::ZERO, corner, |at| (at.x < 100.0).then_some(Ground::Water));
/// assert_eq!(map.height(Vec2::new(55.0, 300.0)), 5.5);
/// assert_eq!(map.ground(Vec2::new(55.0, 300.0)), Ground::Water);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(State, Clone, Default)]
pub struct Map {
    /// Copies share it.
    pub(super) cells: Arc<Cells>,
    pub(super) obstacles: BTreeMap<ObjectId, Occupant>,
    /// How many gates each alliance has, by its first team. Those with none are left out.
    pub(super) gates: BTreeMap<Team, u32>,
    /// Whether the obstacles' owners are known. The first release did not save them.
    pub(super) knows_owners: bool,
    pub(super) has_relief: bool,
    /// Whether a cell is two flat triangles, and not one curved patch.
    pub(super) is_faceted: bool,
    pub(super) water: Arc<WaterLevels>,
    pub(super) decks: Arc<Decks>,
    /// Counts the edits, of which the last few are kept.
    pub(super) edition: u32,
    pub(super) edits: VecDeque<Edit>,
    /// Counts the changes to heights and ground.
    pub(super) revision: u32,
    #[state(name = "layers")]
    pub(super) followers: Followers,
}

impl WorldModule<Simulation> for Map {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.provides_by_default::<dyn Terrain>(|map| map);
    }

    fn cache_bytes(&self) -> usize {
        self.followers.bytes()
    }
}

impl Terrain for Map {
    #[inline]
    fn height(&self, at: Vec2) -> f32 {
        if !self.has_relief {
            return 0.0;
        }
        let (cell, [a, b, c, d]) = self.corners(at);
        let within = (at / self.cells.side - cell.as_vec2()).max(Vec2::ZERO).min(Vec2::ONE);
        if self.is_faceted {
            return faceted_height([a, b, c, d], within);
        }
        let (low, high) = (a + (b - a) * within.x, c + (d - c) * within.x);
        low + (high - low) * within.y
    }

    fn ground(&self, at: Vec2) -> Ground {
        let cell = self.cell(at);
        self.cells.tile_at(cell).map_or(Ground::Clear, |tile| tile.ground(cell))
    }

    fn water_level(&self, at: Vec2) -> Option<f32> {
        self.water.at(at).filter(|_| self.land(at).1 == Ground::Water)
    }

    fn bridges(&self) -> Vec<Bridge> {
        let bridge = |&Deck { ends, width }| Bridge { ends: ends.map(Vec3::into), width };
        self.decks().iter().map(bridge).collect()
    }

    fn land(&self, at: Vec2) -> (f32, Ground) {
        self.decks.beneath(self.cell(at)).unwrap_or_else(|| (self.height(at), self.ground(at)))
    }

    fn revision(&self) -> u32 {
        self.revision
    }
}

impl Map {
    /// The side of a cell. It is that of the content's scale, unless that would make more than
    /// 8,192 along a side.
    pub fn cell_size(&self) -> f32 {
        self.cells.side
    }

    /// How much the cell at a place rises from its lowest corner to its highest, over its side.
    pub fn slope(&self, at: Vec2) -> f32 {
        let (_, corners) = self.corners(at);
        let [low, high] = [f32::min, f32::max].map(|pick| corners.into_iter().reduce(pick));
        high.zip(low).map_or(0.0, |(high, low)| (high - low) / self.cells.side)
    }

    /// Whether an obstacle stands on the cell at a place.
    pub fn is_blocked(&self, at: Vec2) -> bool {
        let cell = self.cell(at);
        let (row, mask) = bit(cell);
        self.cells.tile_at(cell).is_some_and(|tile| tile.blocked[row] & mask != 0)
    }

    /// Whether a footprint is all on the map, and overlaps no cliff, water, bridge or blocked cell.
    pub fn can_place(&self, footprint: &Footprint) -> bool {
        let reach = self.cells.reach(footprint);
        let is_free = |cell| {
            let (row, mask) = bit(cell);
            let tile = self.cells.tile_at(cell);
            tile.is_none_or(|tile| {
                (tile.cliff[row] | tile.water[row] | tile.blocked[row]) & mask == 0
            }) && !self.is_on_deck(cell)
        };
        reach.within(self.cells.all()) == reach && self.cells.under(*footprint, reach).all(is_free)
    }

    /// The cells, and the follower of a type, which is made on first use. There are none until the
    /// map has been measured.
    #[inline]
    pub(crate) fn follower<F: Follower + Default>(&self) -> Option<(&Cells, &F)> {
        self.cells.is_measured().then(|| (&*self.cells, self.followers.get()))
    }

    pub(crate) fn edition(&self) -> u32 {
        self.edition
    }

    /// What has changed since an edition. If that is forgotten, everything has.
    pub(crate) fn edits_since(&self, edition: u32) -> impl Iterator<Item = Edit> {
        let first = self.edits.len().checked_sub(self.edition.wrapping_sub(edition) as usize);
        let whole = first.is_none().then_some(Edit { area: self.cells.all(), frees: true });
        self.edits.iter().skip(first.unwrap_or(usize::MAX)).copied().chain(whole)
    }

    /// The obstacles that may reach into the rectangle between two places, some of them repeatedly.
    pub(crate) fn occupants_between(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = &Occupant> {
        let area = Area::new(self.cell(a.min(b)), self.cell(a.max(b)) + 1);
        let tiles = self.cells.tiles_of(area).filter_map(|tile| self.cells.tile(tile));
        tiles.flat_map(|tile| &tile.occupants)
    }

    pub(crate) fn has_gates(&self) -> bool {
        !self.gates.is_empty()
    }

    /// Which obstacles a team's units walk through.
    #[inline]
    pub(crate) fn passage(&self, teams: &Teams, team: Team) -> Passage {
        let side = (!self.gates.is_empty()).then(|| teams.first_ally(team));
        side.filter(|side| self.gates.contains_key(side)).map_or(Passage::Common, Passage::Gates)
    }

    /// The cells of the obstacles that are no hindrance in a passage.
    pub(crate) fn areas_opened_by(&self, passage: Passage) -> impl Iterator<Item = Area> {
        let opened = self.obstacles.values().filter(move |each| each.is_open_in(passage));
        opened.map(|each| self.cells.reach(&each.footprint))
    }

    #[inline]
    pub(super) fn cell(&self, at: Vec2) -> IVec2 {
        self.cells.cell(at / self.cells.side)
    }

    #[inline]
    fn corners(&self, at: Vec2) -> (IVec2, [f32; 4]) {
        let cell = self.cell(at);
        (cell, self.cells.tile_at(cell).map_or([0.0; 4], |tile| tile.corners(cell)))
    }
}
