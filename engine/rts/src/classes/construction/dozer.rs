//! `DozerAIUpdate`.

use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::site::{BuildStep, PlaceLine, PlaceSite, SiteAssigned};
use crate::map::check_site;
use crate::model::{
    AiKeys, Build, BuildLine, Errand, Heal, IsBuilder, MINE_CLEARING, Mission, MissionId, Progress,
    Repair, WeaponCondition, condition, kind, refusal, serial, status,
};
use crate::paths::{Places, can_reach_for};

/// Builds and repairs structures. Left idle, it looks for one to repair or a mine to clear.
#[derive(Params, Clone)]
pub(crate) struct DozerAIUpdate {
    /// The share of a structure's maximum health that it restores in a second.
    #[param(via = Percent)]
    repair_health_percent_per_second: f32,
    /// How long it stays idle before it looks for work. 0 is for ever.
    bored_time: Ticks,
    /// How far it looks.
    bored_range: f32,
    #[param(flatten)]
    _ai: AiKeys,
    #[param(skip)]
    mine_clearing: Option<Id<WeaponCondition>>,
}

#[derive(State, Clone, Default)]
#[state(name = "Shift")]
pub(crate) struct DozerState {
    job: Option<DozerJob>,
    #[state(name = "ticket")]
    mission_id: MissionId,
    #[state(name = "bored_at")]
    idle_until: Option<Tick>,
}

#[derive(State, Clone, Copy)]
#[state(name = "Chore")]
enum DozerJob {
    Construct(ObjectId),
    Repair(ObjectId),
    ClearMine,
}

#[derive(Parts)]
pub(crate) struct DozerParts<'a> {
    errand: &'a mut Errand,
    position: &'a Position,
    heading: &'a mut Heading,
    looks: &'a mut Flags<Condition>,
    conditions: Option<&'a mut Flags<WeaponCondition>>,
}

impl Module for DozerAIUpdate {
    type State = DozerState;
    type Own<'a> = DozerParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.mine_clearing = setup.find(MINE_CLEARING);
        setup.set_facet(IsBuilder);
        setup.wake_on::<Errand>();
    }
}

impl DozerState {
    fn begin(
        &mut self,
        job: DozerJob,
        target: ObjectId,
        errand: &mut Errand,
        cx: &mut Context<'_>,
    ) {
        let mission = match job {
            DozerJob::ClearMine => Mission::Attack(target),
            _ => Mission::Approach { target, gap: cx.content().scale().cell / 2.0 },
        };
        *self = Self { job: Some(job), mission_id: errand.begin(mission, cx), idle_until: None };
    }
}

/// The job that a structure has for a builder, or why it has none.
fn job_at(target: &Seen<'_>, cx: &Context<'_>) -> Result<DozerJob, &'static str> {
    let is_hurt = target.get::<Health>().is_some_and(|health| health.current < health.max);
    match target.has(status::UNDER_CONSTRUCTION) {
        _ if !target.is_alive() => Err(refusal::NO_SUCH_TARGET),
        true if target.team() == cx.team() => Ok(DozerJob::Construct(target.id())),
        true => Err(refusal::SITE_NOT_OWNED),
        _ if !target.is(kind::STRUCTURE) => Err(refusal::REPAIRS_ONLY_STRUCTURES),
        _ if cx.world().relation(cx.team(), target) == Relation::Enemy => {
            Err(refusal::TARGET_IS_ENEMY)
        }
        _ if !is_hurt => Err(refusal::TARGET_UNDAMAGED),
        _ => Ok(DozerJob::Repair(target.id())),
    }
}

impl DozerAIUpdate {
    /// Does a tick of the job that it has come to, and gives its place if there was any to do.
    fn work(&self, job: DozerJob, cx: &mut Context<'_>) -> Option<(ObjectId, Vec2, f32)> {
        let (DozerJob::Construct(id) | DozerJob::Repair(id)) = job else { return None };
        let target = cx.world().object(id)?;
        match (job, job_at(&target, cx).ok()?) {
            (DozerJob::Construct(_), DozerJob::Construct(_)) => cx.defer(BuildStep(id)),
            (DozerJob::Repair(_), DozerJob::Repair(_)) => {
                let share = cx.content().scale().per_second(self.repair_health_percent_per_second);
                let amount = target.get::<Health>()?.max * share;
                cx.send(id, Heal { amount, healer: cx.id(), claim: Ticks(1) });
            }
            _ => return None,
        }
        Some((id, target.position().truncate(), target.template().radius()))
    }

