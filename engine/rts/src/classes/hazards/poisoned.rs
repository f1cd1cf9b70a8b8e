//! `PoisonedBehavior`.

use phalanx_core::prelude::*;

use crate::model::{condition, damage};

/// Repeats POISON damage as UNRESISTABLE for a while. Any healing cures it.
#[derive(Params)]
pub(super) struct PoisonedBehavior {
    /// How often the damage is repeated.
    poison_damage_interval: Ticks,
    /// For how long after the last dose.
    poison_duration: Ticks,
}

#[derive(State, Clone)]
pub(super) struct Dose {
    amount: f32,
    death_type: Id<DeathType>,
    #[state(name = "bites_at")]
    hurts_at: Tick,
    ends_at: Tick,
}

impl Dose {
    fn wait(&self) -> Sleep {
        Sleep::Until(self.hurts_at.min(self.ends_at))
    }
}

impl Module for PoisonedBehavior {
    /// Boxed, since every soldier has the column and few are poisoned.
    type State = Option<Box<Dose>>;
    type Own<'a> = &'a mut Flags<Condition>;
}

impl Damage for PoisonedBehavior {
    fn damage_types(&self) -> Filter<DamageType> {
        Filter::only([damage::POISON, damage::HEALING])
    }

    fn damaged(
        &self,
        state: &mut Self::State,
        looks: Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        match wound.impact {
            Impact::Damaged(amount) if amount > 0.0 => {
                let first = cx.tick() + self.poison_damage_interval;
                let dose = Dose {
                    amount,
                    death_type: wound.hit.death_type,
                    hurts_at: state.as_ref().map_or(first, |old| old.hurts_at),
                    ends_at: cx.tick() + self.poison_duration,
                };
                cx.sleep(dose.wait());
                *state = Some(Box::new(dose));
            }
            Impact::Healed(_) => *state = None,
            _ => {}
        }
        looks.set(condition::POISONED, state.is_some());
    }
}

impl Update for PoisonedBehavior {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, state: &mut Self::State, looks: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let Some(dose) = state else { return Sleep::Forever };
        if cx.tick() >= dose.hurts_at {
            cx.send(cx.id(), Hit::new(dose.amount, damage::UNRESISTABLE).dying(dose.death_type));
            dose.hurts_at = cx.tick() + self.poison_damage_interval;
        }
        if cx.tick() < dose.ends_at {
            return dose.wait();
        }
        *state = None;
        looks.remove(condition::POISONED);
        Sleep::Forever
    }
}
