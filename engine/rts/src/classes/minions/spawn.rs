//! `SpawnBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::{ChangeTeam, TeamChanged, Veterancy};

use crate::model::{
    Attack, AttackGround, Cloak, CommandsSpawns, DisabledChanged, Engagement, LeaveByExit, PASS_ON,
    SetStatus, SpawnCount, SpawnList, Stop, disables_dependents, exit_point, kind, rank, serial,
    status,
};
use crate::paths::settle_near;

/// How often it counts its spawns.
const PERIOD: Ticks = Ticks(3);

/// Keeps some objects alive, once it is finished and has an owner. They leave by its exit, or
/// appear beside it if it has none.
#[derive(Params)]
#[params(unused = "CanReclaimOrphans PropagateDamageTypesToSlavesWhenExisting")]
pub(super) struct SpawnBehavior {
    /// How many objects it keeps alive.
    spawn_number: u8,
    /// They are made from these in turn.
    #[param(repeat)]
    spawn_template_name: Vec<Vec<Option<TemplateId>>>,
    /// How long it takes to replace one.
    spawn_replace_delay: Ticks,
    /// Whether it never does.
    one_shot: bool,
    /// Whether they die with it.
    spawned_require_spawner: bool,
    /// Whether they pick their own targets, instead of sharing its own.
    slaves_have_free_will: bool,
    /// Whether, after the first few, each appears at another.
    exit_by_budding: bool,
    /// How many those first few are.
    initial_burst: u32,
    /// Whether its health shows theirs, and it is removed with the last of them.
    aggregate_health: bool,
    /// Other deaths leave them alone, until it is removed.
    #[param(flatten)]
    when: DieFilter,
}

#[derive(State, Clone, Default)]
#[state(name = "Nest")]
pub(super) struct SpawnerState {
    members: Vec<ObjectId>,
    /// When each of the missing ones is due, soonest first.
    due: Vec<Tick>,
    made: u32,
    /// Those that were asked for and are to leave by the exit.
    leaving: Vec<phalanx_core::SpawnTicket>,
    shared_victim: Option<ObjectId>,
}

#[derive(Parts)]
pub(super) struct SpawnerParts<'a> {
    spawn_list: &'a mut SpawnList,
    health: Option<&'a mut Health>,
    engagement: Option<&'a Engagement>,
    position: &'a Position,
    heading: &'a Heading,
    flags: &'a Flags<Status>,
    veterancy: Option<&'a Veterancy>,
}

impl Module for SpawnBehavior {
    type State = SpawnerState;
    type Own<'a> = SpawnerParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let earlier = setup.facet::<SpawnCount>().map_or(0, |it| it.count);
        setup.set_facet(SpawnCount {
            count: earlier.saturating_add(self.spawn_number),
            first: self.spawn_template_name.iter().flatten().flatten().next().copied(),
            is_kept: !self.one_shot,
        });
        if !self.slaves_have_free_will {
            setup.set_facet(CommandsSpawns);
        }
        if self.spawned_require_spawner {
            setup.on_removal(remove_spawns);
        }
    }
}

fn remove_spawns(simulation: &mut Simulation, spawner: ObjectId) {
    let Some(template) = simulation.template_of(spawner) else { return };
    let is_needed = |tag: &&str| {
        template.module::<SpawnBehavior>(tag).is_some_and(|it| it.spawned_require_spawner)
    };
    let tags = template.modules().iter().map(|module| module.tag()).filter(is_needed);
    let all = tags
        .filter_map(|tag| simulation.state::<SpawnBehavior>(spawner, tag))
        .flat_map(|it| it.members.clone());
    for spawn in
        all.filter(|&id| serial::living_owner(simulation, id).is_some()).collect::<Vec<_>>()
    {
        simulation.remove(spawn).ok();
    }
}

impl Create for SpawnBehavior {
    fn create(&self, state: &mut SpawnerState, _: SpawnerParts<'_>, cx: &mut Context<'_>) {
        state.due = vec![cx.tick(); self.spawn_number.into()];
    }
}

impl SpawnBehavior {
    fn spawn_one(&self, state: &mut SpawnerState, at: Vec3, heading: Vec2, cx: &mut Context<'_>) {
        let names = self.spawn_template_name.iter().flatten();
        let nth = state.made as usize % names.clone().count().max(1);
        state.made = state.made.wrapping_add(1);
        let Some(&Some(template)) = names.clone().nth(nth) else { return };

        let (world, mut random) = (cx.world(), cx.random());
        let buds = self.exit_by_budding && state.made > self.initial_burst;
        let parent = random.pick(&state.members).filter(|_| buds).and_then(|&id| world.object(id));
        let exit = exit_point(cx.template(), at, heading).filter(|_| parent.is_none());
        let (center, radius) = match parent {
            Some(parent) => (parent.position(), parent.template().radius()),
            None => (at, cx.template().radius() + cx.content().scale().cell),
        };
        let beside = center + (random.direction() * radius).extend(0.0);
        let spot = exit.or_else(|| settle_near(template, beside, center, cx)).unwrap_or(center);
        let ticket = cx.spawn(template, spot).facing(heading).ticket();
        state.leaving.extend(exit.map(|_| ticket));
    }
}

