//! `UndeadBody`.

use phalanx_core::prelude::*;

use super::params::{BodyParts, MOST, Vitals};
use crate::model::{ArmorCondition, armor_condition, condition, damage, status};

/// Survives the first hit that would kill it before armor, and starts a second life. One of its
/// slow deaths is then drawn and started.
#[derive(Params)]
pub(super) struct UndeadBody {
    #[param(flatten)]
    vitals: Vitals,
    /// Its maximum health in the second life.
    #[param(default = 1.0, range = 1.0..=MOST)]
    second_life_max_health: f32,
}

#[derive(State, Clone, Default)]
pub(super) struct Lives {
    risen: bool,
}

#[derive(Parts)]
pub(super) struct UndeadParts<'a> {
    health: &'a mut Health,
    looks: &'a mut Flags<Condition>,
    conditions: Option<&'a mut Flags<ArmorCondition>>,
    flags: &'a Flags<Status>,
}

impl Module for UndeadBody {
    type State = Lives;
    type Own<'a> = UndeadParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.vitals.install(setup);
    }
}

impl Body for UndeadBody {
    fn take_hit(
        &self,
        lives: &mut Lives,
        own: UndeadParts<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) -> Impact {
        let UndeadParts { health, looks, conditions, flags } = own;
        let amount = Vitals::amount(hit, health);
        let resistable = Vitals::wounds(hit)
            && hit.damage_type != damage::UNRESISTABLE
            && !flags.has(status::INVULNERABLE);
        if lives.risen || !resistable || amount < health.current {
            return self.vitals.absorb(
                BodyParts { health, looks, conditions: conditions.as_deref(), flags },
                hit,
                amount,
                0.0,
                cx,
            );
        }
        let amount = (health.current - 1.0).max(0.0);
        let impact = self.vitals.absorb(
            BodyParts { health, looks, conditions: conditions.as_deref(), flags },
            hit,
            amount,
            1.0,
            cx,
        );
        lives.risen = true;
        *health = Health::full(self.second_life_max_health);
        self.vitals.game.show_damage(*health, looks);
        looks.insert(condition::SECOND_LIFE);
        conditions
            .into_iter()
            .for_each(|conditions| conditions.insert(armor_condition::SECOND_LIFE));
        Impact::Felled(impact.damage())
    }
}
