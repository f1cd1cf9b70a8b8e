//! `UndeadBody`.

use phalanx_core::prelude::*;

use super::params::{BodyParams, BodyParts, MOST};
use crate::model::{ArmorCondition, armor_condition, condition, damage, status};

/// Survives the first hit that would kill it before armor, and starts a second life. One of its
/// slow deaths is then drawn and started.
#[derive(Params)]
pub(super) struct UndeadBody {
    #[param(flatten)]
    body: BodyParams,
    /// Its maximum health in the second life.
    #[param(default = 1.0, range = 1.0..=MOST)]
    second_life_max_health: f32,
}

#[derive(State, Clone, Default)]
#[state(name = "Lives")]
pub(super) struct UndeadState {
    #[state(name = "risen")]
    is_in_second_life: bool,
}

#[derive(Parts)]
pub(super) struct UndeadParts<'a> {
    health: &'a mut Health,
    looks: &'a mut Flags<Condition>,
    conditions: Option<&'a mut Flags<ArmorCondition>>,
    flags: &'a Flags<Status>,
}

impl Module for UndeadBody {
    type State = UndeadState;
    type Own<'a> = UndeadParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.body.install(setup);
    }
}

impl Body for UndeadBody {
    fn take_hit(
        &self,
        state: &mut UndeadState,
        own: UndeadParts<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) -> Impact {
        let UndeadParts { health, looks, conditions, flags } = own;
        let amount = BodyParams::amount(hit, health);
        let resistable = BodyParams::wounds(hit)
            && hit.damage_type != damage::UNRESISTABLE
            && !flags.has(status::INVULNERABLE);
        if state.is_in_second_life || !resistable || amount < health.current {
            return self.body.absorb(
                BodyParts { health, looks, conditions: conditions.as_deref(), flags },
                hit,
                amount,
                0.0,
                cx,
            );
        }
        let amount = (health.current - 1.0).max(0.0);
        let impact = self.body.absorb(
            BodyParts { health, looks, conditions: conditions.as_deref(), flags },
            hit,
            amount,
            1.0,
            cx,
        );
        state.is_in_second_life = true;
        *health = Health::full(self.second_life_max_health);
        self.body.game.show_damage(*health, looks);
        looks.insert(condition::SECOND_LIFE);
        conditions
            .into_iter()
            .for_each(|conditions| conditions.insert(armor_condition::SECOND_LIFE));
        Impact::Felled(impact.damage())
    }
}
