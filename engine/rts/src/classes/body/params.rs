//! What all bodies with health have in common.

use std::sync::Arc;

use phalanx_content::Diagnostic;
use phalanx_core::prelude::*;

use super::subdual;
use super::subdual::SubdualKeys;
use crate::model::{
    ArmorCondition, ArmorTable, Arsenal, Demote, Disembark, GameData, NeedsRider, damage, kind,
    module_lines, riders, serial, set_status, status, weapon_condition,
};

/// The most health and the largest hit, which keeps every product of them finite.
pub(super) const MOST: f32 = 1e15;

#[derive(Parts)]
pub(super) struct BodyParts<'a> {
    pub(super) health: &'a mut Health,
    pub(super) looks: &'a mut Flags<Condition>,
    pub(super) conditions: Option<&'a Flags<ArmorCondition>>,
    pub(super) flags: &'a Flags<Status>,
}

#[derive(Params)]
pub(super) struct BodyParams {
    /// The health of an unharmed object.
    #[param(range = ..=MOST)]
    max_health: f32,
    /// The health that it starts with, if not `MaxHealth`.
    initial_health: Option<f32>,
    #[param(flatten)]
    subdual: SubdualKeys,
    #[param(skip)]
    armor_table: ArmorTable,
    #[param(skip)]
    pub(super) game: Arc<GameData>,
}

impl BodyParams {
    pub(super) fn install(&mut self, setup: &mut Setup<'_>) {
        let mut current = self.initial_health.unwrap_or(self.max_health);
        if self.max_health < 0.0 {
            setup.diagnose(Diagnostic::error(format!(
                "the health of `{}` is negative",
                setup.name()
            )));
        } else if current < 0.0 {
            module_lines::warn_at(
                "InitialHealth",
                "`InitialHealth` is negative, so `MaxHealth` is used",
                setup,
            );
            current = self.max_health;
        }
        let max = self.max_health.max(0.0);
        if current > max {
            let message = format!("`InitialHealth` is above `MaxHealth`, so {max} is used");
            module_lines::warn_at("InitialHealth", message, setup);
        }
        let health = Health { current: current.clamp(0.0, max), max };
        (self.armor_table, self.game) = (ArmorTable::install(setup), setup.globals());
        let mut looks = setup.part::<Flags<Condition>>().cloned().unwrap_or_default();
        self.game.show_damage(health, &mut looks);
        setup.set_part(health);
        setup.set_part(looks);
        setup.set_facet(self.subdual);
    }

    /// The amount of a hit before armor.
    #[inline]
    pub(super) fn amount(hit: &Hit, health: &Health) -> f32 {
        if hit.fatal {
            health.max.max(1.0)
        } else if hit.amount > 0.0 {
            hit.amount.min(MOST)
        } else {
            0.0
        }
    }

    /// Whether a hit is of a type that takes health away.
    #[inline]
    pub(super) fn wounds(hit: &Hit) -> bool {
        const HARMLESS: [Id<DamageType>; 6] = [
            damage::DEPLOY,
            damage::HEALING,
            damage::KILL_PILOT,
            damage::KILL_GARRISONED,
            damage::STATUS,
            damage::DISARM,
        ];
        !HARMLESS.contains(&hit.damage_type) && !subdual::subdues(hit)
    }

    /// Applies so much of a hit, through armor, leaving at least `floor` health.
    #[inline]
    pub(super) fn absorb(
        &self,
        own: BodyParts<'_>,
        hit: &Hit,
        amount: f32,
        floor: f32,
        cx: &mut Context<'_>,
    ) -> Impact {
        let BodyParts { health, looks, conditions, flags } = own;
        if flags.has(status::INVULNERABLE)
            && ![damage::UNRESISTABLE, damage::HEALING].contains(&hit.damage_type)
        {
            return Impact::Ignored;
        }
        let armor = self.armor_table.worn(conditions);
        let amount = amount * armor.map_or(1.0, |armor| armor.coefficient(hit.damage_type));
        let before = health.current;
        let impact = if Self::wounds(hit) {
            let (left, floor) = (before - amount, floor.min(before));
            health.current = if left > floor { left } else { floor };
            if health.current > 0.0 || amount == 0.0 {
                Impact::Damaged(amount)
            } else {
                Impact::Killed(Some(amount))
            }
        } else if hit.damage_type == damage::HEALING {
            health.current = (before + amount).min(health.max);
            if health.current > before {
                Impact::Healed(health.current - before)
            } else {
                Impact::Ignored
            }
        } else {
            return other_effects(hit, amount, cx);
        };
        self.game.show_damage(*health, looks);
        impact
    }
}

/// The types of damage that leave health alone. DAMAGE modules see to those that are reported.
#[cold]
fn other_effects(hit: &Hit, amount: f32, cx: &mut Context<'_>) -> Impact {
    let is = |kind| cx.world().object(cx.id()).is_some_and(|own| own.is(kind));
    if subdual::subdues(hit) || hit.damage_type == damage::KILL_GARRISONED {
        return Impact::Damaged(amount);
    }
    if hit.damage_type == damage::KILL_PILOT && amount > 0.0 && is(kind::VEHICLE) {
        cx.defer(KillPilot(cx.id(), hit.source, hit.team));
    } else if hit.damage_type == damage::DISARM && (is(kind::MINE) || is(kind::DEMOTRAP)) {
        cx.remove();
    }
    Impact::Ignored
}

/// Leaves a vehicle without its pilot.
#[derive(State, Clone)]
#[state(name = "Abandon")]
pub(super) struct KillPilot(ObjectId, Option<ObjectId>, Team);

impl Effect for KillPilot {
    fn apply(&self, simulation: &mut Simulation) {
        let (Self(vehicle, sniper, team), kill) = (self.clone(), Hit::kill());
        let is_bike = serial::facet::<NeedsRider>(simulation, vehicle).is_some();
        let arsenal = serial::facet::<Arc<Arsenal>>(simulation, vehicle);
        if arsenal.is_some_and(|all| all.has_set_for(weapon_condition::CARBOMB))
            || (is_bike && serial::has(simulation, vehicle, status::MOVING))
        {
            serial::send(simulation, vehicle, kill.by(sniper, team));
        } else if is_bike {
            for rider in riders(simulation, vehicle) {
                Disembark { rider }.apply(simulation);
                serial::send(simulation, rider, kill.by(sniper, team));
            }
        } else if serial::living_owner(simulation, vehicle).is_some() {
            simulation.change_team(vehicle, Team::NEUTRAL).ok();
            set_status(simulation, vehicle, status::UNMANNED, true);
            serial::set(simulation, vehicle, status::MOVING, false);
            serial::send(simulation, vehicle, Demote);
        }
    }
}
