//! Payloads that are flown in.

use crate::support::*;

/// A `Depot` at (600, 300) that is sent a delivery with these keys after a second.
fn deliver(keys: &str) -> (Game, ObjectId) {
    let timer = "OCL = Run; MinDelay = 1000; MaxDelay = 1000; CreateAtEdge = Yes";
    let mut game = Game::new(&format!(
        "{}{}{}
         Locomotor Wings
           Surfaces = AIR
           Speed = 300
           TurnRate = 180
           PreferredHeight = 50
         End
         ChildObject Airframe Dummy
           Locomotor = SET_NORMAL Wings
         End
         ObjectCreationList Run
           DeliverPayload
             Transport = Plane
             {}
           End
         End",
        child("Depot", "House", "OCLUpdate", timer),
        child("Plane", "Airframe", "DeliverPayloadAIUpdate", "DoorDelay = 100"),
        child("Shell", "Token", "DumbProjectileBehavior", ""),
        keys.replace(';', "\n"),
    ));
    let depot = game.spawn("Depot", Blue, (600.0, 300.0));
    assert_eq!(game.run_until(40, |game| !game.all("Plane").is_empty()), 31);
    // One delivery is enough.
    game.kill(depot);
    let witness = game.spawn("Dummy", Red, (600.0, 300.0));
    game.run_until(600, |game| game.all("Plane").is_empty());
    (game, witness)
}

#[test]
fn each_of_a_formation_drops_its_payload_near_the_target_and_leaves() {
    let (game, _) =
        deliver("FormationSize = 2; Payload = Token 3; DeliveryDistance = 60; DropDelay = 100");
    let drops: Vec<_> = game.all("Token").into_iter().map(|id| game.position(id)).collect();
    assert_eq!(drops.len(), 6);
    assert!(
        drops
            .iter()
            .all(|at| at.z == 50.0 && at.truncate().distance(Vec2::new(600.0, 300.0)) < 85.0)
    );
}

#[test]
fn a_transport_comes_round_as_often_as_it_may() {
    for attempts in [1, 2] {
        let keys = format!(
            "Payload = Token 9; DeliveryDistance = 60; DropDelay = 900; MaxAttempts = {attempts}"
        );
        assert_eq!(deliver(&keys).0.all("Token").len(), attempts);
    }
}

#[test]
fn visible_items_leave_as_projectiles() {
    let keys = "DeliveryDistance = 200; VisibleNumBones = 3; VisibleItemsDroppedPerInterval = 2
                VisiblePayloadTemplateName = Shell; VisiblePayloadWeaponTemplate = Burst";
    let (game, witness) = deliver(keys);
    assert_eq!(game.wounds(witness), [10.0; 3]);
}
