//! The standard classes with and without the Generals preset.

use phalanx_core::{Scope, Upgrade};

use crate::support::*;

const ARMY: &str = "
Weapon Sling
  PrimaryDamage = 100
  AttackRange = 50
End
Locomotor Legs
  Surfaces = GROUND
  Speed = 60
End
Object Slinger
  KindOf = INFANTRY
  Locomotor = SET_NORMAL Legs
  WeaponSet
    Weapon = PRIMARY Sling
  End
  Body = ActiveBody Body
    MaxHealth = 100
  End
  Behavior = MaxHealthUpgrade Decorated
    TriggeredBy = Medal
    AddMaxHealth = 30
  End
End
";

fn standard() -> Registry {
    let mut registry = Registry::new();
    register_standard(&mut registry);
    registry.define("Medal", Upgrade::new(Scope::Object));
    registry
}

fn game(registry: &Registry) -> Game {
    let content = registry.load(&[Layer::memory("test", [("army.ini", ARMY)])]);
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    Game::of(content, Settings::default())
}

#[test]
fn units_walk_and_fight_without_the_preset() {
    let mut game = game(&standard());
    let [_, target] = game.face_off("Slinger", "Slinger", 200.0);
    game.run_until(150, |game| !game.is_alive(target));
}

#[test]
fn only_the_preset_knows_the_names_of_generals() {
    let known = |registry: Registry| {
        let content = registry.load(&[]);
        [
            content.find::<Upgrade>("Upgrade_Veterancy_ELITE").is_some(),
            content.find::<Kind>("FS_BLACK_MARKET").is_some(),
            content.class("WorkerAIUpdate").is_some(),
        ]
    };
    assert_eq!((known(standard()), known(registry())), ([false; 3], [true; 3]));
}

#[test]
fn a_game_gives_roles_to_its_own_upgrades() {
    let mut with_medals = standard();
    with_medals.template_rule("roles", |setup| {
        let mut roles = ContentRoles::default();
        roles.rank_upgrades[0] = setup.find("Medal");
        setup.set_facet(roles);
    });
    let veteran_health = |registry: Registry| {
        let mut game = game(&registry);
        let slinger = game.spawn("Slinger", Blue, (100.0, 100.0));
        game.send(slinger, StartAs(rank::VETERAN));
        game.run(1);
        game.get::<Health>(slinger).max.round()
    };
    assert_eq!([standard(), with_medals].map(veteran_health), [120.0, 150.0]);
}
