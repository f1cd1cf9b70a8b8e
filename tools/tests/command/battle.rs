//! The built-in battle.

use serde_json::json;

use crate::Desk;

#[test]
fn it_has_exactly_the_units_asked_for() {
    assert_eq!(Desk::new().json("run --units 1237 --ticks 0")["objects"], 1237);
}

#[test]
fn the_same_share_fights_at_any_size() {
    let [small, large] = [500, 4000].map(|units| {
        let report = Desk::new().json(&format!("run --units {units}"));
        assert_eq!((&report["tick"], &report["inert"]), (&json!(300), &json!([])));
        ["shots", "kills"].map(|key| report[key].as_f64().unwrap() / f64::from(units))
    });
    assert!(small[0] > 3.0 && small[1] > 0.15, "{small:?}");
    for (small, large) in small.into_iter().zip(large) {
        assert!((0.8..1.25).contains(&(small / large)), "{small} against {large}");
    }
}

#[test]
fn only_the_seed_changes_the_hash() {
    let desk = Desk::new();
    let hash =
        |options| desk.json(&format!("run --units 1500 --ticks 150 {options}"))["hash"].take();
    let serial = hash("--executor serial");
    for options in [
        "--threads 2",
        "--threads 16",
        "--threads 3 --executor rayon",
        "--threads 3 --chaos 5",
        "--events e --dump d --trace t --csv c --work-csv w",
    ] {
        assert_eq!(hash(options), serial, "{options}");
    }
    assert_ne!(hash("--seed 2"), serial);
}

#[test]
fn the_summary_tells_time_and_outcome() {
    let desk = Desk::new();
    let run = "run --units 200 --ticks 20 --threads 2";
    let (done, report) = (desk.run(run), desk.json(run));
    assert_eq!(done.err, "", "there is no progress bar without a terminal");
    let hash = report["hash"].as_str().unwrap();
    for text in ["20 ticks on 2 threads", "p99", "pre-async", "AIUpdateInterface", "worker 1", hash]
    {
        assert!(done.out.contains(text), "no {text} in\n{}", done.out);
    }
}
