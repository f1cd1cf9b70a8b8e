//! Creation lists, and the classes that run them.

use crate::support::*;

#[test]
fn the_first_heir_takes_over_the_damage_before_the_fatal_hit() {
    let mut game = Game::new(
        "ObjectCreationList Heirs
           CreateObject
             ObjectNames = Dummy
             Count = 2
             Offset = X:20
           End
         End
         ChildObject Cocoon Dummy
           Behavior = CreateObjectDie Hatch
             CreationList = Heirs
             TransferPreviousHealth = Yes
           End
         End",
    );
    let cocoon = game.spawn("Cocoon", Blue, (100.0, 100.0));
    game.order(cocoon, Hit::new(30.0, damage::FLAME));
    game.order(cocoon, Hit::new(500.0, damage::FLAME));
    game.run(1);
    let heirs = game.all("Dummy").into_iter().map(|id| (game.health(id), game.position(id).x));
    assert_eq!(heirs.collect::<Vec<_>>(), [(70.0, 120.0), (100.0, 120.0)]);
}

#[test]
fn debris_is_thrown_and_dies_at_rest() {
    let mut game = Game::new(
        "Object GenericDebris
           Behavior = PhysicsBehavior Physics
             KillWhenRestingOnGround = Yes
           End
         End
         ObjectCreationList Pieces
           CreateDebris
             Count = 3
             Mass = 5
             Disposition = SEND_IT_UP
             DispositionIntensity = 2
           End
         End
         ChildObject Vase Dummy
           Behavior = CreateObjectDie Shatter
             CreationList = Pieces
           End
         End",
    );
    let vase = game.spawn("Vase", Blue, (100.0, 100.0));
    game.kill(vase);
    game.run(10);
    let pieces = game.all("GenericDebris");
    assert!(pieces.len() == 3 && pieces.iter().all(|&piece| game.position(piece).z > 5.0));
    game.run_until(400, |game| game.all("GenericDebris").is_empty());
}

#[test]
fn a_deposit_is_paid_at_intervals_with_its_boost() {
    let mut game = Game::new(
        "ChildObject Mint House
           Behavior = AutoDepositUpdate Rent
             DepositTiming = 1000
             DepositAmount = 7
             UpgradedBoost = UpgradeType:Doctrine Boost:100
           End
         End",
    );
    let mint = game.spawn("Mint", Blue, (100.0, 100.0));
    game.run(61);
    game.grant(mint, "Doctrine");
    game.run(30);
    assert_eq!(game.money(Blue), 7 + 7 + 107);
}

#[test]
fn a_new_object_can_be_invulnerable_for_a_while() {
    let mut game = Game::new(
        &(child("Egg", "Dummy", "CreateObjectDie", "CreationList = Hatch")
            + "ObjectCreationList Hatch
                 CreateObject
                   ObjectNames = Walker
                   InvulnerableTime = 500
                 End
               End"),
    );
    let egg = game.spawn("Egg", Blue, (100.0, 100.0));
    game.order(egg, Hit::kill());
    game.run(1);
    let chick = game.all("Walker")[0];
    for health in [100.0, 90.0] {
        game.run(10);
        game.hit(chick, 10.0, damage::FLAME);
        assert_eq!(game.health(chick), health);
    }
}

#[test]
fn a_defeated_player_leaves_nothing_that_requires_a_live_one() {
    let content = load(
        &(child("Pod", "Dummy", "CreateObjectDie", "CreationList = Bail")
            + "ObjectCreationList Bail
                 CreateObject
                   ObjectNames = Token
                   RequiresLivePlayer = Yes
                 End
               End"),
    );
    let text = br#"(
        victory: LastArmy,
        players: [(name: "winner", alliance: 1), (name: "loser", alliance: 2)],
        objects: [
            (template: "Walker", player: "winner", at: (100, 100)),
            (label: "pod", template: "Pod", player: "winner", at: (200, 100)),
            (template: "Pod", player: "loser", at: (300, 100)),
        ],
        orders: [(tick: 0, who: "pod", order: Damage(amount: 100, damage_type: "FLAME"))],
    )"#;
    let file = scenario::Scenario::parse("defeat.ron", text).unwrap();
    let staging = scenario::Staging::new(&file, &content).unwrap_or_else(|all| panic!("{all}"));
    let mut sim = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    (0..3).for_each(|_| sim.step().unwrap());
    assert_eq!(scenario::outcome(&sim), Some(scenario::Outcome::Won(1)));
    let tokens = sim.objects().filter(|&id| sim.template_of(id).unwrap().name() == "Token");
    let places: Vec<_> = tokens.map(|id| sim.get::<Position>(id).unwrap().0.x).collect();
    assert_eq!(places, [200.0]);
}
