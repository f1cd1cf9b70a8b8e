//! The default template, reskins, children and patches.

use super::*;

const DEFAULT: &str = "
Object DefaultThingTemplate
  Body = InactiveBody Hollow
  End
  Behavior = DestroyDie Vanish
  End
  InheritableModule
    Behavior = AutoHealBehavior ModuleTag_DefaultAutoHealBehavior
    End
  End
  OverrideableByLikeKind
    Behavior = StealthUpdate Hide
    End
  End
End
";
const HEAL: &str = "ModuleTag_DefaultAutoHealBehavior";

/// Empty modules, each written as `Key Class Tag`.
fn modules(declarations: &[&str]) -> String {
    declarations.iter().map(|line| format!("{line}\nEnd\n")).collect()
}

#[test]
fn default_modules_give_way_by_interface() {
    let walks = "Behavior PhysicsBehavior New";
    let cases: [(&str, &str, &[&str]); 8] = [
        ("", "Body ActiveBody New", &["Vanish", HEAL, "Hide", "New"]),
        ("", "Body UnheardOfBody New", &["Vanish", HEAL, "Hide", "New"]),
        ("", "Behavior Mystery New", &["Hollow", "Vanish", HEAL, "Hide", "New"]),
        ("", "Behavior ProductionUpdate New", &["Hollow", "New"]),
        ("IsTrainable = yes", walks, &["Hollow", "Vanish", HEAL, "New"]),
        ("KindOf = vehicle", walks, &["Hollow", "Vanish", "Hide", "New"]),
        ("KindOf = VEHICLE\nKindOf = +AIRCRAFT", walks, &["Hollow", "Vanish", "New"]),
        ("KindOf = VEHICLE", "Behavior StealthUpdate New", &["Hollow", "Vanish", "New"]),
    ];
    for (lines, module, expected) in cases {
        let library = load_clean(format!("Object Cart\n{lines}\n{module}\nEnd\nEnd{DEFAULT}"));
        assert_eq!(tags(&library, "Cart"), expected, "{lines} / {module}");
    }
}

#[test]
fn an_object_keeps_its_last_ai_and_its_locomotors() {
    let [first, second] = ["Behavior AIUpdateInterface A\nEnd", "Behavior JetAIUpdate B\nEnd"];
    let library =
        load_clean(format!("Object Kite\n{first}\nLocomotor = SET_NORMAL Wind\n{second}\nEnd"));
    assert_eq!(tags(&library, "Kite"), ["B"]);
    let kite = library.template("Kite").unwrap();
    assert_eq!(kite.declared().len(), 2);
    assert_eq!(outline(kite.entries()), "Locomotor SET_NORMAL Wind");
}

#[test]
fn children_replace_by_tag_and_reskins_replace_draws() {
    let cart =
        modules(&["Draw W3DModelDraw Look", "Behavior DestroyDie Gone", "Draw W3DModelDraw Flag"]);
    let wagon = modules(&["Behavior FXListDie Puff", "Behavior KeepObjectDie Gone"]);
    let red = modules(&["Draw W3DTankDraw Red", "Draw W3DModelDraw Trim"]);
    let library = load_clean(format!(
        "ChildObject Wagon Cart\n{wagon}End\nObjectReskin RedCart Cart\n{red}End\nObject Cart\n{cart}End"
    ));
    assert_eq!(tags(&library, "RedCart"), ["Gone", "Red", "Trim"]);
    assert_eq!(tags(&library, "Wagon"), ["Look", "Gone", "Flag", "Puff"]);
    let wagon = library.template("Wagon").unwrap();
    assert_eq!(wagon.parent(), Some("Cart"));
    assert_eq!([wagon.modules()[0].origin(), wagon.modules()[1].origin()], ["Cart", "Wagon"]);
    assert_eq!(wagon.modules()[1].class(), "KeepObjectDie");
}

#[test]
fn a_patch_edits_modules_and_sets_and_reaches_children() {
    let cart = modules(&["Behavior DestroyDie A", "Behavior FXListDie B", "Behavior CrushDie C"]);
    let game = format!(
        "Object Cart\n{cart}WeaponSet\nEnd\nWeaponSet\nEnd\nArmorSet\nEnd\nEnd\nChildObject Wagon Cart\nEnd"
    );
    let patch = "Object Cart
  RemoveModule C
  ReplaceModule A
    Behavior = KeepObjectDie D
    End
  End
  AddModule
    Behavior = CreateObjectDie E
    End
  End
  RemoveModule b
  WeaponSet
    Weapon = PRIMARY Sling
  End
End";
    let (library, diagnostics) = load_layers(&[
        Layer::memory("game", [("a.ini", game)]),
        Layer::memory("mod", [("b.ini", patch)]),
    ]);
    assert_eq!(
        summary(&diagnostics),
        ["11 Warning: `Cart` has no module tagged `b`; did you mean `B`?"]
    );
    assert_eq!(tags(&library, "Wagon"), ["D", "B", "E"]);
    assert_eq!(
        outline(library.template("Wagon").unwrap().entries()),
        "ArmorSet {  }, WeaponSet { Weapon PRIMARY Sling }"
    );
}
