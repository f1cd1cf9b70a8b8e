//! Mass battles of any content, their variants, scaling, the search for a size, and the report.

use serde_json::json;

use crate::{Desk, each};

/// Two kinds of unit that can fight, beside those of the usual pack, which cannot move.
pub(crate) const ARMY: &str = "
Locomotor Paws
  Surfaces = GROUND
  Speed = 40
End
Weapon Spit
  PrimaryDamage = 20
  AttackRange = 60
  DelayBetweenShots = 500
End
Weapon Sting
  PrimaryDamage = 20
  AttackRange = 60
  DelayBetweenShots = 500
End
Object Llama
  KindOf = INFANTRY POWERED
  BuildCost = 100
  EnergyProduction = -1
  VisionRange = 150
  Geometry = CYLINDER
  GeometryMajorRadius = 4
  Locomotor = SET_NORMAL Paws
  WeaponSet
    Weapon = PRIMARY Spit
  End
  Body = ActiveBody Body
    MaxHealth = 100
    InitialHealth = 100
  End
  Behavior = AIUpdateInterface Mind
  End
End
ChildObject Wasp Llama
  WeaponSet
    Weapon = PRIMARY Sting
  End
End
";

pub(crate) fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("pack/army.ini", ARMY);
    desk
}

#[test]
fn any_content_fights_with_its_own_templates_or_those_that_are_named() {
    let desk = desk();
    let placed = |options: &str| {
        let templates = &desk.json(&format!("run --units 333 --ticks 0 --content pack {options}"))
            ["memory"]["templates"];
        json!([each(templates, "name"), each(templates, "objects")])
    };
    assert_eq!(placed(""), json!([["Llama", "Wasp"], [168, 165]]));
    assert_eq!(placed("--templates Wasp"), json!([["Wasp"], [333]]));
    let sweep = desk.json("run --sweep 100,400 --content pack");
    assert!(
        sweep["runs"][0]["kills"].as_u64() > Some(50)
            && sweep["runs"][1]["kills"].as_u64() > Some(200)
    );
    assert!(desk.error("run --content pack --templates Lama").contains("did you mean `Llama`"));
    assert!(desk.error("run --content pack --templates Gun").contains("cannot move"));
    assert!(desk.error("run --content pack --battle siege").contains("built-in pack"));
    assert!(Desk::new().error("run --content pack").contains("no template with a weapon"));
}

#[test]
fn each_variant_does_its_kind_of_work_and_verifies() {
    let desk = Desk::new();
    let run = |kind: &str| {
        desk.json(&format!("run --units 200 --battle {kind} --ticks 500 --events {kind}"))
    };
    let [rough, siege, fog, economy] = ["rough", "siege", "fog", "economy"].map(|kind| {
        desk.json(&format!("run --units 60 --battle {kind} --ticks 30 --verify"));
        let report = run(kind);
        assert!(!desk.read(kind).contains("\"refused\""), "{kind}");
        report
    });
    assert!(
        rough["paths"]["searches"].as_u64() > Some(150) && !desk.read("rough").contains("stranded")
    );
    assert!(siege["players"][0]["score"]["buildings"]["lost"].as_u64() > Some(2));
    assert!(fog["players"].as_array().unwrap().len() == 16 && fog["kills"].as_u64() > Some(20));
    let score = &economy["players"][0]["score"];
    assert!(
        [&score["money_gathered"], &score["units"]["built"], &score["buildings"]["built"]]
            .iter()
            .all(|it| it.as_u64() > Some(0))
    );
}

#[test]
fn each_copy_of_a_scaled_scenario_plays_on_its_own_ground_with_its_own_orders() {
    let desk = desk();
    desk.write("s.ron", r#"(content: ["pack"], ticks: 400,
        map: (size: (500, 400), cliffs: [(from: (200, -50), to: (220, 250))]),
        players: [(name: "a", money: 7, power: 1), (name: "b")],
        objects: [(label: "llama", template: "Llama", player: "a", at: (100, 100)), (label: "crate", template: "Crate", player: "b", at: (330, 100))],
        orders: [(who: "llama", order: Move(to: (300, 100))), (who: "llama", queued: true, order: Attack(target: "crate"))])"#);
    let report = desk.json("run s.ron --scale 3 --ticks 900 --dump dump --verify");
    assert_eq!([&report["kills"], &report["players"][0]["money"]], [3, 21]);
    assert_eq!(report["paths"]["requests"], 3, "each has a cliff in its way");
    let left = &crate::parse(&desk.read("dump"))["objects"];
    assert_eq!(each(left, "label"), json!(["llama", "llama#2", "llama#3"]));
    let places = each(left, "position");
    let places = places
        .as_array()
        .unwrap()
        .iter()
        .map(|at| [0, 1].map(|axis| (at[axis].as_f64().unwrap() / 100.0).round()));
    assert_eq!(Vec::from_iter(places), [[3.0, 1.0], [8.0, 1.0], [3.0, 5.0]]);

    let runs = &desk.json("run s.ron --sweep 1,3 --ticks 900")["runs"];
    assert_eq!(json!([each(runs, "scale"), each(runs, "units")]), json!([[1, 3], [2, 6]]));
    assert_eq!(runs[1]["hash"], report["hash"]);
    desk.exits(1, "run s.ron --scale 9000000");
}

#[test]
fn a_generated_map_is_scaled_with_its_objects() {
    let desk = Desk::new();
    let objects = |scale| {
        desk.json(&format!("run --units 100 --map-seed 2 --ticks 1 --scale {scale}"))["objects"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(objects(2), 2 * objects(1));
}

#[test]
fn what_cannot_be_staged_is_refused_with_its_cause() {
    let desk = Desk::with_scenario(
        r#"ticks: 1, players: [], objects: [(label: "k", template: "Crate", at: (9, 9)), (label: "k#2", template: "Crate", at: (90, 9))]"#,
    );
    assert!(desk.exits(1, "run s.ron --scale 2").to_string().contains("needs the label `k#2`"));
    assert!(
        desk.error("run --map-seed 1 --units 9 --content pack").contains("needs the built-in pack")
    );
}

#[test]
fn a_search_that_finds_no_size_fails() {
    let search = Desk::new().exits(1, "run --fit-ms 0 --ticks 2");
    assert_eq!([&search["fit"]["units"], &search["runs"][0]["units"]], [&json!(null), &json!(1)]);
}

#[test]
fn a_report_is_one_page_in_which_names_stay_text() {
    let desk = Desk::new();
    desk.write("pack/army.ini", &ARMY.replace("Wasp", "<script>alert(1)</script>"));
    for options in ["--units 100", "--sweep 50,100"] {
        desk.json(&format!("run {options} --content pack --ticks 600 --report page.html"));
        let page = desk.read("page.html");
        assert!(
            page.contains("&lt;script&gt;alert")
                && !["<script", "src=", "href="].iter().any(|it| page.contains(it))
        );
        assert!(
            ["Tick times", "Time by module class", "Memory at the end", "<svg"]
                .iter()
                .all(|it| page.contains(it))
        );
    }
    desk.write("mine.html", "<!doctype html>\n<p>Mine");
    desk.exits(1, "run --units 10 --ticks 1 --report mine.html");
}
