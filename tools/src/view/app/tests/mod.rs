//! Uses the viewer as a person would, with made-up input and no window or GPU.

mod debugging;

use std::fs;

use clap::Parser;
use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape};
use glam::Vec3;
use phalanx_render_vk::frame::MarkShape;
use phalanx_snapshot::column::Health;
use tempfile::TempDir;

use super::*;
use crate::view::Registries;
use crate::view::watcher::Watcher;

const SIZE: [u32; 2] = [1600, 900];
const PACK: &str = "\
Locomotor Legs
  Surfaces = GROUND
  Speed = 90
  TurnRate = 3000
  Acceleration = 3000
End
Weapon Sling
  PrimaryDamage = 10
  AttackRange = 500
  DelayBetweenShots = 9000
End
Object Walker
  KindOf = VEHICLE SELECTABLE
  BuildCost = 70
  BuildTime = 0.2
  Geometry = CYLINDER
  GeometryMajorRadius = 5
  GeometryHeight = 8
  Locomotor = SET_NORMAL Legs
  WeaponSet
    Weapon = PRIMARY Sling
  End
  Body = ActiveBody Body
    MaxHealth = 100
  End
  Behavior = AIUpdateInterface Mind
  End
End
Object Works
  KindOf = STRUCTURE IMMOBILE SELECTABLE
  Geometry = BOX
  GeometryMajorRadius = 15
  GeometryMinorRadius = 15
  GeometryHeight = 10
  Body = ActiveBody Body
    MaxHealth = 100
  End
  Behavior = ProductionUpdate Queue
  End
  Behavior = DefaultProductionExitUpdate Door
  End
End
";
const SCENARIO: &str = r#"(
    content: ["pack"],
    map: (size: (600, 600)),
    players: [(name: "blue", money: 100), (name: "red")],
    objects: [
        (template: "Walker", player: "blue", at: (250, 300)),
        (template: "Walker", player: "blue", at: (250, 330)),
        (template: "Walker", player: "red", at: (350, 300)),
        (template: "Works", player: "blue", at: (230, 250)),
    ],
)"#;

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    options: Options,
}

struct Desk(TempDir);

struct User<'a> {
    app: App,
    driver: Driver<'a>,
    inbox: mpsc::Receiver<Request>,
    watcher: Watcher<'a>,
    context: egui::Context,
    time: f64,
    keys: Modifiers,
    cursor: CursorIcon,
    /// What the panels say, and where.
    texts: Vec<(String, Pos2)>,
    /// The straight lines that egui has drawn.
    lines: Vec<([Pos2; 2], egui::Color32)>,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.0.path().join("pack")).unwrap();
        desk.write("pack/all.ini", PACK);
        desk.write("s.ron", SCENARIO);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Each word with a dot in it, other than an address, is a file on the desk. Gives the hash at the end.
    fn view(&self, line: &str, act: impl FnOnce(&mut User<'_>)) -> Option<u64> {
        let is_file = |it: &str| {
            it.contains('.') && it.parse::<std::net::SocketAddr>().is_err() && !it.contains('=')
        };
        let word = |it: &str| if is_file(it) { self.0.path().join(it) } else { it.into() };
        let line = format!("view --threads 1 --camera 300,300,400 {line}");
        let options = Line::parse_from(line.split_whitespace().map(word)).options;
        let registry = phalanx_rts::registry();
        let registries = &Registries::standard(&registry);
        let mut source = Source::open(&options, &registry).unwrap();
        let (stage, watcher) = (
            registries.stage(&source.layers(), Default::default()).0,
            Watcher::new(source.folders(), registries),
        );
        let (requests, inbox) = mpsc::channel();
        let (app, driver) = connect(&options, &mut source, stage, requests).unwrap();
        let (context, time, keys, cursor, texts, lines) = Default::default();
        let mut user =
            User { app, driver, inbox, watcher, context, time, keys, cursor, texts, lines };
        user.wait();
        act(&mut user);
        drop(user);
        let hash = source.hash();
        source.finish().unwrap();
        hash
    }
}

