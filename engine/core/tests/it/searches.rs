//! `View::near` against looking at every object.

use phalanx_core::prelude::*;
use phalanx_core::{Geometry, Neighbor, Random, Solid, status};

use crate::support::*;

/// One of each pair has a bit in the grid, and the other has none.
const KINDS: [Id<Kind>; 2] = [Id::from_index(1), Id::from_index(70)];
const STATUSES: [Id<Status>; 2] = [status::DISABLED, Id::from_index(70)];

/// Wanders for a while, and then rests for long enough to settle.
fn roam(at: &mut Position, cx: &mut Context) -> Sleep {
    at.0 += (cx.random().direction() * 9.0).round().extend(0.0);
    if cx.tick() == Tick(5) { Sleep::For(Ticks(40)) } else { Sleep::NONE }
}

/// A whole-numbered point, so that distances tie. Some are off the map.
fn somewhere(random: &mut Random, map: Vec2) -> Vec2 {
    let area = if random.below(2) == 0 { map } else { Vec2::splat(80.0) };
    (area * Vec2::new(random.between(-0.2, 1.2), random.between(-0.2, 1.2))).round()
}

fn populate(game: &mut Game, random: &mut Random, map: Vec2, count: usize) {
    let teams = [Team::NEUTRAL, game.red, game.blue];
    let templates =
        ["Rover", "Rover", "Rock", "Debris", "Ship", "Bridge", "Mast"].map(|name| game.id(name));
    let spawns = (0..count).map(|_| {
        Spawn::new(*random.pick(&templates).unwrap(), somewhere(random, map).extend(0.0))
            .team(*random.pick(&teams).unwrap())
    });
    for id in game.sim.spawn_all(spawns).unwrap() {
        game.sim.get_mut::<Flags<Kind>>(id).unwrap().insert(*random.pick(&KINDS).unwrap());
        game.sim.get_mut::<Flags<Status>>(id).unwrap().insert(*random.pick(&STATUSES).unwrap());
    }
}

#[derive(Debug)]
enum Narrow {
    Allies(Team),
    Enemies(Team),
    Strangers(Team),
    Living,
    Kind(Id<Kind>, bool),
    Status(Id<Status>, bool),
}

impl Narrow {
    fn random(random: &mut Random, game: &Game) -> Self {
        let team = *random.pick(&[Team::NEUTRAL, game.red, game.blue]).unwrap();
        let wanted = random.below(2) == 0;
        match random.below(6) {
            0 => Self::Allies(team),
            1 => Self::Enemies(team),
            2 => Self::Strangers(team),
            3 => Self::Living,
            4 => Self::Kind(*random.pick(&KINDS).unwrap(), wanted),
            _ => Self::Status(*random.pick(&STATUSES).unwrap(), wanted),
        }
    }

    fn keeps(&self, sim: &Simulation, id: ObjectId) -> bool {
        let relation = |team| sim.teams().relation(team, *sim.get(id).unwrap());
        let has = |status| sim.get::<Flags<Status>>(id).unwrap().has(status);
        match *self {
            Self::Allies(team) => relation(team) == Relation::Ally,
            Self::Enemies(team) => relation(team) == Relation::Enemy,
            Self::Strangers(team) => relation(team) != Relation::Ally,
            Self::Living => !has(status::DEAD),
            Self::Kind(kind, wanted) => sim.get::<Flags<Kind>>(id).unwrap().has(kind) == wanted,
            Self::Status(status, wanted) => has(status) == wanted,
        }
    }
}

/// Checks one random search, and returns how many objects it found.
fn compare(game: &mut Game, random: &mut Random, map: Vec2) -> usize {
    let center = somewhere(random, map);
    let radius = *random.pick(&[0.0, 5.0, 30.0, map.x / 3.0, f32::INFINITY]).unwrap();
    let (touching, spherical) =
        *random.pick(&[(false, false), (true, false), (true, true)]).unwrap();
    let point = center.extend(*random.pick(&[0.0, 60.0]).unwrap());
    let spared = game.sim.objects().nth(random.below(40) as usize);
    let filters: Vec<_> = (0..random.below(4)).map(|_| Narrow::random(random, game)).collect();

    let sim = &game.sim;
    let within = |id| {
        let (template, offset) = (sim.template_of(id)?, sim.get::<Position>(id)?.xy() - center);
        let reach = radius + if touching { template.radius() } else { 0.0 };
        let (geometry, at) = (template.geometry(), sim.get::<Position>(id)?.0);
        let is_within = match spherical {
            true => geometry.center(at).distance(point) - geometry.sphere_radius() <= radius,
            false => offset.length_squared() <= reach * reach,
        };
        let found = template.name() != "Debris" && is_within && Some(id) != spared;
        (found && filters.iter().all(|each| each.keeps(sim, id))).then_some((id, offset))
    };
    let expected: Vec<_> = sim.objects().filter_map(within).collect();

    let view = game.sim.view();
    let search = if spherical { view.around(point, radius) } else { view.near(center, radius) };
    let search = if touching { search.touching() } else { search };
    let search = spared.into_iter().fold(search, |search, id| search.except(id));
    let search = filters.iter().fold(search, |search, filter| match *filter {
        Narrow::Allies(team) => search.allies_of(team),
        Narrow::Enemies(team) => search.enemies_of(team),
        Narrow::Strangers(team) => search.strangers_to(team),
        Narrow::Living => search.living(),
        Narrow::Kind(kind, wanted) => search.kind(kind, wanted),
        Narrow::Status(status, wanted) => search.status(status, wanted),
    });

    let found = search.iter().map(|seen| seen.id());
    assert!(found.eq(expected.iter().map(|each| each.0)), "{center} {radius} {filters:?}");
    assert!(search.ids().eq(expected.iter().map(|each| each.0)));
    assert_eq!(search.count(|_| true), expected.len());
    let sum = expected.iter().map(|each| each.1.as_ivec2()).fold(IVec2::ZERO, IVec2::wrapping_add);
    assert_eq!(search.sum(|neighbor| neighbor.offset().as_ivec2()), sum);
    for step in [1, 3] {
        let accept = |id: ObjectId| id.index().is_multiple_of(step);
        let accepted = expected.iter().filter(|each| accept(each.0));
        let nearest = accepted.min_by_key(|each| each.1.length_squared().to_bits());
        let found = search.nearest(|seen| accept(seen.id()));
        assert_eq!(found.map(|seen| seen.id()), nearest.map(|each| each.0));
    }
    expected.len()
}

