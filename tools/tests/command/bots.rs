//! Whole matches of computer players from the command line.

use crate::{Desk, each, parse};

#[test]
fn bots_play_to_a_victory_with_no_file_and_the_recording_replays() {
    let desk = Desk::new();
    let report =
        parse(&desk.run("run --bots 2 --strength hard --map-seed 3 --record m.rec --json").out);
    let defeated = each(&report["players"], "defeated");
    assert!(defeated[0] != defeated[1] && report["kills"].as_u64() > Some(20), "{report}");
    assert_eq!(parse(&desk.run("replay m.rec --json").out)["hash"], report["hash"]);
}

#[test]
fn too_few_or_too_many_bots_are_refused() {
    for count in [1, 33] {
        let done = Desk::new().run(&format!("run --bots {count}"));
        assert!(done.status == 2 && done.err.contains("2..=32"), "{}", done.err);
    }
}

#[test]
fn a_strength_without_bots_is_refused_and_not_ignored() {
    for more in ["", "s.ron", "--units 10"] {
        let done = Desk::new().run(&format!("run --strength hard {more}"));
        assert!(done.status == 2 && done.err.contains("--strength"), "{}", done.err);
    }
}
