//! Scores, ranks and sciences.

use crate::production::{base, produce};
use crate::support::*;

#[test]
fn the_score_counts_what_is_built_lost_destroyed_and_captured() {
    let mut game = base("");
    let [works, shed] =
        [("Works", 100.0), ("Shed", 300.0)].map(|(it, y)| game.spawn(it, Blue, (100.0, y)));
    produce(&mut game, works, "Recruit");
    game.run(31);
    let by_red = Hit::kill().by(None, game.team(Red));
    game.send(game.only("Recruit"), by_red);
    game.kill(shed);
    game.sim.change_team(works, game.team(Red)).unwrap();

    let [blue, red] = [Blue, Red].map(|side| score_of(&game.sim, game.team(side)));
    assert_eq!(
        (blue.units.built, blue.units.lost, blue.buildings.lost, blue.money_spent),
        (1, 1, 1, 100)
    );
    assert_eq!((red.units.destroyed, red.buildings.destroyed, red.captured), (1, 0, 1));
}

#[test]
fn kills_earn_a_rank_whose_point_buys_the_science_that_a_unit_needs() {
    let mut game =
        base("ChildObject Courier Recruit\n Prerequisites\n Science = Logistics\n End\n End");
    let works = game.spawn("Works", Blue, (100.0, 100.0));
    for _ in 0..2 {
        let victim = game.spawn("Recruit", Red, (300.0, 300.0));
        game.send(victim, Hit::kill().by(None, game.team(Blue)));
        game.order(works, Learn { science: game.id("Logistics") });
        produce(&mut game, works, "Courier");
        game.run(1);
    }
    assert_eq!(game.ticks_of::<Refused>(works), [0, 0]);
    let career = career_of(&game.sim, game.team(Blue));
    assert_eq!((career.skill, career.rank, career.points, game.money(Blue)), (20, 2, 0, 900));
}
