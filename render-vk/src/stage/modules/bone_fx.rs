//! `BoneFXUpdate`. `BoneFXDamage` only tells it the body's state, which the view knows anyway.

use super::damage_fx::{ByState, Show, Slots};
use crate::stage::values::Span;
use crate::stage::{Context, Drawable, Emitter, Pass, Setup, ViewModule};

/// Starts each slot of the body's state after a delay, once or again and again.
pub(super) struct BoneFx(ByState);

pub(super) struct Timer {
    due: f32,
    emitter: Option<Emitter>,
}

impl ViewModule for BoneFx {
    type Params = Slots;
    /// The body's state, and a timer for each of its slots.
    type State = (Option<usize>, Vec<Timer>);
    const PASS: Pass = Pass::Dress;

    fn new(slots: Slots, setup: &mut Setup<'_>) -> Self {
        Self(ByState::new(slots, setup))
    }

    fn frame(
        &self,
        (was, timers): &mut Self::State,
        drawable: &mut Drawable,
        cx: &mut Context<'_>,
    ) {
        let (state, slots) = self.0.of(drawable);
        let next = |delay: Span, cx: &mut Context<'_>| cx.time() + delay.at(cx.random()) / 1000.0;
        if was.replace(state) != Some(state) {
            *timers =
                slots.iter().map(|it| Timer { due: next(it.delay, cx), emitter: None }).collect();
        }
        for (slot, timer) in slots.iter().zip(timers) {
            if timer.due <= cx.time() && cx.elapsed() > 0.0 {
                timer.due = if slot.only_once { f32::INFINITY } else { next(slot.delay, cx) };
                match slot.show {
                    Show::System(_) => timer.emitter = Some(Emitter::default()),
                    Show::Effect(effect) => slot.play(effect, drawable, cx),
                }
            }
            if let (Show::System(system), Some(emitter)) = (slot.show, &mut timer.emitter) {
                cx.emit(system, emitter, drawable, &slot.anchor);
            }
        }
    }
}
