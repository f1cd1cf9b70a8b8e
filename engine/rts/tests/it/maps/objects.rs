//! A map's objects and starts.

use super::*;

const SCENERY: &str = "
ChildObject Oak Dummy\nKindOf = OPTIMIZED_TREE\nEnd
ChildObject Bin Dummy\nKindOf = PROP\nEnd
ChildObject Weed Dummy\nKindOf = CLEARED_BY_BUILD\nEnd
ChildObject Fence Weed\nFenceWidth = 20\nEnd
ChildObject Shanty Dummy\nKindOf = STRUCTURE IMMOBILE\nEnd";

#[test]
fn only_objects_of_logic_are_placed_and_they_are_neutral() {
    let names = ["Oak", "Bin", "Weed", "Fence", "Unheard"];
    let map = names.iter().fold(TestMap::level(20), |map, name| map.object(name, (9.0, 9.0)));
    let map = map
        .record(("Dummy", 0x02), [0.0; 4], Vec::new())
        .record(("Dummy", 0x20), [0.0; 4], Vec::new())
        .record(("Dummy", 0), [0.0; 4], vec![("scorchType", Property::Integer(0))])
        .record(("Dummy", 0), [0.0; 4], vec![("lightHeightAboveTerrain", Property::Real(9.0))])
        .object("Dummy", (f32::NAN, 0.0))
        .record(("Shanty", 0), [-15.0, 70.5, 3.0, std::f32::consts::PI], Vec::new());
    let sim = on(&map, SCENERY, NOBODY);
    let [fence, house] = sim.objects().collect::<Vec<_>>()[..] else { panic!("not two objects") };
    assert_eq!(sim.template_of(fence).unwrap().name(), "Fence");
    assert_eq!(sim.get::<Position>(house).unwrap().0, Vec3::new(-15.0, 70.5, 23.0));
    assert!(sim.get::<Heading>(house).unwrap().0.x < -0.99);
    assert_eq!(sim.get::<Team>(house), Some(&Team::NEUTRAL));

    let mut problems = Diagnostics::default();
    MapFile::parse("a.map", &map.bytes()).unwrap().layout(&load(SCENERY), &mut problems);
    assert!(problems.warnings() == 2 && problems.to_string().contains("`Unheard`"), "{problems}");
}

#[test]
fn properties_set_labels_health_and_rank() {
    use Property::{Flag, Integer, Text};
    let with = |map: TestMap, name, x, mut properties: Vec<_>| {
        properties.push(("objectName", Text(name)));
        map.record(("Shanty", 0), [x, 55.0, 0.0, 0.0], properties)
    };
    let worn = vec![("objectInitialHealth", Integer(25)), ("objectMaxHPs", Integer(400))];
    let map = with(TestMap::level(20), "worn", 25.0, worn);
    let map = with(map, "ruin", 75.0, vec![("objectInitialHealth", Integer(0))]);
    let safe = vec![("objectIndestructible", Flag(true)), ("objectMaxHPs", Integer(-1))];
    let map = with(map, "safe", 125.0, safe);
    let elite = vec![("objectVeterancy", Integer(2)), ("objectName", Text("elite"))];
    let map = map.record(("Soldier", 0), [150.0, 150.0, 0.0, 0.0], elite);
    let hit = |who| format!(r#"(who: "{who}", order: Damage(amount: 30, damage_type: "FLAME")),"#);
    let mut sim = on(&map, SCENERY, &format!("{NOBODY}, orders: [{}{}]", hit("worn"), hit("safe")));
    run(&mut sim, 3);
    let health = |label| sim.get::<Health>(labelled(&sim, label)).map(|it| (it.current, it.max));
    let expected = [(70.0, 400.0), (0.0, 100.0), (100.0, 100.0)];
    assert_eq!(["worn", "ruin", "safe"].map(health), expected.map(Some));
    assert_eq!([25.0, 75.0].map(|x| terrain(&sim).is_blocked(Vec2::new(x, 55.0))), [true, false]);
    let elite = sim.inspect(labelled(&sim, "elite")).unwrap().to_string();
    assert!(elite.contains("ELITE"), "{elite}");
}

fn two_starts() -> TestMap {
    let map = TestMap::level(20).waypoint("Player_2_Start", (150.0, 160.0));
    map.waypoint("Player_1_Start", (30.0, 40.0)).waypoint("Player_2_Rally", (120.0, 160.0))
}

#[test]
fn a_player_takes_a_start_and_places_objects_from_it() {
    let fields = r#"players: [(name: "a", start: 2), (name: "b")],
        objects: [(label: "x", template: "Dummy", player: "a", from_start: true, at: (5, -10))]"#;
    let sim = on(&two_starts(), "", fields);
    assert_eq!(place(&sim, "x"), Vec3::new(155.0, 150.0, 20.0));
    assert_eq!(Starts::all(&sim).iter().map(|it| it.number).collect::<Vec<_>>(), [1, 2]);
    let rallies = sim.teams().players().map(|(team, _)| Starts::of(&sim, team).map(|it| it.rally));
    assert_eq!(rallies.collect::<Vec<_>>(), [Some(Some(Vec2::new(120.0, 160.0))), None]);
}

#[test]
fn a_wrong_start_is_an_error_at_its_line() {
    let fields = r#"players: [(name: "a", start: 1),
        (name: "b", start: 1),
        (name: "c", start: 3)],
        objects: [(template: "Dummy", from_start: true)]"#;
    let problems = try_on(&two_starts(), "", fields).err().unwrap();
    let found = problems.iter().map(|it| (it.location().unwrap().line(), it.message()));
    let expected = [
        (2, "`a` has start 1 too"),
        (3, "the map has no start 3; its starts are [1, 2]"),
        (4, "`from_start` needs a `player` who has one of the map's starts"),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}