impl Update for SpawnBehavior {
    fn update(
        &self,
        state: &mut SpawnerState,
        own: SpawnerParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let SpawnerParts { spawn_list, health, engagement, position: at, heading, flags, .. } = own;
        if flags.has(status::UNDER_CONSTRUCTION) || cx.team() == Team::NEUTRAL {
            return Sleep::For(PERIOD);
        }
        let (world, now, had) = (cx.world(), cx.tick(), state.members.len());
        let lives = |id: &ObjectId| world.object(*id).is_some_and(|each| each.is_alive());
        spawn_list.0.retain(lives);
        state.members.retain(lives);
        if !self.one_shot {
            state.due.extend((state.members.len()..had).map(|_| now + self.spawn_replace_delay));
        }
        if self.aggregate_health && had > 0 {
            let shares = state.members.iter().filter_map(|&id| world.get::<Health>(id));
            let share = shares.map(|each| each.ratio()).sum::<f32>() / f32::from(self.spawn_number);
            match health {
                _ if state.members.is_empty() => {
                    cx.remove();
                    return Sleep::Forever;
                }
                Some(health) if share > 0.0 => health.current = health.max * share,
                _ => {}
            }
        }
        let victim =
            engagement.and_then(Engagement::victim).filter(|_| !self.slaves_have_free_will);
        if std::mem::replace(&mut state.shared_victim, victim) != victim
            && let Some(target) = victim
        {
            cx.defer(OrderAttack { spawns: state.members.clone(), target });
        }
        let count = state.due.partition_point(|&due| due <= now);
        state.due.drain(..count);
        (0..count).for_each(|_| self.spawn_one(state, at.0, heading.0, cx));
        let is_done = self.one_shot && count == 0 && state.members.is_empty();
        if is_done { Sleep::Forever } else { Sleep::For(PERIOD) }
    }
}

impl On<Spawned> for SpawnBehavior {
    fn on(
        &self,
        state: &mut SpawnerState,
        SpawnerParts { spawn_list, flags, .. }: SpawnerParts<'_>,
        new: &Spawned,
        cx: &mut Context<'_>,
    ) {
        spawn_list.0.push(new.id);
        state.members.push(new.id);
        if flags.has(status::CAN_STEALTH)
            && serial::is_kind(cx.template(), kind::SPAWNS_ARE_THE_WEAPONS)
        {
            cx.send(new.id, Cloak);
        }
        if let Some(index) = state.leaving.iter().position(|&ticket| ticket == new.ticket) {
            state.leaving.remove(index);
            cx.defer(LeaveByExit { maker: cx.id(), unit: new.id });
        }
    }
}

impl On<Death> for SpawnBehavior {
    fn on(
        &self,
        state: &mut SpawnerState,
        own: SpawnerParts<'_>,
        Death(hit): &Death,
        cx: &mut Context<'_>,
    ) {
        let rank = own.veterancy.map_or(rank::REGULAR, |it| it.0);
        for &member in state.members.iter().filter(|_| self.when.passes(hit, rank, own.flags)) {
            match self.spawned_require_spawner {
                true => cx.send(member, Hit::kill()),
                false => cx.defer(SetStatus(member, status::HOST_DISABLED, false)),
            }
        }
    }
}

impl On<DisabledChanged> for SpawnBehavior {
    fn on(
        &self,
        state: &mut SpawnerState,
        own: SpawnerParts<'_>,
        _: &DisabledChanged,
        cx: &mut Context<'_>,
    ) {
        if !self.slaves_have_free_will
            || serial::is_kind(cx.template(), kind::SPAWNS_ARE_THE_WEAPONS)
        {
            let is_on = disables_dependents(own.flags);
            state
                .members
                .iter()
                .for_each(|&member| cx.defer(SetStatus(member, status::HOST_DISABLED, is_on)));
        }
    }
}

impl On<Cloak> for SpawnBehavior {
    fn on(&self, state: &mut SpawnerState, _: SpawnerParts<'_>, _: &Cloak, cx: &mut Context<'_>) {
        if serial::is_kind(cx.template(), kind::SPAWNS_ARE_THE_WEAPONS) {
            state.members.iter().for_each(|&member| cx.send(member, Cloak));
        }
    }
}

/// Only a spawner that cannot do these by itself is asked. Its spawns have been told already.
macro_rules! leaves_to_spawns {
($($order:ty),*) => {$(
impl Obey<$order> for SpawnBehavior {
fn obey(&self, state: &mut SpawnerState, _: SpawnerParts<'_>, _: &$order, _: &mut Context<'_>) -> Reply {
if self.slaves_have_free_will || state.members.is_empty() { PASS_ON } else { Reply::Done }
}
}
)*};
}

leaves_to_spawns!(AttackGround, Stop);

impl On<TeamChanged> for SpawnBehavior {
    fn on(
        &self,
        state: &mut SpawnerState,
        _: SpawnerParts<'_>,
        _: &TeamChanged,
        cx: &mut Context<'_>,
    ) {
        if self.spawned_require_spawner {
            state
                .members
                .iter()
                .for_each(|&object| cx.defer(ChangeTeam { object, team: cx.team() }));
        }
    }
}

/// An unarmed spawner has no victim to share, so it passes the order on.
impl Obey<Attack> for SpawnBehavior {
    fn obey(
        &self,
        state: &mut SpawnerState,
        own: SpawnerParts<'_>,
        order: &Attack,
        cx: &mut Context<'_>,
    ) -> Reply {
        let SpawnerParts { engagement, .. } = own;
        if engagement.is_some() || self.slaves_have_free_will || state.members.is_empty() {
            return PASS_ON;
        }
        cx.defer(OrderAttack { spawns: state.members.clone(), target: order.target });
        Reply::Done
    }
}

/// Orders spawns to attack.
#[derive(State, Clone)]
#[state(name = "SetOn")]
pub(super) struct OrderAttack {
    #[state(name = "pack")]
    spawns: Vec<ObjectId>,
    target: ObjectId,
}

impl Effect for OrderAttack {
    fn apply(&self, simulation: &mut Simulation) {
        simulation.order(Command::new(self.spawns.clone(), Attack { target: self.target })).ok();
    }
}
