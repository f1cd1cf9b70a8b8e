//! Which files are read, and how layers stack.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

use phalanx_content::limits;
use phalanx_jobs::Executor;

use super::*;

fn weapons(name: &str, files: &[(&str, &str)]) -> Layer {
    let file = |&(path, weapon): &(&str, &str)| (path.to_owned(), format!("Weapon {weapon}\nEnd"));
    Layer::memory(name, files.iter().map(file))
}

#[test]
fn a_small_pack_is_read_whole() {
    let files = [("Weapon.ini", "A"), ("Object/x.INI", "B"), ("more/y.Ini", "C"), ("z.txt", "D")];
    let (library, diagnostics) = load_layers(&[weapons("pack", &files)]);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    assert_eq!(names(&library, "Weapon"), ["A", "B", "C"]);
}

#[test]
fn files_are_parsed_on_the_executor_that_is_given() {
    /// Runs jobs from the last to the first, and counts them.
    struct Backwards(AtomicUsize);

    impl Executor for Backwards {
        fn threads(&self) -> usize {
            2
        }

        fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
            self.0.fetch_add(count, Ordering::Relaxed);
            (0..count).rev().for_each(job);
        }

        fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
            job();
        }
    }

    let files =
        ["a", "b", "c"].map(|it| (format!("{it}.ini"), format!("GameData\nFile {it}\nEnd")));
    let (executor, layers) = (Backwards(0.into()), [Layer::memory("pack", files)]);
    let library = Library::load_on(&executor, &layers, &dialect(), &mut Diagnostics::default());
    assert_eq!(outline(library.definitions("GameData")[0].entries()), "File a, File b, File c");
    assert_eq!(executor.0.into_inner(), 3);
}

#[test]
fn a_file_replaces_the_same_path_below_it() {
    let game = weapons("game", &[("Arms/Old.ini", "Club"), ("kept.ini", "Sling")]);
    let (library, _) = load_layers(&[game, weapons("mod", &[("arms/OLD.INI", "Pike")])]);
    assert_eq!(names(&library, "Weapon"), ["Pike", "Sling"]);
}

#[test]
fn repeats_patch_or_replace_and_warn_only_within_a_layer() {
    let first = "Weapon Sling\n  Range = 1\nEnd\nArmor Hide\n  Armor = FLAME 5%\nEnd\n";
    let second = "Weapon Sling\n  Speed = 2\nEnd\nArmor Hide\n  Armor = CRUSH 7%\nEnd\n";
    let stacked = [Layer::memory("a", [("a.ini", first)]), Layer::memory("b", [("b.ini", second)])];
    for ((library, diagnostics), warnings) in
        [(load_layers(&stacked), 0), (load([first, second].concat()), 2)]
    {
        assert_eq!(outline(library.definitions("Weapon")[0].entries()), "Range 1, Speed 2");
        assert_eq!(outline(library.definitions("Armor")[0].entries()), "Armor CRUSH 7%");
        assert_eq!((diagnostics.errors(), diagnostics.warnings()), (0, warnings));
    }
}

#[test]
fn missing_empty_and_oversized_inputs_are_errors() {
    let folder = tempfile::tempdir().unwrap();
    let only_error = |layer: Layer| summary(&load_layers(&[layer]).1).concat();
    assert!(
        only_error(Layer::folder(folder.path().join("no"))).starts_with("0 Error: cannot read")
    );
    assert!(only_error(Layer::folder(folder.path())).starts_with("0 Error: there are no .ini"));

    let huge = fs::File::create(folder.path().join("huge.ini")).unwrap();
    huge.set_len(limits::FILE_BYTES as u64 + 1).unwrap();
    assert_eq!(
        only_error(Layer::folder(folder.path())),
        "0 Error: the file is over the limit of 64 MiB"
    );
}

#[test]
fn too_many_templates_are_refused() {
    let ini: String = (0..=limits::TEMPLATES).map(|n| format!("Object T{n}\nEnd\n")).collect();
    let (library, diagnostics) = load(ini);
    assert!(
        summary(&diagnostics).concat().ends_with("Error: there are more than 100000 templates")
    );
    assert!(library.templates().is_empty());
}

#[cfg(unix)]
#[test]
fn links_are_followed_once() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    fs::write(inner.join("a.ini"), "Weapon Sling\nEnd").unwrap();
    symlink(folder.path(), inner.join("circle")).unwrap();
    symlink(&inner, folder.path().join("twin")).unwrap();
    symlink("itself", folder.path().join("itself")).unwrap();

    let (library, diagnostics) = load_layers(&[Layer::folder(folder.path())]);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    let [sling] = library.definitions("Weapon") else { panic!() };
    assert_eq!(sling.location().file(), inner.join("a.ini").to_str().unwrap());
}

#[test]
fn what_editors_and_tools_hide_is_not_content() {
    let files = [
        ("units.ini", "Sling"),
        (".history/units_2026.ini", "Old"),
        ("more/.git/a.ini", "Git"),
        ("._units.ini", "Fork"),
        ("~$units.ini", "Lock"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join(".pack");
    for (path, weapon) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), format!("Weapon {weapon}\nEnd")).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("me@host.1234", root.join(".#units.ini")).unwrap();

    for layer in [Layer::folder(root), weapons("pack", &files)] {
        let (library, diagnostics) = load_layers(&[layer]);
        assert!(diagnostics.is_empty(), "{diagnostics}");
        assert_eq!(names(&library, "Weapon"), ["Sling"]);
    }
}

#[cfg(unix)]
#[test]
fn a_path_that_only_windows_has_is_explained() {
    for (path, advice) in [("battles/C:/games/new", "drive letters"), (r"mods\new", "write `/`")] {
        let diagnostics = load_layers(&[Layer::folder(path)]).1.to_string();
        assert!(diagnostics.contains(advice), "{diagnostics}");
    }
}
