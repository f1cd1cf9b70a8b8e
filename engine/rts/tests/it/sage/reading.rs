//! Game folders, and the forms that the original refuses.

use super::*;

#[test]
fn a_game_folder_is_read_in_the_games_order() {
    let paths = [
        "Default/GameData.ini",
        "GameData.ini",
        "Weapon.ini",
        "Armor.ini",
        "Default/Object.ini",
        "Object/a.ini",
        "Object/Z.ini",
        "Object/B/deep.ini",
        "Crate.ini",
        "GameDataDebug.ini",
        "Weapon - Copy.ini",
    ];
    let files = paths.map(|path| (path, "GameData\n  Seen = Yes\nEnd"));
    let (library, diagnostics) = load_layers(&[Layer::memory("game", files)]);
    let entries = library.definitions("GameData")[0].entries().iter();
    let read: Vec<_> = entries.map(|entry| entry.location().file()[5..].to_owned()).collect();
    assert_eq!(read, paths[..9]);
    assert_eq!(
        summary(&diagnostics),
        ["1 Warning: this file is not read, because the game does not open it"]
    );
}

#[test]
fn lenient_forms_have_their_evident_meaning() {
    let library = load_clean(
        "Object Cart
  KindOf = VEHICLE ; so far
           SCORE SELECTABLE
  BOAT
  Draw = W3DModelDraw Look
    DefaultModelConditionState
      Turret = Bone
    End
  End
  ArmorSet
    Conditions = ELITE
    Armor = Planks
    Weapon = PRIMARY Sling
  End
End",
    );
    let cart = library.template("Cart").unwrap();
    assert_eq!(
        outline(cart.entries()),
        "KindOf VEHICLE SCORE SELECTABLE BOAT, ArmorSet { Conditions ELITE, Armor Planks }, \
         WeaponSet { Conditions ELITE, Weapon PRIMARY Sling }"
    );
    assert_eq!(outline(cart.modules()[0].entries()), "DefaultConditionState { Turret Bone }");
}
