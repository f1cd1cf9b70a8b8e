//! The hierarchy against plain searches over cells, on random maps.

use std::collections::{BTreeMap, BTreeSet};

use phalanx_core::prelude::*;
use phalanx_core::{Geometry, Ground, Random, Terrain};

use super::field::Field;
use super::layer::Layer;
use super::search;
use crate::map::{Area, Map, TILE};
use crate::model::{MovementClass, Spot, surface};

const SIZE: IVec2 = IVec2::new(100, 77);

struct Land {
    map: Map,
    movement_class: MovementClass,
    random: Random,
}

impl Land {
    fn new(seed: u64) -> Self {
        let settings = Settings::default().map_size(SIZE.as_vec2() * 10.0);
        let mut simulation = Simulation::new(Registry::new().load(&[]), settings).unwrap();
        let map = Map::of(&mut simulation).unwrap().clone();
        let body = Geometry::sphere(5.0 * (1 + seed % 3) as f32);
        let movement_class = MovementClass::new(&[surface::GROUND].into(), &body, 10.0);
        let mut land = Self { map, movement_class, random: Random::keyed(&[seed]) };
        (0..[3, 25, 60, 120][seed as usize % 4]).for_each(|_| _ = land.paint(Ground::Cliff));
        land
    }

    /// A rectangle that is often a long wall.
    fn paint(&mut self, ground: Ground) -> Area {
        let corner = self.cell().cell();
        let [long, short] = [30, 4].map(|most| 1 + self.random.below(most) as i32);
        let size = if self.random.below(2) == 0 { [long, short] } else { [short, long] };
        let area = Area::new(corner, corner + IVec2::from(size));
        self.map.paint(area.min.as_vec2() * 10.0, area.max.as_vec2() * 10.0, |_| Some(ground));
        area
    }

    fn cell(&mut self) -> Spot {
        Spot::new(SIZE.to_array().map(|side| self.random.below(side as u64) as i32).into())
    }

    fn open_cell(&mut self) -> Spot {
        loop {
            let cell = self.cell();
            if self.layer().is_open(cell) {
                return cell;
            }
        }
    }

    fn layer(&self) -> &Layer {
        self.map.layer(self.movement_class).unwrap()
    }

    /// The cost from each cell that has a way, by steps in 16 directions. That is within 3% of the
    /// shortest.
    fn costs(&self, to: Spot) -> BTreeMap<Spot, f32> {
        let (mut costs, mut open) = (BTreeMap::new(), BTreeSet::from([(0, to)]));
        while let Some((bits, at)) = open.pop_first() {
            if costs.contains_key(&at) {
                continue;
            }
            costs.insert(at, f32::from_bits(bits));
            let steps = Area::new(IVec2::splat(-2), IVec2::splat(3)).cells();
            let steps = steps.filter(|step| (step.x | step.y) & 1 == 1);
            for next in steps.map(|step| Spot::new(at.cell() + step)) {
                if self.layer().sees(at, next) && !costs.contains_key(&next) {
                    open.insert(((f32::from_bits(bits) + at.distance(next)).to_bits(), next));
                }
            }
        }
        costs
    }

    /// Asks from random cells, follows the answers, and compares.
    fn check(&mut self, field: &mut Field) {
        let costs = self.costs(field.anchor);
        for _ in 0..30 {
            let (start, layer) = (self.open_cell(), self.layer());
            let is_connected = layer.region(start) == layer.region(field.anchor);
            assert_eq!(is_connected, costs.contains_key(&start));
            let Some(&shortest) = costs.get(&start) else { continue };
            let mut askers = vec![start];
            while !askers.is_empty() {
                field.serve(layer, &mut askers, 500);
            }
            let (mut at, mut length) = (start, 0.0);
            let mut way = field.bearing(layer, start);
            while at != field.anchor {
                let waypoint = way.expect("the way goes on").waypoint;
                assert!(layer.sees(at, waypoint));
                (length, at) = (length + at.distance(waypoint), waypoint);
                way = field.onward(layer, at, waypoint);
            }
            assert!(length <= 1.06 * shortest, "{length} against {shortest} from {start:?}");
        }
    }
}

#[test]
fn a_cell_is_open_if_the_whole_unit_fits() {
    for seed in 0..6 {
        let mut land = Land::new(seed);
        land.layer();
        // These go through the mending.
        (0..10).for_each(|_| _ = [Ground::Water, Ground::Clear].map(|it| land.paint(it)));
        let is_clear = |cell: IVec2| {
            Area::new(IVec2::ZERO, SIZE).contains(cell)
                && land.map.ground(cell.as_vec2() * 10.0 + 5.0) == Ground::Clear
        };
        for cell in Area::new(IVec2::ZERO, SIZE + TILE).cells() {
            let fits = Area::new(cell, cell + land.movement_class.width()).cells().all(is_clear);
            assert_eq!(land.layer().is_open(Spot::new(cell)), fits, "{cell} of map {seed}");
        }
    }
}

#[test]
fn a_line_is_clear_if_it_touches_no_closed_cell() {
    for seed in [0, 1, 4, 8] {
        let mut land = Land::new(seed);
        for _ in 0..1000 {
            let (a, b) = (land.open_cell().cell(), land.open_cell().cell());
            let line = b - a;
            let touches =
                |cell: &IVec2| 2 * line.perp_dot(cell - a).abs() <= line.abs().element_sum();
            let mut touched = Area::new(a.min(b), a.max(b) + 1).cells().filter(touches);
            let is_clear = touched.all(|cell| land.layer().is_open(Spot::new(cell)));
            assert_eq!(land.layer().sees(Spot::new(a), Spot::new(b)), is_clear, "{a} to {b}");
        }
    }
}

#[test]
fn the_nearest_cell_of_a_region_is_found() {
    for seed in [2, 3, 7, 11] {
        let mut land = Land::new(seed);
        for _ in 0..20 {
            let (start, to, layer) = (land.open_cell(), land.cell(), land.layer());
            let (to, region) = (layer.spot(layer.center(to)), layer.region(start));
            let cells = Area::new(IVec2::ZERO, SIZE).cells().map(Spot::new);
            let least = cells.filter(|&it| layer.region(it) == region).map(|it| it.distance(to));
            let found = layer.nearest_in(region.unwrap(), to).map(|it| it.distance(to));
            assert_eq!(found, least.reduce(f32::min));
        }
    }
}

#[test]
fn ways_are_nearly_the_shortest_and_stay_so_through_repairs() {
    for seed in 0..12 {
        let mut land = Land::new(seed);
        let mut field = Field::new(land.open_cell(), land.open_cell());
        land.check(&mut field);
        for ground in [Ground::Cliff, Ground::Clear] {
            for _ in 0..6 {
                let tiles = search::touched_tiles(land.movement_class, land.paint(ground));
                field.repair(land.layer(), &tiles.cells().map(Spot::new).collect());
            }
            if land.layer().is_open(field.anchor) {
                land.check(&mut field);
            }
        }
    }
}
