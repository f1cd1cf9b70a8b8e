//! Parsing and checking scenarios.

use phalanx_rts::scenario::*;

use phalanx_content::{Diagnostics, Layer};

const PACK: &str = "Object Cart\nEnd\nUpgrade Axles\nEnd\nSpecialPower Gallop\nEnd";

fn check(file: &ScenarioFile) -> Diagnostics {
    file.check(&phalanx_rts::registry().load(&[Layer::memory("pack", [("a.ini", PACK)])]))
}

/// Each diagnostic as `line severity: message`.
pub(crate) fn summary(diagnostics: &Diagnostics) -> Vec<String> {
    let lines = diagnostics.iter().map(|each| {
        let line = each.location().map_or(0, |location| location.line());
        format!("{line} {:?}: {}", each.severity(), each.message())
    });
    lines.collect()
}

fn problems(text: &str) -> Vec<String> {
    let file = Scenario::parse("s.ron", text.as_bytes());
    summary(&file.map_or_else(|errors| errors, |file| check(&file)))
}

#[test]
fn defaults_fill_in_and_content_is_relative_to_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}(content: [\"pack\"], players: [], objects: [(template: \"Cart\", veterancy: ELITE)])";
    std::fs::write(folder.path().join("s.ron"), text).unwrap();
    let cart =
        Placement { template: "Cart".into(), veterancy: Veterancy::Elite, ..Placement::default() };
    let expected = Scenario {
        content: vec![folder.path().join("pack")],
        objects: vec![cart],
        ..Scenario::default()
    };
    assert_eq!(Scenario::open(folder.path().join("s.ron")).unwrap().scenario, expected);
    assert_eq!(Scenario::open(folder.path().join("none.ron")).unwrap_err().errors(), 1);
}

#[test]
fn syntax_errors_have_a_line_and_a_suggestion() {
    assert_eq!(
        problems("(\n  players: [],\n  tiks: 5,\n)"),
        ["3 Error: unknown field `tiks`; did you mean `ticks`?"]
    );
    assert_eq!(
        problems(
            "(players: [], objects: [], orders: [\n(who: \"a\", order:\n  Mvoe(to: (1, 1)))])"
        ),
        ["3 Error: unknown order `Mvoe`; did you mean `Move`?"]
    );
    assert_eq!(
        problems(
            "(players: [], objects: [(label: \"a\", template: \"Cart\")], orders: [(who: \"a\", order: Move(\nat: (1, 1)))])"
        ),
        ["2 Error: unknown field `at`"]
    );
    assert_eq!(problems("(\nplayers: [])"), ["2 Error: missing field `objects`"]);
    assert_eq!(problems("(\nseed: 1\nticks: 2)"), ["3 Error: expected comma"]);
}

#[test]
fn every_wrong_name_and_number_is_found_on_its_own_line() {
    let text = r##"#![enable(implicit_some)]
Scenario( // template: "Kart", (
    orders: [
        (who: "site", order: Damage(amount: 1, damage_type: "flame")),
        (who: "carts", order: Build(template: "Cart", at: (1, 1), label: "site")),
        (who: "cart", order: Damage(
            amount: -1,
            damage_type: "FLAMES",
        )),
        (who: "carts", order: Grant(upgrade: "Axle")), /* ] /* ) */ , */
    ],
    map: (size: (0, 5), water: [(from: (0, 0), to: (inf, 1))]),
    players: [(name: "a\"(,"), (name: r#"b")"#),
              (name: "a\"(,")],
    objects: [
        (label: "carts", template: "Kart", count: 16000000),
        (label: "carts", player: "nobody",
         template: "Kart", area: (1, -1)),
    ],
)"##;
    assert_eq!(
        problems(text),
        [
            "6 Error: unknown label `cart`; did you mean `carts`?",
            "7 Error: `amount` must be from 0 to 1000000000000000, but is -1.0",
            "8 Error: unknown damage type `FLAMES`; did you mean `FLAME`?",
            "10 Error: unknown upgrade `Axle`; did you mean `Axles`?",
            "12 Error: `to` must be from -10000000 to 10000000, but is inf",
            "12 Error: the map's `size` must be positive",
            "14 Error: two players are named `a\"(,`",
            "16 Error: unknown template `Kart`; did you mean `Cart`?",
            "17 Error: there are more than the limit of 16000000 objects",
            "17 Error: unknown player `nobody`",
            "18 Error: `area` must be from 0 to 10000000, but is -1.0",
            "18 Error: unknown template `Kart`; did you mean `Cart`?",
        ]
    );
}

#[test]
fn a_scenario_built_in_code_is_checked_too() {
    let players = (0..255).map(|n| Player { name: n.to_string(), ..Player::default() }).collect();
    let file = ScenarioFile::from(Scenario { players, ..Scenario::default() });
    assert_eq!(summary(&check(&file)), ["0 Error: there are more than the limit of 254 players"]);
}

#[test]
fn whatever_is_off_the_map_draws_a_warning_at_its_line() {
    let text = r#"(
    map: (size: (100, 50), water: [(from: (-9, -9), to: (200, 9)),
                                   (from: (0, 60), to: (9, 70))]),
    players: [],
    objects: [
        (label: "cart", template: "Cart", at: (100, 50)),
        (template: "Cart", at: (50, 51)),
        (template: "Cart", at: (50, 25), count: 2, area: (120, 0)),
        (template: "Cart", at: (0, 25), count: 4,
         area: (40, 0)),
    ],
    orders: [
        (who: "cart", order: Move(to: (-1, 0))),
        (who: "cart", order: Build(template: "Cart", at: (101, 0))),
        (who: "cart", order: Cast(power: "Gallop", at: (0, 99))),
        (order: Terraform(from: (200, 0), to: (300, 9), ground: Water)),
    ],
)"#;
    let expected = [
        "3 Warning: this rectangle is off the map, which goes",
        "7 Warning: `Cart` is placed off the map, at (50, 51); the map goes",
        "10 Warning: 2 of 4 `Cart` are placed off the map, the first at (-15, 25); the map goes",
        "13 Warning: (-1, 0) is off the map, which goes",
        "14 Warning: (101, 0) is off the map, which goes",
        "15 Warning: (0, 99) is off the map, which goes",
        "16 Warning: this rectangle is off the map, which goes",
    ];
    assert_eq!(problems(text), expected.map(|start| format!("{start} from (0, 0) to (100, 50)")));
}

#[test]
fn backslashes_in_a_path_work_or_are_explained() {
    let parse = |path: &str| {
        let heightmap = format!("(heightmap: (image: {path}, height: 1))");
        let text = format!("(players: [], objects: [],\ncontent: [{path}],\nmap: {heightmap})");
        Scenario::parse("s.ron", text.as_bytes())
    };
    for path in [r#""..\\mods\\new""#, r#"r"..\mods\new""#] {
        let scenario = parse(path).unwrap().scenario;
        assert_eq!(scenario.content[0].to_str(), Some("../mods/new"));
        assert_eq!(scenario.map.heightmap.unwrap().image.to_str(), Some("../mods/new"));
    }
    for (path, line) in [(r#""C:\games\new""#, 2), (r#""mods\new""#, 2), (r#""mods\""#, 3)] {
        let error = parse(path).unwrap_err().into_iter().next().unwrap();
        assert_eq!(error.location().unwrap().line(), line, "{error}");
        assert!(error.advice().unwrap().contains("write `/`"), "{error}");
    }
}
