//! Builds the C programs in `tests/c` against the header and the shared library, and runs them.
#![cfg(target_os = "linux")]

mod declarations;

use std::path::Path;
use std::process::Command;

use phalanx_content::Layer;
use phalanx_core::Simulation;
use phalanx_rts::scenario::{Staging, battle};

fn output_of(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{}: {}", done.status, String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

/// What a program prints. It must succeed.
fn run(source: &str, flags: &[&str]) -> String {
    run_with("libphalanx_capi.so", source, flags, &[])
}

/// The library's path is from the folder of this test.
fn run_with(library: &str, source: &str, flags: &[&str], arguments: &[&Path]) -> String {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let library = std::env::current_exe().unwrap().with_file_name(library);
    std::os::unix::fs::symlink(library, folder.path().join("libphalanx.so.1")).unwrap();

    let (compiler, standard) =
        if source.ends_with(".cpp") { ("c++", "-std=c++20") } else { ("cc", "-std=c11") };
    let mut compiler = Command::new(compiler);
    compiler.args([standard, "-Wall", "-Wextra", "-Wpedantic", "-Werror"]);
    compiler.arg("-I").arg(root.join("include")).arg(root.join(source));
    compiler.args(["libphalanx.so.1", "-Wl,-rpath,$ORIGIN", "-lm", "-pthread"]).args(flags);
    output_of(compiler.current_dir(&folder));
    output_of(Command::new(folder.path().join("a.out")).args(arguments).current_dir(&folder))
}

#[test]
fn classes_have_every_interface_and_the_games_types_are_state() {
    run("tests/c/interfaces.cpp", &[]);
}

#[test]
fn menus_maps_fog_events_and_profiles_are_reached_by_name() {
    run("tests/c/asking.c", &[]);
}

#[test]
fn two_peers_play_in_lockstep() {
    run("tests/c/lockstep.c", &[]);
}

#[test]
fn a_released_save_with_classes_in_c_loads_whole() {
    let save = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/pigs-1.save");
    run_with("libphalanx_capi.so", "tests/c/released_save.c", &[], &[&save]);
}

#[test]
fn a_games_own_rust_class_is_reached_from_c() {
    run_with("../examples/libown_classes.so", "tests/c/own_classes.c", &[], &[]);
}

mod gpu {
    #[test]
    #[ignore = "needs a Vulkan driver and its headers"]
    fn the_renderer_draws_into_pixels_and_into_the_games_image() {
        super::run("tests/c/renderer.c", &["-lvulkan"]);
    }
}

#[test]
fn mistakes_are_errors_with_messages() {
    run("tests/c/misuse.c", &[]);
}

#[test]
fn structs_of_earlier_sizes_work() {
    run("tests/c/sizes.c", &[]);
}

#[test]
fn verifying_fails_on_inert_classes_unless_they_are_allowed() {
    run("tests/c/inert.c", &[]);
}

#[test]
fn orders_queries_snapshots_and_saves_work() {
    run("tests/c/playing.c", &[]);
}

#[test]
fn a_class_in_c_runs_is_saved_by_name_and_is_verified() {
    run("tests/c/classes.c", &[]);
}

#[test]
fn the_games_threads_and_floating_point_mode_change_no_hash() {
    let (content, file) = (phalanx_rts::registry().load(&[Layer::builtin()]), battle(400).into());
    let staging = Staging::new(&file, &content).unwrap();
    let mut sim = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    (0..90).for_each(|_| sim.step().unwrap());
    assert_eq!(run("tests/c/modes.c", &["-O2", "-ffast-math"]), format!("{:016x}\n", sim.hash()));
}

#[test]
fn the_example_has_a_fight_and_survives_a_save() {
    let printed = run("examples/skirmish.c", &[]);
    assert!(printed.contains("is lost") && printed.ends_with("agrees after 600 ticks\n"));
}
