//! How a save or a recording finds its content.

use std::fs;
use std::path::Path;

use phalanx_content::Layer;
use phalanx_core::{Settings, Simulation};

use crate::{Desk, Done, PACK, parse};

const SCENARIO: &str =
    r#"(content: ["pack"], ticks: 4, players: [], objects: [(template: "Crate")])"#;
const WRITE: &str = "run s.ron --ticks 2 --save out/s --record out/r --record-view out/v";

fn run_in(desk: &Desk, folder: impl AsRef<Path>, arguments: &str) -> Done {
    let done: Done =
        desk.command(arguments).current_dir(desk.path(folder)).output().unwrap().into();
    assert_eq!(done.status, 0, "{arguments}: {}", done.err);
    done
}

fn project(desk: &Desk, name: &str) {
    desk.write(&format!("{name}/pack/all.ini"), PACK);
    desk.write(&format!("{name}/s.ron"), SCENARIO);
    fs::create_dir(desk.path(name).join("out")).unwrap();
}

#[test]
fn a_copied_project_uses_its_own_pack_and_names_no_folder_around_it() {
    let desk = Desk::new();
    project(&desk, "secret");
    project(&desk, "copy");
    run_in(&desk, "secret", WRITE);
    for file in ["s", "r"] {
        let bytes = desk.bytes(&format!("secret/out/{file}"));
        assert!(!bytes.windows(6).any(|word| word == b"secret"));
        fs::write(desk.path("copy/out").join(file), bytes).unwrap();
    }
    let film = fs::File::open(desk.path("secret/out/v")).unwrap();
    assert_eq!(phalanx_snapshot::recording::Player::open(film).unwrap().content(), ["../pack"]);

    let own = desk.path("copy/pack").canonicalize().unwrap();
    for command in ["run --load copy/out/s", "replay copy/out/r"] {
        let done = run_in(&desk, ".", &format!("{command} --json"));
        assert_eq!(parse(&done.out)["content"][0], own.to_str().unwrap());
        assert!(done.err.contains(&format!("uses the content in `{}`", own.display())));
    }

    desk.json("run --load copy/out/s --save elsewhere");
    assert_eq!(desk.json("run --load elsewhere")["content"][0], own.to_str().unwrap());
    fs::remove_dir_all(own).unwrap();
    assert!(desk.error("run --load copy/out/s").contains("--content"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_whose_name_is_not_unicode_is_found() {
    use std::os::unix::ffi::OsStrExt;

    let (desk, odd) = (Desk::new(), Path::new(std::ffi::OsStr::from_bytes(b"caf\xe9")));
    project(&desk, "plain");
    fs::rename(desk.path("plain"), desk.path(odd)).unwrap();
    for save in ["out/s", "../outside"] {
        run_in(&desk, odd, &format!("run s.ron --ticks 2 --save {save}"));
        let report = parse(&run_in(&desk, odd, &format!("run --load {save} --json")).out);
        assert!(report["objects"] == 1 && report["tick"] == 4, "{report}");
    }
}

#[test]
fn a_file_with_no_notes_is_never_given_other_content() {
    let desk = Desk::new();
    for (name, layer) in [("own", Layer::folder(desk.path("pack"))), ("usual", Layer::builtin())] {
        let content = phalanx_rts::registry().load(&[layer]);
        let simulation = Simulation::new(content, Settings::default()).unwrap();
        simulation.save().unwrap().store(desk.path(name)).unwrap();
    }
    assert!(desk.error("run --load own").contains("does not say where its content is"));
    desk.json("run --load own --content pack --ticks 1");
    assert!(desk.run("run --load usual --ticks 1").err.contains("uses the built-in pack"));
}
