//! World modules and the order of their functions.

use phalanx_ecs::{Cache, Error, Host, ModuleSetup, Phase, State, World, WorldModule};
use phalanx_jobs::{Executor, Job, Pool};

#[derive(State, Clone, Default)]
struct Log(Vec<String>);

impl WorldModule for Log {}

/// Declares a module whose functions log their names.
macro_rules! logging {
    ($module:ident: $($name:literal in $phase:ident $($order:ident $other:literal)?),*) => {
        #[derive(State, Clone, Default)]
        struct $module;

        impl WorldModule for $module {
            fn install(setup: &mut ModuleSetup<'_, Self>) {
                setup.requires::<Log>();
                $(setup.function($name, Phase::$phase, |_, world| {
                    world.modules_mut().get_mut::<Log>().unwrap().0.push($name.into());
                })$(.$order($other))?;)*
            }
        }
    };
}

fn run<First: WorldModule, Second: WorldModule>() -> Result<String, Error> {
    let mut world = World::new();
    world.modules_mut().request::<First>()?;
    world.modules_mut().request::<Second>()?;
    world.tick()?;
    Ok(world.modules().get::<Log>().unwrap().0.join(" "))
}

#[test]
fn functions_go_by_phase_then_dependency_then_name() {
    logging!(One: "a" in Async after "d", "c" in Async, "z" in PreAsync);
    logging!(Two: "d" in Async after "z", "b" in Async, "e" in Async, "0" in Deletion);
    assert_eq!(run::<One, Two>().unwrap(), "z b c d a e 0");
    assert_eq!(run::<Two, One>().unwrap(), "z b c d a e 0");
    assert_eq!(run::<Two, Two>(), Err(Error::UnknownFunction("d", "z")));
}

#[test]
fn a_function_can_run_before_another() {
    logging!(Eager: "a" in Async, "z" in Async before "a", "y" in PreAsync before "z");
    logging!(Tardy: "late" in Transform before "a");
    assert_eq!(run::<Eager, Log>().unwrap(), "y z a");
    assert_eq!(run::<Eager, Tardy>(), Err(Error::LaterPhase("a", "late", Phase::Transform)));
    assert_eq!(run::<Tardy, Log>(), Err(Error::UnknownFunction("late", "a")));
}

#[test]
fn a_bad_schedule_names_its_functions() {
    logging!(Ring: "a" in Async after "b", "b" in Async after "c", "c" in Async after "b");
    logging!(Early: "early" in PreAsync after "late", "late" in Transform);
    logging!(Copycat: "late" in Async);
    let cycle = run::<Ring, Log>().unwrap_err().to_string();
    assert_eq!(cycle, "update functions wait for each other: b after c after b");
    assert_eq!(run::<Early, Log>(), Err(Error::LaterPhase("early", "late", Phase::Transform)));
    assert_eq!(run::<Early, Copycat>(), Err(Error::DuplicateFunction("late")));
}

trait Wind {
    fn speed(&self) -> u32;
}

macro_rules! winds {
    ($($wind:ident = $speed:literal),*) => {$(
        #[derive(State, Clone, Default)]
        struct $wind;

        impl Wind for $wind {
            fn speed(&self) -> u32 {
                $speed
            }
        }

        impl WorldModule for $wind {
            fn install(setup: &mut ModuleSetup<'_, Self>) {
                setup.provides::<dyn Wind>(|wind| wind);
            }
        }
    )*};
}

#[test]
fn an_interface_has_one_provider() {
    winds!(Breeze = 3, Gale = 9);
    let mut world = World::new();
    let modules = world.modules_mut();
    assert!(modules.find::<dyn Wind>().is_none());
    modules.request::<Breeze>().unwrap();
    assert!(matches!(
        modules.request::<Gale>(),
        Err(Error::DuplicateProvider(_, "Breeze", "Gale"))
    ));
    assert_eq!(modules.find::<dyn Wind>().map(Wind::speed), Some(3));
    assert!(modules.get::<Gale>().is_none());
}

#[derive(State, Clone, Default)]
struct Doubler {
    value: u64,
    pool: Cache<Option<Pool>>,
    job: Cache<Option<Job<u64>>>,
}

impl WorldModule for Doubler {
    fn install(setup: &mut ModuleSetup<'_, Self>) {
        setup.function("start", Phase::PreAsync, |doubler, _| {
            let pool: &dyn Executor = doubler.pool.get_or_insert_with(|| Pool::new(2).unwrap());
            let value = doubler.value;
            *doubler.job = Some(pool.start(move || 2 * value + 1));
        });
        setup.function("fetch", Phase::PostAsync, |doubler, _| {
            doubler.value = doubler.job.take().unwrap().fetch();
        });
    }
}

#[test]
fn a_background_job_spans_phases() {
    let mut world = World::new();
    world.modules_mut().request::<Doubler>().unwrap();
    (0..4).try_for_each(|_| world.tick()).unwrap();
    assert_eq!(world.modules().get::<Doubler>().unwrap().value, 15);
}
