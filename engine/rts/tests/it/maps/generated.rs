//! Generated maps are fair.

use phalanx_rts::scenario::generated_battle;

use super::*;

/// As wide as paths tell apart, and a supply as large as those of Zero Hour.
const INI: &str = "
ChildObject Giant Truck\nGeometryMajorRadius = 30\nEnd
ChildObject SupplyPile Dummy\nKindOf = STRUCTURE IMMOBILE\nGeometryMajorRadius = 40\nEnd";

fn centers(layout: &MapLayout) -> impl Iterator<Item = Vec2> + use<> {
    let side = (layout.size().x / 10.0) as i32;
    (0..side * side).map(move |n| Vec2::new((n % side) as f32, (n / side) as f32) * 10.0 + 5.0)
}

/// The length of the shortest way over clear ground from a place to each supply, least first.
/// Its steps have 32 directions, so it is within 1.5% of the true length in any of them.
fn ways_to_supplies(layout: &MapLayout, from: Vec2) -> Vec<u32> {
    let side = (layout.size().x / 10.0) as i32;
    let is_clear: Vec<_> = centers(layout).map(|at| layout.ground(at) == Ground::Clear).collect();
    let index = |at: Vec2| (at.y / 10.0) as i32 * side + (at.x / 10.0) as i32;
    let steps = (0..49).map(|n| IVec2::new(n % 7 - 3, n / 7 - 3));
    let steps: Vec<_> =
        steps.map(|it| (it.y * side + it.x, it.as_vec2().length() * 100.0)).collect();
    let mut lengths = vec![u32::MAX; is_clear.len()];
    let mut open = std::collections::BinaryHeap::from([std::cmp::Reverse((0, index(from)))]);
    while let Some(std::cmp::Reverse((length, cell))) = open.pop() {
        for &(offset, cost) in &steps {
            let (next, length) = (cell + offset, length + cost as u32);
            if is_clear.get(next as usize) == Some(&true) && length < lengths[next as usize] {
                lengths[next as usize] = length;
                open.push(std::cmp::Reverse((length, next)));
            }
        }
    }
    let ways = layout.objects.iter().map(|it| lengths[index(it.at.truncate()) as usize] / 10);
    let mut ways: Vec<_> = ways.collect();
    ways.sort_unstable();
    ways
}

#[test]
fn all_starts_are_joined_for_wide_vehicles_and_equally_far_from_supplies() {
    let content = load(INI);
    let giant = content.template(content.find("Giant").unwrap()).unwrap();
    for (seed, players) in (0..40).zip([2, 3, 4, 5, 6, 7, 8, 13].into_iter().cycle()) {
        let (mut map, mut scenario) = (FairMap::new(players, seed), Scenario::default());
        map.size = (seed % 3 != 2).then_some(440.0 * players.max(5) as f32);
        let layout = map.layout(10.0).unwrap();
        scenario.map.generate = Some(map);
        let mut sim = stage(&scenario.into(), &content).unwrap();
        run(&mut sim, 1);
        assert_eq!(
            (Starts::all(&sim).len(), sim.object_count()),
            (players as usize, 3 * players as usize)
        );
        let (first, world) = (layout.starts[0].at, sim.view());
        let places = layout.starts.iter().map(|it| it.at);
        for to in places.chain(layout.objects.iter().map(|it| it.at.truncate())) {
            assert!(can_reach(world, giant, first, to), "{players} players, seed {seed}: {to}");
        }

        // Measuring ways is slow, so each number of players has it done once.
        if seed >= 8 {
            continue;
        }
        let mut ways = layout.starts.iter().take(4).map(|it| ways_to_supplies(&layout, it.at));
        let expected = ways.next().unwrap();
        for (way, expected) in ways.flat_map(|ways| ways.into_iter().zip(&expected)) {
            // The start and the supply are each rounded to a cell.
            assert!(
                way.abs_diff(*expected) <= 20 + expected / 40,
                "seed {seed}: {way}, {expected}"
            );
        }
        for ground in [Ground::Cliff, Ground::Water] {
            assert!(centers(&layout).filter(|&at| layout.ground(at) == ground).count() > 100);
        }
        let base = centers(&layout).filter(|at| at.distance(first) < 245.0);
        assert!(base.map(|at| layout.height(at)).all(|height| height == layout.height(first)));
    }
}

#[test]
fn with_two_four_or_eight_players_the_cells_match_exactly() {
    for players in [2, 4, 8] {
        let layout = FairMap::new(players, 5).layout(10.0).unwrap();
        let side = layout.size().x;
        let image = |at: Vec2| if players == 2 { side - at } else { Vec2::new(side - at.y, at.x) };
        assert!(centers(&layout).all(|at| layout.ground(at) == layout.ground(image(at))));
    }
}

#[test]
fn a_seed_gives_one_map_on_any_cpu() {
    let digest = |seed| {
        let layout = FairMap::new(3, seed).layout(10.0).unwrap();
        let cell = |at| {
            u64::from(layout.height(at).to_bits()) << 2 | super::number(layout.ground(at)) as u64
        };
        phalanx_core::Random::keyed(&centers(&layout).map(cell).collect::<Vec<_>>()).bits()
    };
    assert_eq!(digest(1), 3_351_342_072_460_734_696);
    assert_ne!(digest(2), digest(1));
}

#[test]
fn what_cannot_be_generated_is_an_error() {
    for (map, cause) in [
        ("generate: (players: 1)", "`players` must be from 2 to 32"),
        ("generate: (size: 1e9)", "`size` must be from 2200 to 40960"),
        (r#"generate: (supply: "Gold")"#, "unknown template `Gold`"),
        (r#"generate: (), heightmap: (image: "a", height: 1)"#, "both `generate` and `heightmap`"),
    ] {
        let file =
            Scenario::parse("s.ron", format!("(map: ({map}), {NOBODY})").as_bytes()).unwrap();
        let problems = file.check(&load(INI)).to_string();
        assert!(problems.contains(cause) && problems.contains("s.ron:1"), "{problems}");
    }
    assert!(generated_battle(16_000_000, 1).is_err());
}

#[test]
fn the_built_in_battle_is_fought_on_one() {
    let content = registry().load(&[Layer::builtin()]);
    let mut sim = stage(&generated_battle(700, 4).unwrap().into(), &content).unwrap();
    let units: Vec<_> = sim.objects().filter(|&id| sim.get(id) != Some(&Team::NEUTRAL)).collect();
    let is_on_land =
        |&id| terrain(&sim).ground(sim.get::<Position>(id).unwrap().xy()) == Ground::Clear;
    assert!(units.len() == 700 && units.iter().all(is_on_land));
    run(&mut sim, 600);
    assert!(sim.kills() > 50, "{}", sim.kills());
}
