//! Traces, ledgers, sweeps, budgets and comparisons.

use std::collections::BTreeMap;

use serde_json::json;

use crate::{Desk, each, parse};

fn column<'a>(csv: &'a str, title: &str) -> Vec<&'a str> {
    let index = csv.lines().next().unwrap().split(',').position(|cell| cell == title).unwrap();
    csv.lines().skip(1).map(|line| line.split(',').nth(index).unwrap()).collect()
}

fn sum(csv: &str, title: &str) -> u64 {
    column(csv, title).iter().map(|cell| cell.parse::<u64>().unwrap()).sum()
}

#[test]
fn a_trace_holds_nested_zones_of_the_chosen_ticks() {
    let desk = Desk::new();
    desk.json("run --units 3000 --ticks 9 --threads 2 --trace trace --trace-ticks 4..6");
    let trace = parse(&desk.read("trace"));
    let (mut depths, mut names) = (BTreeMap::<_, u32>::new(), Vec::new());
    for event in trace["traceEvents"].as_array().unwrap() {
        let depth = depths.entry(event["tid"].as_u64()).or_default();
        if event["ph"] == "B" {
            *depth += 1;
            names.push(event["name"].as_str().unwrap());
        } else if event["ph"] == "E" {
            *depth = depth.checked_sub(1).unwrap();
        }
    }
    assert!(depths.values().all(|&depth| depth == 0));
    assert!(["async", "job", "AIUpdateInterface"].iter().all(|name| names.contains(name)));
    names.retain(|name| name.starts_with("tick "));
    assert_eq!(names, ["tick 4", "tick 5"]);
}

#[test]
fn ledgers_add_up_to_the_report() {
    let desk = Desk::new();
    let report = desk.json("run --units 200 --ticks 90 --threads 2 --csv ticks --work-csv work");
    let (ticks, work) = (desk.read("ticks"), desk.read("work"));
    assert_eq!(column(&ticks, "tick"), (0..90).map(|tick| tick.to_string()).collect::<Vec<_>>());
    assert_eq!(report["shots"], sum(&ticks, "shots"));
    assert_eq!(sum(&work, "updates"), sum(&ticks, "awake"));
    assert!(column(&work, "template").contains(&"CinderTank"));
    assert_eq!(each(&report["parallelism"]["threads"], "name"), json!(["main", "worker 1"]));
}

#[test]
fn a_sweep_runs_each_size() {
    let desk = Desk::new();
    let sweep = desk.json("run --sweep 300,100 --ticks 10 --csv csv --plot svg");
    assert_eq!(each(&sweep["runs"], "units"), json!([100, 300]));
    assert_eq!(sweep["runs"][1]["hash"], desk.json("run --units 300 --ticks 10")["hash"]);
    assert_eq!(column(&desk.read("csv"), "units"), ["100", "300"]);
    assert_eq!(desk.read("svg").matches("<circle").count(), 4, "two sizes, mean and p99");
}

#[test]
fn a_missed_budget_fails_with_the_report() {
    let desk = Desk::new();
    assert_eq!(desk.exits(1, "run --units 100 --ticks 3 --budget-ms 0")["tick"], 3);
    desk.exits(1, "run --sweep 100 --ticks 3 --budget-ms 0");
    desk.json("run --units 100 --ticks 3 --budget-ms 1e12");
}

#[test]
fn compare_tells_whether_hashes_match() {
    let desk = Desk::new();
    for (file, options) in [("a", "--threads 1"), ("b", "--threads 2"), ("c", "--seed 9")] {
        desk.write(file, &desk.run(&format!("run --units 100 --ticks 5 --json {options}")).out);
    }
    let comparison = desk.json("compare a b");
    assert_eq!(comparison["same_hash"], true);
    assert_eq!(comparison["counts"][1], json!({"name": "threads", "a": 1.0, "b": 2.0}));
    assert!(desk.run("compare a c").out.starts_with("The hashes differ"));
}

#[cfg(feature = "script")]
#[test]
fn a_script_is_named_with_its_zones_and_counters_and_explains_the_worst_tick() {
    let desk = Desk::with_scenario(
        r#"ticks: 20, players: [], objects: [(label: "it", template: "Sulker", count: 40, area: (900, 900), at: (1000, 1000))],
        orders: [(tick: 9, who: "it", order: Damage(amount: 1, damage_type: "EXPLOSION"))]"#,
    );
    desk.write(
        "pack/sulker.ini",
        "ChildObject Sulker Crate\n Behavior = ScriptObject Mood\n Script = sulk.lua\n End\nEnd",
    );
    desk.write("pack/sulk.lua", "function damage(self)\n profile_count('grudges', 1.5)\n profile_zone('brooding')\n for i = 1, 400000 do end\nend");
    let report = desk.json("run s.ron --threads 1 --work-csv work --named-csv named --trace trace");
    let slowest = &report["modules"][0];
    assert_eq!(
        [&slowest["template"], &slowest["tag"], &report["classes"][0]["class"]],
        ["Sulker", "Mood", "ScriptObject"]
    );
    let named = desk.read("named");
    assert!(
        named.contains("9,script,sulk.lua,")
            && named.contains("9,zone,brooding,")
            && named.contains("9,counter,grudges,0.0000,80\n"),
        "{named}"
    );
    assert!(desk.read("work").contains("9,ScriptObject,Sulker,Mood,"));
    assert!(
        desk.read("trace")
            .contains(r#""name":"ScriptObject","args":{"template":"Sulker","tag":"Mood"}"#)
    );
    assert_eq!(report["tick_ms"]["max_tick"], 9);
    let causes = each(&report["worst_tick"]["causes"], "name");
    assert!(
        ["ScriptObject", "sulk.lua", "grudges"]
            .iter()
            .all(|it| causes.as_array().unwrap().contains(&json!(it))),
        "{causes}"
    );
    desk.write("a", &report.to_string());
    assert!(desk.run("compare a a").out.contains("script sulk.lua"));
}

#[cfg(all(feature = "tracy", target_os = "linux"))]
#[test]
fn tracy_listens_only_when_asked_and_then_on_this_machine() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let listens_on = |option: &str| {
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let desk = Desk::new();
        let mut command =
            desk.command(&format!("run --units 100 --ticks 4000000000 --csv /dev/stdout {option}"));
        let mut child = command
            .env("TRACY_PORT", port.to_string())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = |_| {
            let tables = ["tcp", "tcp6"]
                .map(|it| std::fs::read_to_string(format!("/proc/net/{it}")).unwrap_or_default())
                .concat();
            let rows = tables.lines().map(|row| Vec::from_iter(row.split_whitespace()));
            rows.filter(|row| row[3] == "0A")
                .find_map(|row| Some(row[1].strip_suffix(&format!(":{port:04X}"))?.to_owned()))
        };
        let ticks = if option.is_empty() { 20_000 } else { 5_000_000 };
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let found = lines.by_ref().take(ticks).step_by(1000).find_map(address);
        child.kill().and_then(|()| child.wait()).unwrap();
        found
    };
    let local = if cfg!(feature = "tracy-remote") { "00000000" } else { "0100007F" };
    assert_eq!([listens_on(""), listens_on("--tracy")], [None, Some(local.to_owned())]);
    assert!(Desk::new().run("--version").out.contains("Tracy 0.15.0"));
}
