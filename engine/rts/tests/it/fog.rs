//! Fog of war.

use phalanx_core::{Observer, Sight, Visibility};
use phalanx_snapshot::{Snapshot, column};

use crate::paths::game;
use crate::support::*;

const INI: &str = "
    Weapon Howitzer
      PrimaryDamage = 10
      AttackRange = 600
      DelayBetweenShots = 1000
    End
    ChildObject Gunner Walker
      WeaponSet
        Weapon = PRIMARY Howitzer
      End
    End
    ChildObject Tower Dummy
      VisionRange = 50
      ShroudClearingRange = 400
    End
    ChildObject Beacon Dummy
      ShroudRevealToAllRange = 50
    End";

impl Game {
    fn fog(&self) -> &Fog {
        self.sim.modules().get().unwrap()
    }

    pub(crate) fn sight(&self, side: Side, at: (f32, f32)) -> Sight {
        self.fog().sight(self.team(side), at.into())
    }

    fn snapshot(&mut self, side: Side) -> Snapshot {
        let (mut observer, mut snapshot) = (Observer::new(&mut self.sim), Snapshot::default());
        observer.look_as(Some(self.team(side)));
        observer.capture(&self.sim, &mut snapshot);
        snapshot
    }
}

#[test]
fn an_alliance_sees_around_its_living_objects_and_keeps_what_it_explored() {
    let mut game = game(INI);
    let ally = game.sim.add_team("green", 1).unwrap();
    let tower =
        game.sim.spawn(Spawn::new(game.id("Tower"), Vec3::new(500.0, 500.0, 0.0)).team(ally));
    game.spawn("Beacon", Red, (1500.0, 1500.0));
    Fog::switch_on(&mut game.sim).unwrap();
    for x in (0..2000).step_by(25).map(|x| x as f32) {
        for y in (0..1200).step_by(25).map(|y| y as f32) {
            let (distance, sight) =
                (Vec2::new(x, y).distance(Vec2::splat(500.0)), game.sight(Blue, (x, y)));
            assert!(distance > 380.0 || sight == Sight::Visible, "{x}, {y}");
            assert!(distance < 460.0 || sight == Sight::Unexplored, "{x}, {y}");
        }
    }
    assert_eq!(game.sight(Red, (500.0, 500.0)), Sight::Unexplored);
    assert_eq!(game.sight(Blue, (1510.0, 1510.0)), Sight::Visible);
    game.kill(tower.unwrap());
    game.run(6);
    assert_eq!(game.sight(Blue, (500.0, 500.0)), Sight::Explored);
}

#[test]
fn a_gun_needs_a_spotter() {
    let mut game = game(INI);
    let gunner = game.spawn("Gunner", Blue, (100.0, 500.0));
    let target = game.spawn("Dummy", Red, (600.0, 500.0));
    Fog::switch_on(&mut game.sim).unwrap();
    game.order(gunner, Attack { target });
    game.run(40);
    assert_eq!((game.ticks_of::<Refused>(gunner), game.health(target)), (vec![0], 100.0));

    let spotter = game.spawn("Walker", Blue, (520.0, 500.0));
    game.run_until(15, |game| game.health(target) < 100.0);
    game.kill(spotter);
    game.run(100);
    assert_eq!(game.health(target), 90.0);
}

#[test]
fn a_structure_is_remembered_as_it_was_until_its_place_is_seen_again() {
    let mut game = game(INI);
    let house = game.spawn("House", Red, (1000.0, 500.0));
    let guard = game.spawn("Walker", Red, (1000.0, 560.0));
    let soldier = game.spawn("Soldier", Blue, (500.0, 500.0));
    Fog::switch_on(&mut game.sim).unwrap();
    let (team, at) = (game.team(Blue), Vec2::new(1000.0, 500.0));
    let is_shown = |snapshot: &Snapshot| {
        [house, guard].map(|id| snapshot.find(column::Id(id.to_bits())).is_some())
    };
    game.sim.defer(Ticks(0), Reveal { team, at, radius: 100.0, lasts: Ticks(0) }).unwrap();
    game.run(6);
    let snapshot = game.snapshot(Blue);
    assert_eq!(is_shown(&snapshot), [true; 2]);
    assert_eq!(snapshot.shroud.unwrap().memories(), []);

    game.run(6);
    game.kill(house);
    game.run(6);
    let snapshot = game.snapshot(Blue);
    assert_eq!(is_shown(&snapshot), [false; 2]);
    let shroud = snapshot.shroud.unwrap();
    let memories: Vec<_> = shroud.memories().iter().map(|it| (it.id.0, it.health.0)).collect();
    assert_eq!((shroud.sight(at), memories), (Sight::Explored, vec![(house.to_bits(), 1.0)]));

    // An attack on a memory goes to where that was.
    game.order(soldier, Attack { target: house });
    game.run_until(400, |game| game.fog().remembered(team).is_empty());
}
