//! Bodies and DIE modules.

use phalanx_core::event::Died;
use phalanx_core::prelude::*;
use phalanx_core::{damage, status};

use crate::support::*;

const INI: &str = "
Declare
  DeathType = BURNED
End
Object Soldier
  Body = Flesh Body
  End
  Behavior = Epitaph Any
    Words = any
  End
  Behavior = Epitaph Burned
    Words = burned
    DeathTypes = NONE +BURNED
  End
  Behavior = Epitaph Awake
    Words = awake
    ExemptStatus = DISABLED
  End
End
Object Gambler
  Behavior = Epitaph Rare
    Words = rare
    Weight = 1
  End
  Behavior = Epitaph Common
    Words = common
    Weight = 3
  End
  Behavior = Epitaph Filtered
    Words = filtered
    Weight = 1000
    RequiredStatus = DISABLED
  End
End";

#[test]
fn an_object_dies_once_and_the_first_fatal_hit_earns_the_kill() {
    fn shoot(_: &mut Position, cx: &mut Context) -> Sleep {
        let target = cx.world().nearest_enemy(cx.team(), Vec2::ZERO, 1.0).unwrap();
        cx.send(target.id(), cx.hit(6.0, damage::UNRESISTABLE));
        Sleep::Forever
    }
    let mut game = Game::new(registry().template("Gun", |it| it.attach("gun", Acts(shoot))), INI);
    let soldier = game.spawn("Soldier", 0.0, game.blue);
    let guns = [9.0, 8.0, 7.0].map(|x| game.spawn("Gun", x, game.red));
    assert_eq!(game.run(1), ["0 any", "0 awake"]);
    let killers: Vec<_> = game.sim.events().filter_map(|it| it.get::<Died>()?.source).collect();
    assert_eq!(killers, [guns[1]]);

    game.sim.send([soldier], Hit::kill()).unwrap();
    assert_eq!(game.run(1), [""; 0]);
    assert!(game.sim.get::<Flags<Status>>(soldier).unwrap().has(status::DEAD));
}

#[test]
fn filters_go_by_death_type_and_status() {
    let mut game = Game::new(&registry(), INI);
    let soldier = game.spawn("Soldier", 0.0, game.blue);
    game.sim.get_mut::<Flags<Status>>(soldier).unwrap().insert(status::DISABLED);
    game.sim.send([soldier], blow(10.0).dying(game.id("BURNED"))).unwrap();
    assert_eq!(game.run(1), ["0 any", "0 burned"]);
}

#[test]
fn one_of_the_weighted_modules_that_pass_is_drawn() {
    let mut game = Game::new(&registry(), INI);
    let all = game.sim.spawn_all([Spawn::new(game.id("Gambler"), Vec3::ZERO); 2000]).unwrap();
    game.sim.send(all, Hit::kill()).unwrap();
    let notes = game.run(1);
    let [rare, common] = ["0 rare", "0 common"].map(|a| notes.iter().filter(|&b| a == b).count());
    assert_eq!((notes.len(), rare + common), (2000, 2000));
    assert!((440..560).contains(&rare), "{rare}");
}

#[test]
fn without_a_body_only_a_kill_counts_and_without_a_die_module_nothing_is_left() {
    let mut game = Game::new(registry().template("Rock", |_| {}), "");
    let rock = game.spawn("Rock", 0.0, game.red);
    let mut hit = Hit::new(99.0, damage::HEALING);
    game.sim.send([rock], hit).unwrap();
    assert_eq!(game.sim.object_count(), 1);
    hit.fatal = true;
    game.sim.send([rock], hit).unwrap();
    assert_eq!((game.sim.object_count(), game.sim.count::<Died>()), (0, 1));
}
