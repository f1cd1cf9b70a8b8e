//! Experience and ranks.

use phalanx_core::Veterancy;

use crate::support::*;

const INI: &str = "
    ChildObject Recruit Soldier
      IsTrainable = Yes
      ExperienceRequired = 0 50 100 200
      Behavior = ExperienceScalarUpgrade Drill
        TriggeredBy = Kit
        AddXPScalar = 1
      End
      Behavior = VeterancyGainCreate School
        StartingLevel = ELITE
        ScienceRequired = Schooling
      End
    End
    ChildObject Prey Dummy
      ExperienceValue = 50 0 0 0
    End
    ChildObject Academy House
      Behavior = GrantScienceUpgrade Teach
        TriggeredBy = Kit
        GrantScience = Schooling
      End
    End";

#[test]
fn a_kill_earns_its_value_times_the_scalar() {
    for (drilled, expected, health) in [(false, rank::VETERAN, 120.0), (true, rank::ELITE, 130.0)] {
        let mut game = Game::new(INI);
        let [recruit, prey] = game.face_off("Recruit", "Prey", 50.0);
        game.hit(prey, 95.0, damage::FLAME);
        if drilled {
            game.grant(recruit, "Kit");
        }
        game.run(5);
        assert_eq!(game.get::<Veterancy>(recruit).0, expected);
        assert_eq!(game.health(recruit).round(), health);
    }
}

#[test]
fn a_granted_science_starts_later_recruits_at_a_rank() {
    let mut game = Game::new(INI);
    let [early, academy] = ["Recruit", "Academy"].map(|it| game.spawn(it, Blue, (100.0, 100.0)));
    game.grant(academy, "Kit");
    let late = game.spawn("Recruit", Blue, (300.0, 100.0));
    let ranks = [early, late].map(|id| game.get::<Veterancy>(id).0);
    assert_eq!(ranks, [rank::REGULAR, rank::ELITE]);
}
