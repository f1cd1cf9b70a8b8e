//! `SlavedUpdate`.

use phalanx_core::Maker;
use phalanx_core::prelude::*;
use phalanx_core::units::{PerSecond, Percent};

use super::master_status::{MasterStatus, query_master};
use crate::model::{Errand, Mission, MissionId, bonus, damage, kind, status};

/// Serves the object that made it. Four times a second it does the first that applies: repair a
/// badly hurt master, go towards its victim or its destination, repair any damage, stay near.
/// Without a master, a DRONE dies.
#[derive(Params)]
#[params(unused = "GuardWanderRange AttackWanderRange ScoutWanderRange StayOnSameLayerAsMaster")]
#[params(unused = "RepairMinAltitude RepairMaxAltitude RepairMinReadyTime RepairMaxReadyTime")]
#[params(unused = "RepairMinWeldTime RepairMaxWeldTime RepairWeldingSys RepairWeldingFXBone")]
pub(super) struct SlavedUpdate {
    /// How near it stays. At 0 it does not follow.
    guard_max_range: f32,
    /// How far from the master it goes towards a victim.
    attack_range: f32,
    /// How far from the master it goes towards a destination.
    scout_range: f32,
    /// This near the victim, it gives the master the weapon bonus DRONE_SPOTTING.
    dist_to_target_to_grant_range_bonus: f32,
    /// The health that it restores.
    #[param(via = PerSecond)]
    repair_rate_per_second: f32,
    /// From how far outside the master's bounding circle.
    repair_range: f32,
    /// At this share of its health or less, the master is badly hurt.
    #[param(key = "RepairWhenBelowHealth%", via = Percent)]
    urgent_below: f32,
    #[param(skip)]
    period: Ticks,
}

#[derive(Parts)]
pub(super) struct SlavedParts<'a> {
    maker: &'a Maker,
    errand: &'a mut Errand,
    position: &'a Position,
    kinds: &'a Flags<Kind>,
}

impl Module for SlavedUpdate {
    type State = MissionId;
    type Own<'a> = SlavedParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.period = setup.scale().milliseconds(250);
        setup.add_flag(status::UNSELECTABLE);
    }
}

impl Update for SlavedUpdate {
    fn update(
        &self,
        _: &mut MissionId,
        SlavedParts { maker, kinds, .. }: SlavedParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if query_master(maker, cx) {
            return Sleep::For(self.period);
        }
        if maker.0.is_some() && kinds.has(kind::DRONE) {
            cx.kill();
        }
        Sleep::Forever
    }
}

impl SlavedUpdate {
    /// Does what it can from where it is, and says where it should be and how exactly.
    fn serve(
        &self,
        master_status: &MasterStatus,
        at: Vec2,
        cx: &mut Context<'_>,
    ) -> Option<(Vec2, f32)> {
        let (world, cell) = (cx.world(), cx.content().scale().cell);
        let master = world.object(master_status.master)?;
        let home = master.position().truncate();
        let hurt = master.get::<Health>().map(|health| health.ratio());
        let hurt = hurt.filter(|&ratio| ratio < 1.0 && self.repair_rate_per_second > 0.0);
        let towards = |place: Vec2, range: f32| {
            (range > 0.0).then(|| (home + (place - home).clamp_length_max(range), cell))
        };
        let victim = master_status.victim.and_then(|id| world.object(id));
        let victim = victim.map(|victim| victim.position().truncate());
        if victim.is_some_and(|place| place.distance(at) < self.dist_to_target_to_grant_range_bonus)
        {
            cx.modify(master.id(), Modify::new(bonus::DRONE_SPOTTING).lasting(self.period));
        }
        let outing = (victim.and_then(|place| towards(place, self.attack_range)))
            .or_else(|| towards(master_status.destination?, self.scout_range));
        if hurt.is_some_and(|ratio| ratio <= self.urgent_below || outing.is_none()) {
            let reach = master.template().radius() + cx.template().radius() + self.repair_range;
            if home.distance(at) <= reach + cell / 2.0 {
                let amount = self.repair_rate_per_second * self.period.0 as f32;
                cx.send(master.id(), Hit::new(amount, damage::HEALING));
            }
            return Some((home, reach));
        }
        outing.or((self.guard_max_range > 0.0).then_some((home, self.guard_max_range)))
    }
}

impl On<MasterStatus> for SlavedUpdate {
    fn on(
        &self,
        mission_id: &mut MissionId,
        own: SlavedParts<'_>,
        master_status: &MasterStatus,
        cx: &mut Context<'_>,
    ) {
        let SlavedParts { errand, position: at, .. } = own;
        match self
            .serve(master_status, at.xy(), cx)
            .filter(|(to, within)| to.distance(at.xy()) > *within)
        {
            Some((to, within)) => *mission_id = errand.begin(Mission::Reach { to, within }, cx),
            // At its post it is free to pick fights.
            None => errand.end(*mission_id, cx),
        }
    }
}
