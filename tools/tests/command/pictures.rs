//! Looks at screenshots of whole matches. These need a Vulkan device.

mod gpu {
    use image::RgbImage;

    use crate::Desk;
    use crate::maps::writer::TestMap;

    const PACK: &str = "\
Weapon Gun
  PrimaryDamage = 1
  AttackRange = 900
  DelayBetweenShots = 60000
End
Object Tank
  KindOf = VEHICLE
  Geometry = BOX
  GeometryMajorRadius = 12
  GeometryMinorRadius = 8
  GeometryHeight = 9
  Draw = W3DTankDraw Look
    OkToChangeModelColor = Yes
    DefaultConditionState
      Model = MeridianTank
    End
  End
  ClientUpdate = Linger Wreck
    Duration = 3000
  End
  WeaponSet
    Weapon = PRIMARY Gun
  End
  Body = ActiveBody Body
    MaxHealth = 100
  End
  Behavior = AIUpdateInterface Mind
    Turret
      TurretTurnRate = 900
    End
  End
End
Object Lamp
  ClientUpdate = Light Bulb
    Color = 9 0 0
    Range = 90
    Offset = 0 0 6
    CastShadows = Yes
  End
End
";
    /// Pixels for each unit of distance, with the camera below.
    const ZOOM: f32 = 3.12;

    /// A picture from straight above (500, 500), with +x to the right.
    struct Shot(RgbImage);

    fn stage(objects: &str, orders: &str) -> Desk {
        let players = r#"players: [(name: "blue"), (name: "red")]"#;
        let desk =
            Desk::with_scenario(&format!("{players}, objects: [{objects}], orders: [{orders}]"));
        desk.write("pack/all.ini", PACK);
        desk
    }