impl User<'_> {
    /// One frame, after which the driver does what it was asked.
    fn frame(&mut self, mut events: Vec<Event>) {
        self.time += 0.5;
        events.insert(0, Event::ModifiersChanged(self.keys));
        let screen = Rect::from_min_size(Pos2::ZERO, SIZE.map(|side| side as f32).into());
        let input = RawInput {
            screen_rect: Some(screen),
            time: Some(self.time),
            events,
            ..RawInput::default()
        };
        let mut output = self.app.update(&self.context, input, SIZE, &Stats::default());
        output.textures_delta.clear();
        self.cursor = output.platform_output.cursor_icon;
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => {
                Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
            }
            _ => None,
        });
        self.texts = texts.collect();
        let lines = output.shapes.iter().filter_map(|clipped| match clipped.shape {
            Shape::LineSegment { points, stroke } => Some((points, stroke.color)),
            _ => None,
        });
        self.lines = lines.collect();
        self.inbox.try_iter().for_each(|request| self.driver.serve(request));
        self.driver.finish_winding();
    }

    fn wait(&mut self) {
        (0..3).for_each(|_| self.frame(Vec::new()));
    }

    fn key(&self, key: Key) -> Event {
        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: self.keys }
    }

    fn step(&mut self, ticks: usize) {
        self.frame(vec![self.key(Key::Period); ticks]);
        self.wait();
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let event =
            |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: self.keys };
        let events = vec![event(from, true), Event::PointerMoved(to), event(to, false)];
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(events);
        self.wait();
    }

    fn pixel(&self, x: f32, y: f32) -> Pos2 {
        let World { camera, size, .. } = self.app.world;
        camera.project(Vec3::new(x, y, 0.0), size).unwrap().to_array().into()
    }

    fn click(&mut self, button: PointerButton, x: f32, y: f32) {
        self.drag(button, self.pixel(x, y), self.pixel(x, y));
    }

    fn cursor_at(&mut self, x: f32, y: f32) -> CursorIcon {
        self.frame(vec![Event::PointerMoved(self.pixel(x, y))]);
        self.cursor
    }

    #[track_caller]
    fn read(&self, words: &str) -> Pos2 {
        let found = self.texts.iter().rfind(|(text, _)| text.contains(words));
        found.unwrap_or_else(|| panic!("no `{words}` in {:?}", self.texts)).1
    }

    #[track_caller]
    fn press(&mut self, words: &str) {
        self.drag(PointerButton::Primary, self.read(words), self.read(words));
    }

    fn save_and_wait(&mut self, desk: &Desk, pack: &str) {
        desk.write("pack/all.ini", pack);
        assert!(self.watcher.poll().is_none());
        self.driver.serve(self.watcher.poll().unwrap());
        self.wait();
    }

    /// The place and health of each walker, in id order.
    fn walkers(&self) -> Vec<(Vec2, f32)> {
        let snapshot = self.app.world.snapshot();
        let mut all: Vec<_> =
            snapshot.objects().filter(|it| it.template().name == "Walker").collect();
        all.sort_by_key(|object| object.id());
        all.iter().map(|it| (it.position().truncate(), it.get::<Health>().unwrap().0)).collect()
    }

    /// Has the first walker shoot at the red one.
    fn attack(&mut self) {
        self.click(PointerButton::Primary, 250.0, 300.0);
        self.click(PointerButton::Secondary, 350.0, 300.0);
        self.step(10);
    }
}

#[test]
fn a_box_takes_one_teams_units_and_the_cursor_fits_the_target() {
    Desk::new().view("s.ron", |user| {
        assert_eq!(user.cursor_at(300.0, 340.0), CursorIcon::Default);
        user.drag(PointerButton::Primary, user.pixel(190.0, 230.0), user.pixel(380.0, 350.0));
        assert_eq!(
            (user.app.world.selection.ids().len(), user.app.world.selection.team()),
            (2, Some(1))
        );
        let frame = user.app.picture().0;
        assert_eq!(
            (frame.marks.iter().filter(|it| it.shape == MarkShape::RING).count(), frame.bars.len()),
            (2, 2)
        );
        assert_eq!(user.cursor_at(300.0, 340.0), CursorIcon::Move);
        assert_eq!(user.cursor_at(350.0, 300.0), CursorIcon::Crosshair);
        assert_eq!(user.cursor_at(230.0, 250.0), CursorIcon::PointingHand);
        user.read("AIUpdateInterface  (");
        user.press("Time");
        user.press("Shared parts");
        user.read("Position");
    });
}

