//! `AssaultTransportAIUpdate`.

use phalanx_core::prelude::*;
use phalanx_core::{CurrentOrder, OrderId};

use crate::model::{
    AiKeys, Attack, AttackMove, Disembark, Engagement, Enter, Fired, RiderList, Stop, container_of,
    damage, riders, serial, status,
};

/// How often it looks after those outside.
const PERIOD: Ticks = Ticks(4);

/// An AI whose DEPLOY weapon only names a victim. Its healthy riders get out and attack that, and are
/// called back once it is dead, or on `Stop`. Any other order lets go of them.
#[derive(Params)]
pub(super) struct AssaultTransportAIUpdate {
    /// One who has less than this share of its health goes back in, until it is whole.
    #[param(range = 0.0..=1.0)]
    members_get_healed_at_life_ratio: f32,
    #[param(flatten)]
    _ai: AiKeys,
}

/// It is a part, since serial code follows the orders of the members.
#[derive(State, Clone, Default)]
pub(super) struct Assault {
    victim: Option<ObjectId>,
    members: Vec<Member>,
    /// Those who board after this tick stay in.
    ordered_at: Option<Tick>,
    /// The end of its `AttackMove`.
    goal: Option<Vec2>,
}

impl Part for Assault {}

#[derive(State, Clone, Copy)]
struct Member {
    id: ObjectId,
    job: Job,
    order: OrderId,
}

#[derive(State, Clone, Copy, PartialEq)]
enum Job {
    Attacks(ObjectId),
    Marches(Vec2),
    Returns,
}

impl Module for AssaultTransportAIUpdate {
    type State = ();
    type Own<'a> =
        (&'a mut Assault, Option<&'a Engagement>, Option<&'a RiderList>, &'a mut Flags<Status>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<RiderList>();
    }
}

impl On<Fired> for AssaultTransportAIUpdate {
    fn on(
        &self,
        (): &mut (),
        (assault, engagement, ..): Self::Own<'_>,
        fired: &Fired,
        cx: &mut Context<'_>,
    ) {
        if cx.content().definition(fired.weapon).is_some_and(|it| it.damage_type == damage::DEPLOY)
        {
            assault.victim = engagement.and_then(Engagement::victim);
            cx.sleep(Sleep::NONE);
        }
    }
}

/// It refuses nothing, and only takes note.
impl Veto for AssaultTransportAIUpdate {
    fn veto(
        &self,
        (): &mut (),
        (assault, ..): Self::Own<'_>,
        order: Proposal<'_>,
        cx: &mut Context<'_>,
    ) -> Option<&'static str> {
        let members = if order.get::<Stop>().is_some() {
            std::mem::take(&mut assault.members)
        } else {
            Vec::new()
        };
        let (goal, attacks) =
            (order.get::<AttackMove>().map(|it| it.to), order.get::<Attack>().is_some());
        *assault = Assault {
            victim: None,
            members,
            goal,
            ordered_at: (attacks || goal.is_some()).then(|| cx.tick()),
        };
        None
    }
}

impl Update for AssaultTransportAIUpdate {
    fn update(
        &self,
        (): &mut (),
        (assault, _, riders, flags): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let is_empty = assault.members.is_empty() && riders.is_none_or(|it| it.riders.is_empty());
        if flags.has(status::HOLDING_FIRE) != is_empty {
            flags.set(status::HOLDING_FIRE, is_empty);
            cx.signal::<Engagement>();
        }
        if assault.victim.is_none() && assault.members.is_empty() {
            return Sleep::Forever;
        }
        cx.defer(LeadAssault {
            transport: cx.id(),
            healed_below: self.members_get_healed_at_life_ratio,
        });
        Sleep::For(PERIOD)
    }
}

/// Those whom it would have sent take over its order.
impl On<Death> for AssaultTransportAIUpdate {
    fn on(
        &self,
        (): &mut (),
        (assault, _, riders, _): Self::Own<'_>,
        _: &Death,
        cx: &mut Context<'_>,
    ) {
        let inside = riders.into_iter().flat_map(|it| &it.riders).map(|it| it.id);
        let job = assault.goal.map(Job::Marches).or(assault.victim.map(Job::Attacks));
        if let Some(job) = job {
            cx.defer(HandOver(
                inside.chain(assault.members.iter().map(|it| it.id)).collect(),
                job,
                cx.id(),
            ));
        }
    }
}

