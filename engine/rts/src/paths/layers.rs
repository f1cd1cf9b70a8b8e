//! The layers of a map. They are a cache of its cells: each is made when it is first needed, and
//! catches up with the changed tiles when it is next needed.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use phalanx_core::prelude::*;

use super::layer::Layer;
use crate::map::{Area, Cells, Follower, Map, Passage, TILE};
use crate::model::{MOST_OWN_GROUNDS, MovementClass};

/// By the game's own grounds that a class crosses, and then by its index.
#[derive(Clone)]
struct Layers(Box<[OnceLock<Box<ByIndex>>; 1 << MOST_OWN_GROUNDS]>);

type ByIndex = [OnceLock<Box<OfClass>>; MovementClass::COUNT];

impl Default for Layers {
    fn default() -> Self {
        Self(Box::new([const { OnceLock::new() }; _]))
    }
}

#[derive(Clone, Default)]
struct OfClass {
    common: Slot,
    by_team: OnceLock<Box<[OfTeam]>>,
}

/// The layers through a team's gates, and through its enemies' walls.
type OfTeam = OnceLock<Box<[Slot; 2]>>;

/// At most one of the two holds the layer.
#[derive(Default)]
struct Slot {
    current: OnceLock<Arc<Layer>>,
    outdated: Mutex<Option<Outdated>>,
}

#[derive(Clone)]
struct Outdated {
    layer: Arc<Layer>,
    /// A bit for each tile that must be read again.
    tiles: Vec<u64>,
}

impl Map {
    /// Where a movement class can go. There is none until the map has been measured.
    #[inline]
    pub(crate) fn layer(&self, movement_class: MovementClass, passage: Passage) -> Option<&Layer> {
        let (cells, Layers(layers)) = self.follower()?;
        let layers = layers[usize::from(movement_class.own_grounds())]
            .get_or_init(|| Box::new([const { OnceLock::new() }; _]));
        let slot = layers[movement_class.index()].get_or_init(Box::default).slot(passage);
        Some(slot.current.get_or_init(|| self.make_layer(cells, slot, movement_class, passage)))
    }

    #[cold]
    fn make_layer(
        &self,
        cells: &Cells,
        slot: &Slot,
        movement_class: MovementClass,
        passage: Passage,
    ) -> Arc<Layer> {
        let from_common = || {
            let common = (passage != Passage::Common)
                .then(|| self.layer(movement_class, Passage::Common))??;
            let mut outdated = Outdated::new(Arc::new(common.clone()), cells);
            self.areas_opened_by(passage).for_each(|area| outdated.mark(cells, area));
            Some(outdated)
        };
        let outdated = slot.outdated().take();
        let Some(Outdated { mut layer, tiles }) = outdated.or_else(from_common) else {
            return Arc::new(Layer::new(cells, movement_class));
        };
        let words = (0..).zip(tiles).filter(|&(_, bits)| bits != 0);
        let marked = words.flat_map(|(word, bits)| {
            (0..64).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| 64 * word + bit)
        });
        let across = cells.tiling().x;
        let mut places = marked.map(|index| IVec2::new(index % across, index / across));
        Arc::make_mut(&mut layer).read(cells, passage, &mut places);
        layer
    }
}

/// Makes the pathfinder's tables for all objects that exist, on all threads.
///
/// Without this they are made as searches first need them, which on a large map makes a few ticks
/// long. So call it while a match is loading. Staging a scenario does. It changes no result.
pub fn prepare_paths(simulation: &Simulation) {
    let Some(map) = simulation.modules().get::<Map>() else { return };
    let mut layers: Vec<&Layer> = Vec::new();
    for &movement_class in simulation.spawned_templates().filter_map(Template::facet) {
        let layer = map.layer(movement_class, Passage::Common);
        layers.extend(layer.filter(|&new| layers.iter().all(|&old| !std::ptr::eq(old, new))));
    }
    for grid in layers.into_iter().map(|layer| &layer.grid) {
        simulation.executor().for_each(grid.pieces(), |piece| grid.prepare(piece));
    }
}

impl Follower for Layers {
    fn follow(&mut self, cells: &Cells, area: Area) {
        let classes = self.0.iter_mut().filter_map(OnceLock::get_mut).flat_map(|it| &mut **it);
        for of_class in classes.filter_map(OnceLock::get_mut) {
            of_class.common.follow(cells, area);
            let teams = of_class.by_team.get_mut().into_iter().flatten();
            let slots = teams.filter_map(OnceLock::get_mut).flat_map(|slots| &mut **slots);
            slots.for_each(|slot| slot.follow(cells, area));
        }
    }

    fn duplicate(&self) -> Box<dyn Follower> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        let classes =
            self.0.iter().filter_map(OnceLock::get).flat_map(|it| &**it).filter_map(OnceLock::get);
        let slots = classes.flat_map(|it| {
            let teams = it.by_team.get().into_iter().flatten().filter_map(OnceLock::get);
            teams.flat_map(|slots| &**slots).chain([&it.common])
        });
        slots.filter_map(|slot| slot.current.get()).map(|layer| layer.grid.heap_bytes()).sum()
    }
}

impl OfClass {
    #[inline]
    fn slot(&self, passage: Passage) -> &Slot {
        let (team, which) = match passage {
            Passage::Common => return &self.common,
            Passage::Gates(team) => (team, 0),
            Passage::Breach(team) => (team, 1),
        };
        let teams = self.by_team.get_or_init(|| (0..=u8::MAX).map(|_| OnceLock::new()).collect());
        &teams[team.index()].get_or_init(Box::default)[which]
    }
}

impl Slot {
    fn outdated(&self) -> MutexGuard<'_, Option<Outdated>> {
        self.outdated.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn follow(&mut self, cells: &Cells, area: Area) {
        let current = self.current.take();
        let mut outdated = self.outdated();
        if let Some(layer) = current {
            *outdated = Some(Outdated::new(layer, cells));
        }
        outdated.iter_mut().for_each(|outdated| outdated.mark(cells, area));
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        // If another thread moves the layer over in between, the copy has none, and makes it anew.
        let current = self.current.clone();
        Self { current, outdated: Mutex::new(self.outdated().clone()) }
    }
}

impl Outdated {
    fn new(layer: Arc<Layer>, cells: &Cells) -> Self {
        Self { layer, tiles: vec![0; cells.tile_count().div_ceil(64)] }
    }

    fn mark(&mut self, cells: &Cells, area: Area) {
        const { assert!(TILE == phalanx_nav::TILE) };
        for tile in cells.tiles_of(Area::new(area.min - (self.layer.width - 1), area.max)) {
            let index = cells.tile_index(tile);
            self.tiles[index / 64] |= 1 << (index % 64);
        }
    }
}