#[test]
fn a_drag_counts_in_the_frame_that_hides_the_panels() {
    Desk::new().view("s.ron", |user| {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let on_minimap = Pos2::new(25.0, SIZE[1] as f32 - 25.0);
        let far_corner = Pos2::new(SIZE[0] as f32, 0.0);
        user.frame(vec![user.key(Key::F1), event(on_minimap, true), event(far_corner, false)]);
        assert_ne!(user.app.world.selection.ids().len(), 0);
    });
}

#[test]
fn a_right_click_orders_and_with_shift_queues() {
    Desk::new().view("s.ron", |user| {
        user.attack();
        assert_eq!(user.walkers()[2].1, 0.9);
        user.click(PointerButton::Secondary, 300.0, 270.0);
        user.keys = Modifiers::SHIFT;
        user.click(PointerButton::Secondary, 300.0, 360.0);
        user.step(18);
        assert!(
            user.walkers()[0].0.distance(Vec2::new(300.0, 270.0)) < 20.0,
            "{:?}",
            user.walkers()
        );
        user.step(60);
        assert!(
            user.walkers()[0].0.distance(Vec2::new(300.0, 360.0)) < 10.0,
            "{:?}",
            user.walkers()
        );
    });
}

#[test]
fn a_seated_player_commands_only_their_own() {
    Desk::new().view("s.ron --player red", |user| {
        user.attack();
        assert_eq!((user.app.world.selection.team(), user.walkers()[2].1), (Some(1), 1.0));
    });
}

#[test]
fn the_camera_pans_turns_and_follows_the_minimap() {
    Desk::new().view("s.ron", |user| {
        let (from, to) = (user.pixel(300.0, 300.0), user.pixel(320.0, 300.0));
        user.drag(PointerButton::Middle, from, to);
        assert!(user.app.world.orbit.target.distance(Vec2::new(280.0, 300.0)) < 0.5);
        let eye = user.app.world.camera.eye;
        user.drag(PointerButton::Secondary, from, to);
        assert!(user.app.world.camera.eye.distance(eye) > 20.0);
        user.frame(vec![Event::Zoom(2.0)]);
        assert_eq!(user.app.world.orbit.distance, 200.0);
        let corner = Pos2::new(25.0, SIZE[1] as f32 - 25.0);
        user.drag(PointerButton::Primary, corner, corner);
        assert!(user.app.world.orbit.target.max_element() < 60.0);
    });
}

#[test]
fn buttons_produce_and_spawn() {
    Desk::new().view("s.ron", |user| {
        user.click(PointerButton::Primary, 230.0, 250.0);
        user.press("Walker\n$70");
        user.step(15);
        user.read("$30");
        assert_eq!(user.walkers().len(), 4);

        user.frame(vec![user.key(Key::Escape)]);
        user.press("Spawn");
        user.press("Walker");
        user.press("Spawn 1,000");
        assert_eq!(user.walkers().len(), 1004);
    });
}

#[test]
fn a_saved_file_reloads_and_a_broken_one_changes_nothing() {
    let desk = Desk::new();
    let untouched = desk.view("s.ron", |user| user.step(3));
    let broken = desk.view("s.ron", |user| {
        user.step(3);
        user.save_and_wait(&desk, &PACK.replace("Damage = 10", "Damage = lots"));
        user.read("all.ini:8");
    });
    assert_eq!(broken, untouched);

    desk.write("pack/all.ini", PACK);
    desk.view("s.ron", |user| {
        user.step(3);
        user.save_and_wait(&desk, &PACK.replace("Damage = 10", "Damage = 50.0"));
        user.read("Reloaded");
        user.attack();
        assert_eq!((user.app.world.snapshot().tick, user.walkers()[2].1), (13, 0.5));
    });
}

#[test]
fn a_reload_that_would_lose_objects_changes_nothing() {
    let desk = Desk::new();
    let untouched = desk.view("s.ron", |user| user.step(3));
    let renamed = desk.view("s.ron", |user| {
        user.step(3);
        user.save_and_wait(&desk, &PACK.replace("Object Walker", "Object Runner"));
        user.read("the content no longer has Walker");
    });
    assert_eq!(renamed, untouched);
}

