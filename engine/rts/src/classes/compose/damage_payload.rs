//! `DamagePayload`.

use phalanx_core::descriptor::{Arguments, Operand, Value};
use phalanx_core::prelude::*;

use super::payload::{Delivery, Payload};
use crate::model::death_type;

/// Deals typed damage to one object.
#[derive(Params)]
pub(super) struct DamagePayload {
    /// The object. The default is `$target`.
    #[param(default = Operand::argument("target"))]
    target: Operand,
    #[param(flatten)]
    hits: DamageParams,
}

/// Hits, for which `$caster` gets the credit even after its death.
#[derive(Params)]
pub(super) struct DamageParams {
    /// On each line, a damage type and an amount. Each is a hit of its own, in this order.
    #[param(repeat)]
    damage: Vec<(Option<Id<DamageType>>, Operand)>,
    /// How a victim dies.
    #[param(default = death_type::NORMAL)]
    death_type: Id<DeathType>,
}

impl DamageParams {
    pub(super) fn check(&self, setup: &mut Setup<'_>) {
        self.damage.iter().for_each(|(_, amount)| amount.check_number(setup));
    }

    pub(super) fn deal(&self, victim: ObjectId, arguments: &Arguments, cx: &mut Context<'_>) {
        let caster = arguments.get("caster").and_then(Value::object).unwrap_or(cx.id());
        for (damage_type, amount) in &self.damage {
            let amount = amount.evaluate(arguments).amount().filter(|&amount| amount > 0.0);
            if let Some((damage_type, amount)) = damage_type.zip(amount) {
                let hit = Hit::new(amount, damage_type).dying(self.death_type);
                cx.send(victim, hit.by(Some(caster), cx.team()));
            }
        }
    }
}

impl Payload for DamagePayload {
    fn check(&self, setup: &mut Setup<'_>) {
        self.target.check(setup);
        self.hits.check(setup);
    }

    fn deliver(&self, Delivery { arguments, .. }: Delivery, cx: &mut Context<'_>) {
        if let Some(victim) = self.target.evaluate(&arguments).object() {
            self.hits.deal(victim, &arguments, cx);
        }
    }
}
