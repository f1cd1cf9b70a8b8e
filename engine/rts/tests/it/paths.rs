//! Units crossing a map, alone and in groups.

use phalanx_core::Ground;

use crate::support::*;

pub(crate) fn game(more: &str) -> Game {
    Game::new(&format!("{}\n{more}", include_str!("../menagerie/movement.ini")))
}

impl Game {
    pub(crate) fn paint(&mut self, from: (f32, f32), to: (f32, f32), ground: Ground) {
        Map::of(&mut self.sim).unwrap().paint(from.into(), to.into(), |_| Some(ground));
    }

    pub(crate) fn place(&self, unit: ObjectId) -> Vec2 {
        self.position(unit).truncate()
    }

    /// Sends a unit somewhere, and gives its place in each tick until it stands.
    #[track_caller]
    fn walk(&mut self, unit: ObjectId, to: (f32, f32)) -> Vec<Vec2> {
        self.order(unit, Move { to: to.into() });
        let mut track = vec![self.place(unit)];
        while track.len() == 1 || self.has(unit, status::MOVING) {
            assert!(track.len() < 3000, "it is still on its way at {:?}", track.last());
            self.run(1);
            track.push(self.place(unit));
        }
        track
    }

    /// A square of units, 25 apart.
    fn troop(&mut self, template: &str, side: usize, corner: (f32, f32)) -> Vec<ObjectId> {
        let at = |n| (corner.0 + 25.0 * (n % side) as f32, corner.1 + 25.0 * (n / side) as f32);
        (0..side * side).map(|n| self.spawn(template, Blue, at(n))).collect()
    }

    fn send_all(&mut self, group: &[ObjectId], to: (f32, f32)) {
        self.sim.order(Command::new(group.iter().copied(), Move { to: to.into() })).unwrap();
        self.run(1);
    }

    /// Runs until a group stands, and checks that it then sleeps without overlapping.
    #[track_caller]
    fn let_settle(&mut self, group: &[ObjectId], limit: u32) {
        self.run_until(limit, |game| group.iter().all(|&unit| !game.has(unit, status::MOVING)));
        self.run(300);
        let before = self.locomotion_updates();
        self.run(50);
        assert_eq!(self.locomotion_updates(), before, "someone is awake");
        let radius = |unit| self.sim.template_of(unit).unwrap().radius();
        for (index, &a) in group.iter().enumerate() {
            for &b in &group[..index] {
                let distance = self.place(a).distance(self.place(b));
                assert!(distance >= 0.9 * (radius(a) + radius(b)), "two are {distance} apart");
            }
        }
    }

    fn locomotion_updates(&self) -> u64 {
        let modules = self.sim.profile().modules;
        modules.iter().filter(|it| it.class == "Locomotion").map(|it| it.updates).sum()
    }
}

