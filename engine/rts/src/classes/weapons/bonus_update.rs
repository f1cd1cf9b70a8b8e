//! `WeaponBonusUpdate`.

use phalanx_core::prelude::*;

/// At intervals, gives the allies around it a weapon bonus for a while.
#[derive(Params)]
pub(super) struct WeaponBonusUpdate {
    /// The weapon bonus to give.
    bonus_condition_type: Option<Id<Modifier>>,
    /// How long the bonus lasts.
    bonus_duration: Ticks,
    /// The time between two pulses.
    bonus_delay: Ticks,
    /// How far it reaches, between centres.
    bonus_range: f32,
    /// They must have all of these.
    required_affect_kind_of: Flags<Kind>,
    /// They must have none of these.
    forbidden_affect_kind_of: Flags<Kind>,
}

impl Module for WeaponBonusUpdate {
    type State = ();
    type Own<'a> = &'a Position;
}

/// One whose bonus runs out between pulses is a burst, whose object may not last another tick.
impl Create for WeaponBonusUpdate {
    fn create(&self, (): &mut (), _: &Position, cx: &mut Context<'_>) {
        if self.bonus_delay <= self.bonus_duration {
            cx.sleep(Sleep::For(cx.stagger(self.bonus_delay)));
        }
    }
}

impl Update for WeaponBonusUpdate {
    fn update(&self, (): &mut (), at: &Position, cx: &mut Context<'_>) -> Sleep {
        let Some(bonus) = self.bonus_condition_type else {
            return Sleep::Forever;
        };
        for ally in cx.world().near(at.xy(), self.bonus_range).allies_of(cx.team()).iter() {
            if ally.kinds().has_all(&self.required_affect_kind_of)
                && !ally.kinds().has_any(&self.forbidden_affect_kind_of)
            {
                cx.modify(ally.id(), Modify::new(bonus).lasting(self.bonus_duration));
            }
        }
        Sleep::For(self.bonus_delay)
    }
}
