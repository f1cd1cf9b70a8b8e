//! Modifiers: where they come from, how they stack, and what they change.

use phalanx_core::Modify;

use crate::support::*;

/// The templates of the exhibit of changes, and some more.
pub(crate) fn changes(more: &str) -> Game {
    Game::new(&format!("{}\n{more}", include_str!("../menagerie/changes.ini")))
}

impl Game {
    pub(crate) fn modify(&mut self, object: ObjectId, modifier: &str) {
        self.sim.modify(object, self.id::<Modifier>(modifier)).unwrap();
    }

    pub(crate) fn stacks(&self, object: ObjectId, modifier: &str) -> usize {
        self.sim.stats(object).count(self.id(modifier))
    }

    /// How far an object gets in ten ticks.
    fn stride(&mut self, object: ObjectId) -> f32 {
        let from = self.position(object);
        self.run(10);
        (self.position(object).distance(from) * 10.0).round() / 10.0
    }
}

#[test]
fn stacks_multiply_up_to_their_limit_and_each_ends_in_its_own_time() {
    let mut game = changes("");
    let walker = game.spawn("Walker", Blue, (100.0, 100.0));
    game.order(walker, Move { to: Vec2::new(900.0, 100.0) });
    game.run(10);
    game.modify(walker, "Chill");
    assert_eq!(game.stride(walker), 5.0);
    game.modify(walker, "Chill");
    assert_eq!(game.stride(walker), 2.5);
    // This renews the first.
    game.modify(walker, "Chill");
    assert_eq!([(); 4].map(|()| game.stride(walker)), [2.5, 2.5, 5.0, 10.0]);
    assert_eq!(game.sim.modified().count(), 0);
}

#[test]
fn a_unit_that_was_frozen_stiff_goes_on() {
    let mut game = changes("Modifier Ice\n Times = SPEED 0\n Duration = 10000\n End");
    let walker = game.spawn("Walker", Blue, (100.0, 100.0));
    game.order(walker, Move { to: Vec2::new(200.0, 100.0) });
    game.run(10);
    game.modify(walker, "Ice");
    assert!((0..29).all(|_| game.stride(walker) == 0.0));
    game.run_until(120, |game| game.distance(walker, (200.0, 100.0)) < 6.0);
}

#[test]
fn weapons_go_by_damage_range_and_rate_of_fire() {
    let mut game = changes(
        "Modifier Drill\n Add = DAMAGE 2\n Times = RATE_OF_FIRE 200%\n Add = RANGE 100\n End
         Modifier Plate\n Add = DAMAGE_TAKEN -4\n End",
    );
    let [soldier, target] = game.face_off("Soldier", "House", 190.0);
    ["Drill", "Cheer"].into_iter().for_each(|each| game.modify(soldier, each));
    game.modify(target, "Plate");
    game.run(40);
    assert_eq!(game.wounds(target), [(10.0 + 2.0) * 2.0 - 4.0; 3]);
    assert_eq!(gaps(&game.ticks_of::<Fired>(soldier)), [15, 15]);
    assert_eq!(game.distance(soldier, (100.0, 100.0)), 0.0);
}

#[test]
fn a_hit_gives_a_stack_that_names_the_shooter() {
    let mut game = changes("");
    let [wizard, target] = game.face_off("Wizard", "Dummy", 50.0);
    game.run(30);
    let sources: Vec<_> = game.sim.stats(target).stacks().iter().map(|it| it.source).collect();
    assert_eq!(sources, [Some(wizard); 2]);
}

#[test]
fn an_aura_holds_without_a_gap_for_allies_who_are_near() {
    let mut game = changes("");
    let standard = game.spawn("Standard", Blue, (100.0, 100.0));
    let crowd = [(Blue, 130.0), (Red, 70.0), (Blue, 300.0)];
    let crowd = crowd.map(|(side, x)| game.spawn("Dummy", side, (x, 100.0)));
    game.run(16);
    for _ in 0..50 {
        assert_eq!(crowd.map(|each| game.stacks(each, "Cheer")), [1, 0, 0]);
        game.run(1);
    }
    game.kill(standard);
    game.run(16);
    assert_eq!(game.stacks(crowd[0], "Cheer"), 0);
}

#[test]
fn a_power_and_an_upgrade_give_modifiers() {
    let mut game = changes("");
    let wizard = game.spawn("Wizard", Blue, (100.0, 100.0));
    let crowd = [(Red, 500.0), (Blue, 520.0)].map(|(it, x)| game.spawn("Dummy", it, (x, 100.0)));
    game.cast(wizard, "Blizzard", Target::Point(Vec2::new(510.0, 100.0)));
    game.hit(wizard, 50.0, damage::UNRESISTABLE);
    game.grant(wizard, "Kit");
    game.run(2);
    assert_eq!(crowd.map(|each| game.stacks(each, "Chill")), [1, 0]);
    assert_eq!(game.get::<Health>(wizard), &Health { current: 100.0, max: 200.0 });

    game.sim.unmodify(wizard, game.id("Hardy")).unwrap();
    assert_eq!(game.get::<Health>(wizard), &Health { current: 50.0, max: 100.0 });
}

#[test]
fn a_condition_shows_while_its_modifier_lasts() {
    let mut game = changes("");
    let dummy = game.spawn("Dummy", Blue, (100.0, 100.0));
    game.order(dummy, Modify::new(game.id("Bitten")).lasting(Ticks(20)));
    game.run(1);
    let ticks = game.run_until(30, |game| !game.has(dummy, condition::POISONED));
    assert_eq!(ticks, 20);
}

#[test]
fn an_idle_unit_notices_what_better_sight_shows_it() {
    let mut game = changes("Modifier Glasses\n Add = VISION 200\n Add = RANGE 200\n End");
    let soldier = game.spawn("Soldier", Blue, (100.0, 100.0));
    let enemy = game.spawn("Walker", Red, (350.0, 100.0));
    game.run(60);
    assert_eq!(game.health(enemy), 100.0);
    game.modify(soldier, "Glasses");
    game.run_until(30, |game| game.health(enemy) < 100.0);
}

#[test]
fn mistakes_in_a_modifier_name_their_cause() {
    let content = load("Modifier Odd\n Times = SPEAD 2\n Add = SPEED 50%\n End");
    let problems = content.diagnostics().to_string();
    assert!(problems.contains("SPEAD") && problems.contains("use `Times`"), "{problems}");
}