impl Job {
    fn give(self, simulation: &mut Simulation, id: ObjectId, transport: ObjectId) -> Member {
        let order = simulation.next_order_id();
        match self {
            Self::Attacks(target) => serial::order(simulation, id, Attack { target }),
            Self::Marches(to) => serial::order(simulation, id, AttackMove { to }),
            Self::Returns => serial::order(simulation, id, Enter { target: transport }),
        }
        Member { id, job: self, order }
    }
}

#[derive(State, Clone)]
pub(super) struct HandOver(Vec<ObjectId>, Job, ObjectId);

impl Effect for HandOver {
    fn apply(&self, simulation: &mut Simulation) {
        self.0.iter().for_each(|&id| _ = self.1.give(simulation, id, self.2));
    }
}

/// Sends riders out, and calls them back.
#[derive(State, Clone)]
pub(super) struct LeadAssault {
    transport: ObjectId,
    healed_below: f32,
}

impl Effect for LeadAssault {
    fn apply(&self, simulation: &mut Simulation) {
        let Some(mut assault) = simulation.get_mut::<Assault>(self.transport).map(std::mem::take)
        else {
            return;
        };
        let transport = self.transport;
        let is_attacking =
            simulation.get::<Engagement>(transport).and_then(Engagement::victim).is_some();
        assault
            .victim
            .take_if(|&mut id| !is_attacking || serial::living_owner(simulation, id).is_none());
        let order = simulation.get::<CurrentOrder>(transport).copied().unwrap_or_default();
        assault.goal.take_if(|_| !order.is::<AttackMove>());
        assault.ordered_at.take_if(|_| order.id().is_none());

        let job = assault
            .victim
            .map(Job::Attacks)
            .or(assault.goal.map(Job::Marches))
            .unwrap_or(Job::Returns);
        let members = std::mem::take(&mut assault.members);
        assault.members =
            members.into_iter().filter_map(|it| self.lead(it, job, simulation)).collect();
        if assault.victim.is_some() {
            let aboard =
                simulation.get::<RiderList>(transport).into_iter().flat_map(|it| &it.riders);
            let fresh = aboard.filter(|it| {
                assault.ordered_at.is_none_or(|at| it.since <= at)
                    && health(simulation, it.id) >= 1.0
            });
            for id in fresh.map(|it| it.id).collect::<Vec<_>>() {
                assault.members.retain(|it| it.id != id);
                assault.members.extend(self.send_out(id, job, simulation));
            }
            if assault.members.is_empty()
                && riders(simulation, transport).is_empty()
                && order.is::<Attack>()
            {
                serial::order(simulation, transport, Stop);
            }
        }
        simulation
            .get_mut(transport)
            .into_iter()
            .for_each(|own: &mut Assault| *own = std::mem::take(&mut assault));
    }
}

fn health(simulation: &Simulation, id: ObjectId) -> f32 {
    simulation.get::<Health>(id).map_or(1.0, |it| it.ratio())
}

impl LeadAssault {
    fn send_out(&self, id: ObjectId, job: Job, simulation: &mut Simulation) -> Option<Member> {
        Disembark { rider: id }.apply(simulation);
        container_of(simulation, id).is_none().then(|| job.give(simulation, id, self.transport))
    }

    /// What a member is to do now. `None` says that it is one no longer.
    fn lead(&self, member: Member, job: Job, simulation: &mut Simulation) -> Option<Member> {
        let Member { id, .. } = member;
        serial::living_owner(simulation, id)
            .filter(|team| simulation.get(self.transport) == Some(team))?;
        if let Some(host) = container_of(simulation, id) {
            (host == self.transport && job != Job::Returns).then_some(())?;
            let is_fit = matches!(job, Job::Attacks(_)) && health(simulation, id) >= 1.0;
            return if is_fit { self.send_out(id, job, simulation) } else { Some(member) };
        }
        let current = simulation.get::<CurrentOrder>(id)?.id();
        let is_hurt = health(simulation, id) < self.healed_below;
        let job = if is_hurt { Job::Returns } else { job };
        match current {
            Some(order) if order != member.order => None,
            _ if job != member.job => Some(job.give(simulation, id, self.transport)),
            // It was stopped, or has failed.
            None if !matches!(job, Job::Marches(_)) => None,
            _ => Some(member),
        }
    }
}
