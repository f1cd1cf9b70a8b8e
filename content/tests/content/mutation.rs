//! Damaged input gives diagnostics, never a panic.

use phalanx_content::ron_file::{RonFile, Step};

use super::*;

const INI: &str = "Object Base
  AddModule
    Behavior = Mystery A ; é
      Stage
      End
    End
  End
End
ChildObject Cart Wagon
  KindOf = VEHICLE
           SCORE
  ReplaceModule A
    Behavior = AIUpdateInterface B
      Turret
      End
    End
  End
  RemoveModule B
End
ChildObject Wagon Base
  ArmorSet
    Weapon = PRIMARY \"Sling\"
  End
End
";

const RON: &str = r##"( /* é */ players: [(name: r#"a"#)], // b
objects: [(label: "c\"", template: "Cart", player: "b", at: (1e9, 2))],
orders: [(tick: 1, who: "d", order: Attack(target: "é"))])"##;

const SPLINTERS: [&str; 16] = [
    "\n", "End\n", "=", ";", "\"", "\0", "\u{a0}", "\u{200e}", "語", "\x1b", "(", "]", "/*", "\r",
    "\t", "Object ",
];

/// Variants of `text` with a few cuts, copies and insertions each, the same in every run.
fn mutants(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let mut state = 0x5eed_u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    (0..5000).map(move |_| {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..=below(4) {
            let start = below(bytes.len() + 1);
            let span = start..bytes.len().min(start + below(24));
            let (span, new) = match below(4) {
                0 => (span, Vec::new()),
                1 => (start..start, bytes[span].to_vec()),
                2 => (start..start, vec![below(256) as u8]),
                _ => (start..start, SPLINTERS[below(SPLINTERS.len())].into()),
            };
            bytes.splice(span, new);
        }
        bytes
    })
}

#[track_caller]
fn assert_printable(diagnostics: &Diagnostics) {
    let shown = diagnostics.render(false);
    assert!(!shown.contains(|each: char| each.is_control() && each != '\n'), "{shown:?}");
}

#[test]
fn damaged_content_never_panics() {
    load_clean(INI);
    for bytes in mutants(INI) {
        let (library, diagnostics) = load(bytes);
        assert_printable(&diagnostics);
        for template in library.templates() {
            outline(template.entries());
        }
    }
}

#[test]
fn damaged_descriptors_never_panic() {
    for (name, text) in descriptors::LANTERNS {
        for bytes in mutants(text) {
            let (library, diagnostics) = load_layers(&[Layer::memory("pack", [(name, bytes)])]);
            assert_printable(&diagnostics);
            for module in library.templates().iter().flat_map(|template| template.modules()) {
                outline(module.entries());
            }
        }
    }
}

#[test]
fn damaged_ron_files_never_panic() {
    for bytes in mutants(RON) {
        let outcome = RonFile::decode("s.ron", &bytes).and_then(|file| {
            let place = file.locate(&[Step::Field("orders"), Step::Item(0), Step::Field("who")]);
            file.parse::<serde::de::IgnoredAny>()?;
            Ok(phalanx_content::Diagnostic::error("wrong").at(place))
        });
        assert_printable(&outcome.unwrap_or_else(|error| error).into());
    }
}
