//! The overlays, the inspector, winding back, and the fog of view recordings.

use egui::Color32;
use phalanx_snapshot::Sight;

use super::*;
use crate::view::debugger::Sketch;

/// A wall of cliffs with a gap at its top, and a closed ring of them round (500, 100).
const WALLS: &str = "size: (600, 600), cliffs: [(from: (290, 0), to: (310, 400)),
    (from: (450, 50), to: (550, 60)), (from: (450, 140), to: (550, 150)),
    (from: (450, 50), to: (460, 150)), (from: (540, 50), to: (550, 150))]";

const FOGGY: &str = r#"(
    fog: true,
    map: (size: (600, 600)),
    players: [(name: "blue"), (name: "red")],
    objects: [
        (template: "MeridianRifleman", player: "blue", at: (250, 300)),
        (label: "spy", template: "CinderTank", player: "red", at: (590, 590)),
        (template: "MeridianHeadquarters", player: "red", at: (250, 380)),
    ],
    orders: [(who: "spy", order: Move(to: (590, 450)))],
)"#;

impl Desk {
    fn with_walls() -> Self {
        let desk = Self::new();
        desk.write("s.ron", &SCENARIO.replace("size: (600, 600)", WALLS));
        desk
    }
}

impl User<'_> {
    fn type_key(&mut self, key: Key) {
        self.frame(vec![self.key(key)]);
        self.wait();
    }

    fn seek(&mut self, tick: u32) {
        self.app.world.link.seek(tick);
        self.wait();
    }

    fn tick(&self) -> u32 {
        self.app.world.snapshot().tick
    }

    fn reads(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
    }

    /// Whether a coloured line ends near a place on the ground.
    fn sees_line_at(&self, x: f32, y: f32, slack: f32) -> bool {
        let (at, is_coloured) = (self.pixel(x, y), |color: Color32| color.r() != color.b());
        let mut ends = self.lines.iter().filter(|it| is_coloured(it.1)).flat_map(|it| it.0);
        ends.any(|end| end.distance(at) < slack * at.distance(self.pixel(x + 1.0, y)))
    }

    /// The overlays that cover the ground, before they become textures.
    fn maps(&mut self) -> Sketch {
        self.driver.serve(Request::Report(Vec::new()));
        self.app.world.link.receive(self.time, 0.0);
        self.app.world.link.report.maps.take().unwrap()
    }
}

fn color_at(sketch: &Sketch, x: f32, y: f32) -> Color32 {
    let raster = &sketch.rasters[0];
    let share = (Vec2::new(x, y) - raster.squares.low) / raster.squares.extent();
    let [x, y] = [0, 1].map(|axis| (share[axis] * raster.image.size[axis] as f32) as usize);
    raster.image[(x, y)]
}

#[test]
fn blocked_cells_are_red_and_a_cut_off_region_is_blue() {
    Desk::with_walls().view("s.ron", |user| {
        user.frame(vec![Event::PointerMoved(user.pixel(300.0, 300.0)), Event::Zoom(0.4)]);
        user.click(PointerButton::Primary, 250.0, 300.0);
        user.press("Blocked cells");
        user.read("red is closed to Walker");
        let maps = user.maps();
        let [open, cliff, works, ring] =
            [(350.0, 350.0), (300.0, 200.0), (230.0, 250.0), (500.0, 100.0)]
                .map(|(x, y)| color_at(&maps, x, y));
        assert_eq!((open, works), (Color32::TRANSPARENT, cliff));
        assert!(cliff.r() > 2 * cliff.b() && ring.b() > ring.r(), "{cliff:?} {ring:?}");
        user.press("Blocked cells");
        assert!(user.maps().rasters.is_empty());
    });
}

