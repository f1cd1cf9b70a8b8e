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
            content.find::<Kind>("FS_FAKE").is_some(),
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
    assert_eq!([standard(), with_medals].map(veteran_health), [120.0, 156.0]);
}

/// A world of 10 ticks a second and cells of 1, with its own ground, locomotor set and ranks.
const SMALL_WORLD: &str = "
    Declare
      TickRate = 10
      CellSize = 1
      Surface = BOG
      LocomotorSet = SET_STILTS
      Rank = SQUIRE
    End
    GameData
      Promotion = SQUIRE Stout
    End
    Modifier Stout
      Times = MAX_HEALTH 3
    End
    Locomotor Boots
      Surfaces = GROUND
      Speed = 2
    End
    Locomotor Stilts
      Surfaces = GROUND BOG
      Speed = 2
    End
    Object Page
      Geometry = CYLINDER
      GeometryMajorRadius = 0.3
      IsTrainable = Yes
      ExperienceRequired = 0 5
      Locomotor = SET_NORMAL Boots
      Locomotor = SET_STILTS Stilts
      Body = ActiveBody Body
        MaxHealth = 10
      End
      Behavior = AIUpdateInterface Mind
      End
      Behavior = LocomotorSetUpgrade Climb
        TriggeredBy = Medal
        Set = SET_STILTS
      End
    End";

fn small_world() -> (Game, ObjectId) {
    let content = standard().load(&[Layer::memory("test", [("small.ini", SMALL_WORLD)])]);
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    let mut game = Game::of(content, Settings::default().map_size(Vec2::splat(40.0)));
    let page = game.spawn("Page", Blue, (5.0, 20.0));
    (game, page)
}

#[test]
fn a_games_own_ground_takes_its_own_locomotors_at_its_own_scale() {
    let (mut game, page) = small_world();
    let bog = phalanx_core::Ground::Custom(game.id("BOG"));
    let map = Map::of(&mut game.sim).unwrap();
    map.paint(Vec2::new(10.0, 0.0), Vec2::new(14.0, 40.0), |_| Some(bog));
    let to = Vec2::new(25.0, 20.0);
    game.order(page, Move { to });
    game.run(100);
    assert!((8.0..10.0).contains(&game.position(page).x), "{}", game.position(page));

    game.grant(page, "Medal");
    game.order(page, Move { to });
    let ticks = game.run_until(100, |game| game.distance(page, to.into()) < 0.6);
    assert!(ticks > 70, "{ticks}");
}

#[test]
fn a_games_own_ranks_bring_their_modifiers() {
    let (mut game, page) = small_world();
    game.send(page, AddExperience(500));
    assert_eq!(
        game.get::<phalanx_core::Veterancy>(page),
        &phalanx_core::Veterancy(game.id("SQUIRE"))
    );
    assert_eq!(game.health(page), 30.0);
}
