//! A panic in the middle of a restore stops the simulation until the next one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;

static REFUSES_CLONES: AtomicBool = AtomicBool::new(false);

#[derive(Params)]
struct Brittle;

#[derive(State, Default)]
struct Shards(u32);

impl Clone for Shards {
    fn clone(&self) -> Self {
        assert!(!REFUSES_CLONES.load(Ordering::Relaxed));
        Self(self.0)
    }
}

impl Module for Brittle {
    type State = Shards;
    type Own<'a> = ();
}

#[test]
fn no_tick_runs_after_an_interrupted_restore_and_the_next_restore_revives_the_world() {
    let ini = "Object Vase\n Behavior = Brittle Glass\n End\nEnd";
    let mut game = Game::new(registry().class(class!(Brittle)), ini);
    game.spawn("Vase", 0.0, game.red);
    let sim = &mut game.sim;
    let checkpoint = sim.checkpoint().unwrap();
    let expected = hashes(sim, 3);

    REFUSES_CLONES.store(true, Ordering::Relaxed);
    assert!(catch_unwind(AssertUnwindSafe(|| sim.restore(&checkpoint))).is_err());
    REFUSES_CLONES.store(false, Ordering::Relaxed);
    assert!(sim.step().unwrap_err().to_string().contains("a restore was interrupted"));

    sim.restore(&checkpoint).unwrap();
    assert_eq!(hashes(sim, 3), expected);
}