#[test]
fn a_path_goes_round_the_wall_and_on_through_the_queued_orders() {
    Desk::with_walls().view("s.ron --overlay paths", |user| {
        user.click(PointerButton::Primary, 250.0, 300.0);
        user.click(PointerButton::Secondary, 340.0, 340.0);
        user.keys = Modifiers::SHIFT;
        user.click(PointerButton::Secondary, 380.0, 260.0);
        user.step(4);
        assert!(user.sees_line_at(300.0, 405.0, 12.0) && !user.sees_line_at(300.0, 320.0, 9.0));
        assert!(user.sees_line_at(340.0, 340.0, 1.0) && user.sees_line_at(380.0, 260.0, 1.0));
        assert!(user.read("1 Move").distance(user.pixel(380.0, 260.0)) < 20.0);
        user.read("Queued orders (1)");
    });
}

#[test]
fn a_range_is_where_the_weapon_stops_and_a_target_beyond_it_says_so() {
    let desk = Desk::new();
    desk.write("pack/all.ini", &PACK.replace("AttackRange = 500", "AttackRange = 40"));
    desk.view("s.ron --overlay ranges", |user| {
        user.click(PointerButton::Primary, 250.0, 300.0);
        // The range counts from the walker's edge, less a quarter of a cell.
        assert!(user.sees_line_at(250.0 + 5.0 + 37.5, 300.0, 0.5));
        assert!(!user.sees_line_at(350.0, 300.0, 1.0));
        user.click(PointerButton::Secondary, 350.0, 300.0);
        user.step(3);
        assert!(user.sees_line_at(350.0, 300.0, 1.0));
        user.read("too far");
    });
}

#[test]
fn the_search_grid_and_the_heat_map_are_coloured_where_the_objects_are() {
    for overlay in ["grid", "heat"] {
        Desk::new().view(&format!("s.ron --overlay {overlay}"), |user| {
            user.click(PointerButton::Primary, 250.0, 330.0);
            user.click(PointerButton::Secondary, 250.0, 400.0);
            user.step(2);
            let maps = user.maps();
            assert_ne!(color_at(&maps, 250.0, 331.0), Color32::TRANSPARENT, "{overlay}");
            assert_eq!(color_at(&maps, 400.0, 400.0), Color32::TRANSPARENT, "{overlay}");
        });
    }
}

#[test]
fn looking_and_winding_change_no_hash() {
    let play = |options: &str, detours: &[u32]| {
        Desk::new().view(&format!("--bots 2 {options}"), |user| {
            user.drag(PointerButton::Primary, Pos2::new(500.0, 300.0), Pos2::new(1200.0, 700.0));
            (0..8).for_each(|_| user.step(50));
            detours.iter().for_each(|&tick| user.seek(tick));
            user.step(500 - user.tick() as usize);
        })
    };
    let all = "--overlay cells,paths,ranges,grid,heat,debug";
    assert_eq!(play(all, &[10, 399, 160]), play("--rewind-memory 0", &[]));
}

#[test]
fn the_inspector_has_several_objects_with_their_modifiers_and_history() {
    let desk = Desk::new();
    let pack = PACK.replace("  AttackRange", "  OnHit = Bruised\n  AttackRange");
    desk.write("pack/all.ini", &format!("{pack}Modifier Bruised\n  Times = SPEED 50%\nEnd\n"));
    desk.view("s.ron", |user| {
        user.click(PointerButton::Primary, 350.0, 300.0);
        user.press("Pin");
        user.attack();
        for words in ["100 of 100, Attack", "90 of 100, Bruised", "order_began", "Attack (target"] {
            user.read(words);
        }
        user.press("Walker #2");
        for words in ["Bruised  SPEED ×0.50", "Hit (amount: 10.0", "damaged (amount: 10.0"] {
            user.read(words);
        }
    });
}

#[test]
fn a_refusal_is_kept_from_before_its_object_is_selected() {
    let desk = Desk::new();
    let orders =
        r#"orders: [(who: "works", order: Move(to: (9, 9)))], objects: [(label: "works", "#;
    let works = r#"template: "Works", player: "red", at: (380, 250)),"#;
    desk.write("s.ron", &SCENARIO.replace("objects: [", &format!("{orders}{works}")));
    desk.view("s.ron", |user| {
        user.step(5);
        assert!(!user.reads("refused: "));
        user.click(PointerButton::Primary, 380.0, 250.0);
        user.read("0  refused: ");
    });
}