fn length(track: &[Vec2]) -> f32 {
    track.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

#[track_caller]
fn assert_ends_at(track: &[Vec2], place: (f32, f32), tolerance: f32) {
    let end = track[track.len() - 1];
    assert!(end.distance(place.into()) <= tolerance, "it ends at {end}");
}

#[test]
fn every_way_of_steering_rounds_two_cliffs_by_nearly_the_shortest_way() {
    let corners =
        [(300., 300.), (480., 700.), (520., 700.), (700., 200.), (720., 200.), (900., 600.)];
    let shortest = length(&corners.map(Vec2::from));
    for template in ["Walker", "Truck", "Car"] {
        let mut game = game("");
        game.paint((480.0, 0.0), (520.0, 700.0), Ground::Cliff);
        game.paint((700.0, 200.0), (720.0, 2000.0), Ground::Cliff);
        let unit = game.spawn(template, Blue, (300.0, 300.0));
        let track = game.walk(unit, (900.0, 600.0));
        assert_ends_at(&track, (900.0, 600.0), 5.0);
        assert!(length(&track) <= 1.1 * shortest, "{template} took {}", length(&track));
        let map: &dyn phalanx_core::Terrain = Map::of(&mut game.sim).unwrap();
        assert!(track.iter().all(|&at| map.ground(at) == Ground::Clear));
    }
}

#[test]
fn a_gap_admits_only_those_that_fit() {
    for (template, fits) in [("Walker", true), ("Truck", false)] {
        let mut game = game("");
        game.paint((500.0, 0.0), (520.0, 600.0), Ground::Water);
        game.paint((500.0, 300.0), (520.0, 310.0), Ground::Clear);
        let unit = game.spawn(template, Blue, (400.0, 280.0));
        let track = game.walk(unit, (600.0, 280.0));
        assert_ends_at(&track, (600.0, 280.0), 1.0);
        assert_eq!(track.iter().all(|at| at.y < 400.0), fits);
    }
}

#[test]
fn surfaces_decide_who_crosses_and_how_fast() {
    let ticks = |template, ground| {
        let mut game = game("");
        game.paint((400.0, 0.0), (450.0, 2000.0), ground);
        let unit = game.spawn(template, Blue, (350.0, 300.0));
        let track = game.walk(unit, (500.0, 300.0));
        (game.place(unit).x > 490.0).then_some(track.len() / 10)
    };
    assert_eq!(ticks("Climber", Ground::Clear), Some(15));
    assert_eq!(ticks("Climber", Ground::Cliff), Some(20));
    assert_eq!(ticks("Climber", Ground::Water), None);
    assert_eq!(ticks("Walker", Ground::Rubble), None);
    assert_eq!(ticks("Gunship", Ground::Cliff), Some(5));
}

#[test]
fn an_upgraded_set_frees_a_stranded_unit() {
    let mut game = game("");
    game.paint((400.0, 0.0), (450.0, 2000.0), Ground::Water);
    let runner = game.spawn("Runner", Blue, (350.0, 300.0));
    assert_ends_at(&game.walk(runner, (700.0, 300.0)), (395.0, 300.0), 10.0);
    assert!(game.get::<Motion>(runner).is_stranded());
    game.grant(runner, "Kit");
    game.run_until(110, |game| game.place(runner).x > 698.0);
}

#[test]
fn a_unit_goes_round_a_wall_that_goes_up_and_straight_once_it_falls() {
    let mut game = game("");
    let walker = game.spawn("Walker", Blue, (300.0, 500.0));
    game.order(walker, Move { to: Vec2::new(700.0, 500.0) });
    game.run(20);
    let rampart = game.spawn("Rampart", Red, (600.0, 500.0));
    game.run(60);
    assert!((game.place(walker).y - 500.0).abs() > 20.0);
    game.kill(rampart);
    game.run_until(350, |game| game.place(walker).distance(Vec2::new(700.0, 500.0)) < 2.0);
}

#[test]
fn the_walled_in_sleep_until_the_wall_falls() {
    let mut game = game("");
    game.paint((0.0, 400.0), (420.0, 420.0), Ground::Cliff);
    let rampart = game.spawn("Rampart", Red, (405.0, 200.0));
    let troop = game.troop("Walker", 8, (100.0, 100.0));
    game.send_all(&troop, (700.0, 600.0));
    game.let_settle(&troop, 900);
    assert!(troop.iter().all(|&unit| game.get::<Motion>(unit).is_stranded()));
    assert!(troop.iter().all(|&unit| game.place(unit).distance(Vec2::splat(400.0)) < 200.0));

    game.paint((900.0, 900.0), (950.0, 950.0), Ground::Water);
    game.run(5);
    assert!(troop.iter().all(|&unit| !game.has(unit, status::MOVING)));
    game.kill(rampart);
    game.run(5);
    game.let_settle(&troop, 1200);
    assert!(troop.iter().all(|&it| game.place(it).distance(Vec2::new(700.0, 600.0)) < 100.0));
}

#[test]
fn a_stranded_unit_goes_on_to_its_next_order() {
    let mut game = game("");
    game.paint((400.0, 0.0), (450.0, 2000.0), Ground::Water);
    let walker = game.spawn("Walker", Blue, (350.0, 300.0));
    game.order(walker, Move { to: Vec2::new(500.0, 300.0) });
    game.sim.order(Command::new([walker], Move { to: Vec2::splat(300.0) }).queued(true)).unwrap();
    game.run_until(200, |game| game.place(walker).x < 302.0);
}

#[test]
fn a_goal_that_cannot_be_stood_on_is_approached() {
    let mut game = game("");
    game.paint((100.0, 600.0), (400.0, 900.0), Ground::Water);
    game.spawn("House", Red, (503.0, 300.0));
    let truck = game.spawn("Truck", Blue, (300.0, 300.0));
    assert_ends_at(&game.walk(truck, (503.0, 300.0)), (474.0, 300.0), 2.0);
    assert_ends_at(&game.walk(truck, (600.0, 300.0)), (600.0, 300.0), 1.0);
    assert_ends_at(&game.walk(truck, (250.0, 640.0)), (250.0, 590.0), 12.0);
    assert_eq!(game.get::<Motion>(truck).goal(), None);
}

#[test]
fn no_unit_slips_through_a_thin_wall() {
    for x in [500.5, 503.0, 507.0, 509.5] {
        let mut game = game("");
        game.spawn("Rampart", Red, (x, 500.0));
        let walker = game.spawn("Walker", Blue, (400.0, 500.0));
        assert!(game.walk(walker, (x, 500.0)).iter().all(|at| at.x < x - 2.0));
        assert!(length(&game.walk(walker, (600.0, 500.0))) > 400.0);
    }
}

#[test]
fn units_leave_a_building_that_they_are_in() {
    let mut game = game("");
    let [idle, sent] = [495.0, 508.0].map(|x| game.spawn("Walker", Blue, (x, 500.0)));
    game.run(10);
    game.spawn("House", Red, (500.0, 500.0));
    assert!(length(&game.walk(sent, (500.0, 600.0))) < 105.0);
    assert!(game.place(idle).distance(Vec2::splat(500.0)) > 20.0);
}

#[test]
fn an_immobile_structure_with_a_locomotor_takes_its_cells_along() {
    let mut game = game("ChildObject Fort House\n Locomotor = SET_NORMAL Tracks\nEnd");
    let fort = game.spawn("Fort", Blue, (300.0, 300.0));
    assert_ends_at(&game.walk(fort, (500.0, 300.0)), (500.0, 300.0), 1.0);
    game.run(10);
    let map = Map::of(&mut game.sim).unwrap();
    assert!(map.is_blocked(Vec2::new(500.0, 300.0)) && !map.is_blocked(Vec2::splat(300.0)));
}

#[test]
fn a_mixed_group_keeps_together_and_forms_up_with_spacing_by_kind() {
    let mut game = game("");
    let (walkers, trucks) =
        (game.troop("Walker", 4, (100., 300.)), game.troop("Truck", 3, (220., 300.)));
    let wing = game.troop("Gunship", 2, (100.0, 500.0));
    let ground = [walkers.clone(), trucks.clone()].concat();
    game.send_all(&[ground.clone(), wing.clone()].concat(), (900.0, 350.0));
    game.run(300);
    assert!(trucks.iter().all(|&truck| game.place(truck).x < 600.0));
    game.let_settle(&ground, 700);
    let spacing = |group: &[ObjectId]| {
        let to_others = |a: usize| (0..a).map(move |b| (a, b));
        let pairs = (0..group.len()).flat_map(to_others);
        pairs.map(|(a, b)| game.place(group[a]).distance(game.place(group[b]))).fold(1e9, f32::min)
    };
    for (group, expected) in [(&walkers, 15.0), (&trucks, 25.0), (&wing, 20.0)] {
        assert!((spacing(group) - expected).abs() <= 2.0, "{} for {expected}", spacing(group));
        assert!(group.iter().all(|&it| game.place(it).distance(Vec2::new(900.0, 350.0)) < 70.0));
    }
}

#[test]
fn units_sent_singly_to_one_point_settle_too() {
    let mut game = game("");
    let troop = game.troop("Walker", 7, (100.0, 100.0));
    troop.iter().for_each(|&unit| game.order(unit, Move { to: Vec2::splat(400.0) }));
    game.run(1);
    game.let_settle(&troop, 700);
}

#[test]
fn a_crowd_gets_through_a_gap_and_forms_up_around_a_building() {
    let mut game = game("");
    game.paint((600.0, 0.0), (620.0, 2000.0), Ground::Cliff);
    game.paint((600.0, 500.0), (620.0, 550.0), Ground::Clear);
    game.spawn("House", Red, (940.0, 300.0));
    let troop = game.troop("Walker", 10, (330.0, 250.0));
    game.send_all(&troop, (900.0, 300.0));
    game.let_settle(&troop, 2000);
    assert!(troop.iter().all(|&it| game.place(it).distance(Vec2::new(900.0, 300.0)) < 160.0));
}

#[test]
fn two_columns_pass_each_other_in_a_bent_corridor() {
    let mut game = game("");
    game.paint((400.0, 0.0), (600.0, 2000.0), Ground::Cliff);
    for (from, to) in
        [((400., 300.), (500., 330.)), ((480., 300.), (510., 500.)), ((480., 470.), (600., 500.))]
    {
        game.paint(from, to, Ground::Clear);
    }
    let (east, west) =
        (game.troop("Walker", 6, (200., 250.)), game.troop("Walker", 6, (680., 420.)));
    game.send_all(&east, (800.0, 500.0));
    game.send_all(&west, (200.0, 300.0));
    game.let_settle(&[east.clone(), west.clone()].concat(), 1500);
    assert!(east.iter().all(|&it| game.place(it).x > 700.0));
    assert!(west.iter().all(|&it| game.place(it).x < 300.0));
}

#[test]
fn a_wanderer_strolls_when_it_has_no_order() {
    let mut game = game("");
    let stray = game.spawn("Stray", Blue, (500.0, 500.0));
    game.order(stray, Move { to: Vec2::new(700.0, 500.0) });
    game.run_until(205, |game| game.place(stray).x > 698.0);
    for _ in 0..4 {
        let start = game.place(stray);
        game.run_until(150, |game| game.place(stray).distance(start) > 8.0);
    }
}
