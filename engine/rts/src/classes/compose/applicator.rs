//! `SequentialApplicator`.

use phalanx_core::descriptor::{Arguments, Operand};
use phalanx_core::prelude::*;

use super::signals::{Finished, living, projectile_end};

/// Announces `ProjectileEnd` for each object of a list that is alive at its turn, so that every
/// payload is delivered to each. Then it is removed.
#[derive(Params)]
pub(super) struct SequentialApplicator {
    /// The list. The default is `$targets`.
    #[param(default = Operand::argument("targets"))]
    targets: Operand,
    /// The time before the first.
    delay: Ticks,
    /// The time from one to the next. With none, all have their turns in one tick.
    interval: Ticks,
}

/// The targets that are left, last first.
#[derive(State, Clone, Default)]
pub(super) struct Waiting(Vec<ObjectId>);

impl Module for SequentialApplicator {
    type State = Waiting;
    type Own<'a> = &'a Arguments;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.targets.check(setup);
    }
}

impl Create for SequentialApplicator {
    fn create(&self, waiting: &mut Waiting, arguments: &Arguments, cx: &mut Context<'_>) {
        waiting.0 = self.targets.evaluate(arguments).objects().rev().collect();
        cx.sleep(Sleep::For(self.delay));
    }
}

impl Update for SequentialApplicator {
    fn update(&self, Waiting(waiting): &mut Waiting, _: &Arguments, cx: &mut Context<'_>) -> Sleep {
        while let Some(id) = waiting.pop() {
            let Some(target) = living(id, cx.world()) else { continue };
            cx.announce(projectile_end(Some(id), target.center()));
            if self.interval > Ticks(0) && !waiting.is_empty() {
                return Sleep::For(self.interval);
            }
        }
        cx.send(cx.id(), Finished);
        Sleep::Forever
    }
}

impl On<Finished> for SequentialApplicator {
    fn on(&self, _: &mut Waiting, _: &Arguments, _: &Finished, cx: &mut Context<'_>) {
        cx.remove();
    }
}
