//! What the buttons of a command set allow.

use crate::support::*;

const INI: &str = "
    Science Lore
    End
    SpecialPower Dig
      StartsCharged = Yes
    End
    SpecialPower Secret
      RequiredScience = Lore
    End
    CommandButton Dig
      Command = SPECIAL_POWER_CONSTRUCT
      SpecialPower = Dig
      Object = House
    End
    CommandButton Study
      Command = PLAYER_UPGRADE
      Upgrade = Doctrine
      SpecialPower = Secret
      Options = NEED_SPECIAL_POWER_SCIENCE
    End
    CommandButton Draft
      Command = UNIT_BUILD
      Object = Walker
      Options = SCRIPT_ONLY
    End
    CommandButton Blast
      Command = FIRE_WEAPON
      WeaponSlot = SECONDARY
      Upgrade = Kit
      Options = NEED_UPGRADE NEED_TARGET_ENEMY_OBJECT
    End
    CommandSet Hall
      1 = Dig
      2 = Study
      3 = Draft
    End
    CommandSet Sapper
      1 = Blast
    End
    ChildObject Hall House
      CommandSet = Hall
      Behavior = OCLSpecialPower Dig
        SpecialPowerTemplate = Dig
        OCL = LeaveToken
        CreateLocation = CREATE_AT_LOCATION
      End
      Behavior = ProductionUpdate Queue
      End
    End
    ChildObject Sapper Walker
      CommandSet = Sapper
      WeaponSet
        Weapon = PRIMARY Pistol
        Weapon = SECONDARY Pistol
      End
    End";

#[test]
fn a_power_that_builds_needs_a_site() {
    let mut game = Game::new(INI);
    let hall = game.spawn("Hall", Blue, (100.0, 100.0));
    for target in
        [Target::Caster, Target::Point(Vec2::splat(110.0)), Target::Point(Vec2::splat(300.0))]
    {
        game.cast(hall, "Dig", target);
        game.run(2);
    }
    assert_eq!(game.refusals(hall), [refusal::WRONG_KIND_OF_TARGET, refusal::SITE_BLOCKED]);
    assert_eq!(game.distance(game.only("Token"), (300.0, 300.0)), 0.0);
}

#[test]
fn a_player_is_offered_no_scripts_button_and_needs_the_science_of_a_named_power() {
    let mut game = Game::new(INI);
    let hall = game.spawn("Hall", Blue, (100.0, 100.0));
    let offered = |game: &Game| {
        offers(&game.sim, hall).iter().map(|it| (it.slot, it.refusal)).collect::<Vec<_>>()
    };
    assert_eq!(offered(&game), [(2, Some(refusal::MISSING_SCIENCE))]);
    game.sim
        .defer(Ticks(0), GrantScience { team: game.team(Blue), science: game.id("Lore") })
        .unwrap();
    game.run(1);
    assert_eq!(offered(&game), [(2, None)]);
}

#[test]
fn a_weapon_needs_its_button_and_that_its_upgrade_and_its_sort_of_target() {
    let mut game = Game::new(INI);
    let sapper = game.spawn("Sapper", Blue, (100.0, 100.0));
    let [enemy, friend] =
        [(Red, 100.0), (Blue, 200.0)].map(|(side, y)| game.spawn("House", side, (400.0, y)));
    let fire = |game: &mut Game, slot, id| {
        game.click(sapper, FireWeapon { slot, target: Target::Object(id), shots: Some(1) });
        game.run(1);
    };
    fire(&mut game, 0, enemy);
    fire(&mut game, 1, enemy);
    game.grant(sapper, "Kit");
    fire(&mut game, 1, friend);
    fire(&mut game, 1, enemy);
    assert_eq!(
        game.refusals(sapper),
        [refusal::NO_BUTTON, refusal::NEEDS_UPGRADE, refusal::WRONG_KIND_OF_TARGET]
    );
    game.run_until(300, |game| game.wounds(enemy).len() == 1);
}
