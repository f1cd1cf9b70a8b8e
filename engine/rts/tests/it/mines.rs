//! Mines and traps.

use crate::support::*;

fn minefield(keys: &str) -> String {
    let mine = "DetonationWeapon = Burst; NumVirtualMines = 2; RepeatDetonateMoveThresh = 50";
    let layer = "TriggeredBy = Kit; MineName = Mine; DistanceAroundObject = 40; SmartBorder = Yes; AlwaysCircular = Yes
                 Upgradable = Yes; UpgradedTriggeredBy = Doctrine; UpgradedMineName = Dummy";
    child("Mine", "Dummy", "MinefieldBehavior", &format!("{mine}; {keys}"))
        + &child("Fort", "House", "GenerateMinefieldBehavior", layer)
}

#[test]
fn mines_are_laid_in_rings_change_sides_and_are_swapped() {
    let mut game = Game::new(&minefield(""));
    let fort = game.spawn("Fort", Blue, (200.0, 200.0));
    game.grant(fort, "Kit");
    let mines = game.all("Mine");
    let on_ring = |radius: f32| {
        let far = |&mine| (game.position(mine) - game.position(fort)).length().round();
        mines.iter().filter(|mine| far(mine) == radius).count()
    };
    assert_eq!([on_ring(25.0), on_ring(35.0), mines.len()], [16, 22, 38]);
    game.sim.change_team(fort, game.team(Red)).unwrap();
    assert_eq!(*game.get::<Team>(mines[0]), game.team(Red));
    game.grant(fort, "Doctrine");
    game.run(20);
    assert_eq!([game.all("Mine").len(), game.all("Dummy").len()], [0, 38]);
}

#[test]
fn a_mine_goes_off_once_for_each_enemy_until_it_is_used_up() {
    for (keys, stays) in [("", false), ("Regenerates = Yes", true)] {
        let mut game = Game::new(&minefield(keys));
        let mine = game.spawn("Mine", Blue, (150.0, 100.0));
        let hurt = [Blue, Red, Red, Red].map(|side| {
            let walker = game.spawn("Walker", side, (130.0, 100.0));
            game.order(walker, Move { to: Vec2::new(200.0, 100.0) });
            game.run(50);
            game.sim.remove(walker).unwrap();
            game.wounds(walker).len()
        });
        assert_eq!((hurt, game.exists(mine)), ([0, 1, 1, 0], stays));
    }
}

#[test]
fn mines_decay_without_their_maker() {
    let mut game = Game::new(&minefield("DegenPercentPerSecondAfterCreatorDies = 50%"));
    let fort = game.spawn("Fort", Blue, (200.0, 200.0));
    game.grant(fort, "Kit");
    game.run(100);
    game.kill(fort);
    assert_eq!(game.run_until(90, |game| game.all("Mine").is_empty()), 51);
}

#[test]
fn a_trap_goes_off_for_a_near_enemy_unless_it_waits_for_the_order() {
    let keys = "DefaultProximityMode = Yes; TriggerDetonationRange = 25; DetonationWeapon = Burst";
    for manual in [false, true] {
        let mut game = Game::new(&child("Trap", "Dummy", "DemoTrapUpdate", keys));
        let trap = game.spawn("Trap", Blue, (100.0, 100.0));
        let walker = game.spawn("Walker", Red, (140.0, 100.0));
        game.order(trap, SwitchWeapon { slot: Some(if manual { 2 } else { 1 }) });
        game.order(walker, Move { to: Vec2::new(120.0, 100.0) });
        game.run(30);
        assert_eq!(game.exists(trap), manual);
        game.order(trap, SwitchWeapon { slot: Some(0) });
        game.run(1);
        assert_eq!(game.wounds(walker), [10.0]);
    }
}