fn searched_registry() -> Registry {
    let mut registry = registry();
    registry.template("Rover", |setup| setup.attach("roam", Acts(roam)));
    registry.template("Rock", |setup| setup.set_geometry(Geometry::sphere(25.0)));
    registry.template("Ship", |setup| {
        setup.set_geometry(Geometry::sphere(100.0));
        setup.attach("roam", Acts(roam));
    });
    registry.template("Bridge", |setup| setup.set_geometry(Geometry::sphere(700.0)));
    registry.template("Mast", |setup| {
        setup.set_geometry(Geometry {
            solid: Solid::Cylinder,
            height: 120.0,
            ..Geometry::sphere(1.0)
        });
    });
    registry.template("Debris", |setup| setup.leave_grid());
    registry
}

#[test]
fn searches_find_what_brute_force_finds() {
    let registry = searched_registry();
    let worlds = [(0.5, 3.0, 50), (900.0, 2000.0, 6000), (1e9, 1e9, 900), (40.0, 9e4, 4500)];
    for (seed, (width, height, count)) in (0..).zip(worlds) {
        let (map, random) = (Vec2::new(width, height), &mut Random::keyed(&[seed]));
        let mut game = Game::with(&registry, "", Settings::default().map_size(map));
        populate(&mut game, random, map, count);
        let mut found = 0;
        for tick in 0..60 {
            let ids: Vec<_> = game.sim.objects().collect();
            let victim = *random.pick(&ids).unwrap();
            match tick {
                2 | 41 | 48 => game.sim.remove(victim).unwrap(),
                3 | 42 => game.sim.change_team(victim, game.red).unwrap(),
                4 | 43 => game.sim.get_mut::<Flags<Status>>(victim).unwrap().insert(status::DEAD),
                44 => game.sim.get_mut::<Position>(victim).unwrap().0 = Vec3::ONE,
                50 => game.sim.send(ids[count / 5..].to_vec(), Hit::kill()).unwrap(),
                55 => populate(&mut game, random, map, count),
                _ => {}
            }
            game.run(1);
            found += (0..6).map(|_| compare(&mut game, random, map)).sum::<usize>();
        }
        assert!(found > 10 * count, "the searches are too empty to prove much");
    }
}

#[test]
fn searches_between_ticks_see_each_single_change() {
    let (map, random) = (Vec2::splat(600.0), &mut Random::keyed(&[9]));
    let mut game = Game::with(&searched_registry(), "", Settings::default().map_size(map));
    populate(&mut game, random, map, 1500);
    game.run(1);
    let mut found = 0;
    for round in 0..900 {
        let any = game.sim.objects().nth(random.below(1400) as usize).unwrap();
        let newest = game.sim.objects().last().unwrap();
        // The first rounds only spawn, so that the layer of new objects fills up.
        match if round < 300 { u64::MAX } else { random.below(30) } {
            0 => game.sim.remove(any).unwrap(),
            1 => game.sim.remove(newest).unwrap(),
            2 => game.sim.get_mut::<Position>(newest).unwrap().0 = Vec3::ONE,
            3 => game.sim.change_team(any, game.blue).unwrap(),
            4 => drop(game.run(1)),
            5..10 => populate(&mut game, random, map, 2),
            _ => {
                let template = game.id(random.pick(&["Rover", "Rock", "Mast", "Ship"]).unwrap());
                let spawn = Spawn::new(template, somewhere(random, map).extend(0.0));
                game.sim.spawn(spawn.team(game.red)).unwrap();
            }
        }
        found += compare(&mut game, random, map);
    }
    assert!(found > 50_000, "the searches are too empty to prove much");
}

#[test]
fn the_grid_notices_a_move_from_one_zero_to_the_other() {
    let mut game = Game::new(registry().template("Rock", |_| {}), "");
    let rock = game.spawn("Rock", 0.0, game.red);
    game.run(1);
    game.sim.get_mut::<Position>(rock).unwrap().0.x = -0.0;
    let negative = |neighbor: &Neighbor| neighbor.offset().x.is_sign_negative();
    assert_eq!(game.sim.view().near(Vec2::ZERO, 1.0).count(negative), 1);
}
