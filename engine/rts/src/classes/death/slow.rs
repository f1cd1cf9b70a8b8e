//! `SlowDeathBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::units::{Degrees, PerSecond};

use super::phases::{self, ByPhase, during};
use super::timers::DeathTimers;
use crate::model::{
    CreationList, Impulse, Origin, OriginParts, RandomForce, Weapon, condition, status,
};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum SlowPhase {
    #[default]
    Initial,
    Midpoint,
    Final,
}

/// Keeps the corpse for a while, with effects at its start, middle and end. Of an object's slow
/// deaths that pass their filters, one is drawn.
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
    /// How hard it is flung. The timers wait until it lands.
    fling_force: f32,
    /// Up to this much is added to that.
    fling_force_variance: f32,
    /// How steeply it is flung.
    #[param(via = Degrees)]
    fling_pitch: f32,
    /// Up to this much is added to that.
    #[param(via = Degrees)]
    fling_pitch_variance: f32,
    /// INITIAL, MIDPOINT or FINAL, and effects to pick from.
    #[param(key = "FX", repeat)]
    effects: ByPhase<SlowPhase, Cue>,
    /// A phase, and creation lists to pick from.
    #[param(key = "OCL", repeat)]
    lists: ByPhase<SlowPhase, CreationList>,
    /// A phase, and weapons to pick from.
    #[param(key = "Weapon", repeat)]
    weapons: ByPhase<SlowPhase, Weapon>,
}

const PAST: Ticks = Ticks(u32::MAX);

impl SlowDeathBehavior {
    fn perform(&self, phase: SlowPhase, origin: &Origin, cx: &mut Context<'_>) {
        let (effects, lists) = (during(phase, &self.effects), during(phase, &self.lists));
        phases::perform(effects, lists, during(phase, &self.weapons), origin, cx);
    }

    /// Does what is due, and says when there is more.
    fn advance(&self, own: SlowDeathParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let SlowDeathParts { timers, position: at, flags, origin: parts, .. } = own;
        let elapsed = cx.tick().since(timers.began);
        if elapsed > timers.sink_after {
            flags.insert(status::HELD);
            at.0.z -= self.sink_rate;
        }
        if elapsed >= timers.midpoint_after {
            timers.midpoint_after = PAST;
            self.perform(SlowPhase::Midpoint, &Origin::new(*at, parts), cx);
        }
        if elapsed >= timers.end_after {
            self.perform(SlowPhase::Final, &Origin::new(*at, parts), cx);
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
        timers.midpoint_after =
            Ticks((timers.end_after.0 as f32 * random.between(0.35, 0.65)).round() as u32);
        let sink_after = self.sink_delay + random.ticks(Ticks(0), self.sink_delay_variance);
        timers.sink_after = if self.sink_rate > 0.0 { sink_after } else { PAST };
        self.perform(SlowPhase::Initial, &Origin::new(*at, parts), cx);

        let has_physics = parts.velocity.is_some();
        timers.flying = self.fling_force > 0.0 && has_physics;
        if timers.flying {
            let (weakest, lowest) = (self.fling_force, self.fling_pitch);
            let (strongest, highest) =
                (weakest + self.fling_force_variance, lowest + self.fling_pitch_variance);
            let force = RandomForce { weakest, strongest, lowest, highest }.draw(random);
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
