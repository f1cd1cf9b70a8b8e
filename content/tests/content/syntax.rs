//! Lines, blocks, encodings and recovery.

use super::*;

#[test]
fn every_encoding_loads_alike() {
    let text = "; café\nWeapon Sling\n  Range = 12 ; naïve\nEnd\n";
    let latin1 = |text: &str| text.chars().map(|character| character as u8).collect::<Vec<_>>();
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let marked = format!("\u{feff}{text}");
    let variants: [Vec<u8>; 10] = [
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{a0}").into(),
        text.trim_end().into(),
        marked.clone().into(),
        latin1(&text.replace(' ', "\u{a0}")),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for bytes in variants {
        let library = load_clean(bytes);
        let [range] = library.definition("Weapon", "Sling").unwrap().entries() else { panic!() };
        assert_eq!((range.key(), range.text()), ("Range", "12"));
        assert_eq!(range.location().to_string(), "pack/a.ini:3");
    }
}

#[test]
fn a_name_saved_in_windows_1252_keeps_its_accents() {
    for name in ["Café", "Flèche", "Größe", "Cañón", "Å1", "Tromsø", "Forêt_à_côté"] {
        let bytes: Vec<_> = format!("Weapon {name}\nEnd").chars().map(|each| each as u8).collect();
        assert_eq!(names(&load_clean(bytes), "Weapon"), [name]);
    }
}

#[test]
fn utf16_without_a_mark_is_refused_with_the_cure() {
    for text in ["Weapon Sling\nEnd", "; café\nWeapon Sling\nEnd"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let diagnostics = load(text.encode_utf16().flat_map(order).collect::<Vec<_>>()).1;
            assert_eq!(
                summary(&diagnostics),
                ["0 Error: this file is UTF-16 without a byte order mark, or is not text"]
            );
            assert!(diagnostics.to_string().contains("save it as UTF-8"));
        }
    }
}

#[test]
fn equals_signs_and_indentation_mean_nothing() {
    let library = load_clean(
        "Object = Cart
Locomotor SET_NORMAL Wheels
CommandSet Carts
Prerequisites
Object Stable
END of it
Behavior FireWeaponUpdate Smoke
Weapon Fumes
      end
Scale == 2
End",
    );
    let cart = library.template("Cart").unwrap();
    assert_eq!(
        outline(cart.entries()),
        "Locomotor SET_NORMAL Wheels, CommandSet Carts, Prerequisites { Object Stable }, Scale 2"
    );
    assert_eq!(outline(cart.modules()[0].entries()), "Weapon Fumes");
}

#[test]
fn a_missing_end_is_blamed_on_its_own_block() {
    let lines = [
        "Object Cart",
        "  Behavior = AIUpdateInterface Mind",
        "    Turret",
        "      TurretTurnRate = 9",
        "    End",
        "  End",
        "  Draw = W3DModelDraw Look",
        "    ConditionState = NONE",
        "    End",
        "    ConditionState = DAMAGED",
        "    End",
        "  End",
        "  Scale = 2",
        "End",
        "Weapon Sling",
        "End",
        "Locomotor Wheels",
        "End",
    ];
    for (end, opener) in [(5, 3), (6, 2), (9, 8), (11, 10), (12, 7), (14, 1), (16, 15), (18, 17)] {
        let mut lines = lines;
        lines[end - 1] = "";
        let (library, diagnostics) = load(lines.join("\n"));
        let [only] = &summary(&diagnostics)[..] else { panic!("{diagnostics}") };
        assert!(only.starts_with(&format!("{opener} Error: missing `End`")), "{end}: {only}");
        assert_eq!(tags(&library, "Cart"), ["Mind", "Look"]);
        assert_eq!(names(&library, "Weapon"), ["Sling"]);
        assert_eq!(names(&library, "Locomotor"), ["Wheels"]);
    }
}

