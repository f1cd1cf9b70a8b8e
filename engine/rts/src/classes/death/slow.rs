//! `SlowDeathBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::throes::{SlowPhase, Throes, midpoint};
use super::timers::DeathTimers;
use crate::model::{Impulse, Origin, OriginParts, condition, status};

/// Keeps the corpse for a while, with effects at its start, middle and end. If it is flung, the
/// time starts once it lands. Of an object's slow deaths that pass their filters, one is drawn.
#[derive(Params)]
#[params(unused = "ModifierBonusPerOverkillPercent")]
pub(super) struct SlowDeathBehavior {
    #[param(flatten)]
    when: DieFilter,
    /// Its weight in the draw.
    #[param(default = 10)]
    probability_modifier: u32,
    /// How long until the corpse is removed.
    destruction_delay: Ticks,
    /// Up to this much is added to that.
    destruction_delay_variance: Ticks,
    /// How long until it starts to sink.
    sink_delay: Ticks,
    /// Up to this much is added to that.
    sink_delay_variance: Ticks,
    /// How fast it sinks.
    #[param(via = PerSecond, range = ..=1e6)]
    sink_rate: f32,
    #[param(flatten)]
    throes: Throes,
}

const PAST: Ticks = Ticks(u32::MAX);

impl SlowDeathBehavior {
    /// Does what is due, and says when there is more.
    #[inline(always)]
    fn advance(&self, own: SlowDeathParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let SlowDeathParts { timers, position: at, flags, origin: parts, .. } = own;
        let elapsed = cx.tick().since(timers.began);
        if elapsed > timers.sink_after {
            flags.insert(status::HELD);
            at.0.z -= self.sink_rate;
        }
        if elapsed >= timers.midpoint_after {
            timers.midpoint_after = PAST;
            self.throes.perform(SlowPhase::Midpoint, &Origin::new(*at, parts), cx);
        }
        if elapsed >= timers.end_after {
            self.throes.perform(SlowPhase::Final, &Origin::new(*at, parts), cx);
            cx.remove();
        }
        Sleep::Until(
            timers.began
                + timers.end_after.min(timers.midpoint_after).min(timers.sink_after + Ticks(1)),
        )
    }
}

#[derive(Parts)]
pub(super) struct SlowDeathParts<'a> {
    pub(super) timers: &'a mut DeathTimers,
    pub(super) position: &'a mut Position,
    pub(super) flags: &'a mut Flags<Status>,
    pub(super) looks: &'a mut Flags<Condition>,
    pub(super) origin: OriginParts<'a>,
}

impl Module for SlowDeathBehavior {
    type State = ();
    type Own<'a> = SlowDeathParts<'a>;
}

impl Die for SlowDeathBehavior {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn weight(&self) -> Option<u32> {
        Some(self.probability_modifier)
    }

    fn die(&self, (): &mut (), own: SlowDeathParts<'_>, _: &Hit, cx: &mut Context<'_>) {
        let SlowDeathParts { timers, position: at, flags, looks, origin: parts } = own;
        if !timers.claim(cx.template()) {
            return;
        }
        let random = &mut cx.random();
        timers.began = cx.tick();
        timers.end_after =
            self.destruction_delay + random.ticks(Ticks(0), self.destruction_delay_variance);
        timers.midpoint_after = midpoint(timers.end_after, random);
        let sink_after = self.sink_delay + random.ticks(Ticks(0), self.sink_delay_variance);
        timers.sink_after = if self.sink_rate > 0.0 { sink_after } else { PAST };
        self.throes.perform(SlowPhase::Initial, &Origin::new(*at, parts), cx);

        let fling = parts.velocity.and_then(|_| self.throes.fling(random));
        timers.flying = fling.is_some();
        if let Some(force) = fling {
            cx.send(cx.id(), Impulse { bounces: true, ..Impulse::new(force) });
            looks.insert(condition::EXPLODED_FLAILING);
            return cx.sleep(Sleep::For(Ticks(2)));
        }
        let sleep =
            self.advance(SlowDeathParts { timers, position: at, flags, looks, origin: parts }, cx);
        cx.sleep(sleep);
    }
}

impl Update for SlowDeathBehavior {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    #[inline]
    fn update(&self, (): &mut (), own: SlowDeathParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let SlowDeathParts { timers, position: at, flags, looks, origin: parts } = own;
        if timers.flying {
            if at.0.z > cx.world().height(at.xy()) && !flags.has(status::HELD) {
                return Sleep::NONE;
            }
            (timers.flying, timers.began) = (false, cx.tick());
            looks.remove(condition::EXPLODED_FLAILING);
            looks.insert(condition::EXPLODED_BOUNCING);
        }
        self.advance(SlowDeathParts { timers, position: at, flags, looks, origin: parts }, cx)
    }
}