#[test]
fn both_kinds_of_recording_play_and_seek() {
    let desk = Desk::new();
    desk.view("s.ron --record a.tape --record-view a.film", |user| {
        user.step(20);
        user.save_and_wait(&desk, &PACK.replace("Damage = 10", "Damage = 50.0"));
        user.read("keeps what it began with");
        user.attack();
    });
    desk.write("pack/all.ini", PACK);
    for file in ["a.tape", "a.film"] {
        desk.view(file, |user| {
            for (x, ticks, health) in [(412.0, 29..31, 0.9), (100.0, 4..9, 1.0)] {
                let slider = Pos2::new(x, user.read("Step").y + 22.0);
                user.frame(vec![Event::PointerMoved(slider)]);
                for pressed in [true, false] {
                    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
                    user.frame(vec![Event::PointerButton {
                        pos: slider,
                        button,
                        pressed,
                        modifiers,
                    }]);
                }
                user.wait();
                let tick = user.app.world.snapshot().tick;
                assert!(ticks.contains(&tick), "{file}: {tick}");
                assert_eq!(user.walkers()[2].1, health);
            }
        });
    }
}

const MATCH: &str = r#"(
    map: (size: (600, 600)),
    victory: KeyObjects,
    players: [(name: "blue", money: 500), (name: "red")],
    objects: [
        (template: "MeridianHeadquarters", player: "blue", at: (300, 380)),
        (template: "MeridianBuilder", player: "blue", at: (250, 300)),
        (template: "MeridianRifleman", player: "blue", at: (230, 300)),
        (template: "MeridianRifleman", player: "red", at: (550, 50)),
    ],
)"#;

#[test]
fn a_mixed_selection_has_all_its_buttons_and_each_says_why_it_is_disabled() {
    let desk = Desk::new();
    desk.write("m.ron", MATCH);
    desk.view("m.ron --player blue", |user| {
        user.drag(PointerButton::Primary, user.pixel(210.0, 280.0), user.pixel(270.0, 320.0));
        user.step(1);
        for words in [
            "Patrol",
            "Meridian Headquarters\n$1,800  there is not enough money",
            "needs Power Plant",
        ] {
            user.read(words);
        }
    });
}

#[test]
fn buttons_stay_in_place_as_a_queue_fills_and_empties() {
    Desk::new().view("s.ron", |user| {
        user.click(PointerButton::Primary, 230.0, 250.0);
        user.step(1);
        let place = user.read("Sell");
        user.press("Walker\n$70");
        for _ in 0..15 {
            user.frame(vec![user.key(Key::Period)]);
            assert_eq!(user.read("Sell").y, place.y);
        }
        assert_eq!(user.walkers().len(), 4);
    });
}

#[test]
fn a_key_and_a_click_give_an_aimed_order() {
    let desk = Desk::new();
    desk.write(
        "s.ron",
        &SCENARIO
            .replace(r#"(name: "red")"#, r#"(name: "red", alliance: 1)"#)
            .replace("money: 100", "alliance: 1"),
    );
    desk.view("s.ron --player blue", |user| {
        user.click(PointerButton::Primary, 250.0, 300.0);
        user.frame(vec![user.key(Key::P)]);
        assert_eq!(user.cursor_at(250.0, 200.0), CursorIcon::Cell);
        user.click(PointerButton::Primary, 250.0, 200.0);
        let mut places = (0..400).map(|_| {
            user.step(1);
            user.walkers()[0].0.y
        });
        assert!(places.any(|y| y < 215.0) && places.any(|y| y > 285.0));
    });
}

#[test]
fn a_person_takes_a_seat_among_bots_and_learns_a_science_that_gives_a_power() {
    Desk::new().view("--bots 2 --player me", |user| {
        user.step(60);
        user.read("$8,000");
        user.read("Rank 1, 1 point");
        user.press("Airlift");
        user.step(2);
        user.read("Rank 1, 0 points");
        user.read("not enough points");
        user.read("Drop Soldiers  F5");
    });
}

#[test]
fn the_end_is_shown_with_the_scores() {
    let desk = Desk::new();
    desk.write(
        "m.ron",
        &MATCH
            .replace("at: (550, 50)", "at: (230, 200)")
            .replace("MeridianRifleman\", player: \"blue", "MeridianTank\", player: \"blue"),
    );
    for (player, verdict) in [("blue", "You have won"), ("red", "You have lost to blue")] {
        desk.view(&format!("m.ron --player {player}"), |user| {
            user.step(900);
            user.wait();
            user.read(verdict);
            user.read("Money gathered");
            user.press("Close");
            assert!(user.texts.iter().all(|it| it.0 != "Money gathered"), "{:?}", user.texts);
        });
    }
}