#[test]
fn a_missing_end_is_found_before_a_header_that_looks_like_a_key() {
    for next in ["CommandSet Carts\n  1 = Halt", "Object = Wagon\n  Scale = 1"] {
        let (_, diagnostics) = load(format!("Object Cart\n  Scale = 2\n{next}\nEnd"));
        assert_eq!(summary(&diagnostics), ["1 Error: missing `End` for `Object Cart`"]);
    }
}

#[test]
fn foreign_blocks_are_skipped_and_misspelt_ones_warn() {
    let (library, diagnostics) = load(
        "FXList Puff
  ParticleSystem
    Name = Dust
  End
End
LODPreset = LOW 1 2
Objcet Cart
  Body = ActiveBody Hull
  End
End
End
Weapon Sling
End",
    );
    assert_eq!(
        summary(&diagnostics),
        [
            "7 Warning: unknown block `Objcet` is skipped; did you mean `Object`?",
            "11 Warning: this `End` closes nothing"
        ]
    );
    assert!(library.templates().is_empty());
    assert_eq!(names(&library, "Weapon"), ["Sling"]);
}

#[test]
fn unknown_nested_blocks_do_not_derail_the_rest() {
    let indented = "Object Cart
  Behavior = Mystery First
    Stage
      Inner
      End
      Power = 3
    End
  End
  Behavior = DestroyDie Second
  End
End";
    for text in [indented.to_owned(), indented.replace("  ", "")] {
        let library = load_clean(text);
        assert_eq!(tags(&library, "Cart"), ["First", "Second"]);
        let first = &library.templates()[0].modules()[0];
        assert_eq!(outline(first.entries()), "Stage { Inner {  }, Power 3 }");
    }
    let library = load_clean("Object Cart\n  Behaviour = DestroyDie Gone\n  End\n  Scale = 2\nEnd");
    assert_eq!(
        outline(library.templates()[0].entries()),
        "Behaviour DestroyDie Gone {  }, Scale 2"
    );
}

#[test]
fn a_dialect_adds_kinds_and_blocks() {
    let text = "Spell Spark\nStep 1\nHeat = 2\nEnd\nEnd\nFXList Puff\nSound\nEnd\nEnd
Declare\nKindOf = ELF\nEnd\nDeclare\nKindOf = ORC\nEnd";
    let mut dialect = Dialect::new();
    dialect.definition("Spell", Repeat::Replace).block("Spell", "Step");
    dialect.definition("FXList", Repeat::Replace);
    let mut diagnostics = Diagnostics::default();
    let library =
        Library::load(&[Layer::memory("p", [("a.ini", text)])], &dialect, &mut diagnostics);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    let first = |keyword| outline(library.definitions(keyword)[0].entries());
    assert_eq!(first("Spell"), "Step 1 { Heat 2 }");
    assert_eq!(first("FXList"), "Sound {  }");
    assert_eq!(first("Declare"), "KindOf ELF, KindOf ORC");
}

#[test]
fn nesting_has_a_limit() {
    let nested = "Deeper\n".repeat(100_000);
    let (library, diagnostics) =
        load(format!("Object Pit\nBehavior = Mystery Tag\n{nested}Weapon Sling\nEnd"));
    assert_eq!(summary(&diagnostics), ["33 Error: blocks nest deeper than the limit of 32"]);
    assert_eq!(names(&library, "Weapon"), ["Sling"]);
}

#[test]
fn diagnostics_show_the_line_but_no_control_characters() {
    let (_, diagnostics) = load("\nWepon Sling \x1b[2J\nEnd");
    assert_eq!(
        diagnostics.render(false),
        "warning: unknown block `Wepon` is skipped; did you mean `Weapon`?
 --> pack/a.ini:2:1
  |
2 | Wepon Sling \u{fffd}[2J
  | ^^^^^
"
    );
    assert_eq!(
        serde_json::to_value(&diagnostics).unwrap(),
        serde_json::json!([{
            "severity": "warning",
            "file": "pack/a.ini",
            "line": 2,
            "message": "unknown block `Wepon` is skipped; did you mean `Weapon`?",
        }])
    );
}
