//! Layers against the cells that they are made from, on random maps.

use phalanx_core::prelude::*;
use phalanx_core::{Geometry, Ground, Random, Terrain};

use crate::map::{Area, Map, Passage, TILE};
use crate::model::{MovementClass, Spot, surface};

const SIZE: IVec2 = IVec2::new(100, 77);

/// Paints a rectangle that is often a long wall.
fn paint(map: &mut Map, ground: Ground, random: &mut Random) {
    let corner = IVec2::from(SIZE.to_array().map(|side| random.below(side as u64) as i32));
    let [long, short] = [30, 4].map(|most| 1 + random.below(most) as i32);
    let size = IVec2::from(if random.below(2) == 0 { [long, short] } else { [short, long] });
    map.paint(corner.as_vec2() * 10.0, (corner + size).as_vec2() * 10.0, |_| Some(ground));
}

#[track_caller]
fn assert_open_where_the_unit_fits(map: &Map, movement_class: MovementClass) {
    let layer = map.layer(movement_class, Passage::Common).unwrap();
    let is_clear = |cell: IVec2| {
        Area::new(IVec2::ZERO, SIZE).contains(cell)
            && map.ground(cell.as_vec2() * 10.0 + 5.0) == Ground::Clear
    };
    for cell in Area::new(IVec2::ZERO, SIZE + TILE).cells() {
        let fits = Area::new(cell, cell + movement_class.width()).cells().all(is_clear);
        assert_eq!(layer.is_open(Spot::new(cell)), fits, "{cell}");
    }
}

#[test]
fn a_layer_follows_its_own_map_and_no_copy_of_it() {
    for seed in 0..6 {
        let settings = Settings::default().map_size(SIZE.as_vec2() * 10.0);
        let mut simulation = Simulation::new(Registry::new().load(&[]), settings).unwrap();
        let (map, mut random) = (Map::of(&mut simulation).unwrap(), Random::keyed(&[seed]));
        let body = Geometry::sphere(5.0 * (1 + seed) as f32);
        let movement_class = MovementClass::new(&[surface::GROUND].into(), &body, 10.0);
        for ground in [Ground::Cliff, Ground::Water, Ground::Clear, Ground::Cliff] {
            let before = map.clone();
            (0..8).for_each(|_| paint(map, ground, &mut random));
            let outdated = map.clone();
            for map in [&*map, &before, &outdated] {
                assert_open_where_the_unit_fits(map, movement_class);
            }
        }
    }
}
