//! Bodies, armor and healing.

use crate::support::*;

#[test]
fn armor_scales_a_hit_by_its_type() {
    let mut game = Game::new(
        "Armor Plate
           Armor = DEFAULT 50%
           Armor = FLAME 200%
         End
         ChildObject Knight Dummy
           ArmorSet
             Armor = Plate
           End
         End",
    );
    let knight = game.spawn("Knight", Blue, (100.0, 100.0));
    for damage_type in [damage::SMALL_ARMS, damage::FLAME, damage::UNRESISTABLE] {
        game.hit(knight, 10.0, damage_type);
    }
    game.run(1);
    assert_eq!(game.wounds(knight), [5.0, 20.0, 10.0]);
    assert_eq!(game.health(knight), 65.0);
}
