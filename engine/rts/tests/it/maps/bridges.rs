//! Drawn bridges and landmark ones.

use phalanx_core::Observer;
use phalanx_core::save::Twin;
use phalanx_jobs::Pool;
use phalanx_snapshot::{Cover, Snapshot};

use super::*;

const BRIDGES: &str = "
Bridge Plank\nBridgeScale = 0.7\nEnd
Bridge Highway\nBridgeScale = 2\nEnd
Bridge Arch\nTowerObjectNameFromLeft = Token\nTowerObjectNameToRight = Token\nEnd
Object GenericBridge\nEnd
ChildObject Wide Truck\nGeometryMajorRadius = 15\nEnd
ChildObject Arch Dummy
  IsBridge = Yes
  KindOf = STRUCTURE IMMOBILE BRIDGE
  Geometry = BOX
  GeometryMajorRadius = 70
  GeometryMinorRadius = 20
End";

const CROSSING: &str = r#"players: [(name: "a")],
    objects: [(label: "truck", template: "Wide", player: "a", at: (40, 50))],
    orders: [(who: "truck", order: Move(to: (360, 50)))]"#;

#[test]
fn a_wide_vehicle_crosses_at_any_angle_and_at_the_height_of_the_deck() {
    for rise in [0.0, 13.0, 40.0, 80.0, -80.0] {
        let map = TestMap::river(40).bridge("Plank", (120.0, 203.0 - rise), (280.0, 203.0 + rise));
        let mut sim = on(&map, BRIDGES, CROSSING);
        for _ in 0..600 {
            run(&mut sim, 1);
            let at = place(&sim, "truck");
            assert!((at.x - 200.0).abs() > 40.0 || at.z == 20.25, "{rise}: {at}");
        }
        assert!(place(&sim, "truck").distance(Vec3::new(360.0, 50.0, 20.0)) < 15.0, "{rise}");
    }
}

#[test]
fn a_deck_has_closed_sides_and_cannot_be_built_on() {
    let across = |kind| {
        let sim =
            on(&TestMap::river(40).bridge(kind, (100.0, 200.0), (300.0, 200.0)), BRIDGES, NOBODY);
        let cells = (13..27).map(|y| super::number(ground(&sim, 125.0, y as f32 * 10.0 + 5.0)));
        let small =
            &sim.content().templates()[sim.content().find::<Template>("Dummy").unwrap().index()];
        let is_free =
            terrain(&sim).can_place(&Footprint::of(small, Vec2::new(125.0, 200.0), Vec2::X));
        (cells.map(|it| ['.', '#', '~'][it]).collect::<String>(), is_free, sim.object_count())
    };
    assert_eq!(across("Plank"), ("...##....##...".to_owned(), false, 1));
    assert_eq!(across("Highway"), (".##........##.".to_owned(), false, 1));
    assert_eq!(across("Unheard"), ("..............".to_owned(), true, 0));
}

#[test]
fn a_view_gets_the_bridge_and_the_water_under_it() {
    let map = TestMap::river(40).bridge("Plank", (100.0, 200.0), (300.0, 200.0));
    let (mut sim, mut snapshot) = (on(&map, "", NOBODY), Snapshot::default());
    Observer::new(&mut sim).capture(&sim, &mut snapshot);
    let (ground, middle) = (snapshot.ground.unwrap(), Vec2::splat(200.0));
    assert_eq!((ground.height(middle), ground.land_height(middle)), (20.25, 15.0));
    assert_eq!(
        [middle, middle.with_y(230.0)].map(|at| ground.cover(at)),
        [Cover::Open, Cover::Water]
    );
}

#[test]
fn a_landmark_falls_with_what_is_on_it_also_through_saves_and_on_other_threads() {
    let name = vec![("objectName", Property::Text("arch"))];
    let map = TestMap::river(40).record(("Arch", 0), [200.0, 200.0, 17.0, 0.0], name);
    let fields = r#"players: [(name: "a")],
        objects: [(label: "over", template: "Wide", player: "a", at: (60, 200)),
                  (label: "late", template: "Wide", player: "a", at: (60, 60)),
                  (label: "on", template: "Walker", player: "a", at: (60, 260))],
        orders: [(who: "over", order: Move(to: (360, 200))),
                 (tick: 60, who: "on", order: Move(to: (200, 200))),
                 (tick: 300, who: "arch", order: Damage(amount: 999, damage_type: "FLAME")),
                 (tick: 302, who: "late", order: Move(to: (360, 60)))]"#;
    let mut sim = on(&map, BRIDGES, fields);
    let mut twin = Twin::new(&sim, Arc::new(Pool::new(2).unwrap())).unwrap();
    assert_eq!(sim.objects_of(sim.content().find("Token").unwrap()).len(), 2);
    (0..299).for_each(|_| twin.step(&mut sim).unwrap());
    assert_eq!((place(&sim, "on").z, ground(&sim, 200.0, 200.0)), (22.0, Ground::Clear));
    (0..300).for_each(|_| twin.step(&mut sim).unwrap());

    assert!(sim.template_of(labelled(&sim, "on")).is_none());
    assert!(place(&sim, "over").x > 340.0 && place(&sim, "late").x < 160.0);
    let bare = on(&TestMap::river(40), "", NOBODY);
    for at in (0..1600).map(|n| Vec2::new((n % 40) as f32, (n / 40) as f32) * 10.0 + 2.0) {
        let [now, before] =
            [&sim, &bare].map(|it| (terrain(it).height(at), terrain(it).ground(at)));
        assert_eq!(now, before, "{at}");
    }
}
