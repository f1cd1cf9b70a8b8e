//! `AssistedTargetingUpdate`.

use std::sync::Arc;

use phalanx_core::prelude::*;

use crate::model::{Arsenal, Engagement, Salvo, Slot, WeaponCondition, stat, status};

/// A message that asks for help against a victim.
#[derive(State, Clone)]
pub(super) struct Assist(ObjectId);

/// Asks the objects of the shooter's template and team that are near.
#[cold]
pub(super) fn request(from: Vec3, range: f32, victim: &Seen<'_>, cx: &mut Context<'_>) {
    let (id, template, team) = (cx.id(), cx.template().id(), cx.team());
    for ally in cx.world().near(from.truncate(), range).allies_of(team).living().iter() {
        if ally.template().id() == template && ally.team() == team && ally.id() != id {
            cx.send(ally.id(), Assist(victim.id()));
        }
    }
}

/// While it has no victim, it answers a weapon's `RequestAssistRange` with a few shots.
#[derive(Params)]
#[params(unused = "LaserFromAssisted LaserToTarget")]
pub(super) struct AssistedTargetingUpdate {
    /// The weapon that it answers with. It waits for that weapon's reload before it answers again.
    assisting_weapon_slot: Slot,
    /// How many shots it answers with.
    #[param(default = 1)]
    assisting_clip_size: u32,
    #[param(skip)]
    arsenal: Option<Arc<Arsenal>>,
}

#[derive(Parts)]
pub(super) struct AssistParts<'a> {
    position: &'a Position,
    flags: &'a Flags<Status>,
    engagement: Option<&'a Engagement>,
    conditions: Option<&'a Flags<WeaponCondition>>,
}

impl Module for AssistedTargetingUpdate {
    /// When it can answer again.
    type State = Tick;
    type Own<'a> = AssistParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.arsenal = Arsenal::of(setup);
    }
}

impl On<Assist> for AssistedTargetingUpdate {
    fn on(
        &self,
        free_at: &mut Tick,
        own: AssistParts<'_>,
        &Assist(victim): &Assist,
        cx: &mut Context<'_>,
    ) {
        let AssistParts { position: at, flags, engagement, conditions } = own;
        let (slot, shots) = (self.assisting_weapon_slot as u8, self.assisting_clip_size);
        let weapon = self.arsenal.as_ref().and_then(|all| all.weapon(conditions, slot));
        let weapon = weapon.and_then(|id| cx.content().definition(id));
        let Some((weapon, victim)) = weapon.zip(cx.world().object(victim)) else { return };
        let range = weapon.stats(cx.quick_stats(flags)).get(stat::RANGE).apply(weapon.attack_range);
        let reach = range + cx.template().radius() + victim.template().radius();
        if cx.tick() >= *free_at
            && !flags.has(status::UNDER_CONSTRUCTION)
            && !flags.has(status::NO_ATTACK)
            && !engagement.is_some_and(Engagement::is_engaged)
            && victim.position().truncate().distance(at.xy()) <= reach
        {
            let firing = Ticks(weapon.delay_between_shots.max.0.saturating_mul(shots));
            *free_at = cx.tick() + firing + weapon.clip_reload_time;
            cx.send(cx.id(), Salvo::at(slot, shots, victim.id()));
        }
    }
}
