//! `DynamicShroudClearingRangeUpdate`.

use phalanx_core::prelude::*;

use crate::fog::{ShroudRange, own_range};

/// Lifts the fog by a range that grows to the template's, and then goes to another.
#[derive(Params)]
#[params(unused = "GridDecalTemplate")]
pub(super) struct DynamicShroudClearingRangeUpdate {
    /// How long it sees nothing.
    grow_delay: Ticks,
    /// How long the range then takes to grow.
    grow_time: Ticks,
    /// How long after its creation it begins to change again.
    shrink_delay: Ticks,
    /// How long that takes.
    shrink_time: Ticks,
    /// The range that it ends with.
    #[param(range = 0.0..=1e9)]
    final_vision: f32,
    /// How often the range changes while it grows.
    grow_interval: Ticks,
    /// How often it changes otherwise.
    change_interval: Ticks,
}

impl Module for DynamicShroudClearingRangeUpdate {
    /// When it was made.
    type State = Option<Tick>;
    type Own<'a> = &'a mut ShroudRange;
}

impl Update for DynamicShroudClearingRangeUpdate {
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        made_at: &mut Option<Tick>,
        range: &mut ShroudRange,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let age = cx.tick().since(*made_at.get_or_insert(cx.tick()));
        let share = |delay: Ticks, time: Ticks| {
            if age >= delay + time {
                1.0
            } else {
                age.0.saturating_sub(delay.0) as f32 / time.0.max(1) as f32
            }
        };
        let (grown, shrunk) =
            (share(self.grow_delay, self.grow_time), share(self.shrink_delay, self.shrink_time));
        range.0 = own_range(cx.template()) * grown * (1.0 - shrunk) + self.final_vision * shrunk;
        match () {
            () if shrunk >= 1.0 => Sleep::Forever,
            () if grown < 1.0 => Sleep::For(self.grow_interval),
            () => Sleep::For(self.change_interval),
        }
    }
}
