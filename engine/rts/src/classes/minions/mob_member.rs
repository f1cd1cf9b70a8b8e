//! `MobMemberSlavedUpdate`.

use phalanx_core::Maker;
use phalanx_core::prelude::*;

use super::master_status::{MasterStatus, query_master};
use crate::model::{Engagement, Errand, Mission, MissionId, Progress, Traits, kind, status};

/// Attacks the victim of the object that made it, and keeps up with that. It looks about twice a
/// second, and dies if it has lost its master.
#[derive(Params)]
pub(super) struct MobMemberSlavedUpdate {
    /// Beyond this distance it runs back.
    #[param(default = 50.0)]
    must_catch_up_radius: f32,
    /// It stops running back within this distance.
    #[param(default = 25.0)]
    no_need_to_catch_up_radius: f32,
    /// It is lost after this many looks from beyond three times the first.
    #[param(default = u32::MAX)]
    catch_up_crisis_bail_time: u32,
    /// The share of the mob that picks its own victims, in a fight that nobody has ordered.
    #[param(range = 0.0..=1.0)]
    squirrelliness: f32,
}

#[derive(State, Clone, Default)]
#[state(name = "Straggling")]
pub(super) struct MobMemberState {
    #[state(name = "ticket")]
    mission_id: MissionId,
    looks_from_afar: u32,
}

#[derive(Parts)]
pub(super) struct MobMemberParts<'a> {
    maker: &'a Maker,
    errand: &'a mut Errand,
    position: &'a Position,
    engagement: Option<&'a Engagement>,
}

impl Module for MobMemberSlavedUpdate {
    type State = MobMemberState;
    type Own<'a> = MobMemberParts<'a>;
}

impl Update for MobMemberSlavedUpdate {
    fn update(
        &self,
        state: &mut MobMemberState,
        MobMemberParts { maker, .. }: MobMemberParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if state.looks_from_afar > self.catch_up_crisis_bail_time || !query_master(maker, cx) {
            cx.kill();
        }
        Sleep::For(cx.content().scale().milliseconds(533))
    }
}

impl On<MasterStatus> for MobMemberSlavedUpdate {
    fn on(
        &self,
        state: &mut MobMemberState,
        own: MobMemberParts<'_>,
        master_status: &MasterStatus,
        cx: &mut Context<'_>,
    ) {
        let MobMemberParts { errand, position: at, engagement, .. } = own;
        let Some(master) = cx.world().object(master_status.master) else { return };
        let home = master.position().truncate();
        let distance = home.distance(at.xy());
        let is_afar = distance > 3.0 * self.must_catch_up_radius;
        state.looks_from_afar = if is_afar { state.looks_from_afar.saturating_add(1) } else { 0 };

        let own_victim = engagement.and_then(Engagement::victim);
        let strays = master_status.victim.is_some()
            && master_status.seniority.is_some_and(|it| it < self.squirrelliness);
        let victim = strays.then(|| own_choice(at.xy(), cx)).flatten().or(master_status.victim);
        if distance > self.must_catch_up_radius {
            let mission = Mission::Reach { to: home, within: self.no_need_to_catch_up_radius };
            state.mission_id = errand.begin(mission, cx);
        } else if let Some(victim) = victim.filter(|&it| Some(it) != own_victim) {
            state.mission_id = errand.begin(Mission::Attack(victim), cx);
        } else if errand.progress(state.mission_id) != Progress::Underway {
            errand.end(state.mission_id, cx);
        }
    }
}

/// The nearest enemy unit on the ground that it can see.
fn own_choice(at: Vec2, cx: &Context<'_>) -> Option<ObjectId> {
    let (world, sight) = (cx.world(), cx.template().facet::<Traits>()?.vision_range);
    let near =
        world.near(at, sight).enemies_of(cx.team()).living().status(status::AIRBORNE_TARGET, false);
    let found = near
        .nearest(|it| (it.is(kind::INFANTRY) || it.is(kind::VEHICLE)) && world.sees(cx.team(), it));
    found.map(|it| it.id())
}
