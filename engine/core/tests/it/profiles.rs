//! Where a profile says the time and the memory went. Only sleeps are timed, and only from below.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use phalanx_core::prelude::*;
use phalanx_core::{Tracer, WorkKind};

use crate::support::{Acts, Hears, Ping};

const NAP: Duration = Duration::from_millis(2);

#[allow(clippy::disallowed_methods, reason = "it stands for slow code")]
fn nap() {
    std::thread::sleep(NAP);
}

#[derive(State, Clone)]
struct Chore;

impl Effect for Chore {
    fn apply(&self, _: &mut Simulation) {
        nap();
    }
}

/// Runs three ticks of an object whose update is quick, and sets off a slow hook and a slow effect.
fn world(settings: Settings) -> Simulation {
    let mut registry = Registry::new();
    registry
        .effect::<Chore>()
        .class(class!(Acts))
        .class(class!(Hears<Ping>, hears Ping).named("Listener"));
    registry.template("Bell", |setup| {
        setup.attach(
            "quick",
            Acts(|_, cx| {
                cx.send(cx.id(), Ping(0));
                cx.defer(Chore);
                Sleep::NONE
            }),
        );
        setup.attach(
            "slow",
            Hears::<Ping>(|_, cx| {
                let _zone = cx.zone("napping");
                cx.count("sheep", 7);
                nap();
            }),
        );
    });
    let mut sim = Simulation::new(registry.load(&[]), settings).unwrap();
    sim.spawn(Spawn::new(sim.content().find("Bell").unwrap(), Vec3::ZERO)).unwrap();
    (0..3).for_each(|_| sim.step().unwrap());
    sim
}

#[test]
fn slow_code_is_blamed_by_module_message_effect_and_zone() {
    let sim = world(Settings::default().profile(true));
    let profile = sim.profile();
    let slow = profile.modules.iter().find(|it| it.tag == "slow").unwrap();
    assert_eq!(
        (slow.class, slow.template, slow.hooks, slow.time),
        ("Listener", "Bell", 3, slow.hook_time)
    );
    let work =
        |kind, name| profile.work.iter().find(|it| (it.kind, it.name) == (kind, name)).unwrap();
    let named =
        [(WorkKind::Message, "Ping"), (WorkKind::Effect, "Chore"), (WorkKind::Zone, "napping")];
    assert!(
        slow.time >= 3 * NAP
            && named.iter().all(
                |&(kind, name)| work(kind, name).time >= 3 * NAP && work(kind, name).calls == 3
            )
    );
    assert_eq!(work(WorkKind::Counter, "sheep").calls, 21);

    let outside =
        profile.work.iter().filter(|it| matches!(it.kind, WorkKind::Effect | WorkKind::Engine));
    let parts: Duration =
        profile.modules.iter().map(|it| it.time).chain(outside.map(|it| it.time)).sum();
    assert!(
        parts.mul_f64(0.99) <= profile.steps.iter().map(|it| it.2).sum(),
        "nothing is counted twice"
    );
}

#[test]
fn without_profiling_nothing_is_measured_and_the_result_is_the_same() {
    let [off, on] = [false, true].map(|is_on| world(Settings::default().profile(is_on)));
    assert!(
        off.profile().work.is_empty() && off.profile().modules.iter().all(|it| it.time.is_zero())
    );
    assert_eq!(off.hash(), on.hash());
}

#[test]
fn a_tracer_sees_a_hook_inside_its_message_and_a_zone_inside_that() {
    #[derive(Default)]
    struct Outline(Mutex<String>);

    impl Tracer for Outline {
        fn begin(&self, name: &str) {
            *self.0.lock().unwrap() += &format!("{name}(");
        }

        fn begin_module(&self, class: &str, template: &str, tag: &str) {
            self.begin(&format!("{template}.{tag}:{class}"));
        }

        fn end(&self) {
            self.0.lock().unwrap().push(')');
        }
    }

    let outline = Arc::new(Outline::default());
    world(Settings::default().tracer(Some(outline.clone())));
    let text = outline.0.lock().unwrap();
    assert!(
        text.contains("Ping(Bell.slow:Listener(napping()))") && text.contains("effects(Chore())"),
        "{text}"
    );
    assert_eq!(text.matches('(').count(), text.matches(')').count());
}

#[test]
fn names_that_are_made_up_without_end_share_one_row() {
    let mut registry = Registry::new();
    registry.class(class!(Acts)).template("Babbler", |setup| {
        setup.attach(
            "talk",
            Acts(|_, cx| {
                (0..5000).for_each(|number| cx.count(&number.to_string(), 1));
                Sleep::Forever
            }),
        );
    });
    let mut sim = Simulation::new(registry.load(&[]), Settings::default().profile(true)).unwrap();
    sim.spawn(Spawn::new(sim.content().find("Babbler").unwrap(), Vec3::ZERO)).unwrap();
    sim.step().unwrap();
    let counts: Vec<_> = sim
        .profile()
        .work
        .iter()
        .filter(|it| it.kind == WorkKind::Counter)
        .map(|it| it.calls)
        .collect();
    assert_eq!((counts.len(), counts.iter().sum::<u64>()), (1025, 5000));
}

#[test]
fn memory_is_told_by_template_column_and_world_module() {
    #[derive(State, Clone, Default)]
    struct Ledger(u64);

    impl WorldModule<Simulation> for Ledger {
        fn cache_bytes(&self) -> usize {
            1000
        }
    }

    let mut sim = world(Settings::default());
    sim.modules_mut().request::<Ledger>().unwrap();
    let memory = sim.memory();
    let [bell] = &memory.templates[..] else { panic!("{memory:?}") };
    assert_eq!((bell.template, bell.objects, bell.columns[0]), ("Bell", 1, ("Position", 12)));
    assert_eq!(
        [bell.row_bytes, sim.profile().row_bytes],
        [8 + bell.columns.iter().map(|it| it.1).sum::<usize>(); 2]
    );
    assert!(memory.world_modules.contains(&("Ledger", 1008)), "{memory:?}");
}
