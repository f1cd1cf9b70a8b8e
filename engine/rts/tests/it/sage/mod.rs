//! The dialect that the preset reads content with.

mod inheritance;
mod reading;
mod retail;

use phalanx_content::{Diagnostics, Dialect, Entry, Layer, Library};

fn dialect() -> Dialect {
    phalanx_rts::registry().dialect().clone()
}

fn load_layers(layers: &[Layer]) -> (Library, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    (Library::load(layers, &dialect(), &mut diagnostics), diagnostics)
}

fn load(bytes: impl Into<Vec<u8>>) -> (Library, Diagnostics) {
    load_layers(&[Layer::memory("pack", [("a.ini", bytes)])])
}

#[track_caller]
fn load_clean(bytes: impl Into<Vec<u8>>) -> Library {
    let (library, diagnostics) = load(bytes);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    library
}

/// Each diagnostic as `line severity: message`.
fn summary(diagnostics: &Diagnostics) -> Vec<String> {
    let lines = diagnostics.iter().map(|each| {
        let line = each.location().map_or(0, |location| location.line());
        format!("{line} {:?}: {}", each.severity(), each.message())
    });
    lines.collect()
}

/// Entries on one line, as `Key words, Block { Key words }`.
fn outline(entries: &[Entry]) -> String {
    let entries = entries.iter().map(|entry| {
        let line = entry.words().fold(entry.key().to_owned(), |line, word| line + " " + word);
        entry.children().map_or(line.clone(), |inner| format!("{line} {{ {} }}", outline(inner)))
    });
    entries.collect::<Vec<_>>().join(", ")
}

fn tags<'a>(library: &'a Library, template: &str) -> Vec<&'a str> {
    library.template(template).unwrap().modules().iter().map(|module| module.tag()).collect()
}
