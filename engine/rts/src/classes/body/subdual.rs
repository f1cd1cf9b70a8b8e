//! The implicit module that lets SUBDUAL damage disable an object.

use phalanx_core::prelude::*;

use crate::model::{damage, disable, status};

/// The keys of a body that concern subdual.
#[derive(Params, Clone, Copy)]
pub(super) struct SubdualKeys {
    /// The most subdual damage that it can hold. At its maximum health or more, it is disabled.
    subdual_damage_cap: f32,
    /// How often some of that wears off.
    subdual_damage_heal_rate: Ticks,
    /// How much wears off each time.
    #[param(range = 0.0..)]
    subdual_damage_heal_amount: f32,
}

pub(super) struct Subdual(SubdualKeys);

#[derive(State, Clone, Default)]
#[state(name = "Pool")]
pub(super) struct SubdualLevel {
    level: f32,
}

const SUBDUING: [Id<DamageType>; 4] = [
    damage::SUBDUAL_MISSILE,
    damage::SUBDUAL_VEHICLE,
    damage::SUBDUAL_BUILDING,
    damage::SUBDUAL_UNRESISTABLE,
];

#[inline]
pub(super) fn subdues(hit: &Hit) -> bool {
    SUBDUING.contains(&hit.damage_type)
}

pub(super) fn attach(setup: &mut Setup<'_>) {
    if let Some(&keys) = setup.facet::<SubdualKeys>().filter(|keys| keys.subdual_damage_cap > 0.0) {
        setup.attach("Subdual", Subdual(keys));
    }
}

impl Module for Subdual {
    type State = SubdualLevel;
    type Own<'a> = (&'a Health, &'a mut Flags<Status>);
}

impl SubdualLevel {
    fn apply(&self, (health, flags): (&Health, &mut Flags<Status>), cx: &mut Context<'_>) {
        disable(flags, status::SUBDUED, self.level >= health.max, cx);
    }
}

impl Damage for Subdual {
    fn damage_types(&self) -> Filter<DamageType> {
        Filter::only(SUBDUING)
    }

    fn damaged(
        &self,
        subdual: &mut SubdualLevel,
        own: Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        if let Impact::Damaged(amount) = wound.impact {
            subdual.level = (subdual.level + amount).min(self.0.subdual_damage_cap);
            subdual.apply(own, cx);
            cx.sleep(Sleep::For(self.0.subdual_damage_heal_rate));
        }
    }
}

impl Update for Subdual {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        subdual: &mut SubdualLevel,
        own: Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let relief = self.0.subdual_damage_heal_amount;
        subdual.level = if subdual.level > relief { subdual.level - relief } else { 0.0 };
        subdual.apply(own, cx);
        if subdual.level > 0.0 && relief > 0.0 {
            Sleep::For(self.0.subdual_damage_heal_rate)
        } else {
            Sleep::Forever
        }
    }
}
