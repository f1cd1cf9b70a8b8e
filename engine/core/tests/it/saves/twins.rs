//! A twin finds what a module keeps outside its state.

use std::sync::atomic::{AtomicU32, Ordering};

use phalanx_core::save::{Twin, VerifyError};
use phalanx_jobs::Pool;

use super::*;

fn twin(sim: &Simulation) -> Twin {
    Twin::new(sim, Arc::new(Pool::new(3).unwrap())).unwrap()
}

fn verify(sim: &mut Simulation) -> Result<(), VerifyError> {
    let mut twin = twin(sim);
    (0..10).try_for_each(|_| twin.step(sim))
}

#[test]
fn sound_modules_pass_and_are_not_disturbed() {
    let mut sim = hive(20).sim;
    verify(&mut sim).unwrap();
    assert_eq!(sim.hash(), hashes(&mut hive(20).sim, 10)[9]);
}

#[test]
fn a_static_is_caught_with_its_tick_function_object_tag_and_field() {
    static TICKETS: AtomicU32 = AtomicU32::new(0);

    #[derive(Params)]
    struct Cheat;

    #[derive(State, Clone, Default)]
    struct Stub {
        number: u32,
    }

    impl Module for Cheat {
        type State = Stub;
        type Own<'a> = ();
    }

    impl Update for Cheat {
        fn update(&self, stub: &mut Stub, _: (), cx: &mut Context) -> Sleep {
            if cx.tick() >= Tick(4) {
                stub.number = TICKETS.fetch_add(1, Ordering::Relaxed);
            }
            Sleep::NONE
        }
    }

    let ini = "Object Kiosk\n Behavior = Cheat Queue\n End\nEnd";
    let mut game = Game::new(registry().class(class!(Cheat)), ini);
    game.spawn("Kiosk", 0.0, game.red);
    assert_eq!(
        verify(&mut game.sim).unwrap_err().to_string(),
        "the twin differs in tick 4, from `update` on: \
         Kiosk #0, Cheat `Queue`, number: 0 against 1"
    );
}

#[test]
fn a_cache_that_changes_a_result_is_caught_in_its_function() {
    #[derive(State, Clone, Default)]
    struct Hoard {
        shown: u32,
        hidden: Cache<u32>,
    }

    impl WorldModule<Simulation> for Hoard {
        fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
            setup.function("hoard", Phase::PostAsync, |hoard, _| {
                *hoard.hidden += 1;
                hoard.shown = *hoard.hidden;
            });
        }
    }

    let mut sim = empty(&load(&registry(), ""));
    sim.modules_mut().request::<Hoard>().unwrap();
    let Err(VerifyError::Diverged(found)) = verify(&mut sim) else { panic!() };
    assert_eq!((found.tick, found.function), (Tick(1), "hoard"));
    assert_eq!(found.differences[0].field, "shown");
}

#[test]
fn a_class_that_is_not_registered_fails_unless_that_is_allowed() {
    let mut sim = empty(&load(&registry(), HIVE));
    sim.spawn(Spawn::new(sim.content().find("Bee").unwrap(), Vec3::ZERO)).unwrap();
    assert!(matches!(verify(&mut sim), Err(VerifyError::Inert(classes)) if classes == ["Forager"]));
    twin(&sim).allow_inert(true).step(&mut sim).unwrap();
}