#[test]
fn panels_keep_their_place_as_lists_change_length() {
    Desk::new().view("s.ron", |user| {
        user.click(PointerButton::Primary, 250.0, 300.0);
        let places = |user: &User<'_>| {
            let starts = ["Spawn", "Heat map", "Modifiers (", "Events, m", "ActiveBody", "Patrol"];
            starts.map(|words| user.read(words).y.round())
        };
        let before = places(user);
        user.click(PointerButton::Secondary, 350.0, 300.0);
        user.keys = Modifiers::SHIFT;
        (0..4).for_each(|step| {
            user.click(PointerButton::Secondary, 300.0, 250.0 + 9.0 * step as f32)
        });
        user.click(PointerButton::Primary, 250.0, 330.0);
        for _ in 0..5 {
            user.step(3);
            assert_eq!(places(user), before);
        }
        user.read("Queued orders (4)");
    });
}

#[test]
fn a_live_match_winds_back_and_forth_and_plays_on_another_way() {
    let desk = Desk::new();
    let spawn = |user: &mut User<'_>| {
        ["Spawn", "Walker", "Spawn 100"].into_iter().for_each(|words| user.press(words));
    };
    let quiet = desk.view("s.ron", |user| user.step(400));
    let mut at_the_end = Vec::new();
    let straight = desk.view("s.ron", |user| {
        user.step(200);
        user.attack();
        user.type_key(Key::Escape);
        user.step(190);
        spawn(user);
        at_the_end = user.walkers();
    });
    let wound = desk.view("s.ron", |user| {
        user.step(200);
        user.attack();
        user.type_key(Key::Escape);
        user.step(190);
        spawn(user);
        user.type_key(Key::Backspace);
        assert_eq!((user.tick(), user.walkers().len(), user.walkers()[2].1), (250, 3, 0.9));
        user.type_key(Key::Comma);
        assert_eq!(user.tick(), 249);
        user.seek(0);
        assert_eq!(user.walkers()[2].1, 1.0);
        user.seek(9999);
        assert_eq!((user.tick(), user.walkers()), (400, at_the_end));
    });
    assert_eq!(wound, straight);

    let undone = desk.view("s.ron", |user| {
        user.step(200);
        user.attack();
        user.step(190);
        user.seek(200);
        user.step(100);
        assert_eq!(user.app.world.link.report.span, Some([0, 300]));
        user.seek(10);
        user.seek(300);
        user.step(100);
    });
    assert_eq!(undone, quiet);
}

#[test]
fn requests_are_answered_during_a_long_wind_and_a_step_waits_for_its_end() {
    Desk::new().view("s.ron", |user| {
        user.step(140);
        [Request::Seek(130), Request::Report(Vec::new())]
            .into_iter()
            .for_each(|it| user.driver.serve(it));
        user.app.world.link.receive(user.time, 0.0);
        assert_eq!((user.app.world.link.tick(), user.tick()), (130, 140));
        user.driver.serve(Request::Step);
        user.wait();
        assert_eq!((user.app.world.link.tick(), user.tick()), (131, 131));
    });
}

#[test]
fn a_match_is_not_wound_back_while_its_ticks_are_written_down() {
    let desk = Desk::new();
    for option in ["--record a.tape", "--record-view a.film", "--events a.log", "--rewind-memory 0"]
    {
        desk.view(&format!("s.ron {option}"), |user| {
            user.step(20);
            user.type_key(Key::Backspace);
            user.read("cannot be wound back");
            user.step(1);
            assert_eq!(user.tick(), 21, "{option}");
        });
    }
    for file in ["a.tape", "a.film"] {
        desk.view(file, |user| {
            user.step(30);
            user.type_key(Key::Comma);
            assert_eq!(user.tick(), 20, "{file}");
        });
    }
}

