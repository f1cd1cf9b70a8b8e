//! INI text in, a simulation out.
#![allow(dead_code, unused_imports, reason = "a toolbox, of which not all is in use at any time")]

use std::sync::Arc;

pub(crate) use Side::{Blue, Nobody, Red};
pub(crate) use phalanx_core::event::{Damaged, Died, Healed, Played, Refused, Removed};
pub(crate) use phalanx_core::prelude::*;
use phalanx_core::{Content, Grant, Name, event};
pub(crate) use phalanx_rts::{Target, *};

/// Templates that all tests share. Most of a test's own are children of these.
const COMMON: &str = include_str!("../menagerie/common.ini");

/// The players of a [`Game`], who are enemies, and the neutral team.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Blue,
    Red,
    Nobody,
}

/// Loads the common templates and some more text, whatever problems that has.
pub(crate) fn load(ini: &str) -> Arc<Content> {
    registry().load(&[Layer::memory("test", [("common.ini", COMMON), ("test.ini", ini)])])
}

/// An event that a [`Game`] has kept.
struct Logged {
    tick: u32,
    object: ObjectId,
    name: &'static str,
    value: phalanx_ecs::state::Value,
}

/// A simulation of 2,000 by 2,000 that remembers its events.
pub(crate) struct Game {
    pub(crate) sim: Simulation,
    teams: [Team; 3],
    log: Vec<Logged>,
}

impl Game {
    /// The text must load without so much as a warning.
    pub(crate) fn new(ini: &str) -> Self {
        let content = load(ini);
        assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
        Self::of(content, Settings::default())
    }

    pub(crate) fn of(content: Arc<Content>, settings: Settings) -> Self {
        let mut sim = Simulation::new(content, settings).unwrap();
        sim.record_all(true);
        let [blue, red] = [("blue", 1), ("red", 2)].map(|(name, n)| sim.add_team(name, n).unwrap());
        Self { sim, teams: [blue, red, Team::NEUTRAL], log: Vec::new() }
    }

    pub(crate) fn team(&self, side: Side) -> Team {
        self.teams[side as usize]
    }

    pub(crate) fn id<N: Name>(&self, name: &str) -> Id<N> {
        self.sim.content().find(name).unwrap_or_else(|| panic!("nothing is named `{name}`"))
    }

    /// Spawns an object that faces along +x, on the ground or at its cruising height.
    pub(crate) fn spawn(&mut self, template: &str, side: Side, (x, y): (f32, f32)) -> ObjectId {
        let template = self.id(template);
        let z = self.sim.content().template(template).map_or(0.0, cruise_height);
        self.sim.spawn(Spawn::new(template, Vec3::new(x, y, z)).team(self.team(side))).unwrap()
    }

    /// Spawns a blue attacker at (100, 100), and orders it at a red target so far along +x.
    pub(crate) fn face_off(&mut self, attacker: &str, target: &str, far: f32) -> [ObjectId; 2] {
        let attacker = self.spawn(attacker, Blue, (100.0, 100.0));
        let target = self.spawn(target, Red, (100.0 + far, 100.0));
        self.order(attacker, Attack { target });
        [attacker, target]
    }

    /// Gives an order, which applies in the next tick.
    pub(crate) fn order(&mut self, object: ObjectId, order: impl Order) {
        self.sim.order(Command::new([object], order)).unwrap();
    }

    /// Gives an order as Blue's player does.
    pub(crate) fn click(&mut self, object: ObjectId, order: impl Order) {
        self.sim.order(Command::new([object], order).by(self.team(Blue))).unwrap();
    }

    /// Sends a message, which has taken effect on return. Its events are kept by the next tick.
    pub(crate) fn send(&mut self, object: ObjectId, message: impl State) {
        self.sim.send([object], message).unwrap();
    }

    pub(crate) fn cast(&mut self, caster: ObjectId, power: &str, target: Target) {
        self.order(caster, phalanx_rts::Cast { power: self.id(power), target });
    }

    pub(crate) fn hit(&mut self, object: ObjectId, amount: f32, damage_type: Id<DamageType>) {
        self.send(object, Hit::new(amount, damage_type));
    }

    pub(crate) fn kill(&mut self, object: ObjectId) {
        self.send(object, Hit::kill());
    }

