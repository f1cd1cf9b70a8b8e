//! Tiny classes whose behaviour a test supplies, and a world that returns what they note.

use phalanx_core::prelude::*;
use phalanx_core::{Content, Name, damage};

/// What hooks tell a test with.
#[derive(State, Clone)]
pub(crate) struct Note(String);

impl Event for Note {}

pub(crate) fn note(cx: &mut Context, text: impl ToString) {
    cx.report(Note(text.to_string()));
}

/// Implements `Module` for classes with no state.
macro_rules! stateless {
    ($($class:ty => $own:ty;)*) => {$(
        impl Module for $class {
            type State = ();
            type Own<'a> = $own;
        }
    )*};
}
pub(crate) use stateless;

/// Updates with a function.
pub(crate) struct Acts(pub(crate) fn(&mut Position, &mut Context) -> Sleep);

impl Update for Acts {
    fn update(&self, _: &mut (), at: &mut Position, cx: &mut Context) -> Sleep {
        self.0(at, cx)
    }
}

/// Hears a message with a function.
pub(crate) struct Hears<M>(pub(crate) fn(&M, &mut Context));

impl<M: State> Module for Hears<M> {
    type State = ();
    type Own<'a> = ();
}

impl<M: State> On<M> for Hears<M> {
    fn on(&self, _: &mut (), _: (), message: &M, cx: &mut Context) {
        self.0(message, cx);
    }
}

#[derive(State, Clone, Copy)]
pub(crate) struct Ping(pub(crate) u32);

/// Runs a function at creation.
pub(crate) struct Born(pub(crate) fn(&mut Flags<Kind>, &mut Context));

impl Create for Born {
    fn create(&self, _: &mut (), kinds: &mut Flags<Kind>, cx: &mut Context) {
        self.0(kinds, cx);
    }
}

/// A body with 10 health.
#[derive(Params)]
pub(crate) struct Flesh;

impl Module for Flesh {
    type State = ();
    type Own<'a> = &'a mut Health;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_part(Health::full(10.0));
    }
}

impl Body for Flesh {
    fn take_hit(&self, _: &mut (), health: &mut Health, hit: &Hit, _: &mut Context) -> Impact {
        let amount = if hit.fatal { health.current } else { hit.amount };
        health.current = (health.current - amount).max(0.0);
        if health.current > 0.0 { Impact::Damaged(amount) } else { Impact::Killed(Some(amount)) }
    }
}

/// Notes its words as the object dies, and leaves the corpse.
#[derive(Params)]
pub(crate) struct Epitaph {
    words: String,
    weight: Option<u32>,
    #[param(flatten)]
    filter: DieFilter,
}

impl Die for Epitaph {
    fn filter(&self) -> &DieFilter {
        &self.filter
    }

    fn weight(&self) -> Option<u32> {
        self.weight
    }

    fn die(&self, _: &mut (), _: (), _: &Hit, cx: &mut Context) {
        note(cx, &self.words);
    }
}

/// Notes its words as it fires.
#[derive(Params)]
pub(crate) struct Perk {
    words: String,
    starts_active: bool,
    #[param(flatten)]
    trigger: Trigger,
}

impl Upgradable for Perk {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.starts_active
    }

    fn upgrade(&self, _: &mut (), _: (), cx: &mut Context) {
        note(cx, &self.words);
    }
}

stateless! {
    Acts => &'a mut Position;
    Born => &'a mut Flags<Kind>;
    Epitaph => ();
    Perk => ();
}

pub(crate) fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.event::<Note>().class(class!(Acts)).class(class!(Born)).class(class!(Flesh));
    registry.class(class!(Epitaph)).class(class!(Perk));
    registry.class(class!(Hears<Ping>, hears Ping).named("HearsPing"));
    registry
}

pub(crate) fn load(registry: &Registry, ini: &str) -> std::sync::Arc<Content> {
    registry.load(&[Layer::memory("test", [("test.ini", ini)])])
}

pub(crate) fn blow(amount: f32) -> Hit {
    Hit::new(amount, damage::UNRESISTABLE)
}

/// A simulation with two enemies that records every event.
pub(crate) struct Game {
    pub(crate) sim: Simulation,
    pub(crate) red: Team,
    pub(crate) blue: Team,
}

impl Game {
    pub(crate) fn new(registry: &Registry, ini: &str) -> Self {
        Self::with(registry, ini, Settings::default())
    }

    pub(crate) fn with(registry: &Registry, ini: &str, settings: Settings) -> Self {
        let content = load(registry, ini);
        assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
        let mut sim = Simulation::new(content, settings).unwrap();
        sim.record_all(true);
        let (red, blue) = (sim.add_team("red", 1).unwrap(), sim.add_team("blue", 2).unwrap());
        Self { sim, red, blue }
    }

    pub(crate) fn id<N: Name>(&self, name: &str) -> Id<N> {
        self.sim.content().find(name).unwrap()
    }

    /// Spawns on the x axis.
    pub(crate) fn spawn(&mut self, template: &str, x: f32, team: Team) -> ObjectId {
        self.sim.spawn(Spawn::new(self.id(template), Vec3::X * x).team(team)).unwrap()
    }

    /// Runs some ticks, and returns their notes as `tick text`.
    pub(crate) fn run(&mut self, ticks: u32) -> Vec<String> {
        let mut notes = Vec::new();
        for _ in 0..ticks {
            self.sim.step().unwrap();
            notes.extend(self.sim.events().filter_map(|record| {
                Some(format!("{} {}", record.tick.0, record.get::<Note>()?.0))
            }));
        }
        notes
    }
}