#[test]
fn the_past_starts_again_when_content_is_reloaded() {
    let desk = Desk::new();
    desk.view("s.ron", |user| {
        user.step(20);
        user.save_and_wait(&desk, &PACK.replace("Damage = 10", "Damage = 50.0"));
        user.step(20);
        user.type_key(Key::Backspace);
        assert_eq!((user.tick(), &user.app.world.link.problem), (20, &None));
    });
}

#[test]
fn a_view_recording_plays_as_each_player_saw_it() {
    let desk = Desk::new();
    desk.write("f.ron", FOGGY);
    let seen = |user: &mut User<'_>| {
        user.step(30);
        let snapshot = user.app.world.snapshot();
        (snapshot.objects().map(|it| it.id()).collect::<Vec<_>>(), snapshot.shroud.clone())
    };
    let mut all = Vec::new();
    for line in [
        "f.ron --player blue --record-view a.film",
        "a.film",
        "f.ron --player red",
        "a.film --player red",
    ] {
        desk.view(line, |user| all.push(seen(user)));
    }
    assert_eq!((&all[0], &all[2]), (&all[1], &all[3]));
    let fog = all[1].1.as_ref().unwrap();
    assert_eq!(
        [250.0, 590.0].map(|it| fog.sight(Vec2::splat(it))),
        [Sight::Visible, Sight::Unexplored]
    );
    desk.view("a.film", |user| {
        user.press("blue");
        user.press("everyone");
        let (objects, fog) = seen(user);
        assert!(fog.is_none() && objects.len() > all[1].0.len());
    });
}

#[test]
fn overlays_leave_out_what_a_seated_player_cannot_see() {
    let desk = Desk::new();
    desk.write("f.ron", FOGGY);
    for (options, is_shown) in [("", true), ("--player blue", false)] {
        desk.view(&format!("f.ron --overlay grid,paths {options}"), |user| {
            user.frame(vec![Event::PointerMoved(user.pixel(300.0, 300.0)), Event::Zoom(0.3)]);
            user.step(2);
            assert_eq!(user.sees_line_at(590.0, 450.0, 5.0), is_shown);
            assert_eq!(color_at(&user.maps(), 590.0, 588.0) != Color32::TRANSPARENT, is_shown);
        });
    }
}

#[cfg(feature = "lockstep")]
#[test]
fn a_networked_match_keeps_its_secrets_and_its_pace() {
    let sockets = [(); 2].map(|()| std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let [blue, red] = sockets.map(|socket| socket.local_addr().unwrap());
    let play = |line: String, act: &dyn Fn(&mut User<'_>)| {
        let desk = Desk::new();
        desk.write("f.ron", FOGGY);
        desk.view(&format!("f.ron --timeout 120 {line}"), |user| act(user));
    };
    std::thread::scope(|scope| {
        scope.spawn(|| play(format!("--player red --listen {red} --peer blue={blue}"), &|_| {}));
        let overlays = "--overlay cells,paths,ranges,grid,heat,debug";
        play(format!("--player blue --listen {blue} --peer red={red} {overlays}"), &|user| {
            for title in ["Blocked cells", "Search grid", "Heat map", "Debug drawing"] {
                user.read(&format!("{title}: not shown in a networked match"));
            }
            assert!(user.maps().rasters.is_empty() && !user.reads("See as"));
            user.type_key(Key::Backspace);
            user.read("A networked match cannot be wound back");

            // Even an object that no click could reach says nothing.
            let batches = &user.app.world.snapshot().batches;
            user.app.world.pinned = batches.iter().flat_map(|it| it.ids()).copied().collect();
            user.wait();
            let inspected = &user.app.world.link.report.inspected;
            assert_eq!(inspected.len(), 3);
            assert!(inspected.iter().all(|it| it.modules.is_empty() && it.parts.is_empty()));
            assert!(user.reads("MeridianRifleman #") && user.reads("out of sight"));
            assert!(!user.reads("CinderTank"));
        });
    });
}