    /// Gives an upgrade to an object, or to its owner if it is one for players.
    pub(crate) fn grant(&mut self, object: ObjectId, upgrade: &str) {
        self.send(object, Grant(self.id(upgrade)));
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.sim.step().unwrap();
            self.log.extend(self.sim.events().map(|record| Logged {
                tick: record.tick.0,
                object: record.object,
                name: record.name(),
                value: record.value(),
            }));
        }
    }

    /// Runs until something holds, and tells how many ticks that took. It fails after `limit`.
    #[track_caller]
    pub(crate) fn run_until(&mut self, limit: u32, done: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..=limit {
            if done(self) {
                return ticks;
            }
            self.run(1);
        }
        panic!("it did not happen within {limit} ticks");
    }

    /// Drops the events that it has kept.
    pub(crate) fn forget(&mut self) {
        self.log.clear();
    }

    /// The ticks of an object's events of one type.
    pub(crate) fn ticks_of<E: event::Event>(&self, object: ObjectId) -> Vec<u32> {
        self.events::<E>(object).map(|event| event.tick).collect()
    }

    /// One field of each of an object's events of one type, as text.
    pub(crate) fn told<E: event::Event>(&self, object: ObjectId, field: &str) -> Vec<String> {
        let text = |event: &Logged| event.value.field(field).expect("no such field").to_string();
        self.events::<E>(object).map(|event| text(event).trim_matches('"').to_owned()).collect()
    }

    /// The amount of each hit that an object has taken, after armor.
    pub(crate) fn wounds(&self, object: ObjectId) -> Vec<f32> {
        self.told::<Damaged>(object, "amount").iter().map(|each| each.parse().unwrap()).collect()
    }

    fn events<E: event::Event>(&self, object: ObjectId) -> impl Iterator<Item = &Logged> {
        self.log.iter().filter(move |event| event.object == object && event.name == E::NAME)
    }

    /// The objects of a template, corpses included.
    pub(crate) fn all(&self, template: &str) -> Vec<ObjectId> {
        let template = Some(self.id(template));
        let is_one = |&id: &ObjectId| self.sim.template_of(id).map(Template::id) == template;
        self.sim.objects().filter(is_one).collect()
    }

    #[track_caller]
    pub(crate) fn get<P: Part>(&self, object: ObjectId) -> &P {
        self.sim.get(object).expect("the object is gone, or lacks the part")
    }

    #[track_caller]
    pub(crate) fn health(&self, object: ObjectId) -> f32 {
        self.get::<Health>(object).current
    }

    #[track_caller]
    pub(crate) fn position(&self, object: ObjectId) -> Vec3 {
        self.get::<Position>(object).0
    }

    /// Whether an object has a status, a condition, a kind or any other flag.
    pub(crate) fn has<N: Name>(&self, object: ObjectId, flag: Id<N>) -> bool {
        self.sim.get::<Flags<N>>(object).is_some_and(|flags| flags.has(flag))
    }

    pub(crate) fn exists(&self, object: ObjectId) -> bool {
        self.sim.template_of(object).is_some()
    }

    pub(crate) fn is_alive(&self, object: ObjectId) -> bool {
        self.exists(object) && !self.has(object, status::DEAD)
    }

    /// Why each of an object's orders was refused.
    pub(crate) fn refusals(&self, object: ObjectId) -> Vec<String> {
        self.told::<Refused>(object, "reason")
    }

    /// The only object of a template.
    #[track_caller]
    pub(crate) fn only(&self, template: &str) -> ObjectId {
        let [only] = self.all(template)[..] else { panic!("there is not just one `{template}`") };
        only
    }

    /// How far an object is from a place, seen from above.
    pub(crate) fn distance(&self, object: ObjectId, (x, y): (f32, f32)) -> f32 {
        self.position(object).truncate().distance(Vec2::new(x, y))
    }

    /// How many updates run in the hundred ticks that follow the first ten.
    pub(crate) fn updates_at_rest(&mut self) -> u64 {
        let [before, after] = [10, 100].map(|ticks| {
            self.run(ticks);
            self.sim.profile().modules.iter().map(|module| module.updates).sum::<u64>()
        });
        after - before
    }

    pub(crate) fn fund(&mut self, side: Side, amount: i64) {
        self.sim.deposit(self.team(side), resource::MONEY, amount);
    }

    pub(crate) fn money(&self, side: Side) -> i64 {
        self.sim.teams().get(self.team(side)).amount(resource::MONEY)
    }
}

/// The differences between neighbours.
pub(crate) fn gaps(ticks: &[u32]) -> Vec<u32> {
    ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The text of a child template with one more module. `keys` are separated by `;` or by lines.
pub(crate) fn child(name: &str, parent: &str, class: &str, keys: &str) -> String {
    let keys = keys.replace(';', "\n");
    format!("ChildObject {name} {parent}\nBehavior = {class} {class}\n{keys}\nEnd\nEnd\n")
}
