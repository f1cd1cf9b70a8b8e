//! `check`, `explain` and `duel`.

use serde_json::json;

use crate::{Desk, each};

#[test]
fn the_built_in_pack_is_clean_and_wholly_simulated() {
    let mut check = Desk::new().command("check --strict --json");
    let done =
        check.arg("../content/packs/skirmish").current_dir(env!("CARGO_MANIFEST_DIR")).output();
    let report = crate::parse(str::from_utf8(&done.unwrap().stdout).unwrap());
    assert_eq!((&report["diagnostics"], &report["coverage"]["inert"]), (&json!([]), &json!({})));
}

#[test]
fn check_counts_names_and_fails_on_warnings_only_if_strict() {
    let desk = Desk::new();
    desk.write("mod/patch.ini", "Weapon Popper\n  AtackRange = 5\nEnd\n");
    let report = desk.json("check pack mod");
    let counts = json!({
        "templates": 4, "weapons": 1, "armors": 1, "locomotors": 0, "upgrades": 1, "ocls": 0,
    });
    assert_eq!(report["counts"], counts);
    assert_eq!(
        report["coverage"],
        json!({"declared": 4, "simulated": 3, "shown": 0, "inert": {"BridgeTowerBehavior": 1},
            "ignored_keys": {}, "cosmetic_keys": {}})
    );
    assert_eq!(each(&report["diagnostics"], "line"), json!([2]));
    assert_eq!(desk.exits(1, "check pack mod --strict"), report);
}

#[test]
fn only_check_shows_every_warning() {
    let desk = Desk::new();
    let lines: String = (0..10).map(|number| format!("  Odd{number} = 1\n")).collect();
    desk.write("pack/odd.ini", &format!("Weapon Odd\n{lines}End\n"));
    assert_eq!(desk.run("check pack --all").err.matches("warning:").count(), 10);
    let err = desk.run("explain Gun --content pack").err;
    assert_eq!(err.matches("warning:").count(), 3);
    assert!(err.contains("7 warnings not shown"), "{err}");
}

#[test]
fn explain_tells_where_things_came_from() {
    let desk = Desk::new();
    let keep = desk.json("explain Keep --content pack");
    assert_eq!(keep["kind_of"], json!(["MP_COUNT_FOR_VICTORY", "STRUCTURE"]));
    assert_eq!(keep["max_health"], 100.0);
    assert_eq!(each(&keep["modules"], "origin"), json!(["Crate", "Keep"]));
    assert_eq!(each(&keep["modules"], "line"), json!([17, 25]));
    assert_eq!(each(&keep["modules"], "simulated"), json!([true, false]));
    assert_eq!(each(&keep["values"], "line"), json!([14, 22, 23, 24]));
    assert_eq!(each(&keep["values"], "used"), json!([true, true, true, false]));

    let text = desk.run("explain Keep --content pack").out;
    assert!(
        text.contains("all.ini:17, from Crate") && text.contains("DisplayName (unused)"),
        "{text}"
    );
    let wrong = desk.exits(1, "explain Kepe --content pack");
    assert_eq!(wrong["error"], "unknown template `Kepe`; did you mean `Keep`?");
}

#[test]
fn a_duel_counts_hits_after_armor() {
    let desk = Desk::new();
    let duel = desk.json("duel Gun Gun --content pack");
    assert_eq!((&duel["damage_per_hit"], &duel["hits_to_kill"]), (&json!(20.0), &json!(5)));
    let first = duel["shot_ticks"][0].as_u64().unwrap();
    assert_eq!(duel["shot_ticks"], json!([0, 15, 30, 45, 60].map(|later| first + later)));

    assert_eq!(desk.json("duel Gun Rock --content pack")["hits_to_kill"], json!(null));
    assert_eq!(desk.json("duel Crate Gun --content pack")["shot_ticks"], json!([]));
}

#[test]
fn no_command_hides_an_ambiguous_number() {
    let desk = Desk::with_scenario("ticks: 1, players: [], objects: [(template: \"Gun\")]");
    let unknown: String = (0..10).map(|number| format!("  Odd{number} = 1\n")).collect();
    let ambiguous = "  AttackRange = 1,200\n".repeat(5);
    desk.write("pack/odd.ini", &format!("Weapon Odd\n{unknown}{ambiguous}End\n"));
    for command in [
        "run s.ron --record r.recording",
        "replay r.recording",
        "run s.ron --seed 2 --record other.recording",
        "diff r.recording other.recording",
        "explain Gun --content pack",
        "duel Gun Crate --content pack",
    ] {
        for json in ["", "--json"] {
            let err = desk.run(&format!("{command} {json}")).err;
            assert!(err.matches("`1,200` is read as 1").count() >= 5, "{command}: {err}");
            assert!(err.contains("7 warnings not shown"), "{command}: {err}");
        }
    }
}
