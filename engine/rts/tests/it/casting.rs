//! What is checked before a power module runs, in a game that has no other standard class.

use phalanx_core::event::Refused;
use phalanx_core::prelude::*;
use phalanx_rts::{Cast, Castable, Casting, Charges, PowerTerms, Target};

use crate::support::{Blue, Game, Red};

/// The x of a place that a wand was cast on.
#[derive(State, Clone)]
struct Zapped(f32);

impl Event for Zapped {}

/// Notes where it is cast, and refuses the origin.
#[derive(Params)]
struct Wand {
    #[param(flatten)]
    terms: PowerTerms,
}

impl Module for Wand {
    type State = ();
    type Own<'a> = ();
}

impl Castable for Wand {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(&self, _: &mut (), _: (), casting: &Casting, cx: &mut Context) -> Reply {
        if casting.at == Vec3::ZERO {
            return Reply::Refused("not there");
        }
        cx.report(Zapped(casting.at.x));
        Reply::Done
    }
}

fn game(power: &str, module: &str) -> Game {
    let mut registry = Registry::new();
    registry.class(class!(Wand)).event::<Zapped>();
    let ini = format!(
        "SpecialPower Zap\nReloadTime = 100\n{power}\nEnd\nObject Rock\nEnd
         Object Mage\nBehavior = Wand Tag\nSpecialPowerTemplate = Zap\n{module}\nEnd\nEnd"
    );
    Game::of(registry.load(&[Layer::memory("test", [("test.ini", ini)])]), Settings::default())
}

/// Runs a tick with a player's cast, and gives its notes and refusals.
fn cast(game: &mut Game, casters: &[ObjectId], target: Target) -> Vec<String> {
    let order = Cast { power: game.id("Zap"), target };
    game.sim.order(Command::new(casters.iter().copied(), order).by(game.team(Red))).unwrap();
    game.run(1);
    let zaps = game.sim.events().filter_map(|it| Some((it.tick.0, it.get::<Zapped>()?.0)));
    let mut notes: Vec<_> = zaps.map(|(tick, x)| format!("{tick} {x}")).collect();
    notes.extend(game.sim.events().filter_map(|each| Some(each.get::<Refused>()?.reason.clone())));
    notes
}

fn point(x: f32) -> Target {
    Target::Point(Vec2::X * x)
}

#[test]
fn a_power_starts_uncharged_and_reloads_after_each_use() {
    let mut game = game("", "");
    let mage = [game.spawn("Mage", Red, (1.0, 0.0))];
    let notes: Vec<_> = (0..7).flat_map(|_| cast(&mut game, &mage, point(5.0))).collect();
    let wait = "the power is not ready";
    assert_eq!(notes, [wait, wait, wait, "3 5", wait, wait, "6 5"]);
}

#[test]
fn a_refused_cast_costs_nothing() {
    let mut game = game("StartsCharged = Yes\nRange = 10\nCastOn = POINT OBJECT", "");
    let mage = [game.spawn("Mage", Red, (1.0, 0.0))];
    let [near, gone] = [11.0, 2.0].map(|x| game.spawn("Rock", Blue, (x, 0.0)));
    game.sim.remove(gone).unwrap();
    assert_eq!(cast(&mut game, &mage, point(11.5)), ["the target is out of range"]);
    assert_eq!(cast(&mut game, &mage, point(f32::NAN)), ["there is no such place"]);
    assert_eq!(cast(&mut game, &mage, point(0.0)), ["not there"]);
    assert_eq!(cast(&mut game, &mage, Target::Caster), ["the power cannot be cast on that"]);
    assert_eq!(cast(&mut game, &mage, Target::Object(gone)), ["there is no such target"]);
    assert_eq!(cast(&mut game, &mage, Target::Object(near)), ["5 11"]);
}

#[test]
fn a_shared_timer_lets_one_of_a_group_through() {
    let mut game = game("SharedSyncedTimer = Yes\n StartsCharged = Yes", "");
    let mages = [1.0, 2.0].map(|x| game.spawn("Mage", Red, (x, 0.0)));
    let wait = "the power is not ready";
    assert_eq!(cast(&mut game, &mages[..1], point(0.0)), ["not there"]);
    assert_eq!(cast(&mut game, &mages, Target::Caster), ["1 1", wait]);
    assert_eq!(cast(&mut game, &mages[1..], Target::Caster), [wait]);
    game.run(1);
    assert_eq!(cast(&mut game, &mages[1..], Target::Caster), ["4 2"]);
}

#[test]
fn a_paused_timer_waits_to_be_resumed() {
    let mut game = game("", "StartsPaused = Yes");
    let mage = [game.spawn("Mage", Red, (1.0, 0.0))];
    game.run(10);
    let (power, now) = (game.id("Zap"), game.sim.tick());
    game.sim.get_mut::<Charges>(mage[0]).unwrap().resume(power, now);
    game.run(2);
    assert_eq!(cast(&mut game, &mage, Target::Caster), ["the power is not ready"]);
    assert_eq!(cast(&mut game, &mage, Target::Caster), ["13 1"]);
}

#[test]
fn players_cannot_use_a_scripted_power() {
    let mut game = game("StartsCharged = Yes", "ScriptedSpecialPowerOnly = Yes");
    let mage = [game.spawn("Mage", Red, (1.0, 0.0))];
    assert_eq!(cast(&mut game, &mage, Target::Caster), ["players cannot use this power"]);
}
