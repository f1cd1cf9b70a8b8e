//! A world module that is in the hash is in saves, whether it was registered or not.

use phalanx_core::save::Replay;

use super::*;

/// Defines a world module that counts ticks.
macro_rules! counter {
    ($module:ident $(<$parameter:ident>)?, $name:literal, $number:ty) => {
        #[derive(State, Clone, Default)]
        #[state(name = $name)]
        struct $module$(<$parameter>)?($number $(, $parameter)?);

        impl$(<$parameter: State + Default>)? WorldModule<Simulation> for $module$(<$parameter>)? {
            fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
                setup.function($name, Phase::PostAsync, |counter, _| counter.0 += 1);
            }
        }
    };
}

fn with<M: WorldModule<Simulation>>(registry: &Registry) -> Simulation {
    let mut sim = empty(&load(registry, ""));
    sim.modules_mut().request::<M>().unwrap();
    sim
}

#[track_caller]
fn assert_survives<M: WorldModule<Simulation>>(registry: &Registry) {
    let mut sim = with::<M>(registry);
    hashes(&mut sim, 3);
    let mut loaded = empty(&load(registry, ""));
    assert!(loaded.load(&stored(&sim)).unwrap().is_exact());
    assert_eq!(hashes(&mut loaded, 3), hashes(&mut sim, 3));

    let mut replayed = empty(sim.content());
    let mut replay = Replay::new(opened(&record(&mut sim, |_| {})), &mut replayed).unwrap();
    while replay.step(&mut replayed).unwrap() {}
    assert_eq!(replayed.hash(), sim.hash());
}

#[track_caller]
fn assert_refused<M: WorldModule<Simulation>>(registry: &Registry) {
    let expected = format!("`{}` is not registered: call `Registry::world_module` for it", M::NAME);
    let mut sim = with::<M>(registry);
    assert_eq!(sim.save().unwrap_err().to_string(), expected);
    assert_eq!(sim.step().unwrap_err().to_string(), expected);
}

#[test]
fn one_that_nothing_mentions_is_found() {
    counter!(Clock, "clock", u32);
    assert_survives::<Clock>(&registry());
}

#[test]
fn two_of_one_name_are_told_apart_by_their_fields() {
    counter!(Narrow, "gauge", u8);
    counter!(Wide, "gauge", u64);
    assert_survives::<Narrow>(&registry());
    assert_survives::<Wide>(&registry());
}

#[test]
fn one_that_could_not_be_found_is_an_error_until_it_is_registered() {
    counter!(Generic<T>, "generic", u32);
    counter!(First, "twin", u32);
    counter!(Second, "twin", u32);
    assert_refused::<Generic<bool>>(&registry());
    assert_survives::<Generic<bool>>(registry().world_module::<Generic<bool>>());
    assert_refused::<First>(&registry());
    assert_refused::<First>(registry().world_module::<Second>());
    assert_survives::<First>(registry().world_module::<First>());
}

#[test]
fn one_that_is_gone_is_reported() {
    counter!(Retired<T>, "retired", u32);
    let old = with::<Retired<bool>>(registry().world_module::<Retired<bool>>());
    let report = empty(&load(&registry(), "")).load(&stored(&old)).unwrap();
    assert_eq!(report.dropped, ["the world module retired"]);
}
