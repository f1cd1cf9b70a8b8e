//! What a few weapons do besides damage: statuses, shock waves and bonuses for repeated hits.

use phalanx_core::prelude::*;

use super::salvos::DetonateAt;
use crate::model::{
    ApplySideEffects, ArmorTable, GameData, SetTimedFlag, Shock, SideEffects, Weapon, damage,
};

/// The shots that may still count towards a historic bonus, and until when.
#[derive(State, Clone, Default)]
pub(super) struct RecentImpacts(Vec<(Id<Weapon>, Vec2, Tick)>);

impl WorldModule<Simulation> for RecentImpacts {}

impl Effect for ApplySideEffects {
    fn apply(&self, simulation: &mut Simulation) {
        let content = simulation.content().clone();
        let Some(weapon) = content.definition(self.shot.weapon) else { return };
        let (world, effects) = (simulation.view(), &weapon.side_effects);
        let victim = self.victim.and_then(|id| world.object(id));
        let point = victim.map_or(self.point, |victim| victim.position());

        let mut struck = Vec::new();
        self.shot.land(weapon, world, point, self.victim, |id, hit| {
            struck.extend(world.object(id).map(|object| {
                let amount = hit.amount * ArmorTable::lets_through(&object, hit.damage_type);
                (id, (object.position() - point).truncate(), amount)
            }));
        });
        let status = effects.damage_status_type.filter(|_| weapon.damage_type == damage::STATUS);
        for (object, offset, amount) in struck {
            if let Some(status) = status {
                SetTimedFlag::from_hit(
                    object,
                    status,
                    content.scale().milliseconds(amount as u32),
                    simulation,
                );
            }
            if let Some(shock) = effects.shock(offset) {
                simulation.send([object], shock).ok();
            }
        }
        if let Some(weapon) = effects.historic_bonus_weapon
            && self.completes_run(effects, point.truncate(), simulation)
        {
            simulation.send([self.shot.source], DetonateAt { weapon, point }).ok();
        }
    }
}

impl ApplySideEffects {
    /// Notes the impact. Those that earn the bonus are used up by it.
    fn completes_run(&self, effects: &SideEffects, at: Vec2, simulation: &mut Simulation) -> bool {
        let (weapon, now) = (self.shot.weapon, simulation.tick());
        let content = simulation.content();
        let limit = GameData::of(content)
            .historic_damage_limit
            .unwrap_or(content.scale().milliseconds(5000));
        let limit = if limit == Ticks(0) { Ticks(u32::MAX) } else { limit };
        let Ok(RecentImpacts(all)) = simulation.modules_mut().request() else { return false };
        all.retain(|&(.., until)| until >= now);
        all.push((weapon, at, now + effects.historic_bonus_time.min(limit)));
        let counts = |&(each, place, _): &(Id<Weapon>, Vec2, Tick)| {
            each == weapon && place.distance(at) <= effects.historic_bonus_radius
        };
        let count = all.iter().filter(|impact| counts(impact)).count();
        let is_complete = count >= effects.historic_bonus_count as usize;
        all.retain(|impact| !(is_complete && counts(impact)));
        is_complete
    }
}

impl SideEffects {
    fn shock(&self, offset: Vec2) -> Option<Shock> {
        let share = offset.length() / self.shock_wave_radius;
        let force = self.shock_wave_amount * (1.0 - share * (1.0 - self.shock_wave_taper_off));
        (share <= 1.0 && force > 0.0).then(|| Shock(offset.normalize_or_zero().extend(1.0) * force))
    }
}
