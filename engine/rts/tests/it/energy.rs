//! Power and radar.

use crate::production::{base, births, produce};
use crate::support::*;

fn power(game: &Game) -> (i64, i64) {
    let Power { supply, demand } = power_of(&game.sim, game.team(Blue));
    (supply, demand)
}

#[test]
fn a_shortage_disables_what_is_powered_and_turns_radar_off_until_it_ends() {
    let mut game = base("");
    let [plant, mast] =
        [("Plant", 100.0), ("Mast", 200.0)].map(|(it, y)| game.spawn(it, Blue, (100.0, y)));
    game.grant(mast, "Kit");
    let is_lit =
        |game: &Game| (!game.has(mast, status::DISABLED), has_radar(&game.sim, game.team(Blue)));
    game.run(1);
    assert_eq!((power(&game), is_lit(&game)), ((4, 6), (false, false)));

    game.grant(plant, "Kit");
    game.run(20);
    assert_eq!((power(&game), is_lit(&game)), ((7, 6), (true, true)));
    assert!(
        game.has(plant, condition::POWER_PLANT_UPGRADED)
            && game.has(mast, condition::RADAR_UPGRADED)
    );

    game.sim.change_team(plant, game.team(Red)).unwrap();
    game.run(1);
    assert_eq!((power(&game), is_lit(&game)), ((0, 6), (false, false)));
}

#[test]
fn a_shortage_slows_production_within_limits_but_not_research() {
    for (plants, ticks) in [(0, 120), (1, 90), (2, 60)] {
        let mut game = base("");
        game.spawn("Mast", Blue, (300.0, 100.0));
        (0..plants).for_each(|n| _ = game.spawn("Plant", Blue, (400.0, 100.0 + 100.0 * n as f32)));
        let works = game.spawn("Works", Blue, (100.0, 100.0));
        game.order(works, Research { upgrade: game.id("Tactics") });
        produce(&mut game, works, "Lorry");
        game.run(160);
        assert_eq!(births(&game, "Lorry"), [30 + ticks]);
    }
}

#[test]
fn overcharging_adds_power_and_drains_health_down_to_its_limit() {
    let mut game = base("");
    let plant = game.spawn("Plant", Blue, (100.0, 100.0));
    game.order(plant, Overcharge { on: true });
    game.run(30);
    assert_eq!((power(&game).0, game.health(plant).round()), (7, 700.0));
    game.run(60);
    assert_eq!(power(&game).0, 4);
    assert!((480.0..500.0).contains(&game.health(plant)));
}
