//! What the sources, the header and the manual declare must be true.

use std::fs;
use std::path::Path;

use phalanx_core::Settings;

fn text_of(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn sources_in(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(
            |path| {
                if path.is_dir() { sources_in(&path) } else { fs::read_to_string(path).unwrap() }
            },
        )
        .collect()
}

#[test]
fn an_exported_function_that_takes_a_pointer_is_unsafe_and_says_what_it_needs() {
    let sources = sources_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut checked = 0;
    for item in sources.split("\n\n").filter(|item| item.contains("#[unsafe(no_mangle)]")) {
        let (docs, function) = item.split_once("#[unsafe(no_mangle)]\n").unwrap();
        let (signature, _) = function.split_once(')').unwrap();
        if signature.contains(['*', '&']) || signature.contains("PhxText") {
            assert!(
                signature.starts_with("pub unsafe") && docs.contains("# Safety"),
                "{signature}"
            );
            checked += 1;
        }
    }
    assert!(checked > 40, "only {checked} functions were found");
}

#[test]
fn the_header_and_the_manual_give_the_default_object_limit() {
    let limit = Settings::USUAL_OBJECTS;
    let limit = format!("{},{:03},{:03}", limit / 1_000_000, limit / 1000 % 1000, limit % 1000);
    let in_header = format!("How many objects there may be. The default is {limit}, or four times");
    assert!(text_of("include/phalanx.h").contains(&in_header));
    assert!(
        text_of("../../docs/limits.md").contains(&format!("| Objects | {limit}, or four times"))
    );
}
