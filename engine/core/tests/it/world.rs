//! The frozen view, wide flags and world modules.

use phalanx_core::prelude::*;
use phalanx_core::{Terrain, Visibility};

use crate::support::*;

#[test]
fn others_see_a_part_as_it_was_when_the_tick_began() {
    fn walk(at: &mut Position, cx: &mut Context) -> Sleep {
        at.0.x += 1.0;
        cx.send(cx.id(), blow(1.0));
        cx.send(cx.id(), Ping(0));
        Sleep::NONE
    }
    fn look(_: &Ping, cx: &mut Context) {
        let seen = cx.world().object(cx.id()).unwrap();
        note(cx, format!("{} {}", seen.position().x, seen.get::<Health>().unwrap().current));
    }
    let mut registry = registry();
    registry.template("Walker", |setup| {
        setup.attach("body", Flesh);
        setup.attach("walk", Acts(walk));
        setup.attach("look", Hears(look));
    });
    let mut game = Game::new(&registry, "");
    game.spawn("Walker", 0.0, game.red);
    assert_eq!(game.run(3), ["0 0 10", "1 1 9", "2 2 8"]);
}

#[test]
fn create_can_change_any_of_hundreds_of_kinds_for_one_object() {
    fn mutate(kinds: &mut Flags<Kind>, cx: &mut Context) {
        if cx.id().index() == 0 {
            kinds.remove(cx.content().find("K150").unwrap());
            kinds.insert(cx.content().find("K299").unwrap());
        }
    }
    let names: String = (0..300).map(|number| format!("K{number:03} ")).collect();
    let mut registry = registry();
    registry.declare::<Kind>(&names).template("Odd", |it| it.attach("mutate", Born(mutate)));
    let mut game = Game::new(&registry, "Object Odd\n KindOf = K001 K150\nEnd");
    let ids = [0.0, 1.0].map(|x| game.spawn("Odd", x, game.red));
    for (name, expected) in [("K001", &ids[..]), ("K150", &ids[1..]), ("K299", &ids[..1])] {
        let kind = game.id(name);
        let found = game.sim.view().near(Vec2::ZERO, 5.0).kind(kind, true).iter();
        assert_eq!(found.map(|seen| seen.id()).collect::<Vec<_>>(), expected);
    }
}

/// A slope on which only what is beyond x = 5 can be seen.
#[derive(State, Clone, Default)]
struct Hill {
    age: u32,
}

impl Terrain for Hill {
    fn height(&self, at: Vec2) -> f32 {
        at.x / 2.0
    }
}

impl Visibility for Hill {
    fn sees(&self, _: Team, object: &Seen<'_>) -> bool {
        object.position().x > 5.0
    }
}

impl WorldModule<Simulation> for Hill {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.provides::<dyn Terrain>(|hill| hill);
        setup.provides::<dyn Visibility>(|hill| hill);
        setup.function("hill.age", Phase::PostAsync, |hill, _| hill.age += 1);
    }
}

#[test]
fn a_requested_world_module_arrives_with_the_first_object_and_replaces_the_defaults() {
    let mut registry = registry();
    registry.template("Rock", |_| {}).template("Peak", |setup| setup.request::<Hill>());
    let mut game = Game::new(&registry, "");
    let [near, far] = [2.0, 8.0].map(|x| game.spawn("Rock", x, game.blue));
    let survey = |game: &mut Game| {
        game.run(2);
        let view = game.sim.view();
        let enemy = view.nearest_enemy(game.red, Vec2::ZERO, 10.0).unwrap().id();
        (view.module::<Hill>().map(|hill| hill.age), view.height(Vec2::X * 6.0), enemy)
    };
    assert_eq!(survey(&mut game), (None, 0.0, near));
    game.spawn("Peak", 0.0, game.red);
    assert_eq!(survey(&mut game), (Some(2), 3.0, far));
}

/// Spawns an object early in each tick, and removes it as late as can be.
#[derive(State, Clone, Default)]
struct Pond(Option<ObjectId>);

impl WorldModule<Simulation> for Pond {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("pond.hatch", Phase::PreAsync, |pond, sim| {
            pond.0 = sim.spawn(Spawn::new(sim.content().find("Fly").unwrap(), Vec3::ZERO)).ok();
        });
        setup.function("pond.clear", Phase::PostTransform, |pond, sim| {
            sim.remove(pond.0.unwrap()).unwrap();
        });
    }
}

#[test]
fn what_a_world_module_spawns_is_created_first_and_what_it_removes_is_gone_with_the_tick() {
    fn fly(_: &mut Position, cx: &mut Context) -> Sleep {
        note(cx, "flies");
        Sleep::NONE
    }
    let mut registry = registry();
    registry.template("Fly", |setup| {
        setup.attach("fly", Acts(fly));
        setup.attach("born", Born(|_, cx| note(cx, "born")));
    });
    let mut game = Game::new(&registry, "");
    game.sim.modules_mut().request::<Pond>().unwrap();
    assert_eq!(game.run(2), ["0 born", "0 flies", "1 born", "1 flies"]);
    assert_eq!(game.sim.object_count(), 0);
}

#[test]
fn a_teams_objects_are_picked_by_a_part() {
    let mut game = Game::new(registry().template("Rock", |_| {}), "");
    let (red, blue) = (game.red, game.blue);
    let rocks = [(5.0, red), (0.0, red), (5.0, blue), (9.0, red)]
        .map(|(x, team)| game.spawn("Rock", x, team));
    let east = game.sim.owned_where(red, game.id("Rock"), |at: &Position| at.0.x > 1.0);
    assert_eq!(east, [rocks[0], rocks[3]]);
}

#[test]
fn one_set_of_flags_is_taken_from_another() {
    let set = |indices: &[usize]| -> Flags<Kind> {
        indices.iter().map(|&index| Id::from_index(index as _)).collect()
    };
    let mut flags = set(&[1, 2, 63, 70]);
    flags.remove_all(&const { Flags::of_first(&[Id::from_index(1), Id::from_index(63)]) });
    assert_eq!(flags, set(&[2, 70]));
    flags.remove_all(&set(&[70, 200]));
    assert_eq!(flags, set(&[2]));
}