    fn idle(
        &self,
        state: &mut DozerState,
        errand: &mut Errand,
        at: Vec2,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if !errand.is_idle() || self.bored_time == Ticks(0) {
            state.idle_until = None;
            return Sleep::Forever;
        }
        let idle_until = *state.idle_until.get_or_insert(cx.tick() + self.bored_time);
        if cx.tick() < idle_until {
            return Sleep::Until(idle_until);
        }
        state.idle_until = Some(cx.tick() + self.bored_time);
        let (world, team) = (cx.world(), cx.team());
        let near = world.near(at, self.bored_range).living();
        let places = Places::of(world, cx.template(), team);
        let needs_repair = |it: &Seen<'_>| {
            it.team() == team
                && self.repair_health_percent_per_second > 0.0
                && matches!(job_at(it, cx), Ok(DozerJob::Repair(_)))
                && places.can_get_to(at, it)
        };
        let mines = near.clone().enemies_of(team).kind(kind::MINE, true);
        if let Some(target) = near.allies_of(team).kind(kind::STRUCTURE, true).nearest(needs_repair)
        {
            state.begin(DozerJob::Repair(target.id()), target.id(), errand, cx);
        } else if let Some(mine) =
            mines.nearest(|mine| world.sees(team, mine) && places.can_get_to(at, mine))
        {
            state.begin(DozerJob::ClearMine, mine.id(), errand, cx);
        }
        Sleep::For(self.bored_time)
    }
}

impl Update for DozerAIUpdate {
    fn update(&self, state: &mut DozerState, own: DozerParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let DozerParts { errand, position: at, heading, looks, conditions: weapon_conditions } =
            own;
        let progress = errand.progress(state.mission_id);
        let job = state.job.filter(|_| progress == Progress::Done);
        let worked = job.and_then(|job| Some((job, self.work(job, cx)?)));
        looks.set(condition::ACTIVELY_CONSTRUCTING, worked.is_some());
        if worked.is_none() && progress != Progress::Underway && state.job.take().is_some() {
            errand.end(state.mission_id, cx);
        }
        if let Some((conditions, flag)) = weapon_conditions.zip(self.mine_clearing) {
            conditions.set(flag, matches!(state.job, None | Some(DozerJob::ClearMine)));
        }
        let Some((job, (target, place, radius))) = worked else {
            return self.idle(state, errand, at.xy(), cx);
        };
        heading.0 = (place - at.xy()).normalize_or(heading.0);
        let reach = radius + cx.template().radius() + 3.0 * cx.content().scale().cell;
        if place.distance(at.xy()) > reach {
            state.begin(job, target, errand, cx);
        }
        Sleep::NONE
    }
}

impl Obey<Build> for DozerAIUpdate {
    fn obey(
        &self,
        _: &mut DozerState,
        DozerParts { position: at, .. }: DozerParts<'_>,
        order: &Build,
        cx: &mut Context<'_>,
    ) -> Reply {
        // A bad site is a better reason to give than that it cannot be reached.
        if let Err(why) = check_site(cx.world(), cx.team(), order.template, order.at, order.heading)
        {
            return Reply::Refused(why);
        }
        if cx.world().object(cx.id()).is_some_and(|own| own.has(status::CONTAINED)) {
            return Reply::Refused(refusal::CONTAINED);
        }
        if !can_reach_for(cx.world(), cx.template(), cx.team(), at.xy(), order.at) {
            return Reply::Refused(refusal::SITE_UNREACHABLE);
        }
        cx.defer(PlaceSite { builder: cx.id(), order: order.clone() });
        Reply::Pending
    }
}

impl Obey<BuildLine> for DozerAIUpdate {
    fn obey(
        &self,
        _: &mut DozerState,
        own: DozerParts<'_>,
        order: &BuildLine,
        cx: &mut Context<'_>,
    ) -> Reply {
        Reply::Refused(match cx.content().template(order.template) {
            None => refusal::NO_SUCH_TEMPLATE,
            Some(piece) if !serial::is_kind(piece, kind::LINEBUILD) => refusal::NOT_BUILT_IN_LINES,
            _ if !order.from.distance(order.to).is_finite() => refusal::NO_SUCH_PLACE,
            _ if cx.world().object(cx.id()).is_some_and(|it| it.has(status::CONTAINED)) => {
                refusal::CONTAINED
            }
            _ if !can_reach_for(
                cx.world(),
                cx.template(),
                cx.team(),
                own.position.xy(),
                order.from,
            ) =>
            {
                refusal::SITE_UNREACHABLE
            }
            _ => {
                cx.defer(PlaceLine { builder: cx.id(), order: *order });
                return Reply::Pending;
            }
        })
    }
}

impl On<SiteAssigned> for DozerAIUpdate {
    fn on(
        &self,
        state: &mut DozerState,
        DozerParts { errand, .. }: DozerParts<'_>,
        site: &SiteAssigned,
        cx: &mut Context<'_>,
    ) {
        state.begin(DozerJob::Construct(site.0), site.0, errand, cx);
    }
}

impl Obey<Repair> for DozerAIUpdate {
    fn obey(
        &self,
        state: &mut DozerState,
        own: DozerParts<'_>,
        order: &Repair,
        cx: &mut Context<'_>,
    ) -> Reply {
        let target = cx.world().object(order.target).ok_or(refusal::NO_SUCH_TARGET);
        match target.and_then(|target| job_at(&target, cx)) {
            Ok(DozerJob::Repair(_)) if self.repair_health_percent_per_second <= 0.0 => {
                Reply::Refused(refusal::CANNOT_REPAIR)
            }
            Ok(job) => {
                state.begin(job, order.target, own.errand, cx);
                Reply::Begun
            }
            Err(reason) => Reply::Refused(reason),
        }
    }
}