    #[test]
    #[ignore = "needs Vulkan"]
    fn a_bridge_is_drawn_over_water_live_and_from_a_view_recording() {
        let desk = stage("", "");
        let map = TestMap::river(100).bridge("Plank", (440.0, 500.0), (560.0, 500.0));
        std::fs::write(desk.path("a.map"), map.bytes()).unwrap();
        desk.write("s.ron", r#"(map: (file: "a.map"), ticks: 2, players: [], objects: [])"#);
        desk.json("run s.ron --record-view a.view");
        for file in ["s.ron", "a.view"] {
            let shot = Shot::take(&desk, file, 1);
            let blue = |at| shot.around(at, 2.0).filter(|[red, _, blue]| *blue > red + 30).count();
            assert!(blue([0.0, 10.0]) == 0 && blue([0.0, 28.0]) > 0, "{file}");
        }
    }

    #[test]
    #[ignore = "needs a Vulkan device"]
    fn an_overlay_tints_the_blocked_cells_and_no_others() {
        let desk = stage("", "");
        let map = "map: (water: [(from: (520, 400), to: (600, 600))])";
        desk.write("s.ron", &format!("({map}, players: [], objects: [])"));
        let [plain, tinted] = ["s.ron", "s.ron --overlay cells"].map(|it| Shot::take(&desk, it, 1));
        let [land, water] = [5.0, 35.0].map(|x| plain.change(&tinted, [x, -20.0]));
        assert!(land == 0 && water > 60, "{land} {water}");
    }

    impl Shot {
        fn take(desk: &Desk, file: &str, tick: u32) -> Self {
            let picture = "--screenshot a.png --size 300x200 --camera 500,500,100,90,89";
            let mut command = desk.command(&format!("view {file} --ticks {tick} {picture} --json"));
            let done = command.env("PHALANX_VALIDATION", "1").output().unwrap();
            assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
            let report = crate::parse(str::from_utf8(&done.stdout).unwrap());
            assert_eq!(
                (&report["tick"], &report["validation"]),
                (&tick.into(), &serde_json::json!([]))
            );
            Self(image::open(desk.0.path().join("a.png")).unwrap().into_rgb8())
        }

        /// The pixels within `reach` of a point, which is given from the middle.
        fn around(&self, [x, y]: [f32; 2], reach: f32) -> impl Iterator<Item = [i32; 3]> {
            let is_near =
                move |pixel: u32, middle: f32| (pixel as f32 - middle).abs() <= reach * ZOOM;
            let near = self.0.enumerate_pixels().filter(move |&(column, row, _)| {
                is_near(column, 150.0 + x * ZOOM) && is_near(row, 100.0 - y * ZOOM)
            });
            near.map(|(.., pixel)| pixel.0.map(i32::from))
        }

        /// How many of them are strongly red, and how many strongly blue.
        fn teams(&self, at: [f32; 2]) -> [usize; 2] {
            let is_strong =
                |part: usize, pixel: [i32; 3]| pixel[part] > pixel[1].max(pixel[2 - part]) + 50;
            [0, 2].map(|part| self.around(at, 12.0).filter(|&pixel| is_strong(part, pixel)).count())
        }

        /// The most that a pixel there differs from another picture's.
        fn change(&self, other: &Self, at: [f32; 2]) -> i32 {
            let pairs = self.around(at, 1.5).zip(other.around(at, 1.5));
            pairs.flat_map(|(a, b)| [0, 1, 2].map(|part| (a[part] - b[part]).abs())).max().unwrap()
        }
    }

    #[test]
    #[ignore = "needs a Vulkan device"]
    fn each_tank_has_its_teams_colour_and_outlives_its_object() {
        let desk = stage(
            r#"(template: "Tank", player: "blue", at: (475, 500)),
               (label: "red", template: "Tank", player: "red", at: (525, 500))"#,
            r#"(tick: 5, who: "red", order: Damage(amount: 999, damage_type: "FLAME"))"#,
        );
        assert_eq!(desk.json("run s.ron --ticks 120 --record-view a.film")["objects"], 1);
        let wrecked = Shot::take(&desk, "s.ron", 30);
        assert!(
            matches!(wrecked.teams([-25.0, 0.0]), [0, (30..)]),
            "{:?}",
            wrecked.teams([-25.0, 0.0])
        );
        assert!(
            matches!(wrecked.teams([25.0, 0.0]), [(30..), 0]),
            "{:?}",
            wrecked.teams([25.0, 0.0])
        );
        assert_eq!(Shot::take(&desk, "s.ron", 120).teams([25.0, 0.0]), [0, 0]);
        assert!(Shot::take(&desk, "a.film", 30).0 == wrecked.0, "a recording looks like its match");
    }

    #[test]
    #[ignore = "needs a Vulkan device"]
    fn a_turret_turns_to_its_target() {
        let desk = stage(
            r#"(label: "a", template: "Tank", player: "blue", at: (500, 500)),
               (label: "b", template: "Tank", player: "red", at: (500, 900))"#,
            r#"(tick: 0, who: "a", order: Attack(target: "b"))"#,
        );
        let [before, after] = [0, 90].map(|tick| Shot::take(&desk, "s.ron", tick));
        let changes = [[0.0, 13.0], [14.5, 0.0], [0.0, -14.0]].map(|at| after.change(&before, at));
        assert!(matches!(changes, [(25..), (25..), (..8)]), "{changes:?}");
    }

    #[test]
    #[ignore = "needs a Vulkan device"]
    fn a_tank_casts_a_shadow_in_an_objects_light() {
        let objects =
            r#"(template: "Lamp", at: (500, 500)), (template: "Tank", at: (480, 500), facing: 90)"#;
        let shot = Shot::take(&stage(objects, ""), "s.ron", 1);
        let [behind, open] = [-38.0, 38.0]
            .map(|x| shot.around([x, 0.0], 2.0).map(|[red, green, _]| red - green).max().unwrap());
        assert!(open > behind + 30, "{open} {behind}");
    }
}
