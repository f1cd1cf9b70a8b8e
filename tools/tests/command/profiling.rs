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
