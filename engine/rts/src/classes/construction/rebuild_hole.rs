//! `RebuildHoleExposeDie`, and the `RebuildHoleBehavior` of the hole that it leaves.

use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::site;
use super::site::SiteAssigned;
use crate::model::{Succession, damage, is_defeated, serial, status};
use crate::paths::free_place;

/// Leaves a hole that rebuilds the structure, unless that was unfinished or nobody's.
#[derive(Params)]
pub(super) struct RebuildHoleExposeDie {
    #[param(flatten)]
    when: DieFilter,
    /// The template of the hole.
    hole_name: Option<TemplateId>,
    /// Its health.
    #[param(range = ..=1e15)]
    hole_max_health: f32,
    /// Whether those who were attacking the structure go on to attack the hole.
    #[param(default = true)]
    transfer_attackers: bool,
}

impl Module for RebuildHoleExposeDie {
    type State = ();
    type Own<'a> = &'a Flags<Status>;
}

impl Die for RebuildHoleExposeDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), flags: &Flags<Status>, _: &Hit, cx: &mut Context<'_>) {
        if let Some(hole) = self.hole_name.filter(|_| !flags.has(status::UNDER_CONSTRUCTION)) {
            cx.defer(Rebuild::Expose {
                ruin: cx.id(),
                hole,
                health: self.hole_max_health,
                succeeds: self.transfer_attackers,
            });
        }
    }
}

/// Tells a hole what stood there.
#[derive(State, Clone)]
#[state(name = "Remember")]
pub(super) struct SetStructure(TemplateId);

/// Tells a hole who is at work on what.
#[derive(State, Clone, Copy)]
#[state(name = "Hired")]
pub(super) struct WorkerSpawned {
    worker: ObjectId,
    site: ObjectId,
}

#[derive(State, Clone)]
pub(super) enum Rebuild {
    Expose {
        ruin: ObjectId,
        hole: TemplateId,
        health: f32,
        succeeds: bool,
    },
    #[state(name = "Hire")]
    SpawnWorker {
        hole: ObjectId,
        worker: TemplateId,
        structure: TemplateId,
        site: Option<ObjectId>,
    },
    #[state(name = "Dismiss")]
    RemoveWorker(ObjectId),
}

impl Effect for Rebuild {
    fn apply(&self, simulation: &mut Simulation) {
        self.carry_out(simulation);
    }
}

impl Rebuild {
    fn carry_out(&self, simulation: &mut Simulation) -> Option<()> {
        let beside = |simulation: &mut Simulation, object, template, by: f32| {
            let (at, heading) = serial::pose(simulation, object)?;
            let team = *simulation.get::<Team>(object)?;
            let (world, near) = (simulation.view(), at.truncate() + heading * by);
            let place = match by > 0.0 {
                true => free_place(
                    world,
                    world.content().template(template)?,
                    team,
                    near,
                    at.truncate(),
                ),
                false => None,
            };
            let spawn = Spawn::new(template, place.map_or(at, |it| it.extend(world.height(it))));
            let plays = team != Team::NEUTRAL && !is_defeated(simulation, team);
            plays.then(|| spawn.team(team).facing(heading).maker(object))
        };
        match *self {
            Self::Expose { ruin, hole, health, succeeds } => {
                let structure = simulation.template_of(ruin)?.id();
                let hole = beside(simulation, ruin, hole, 0.0)?;
                let hole = simulation.spawn(hole).ok()?;
                if let Some(own) = simulation.get_mut::<Health>(hole).filter(|_| health > 0.0) {
                    *own = Health::full(health);
                }
                serial::send(simulation, hole, SetStructure(structure));
                if succeeds {
                    Succession { old: ruin, new: hole }.apply(simulation);
                }
            }
            Self::SpawnWorker { hole, worker, structure, site } => {
                serial::living_owner(simulation, hole)?;
                let radius = simulation.content().template(structure)?.radius();
                let (worker, structure) = (
                    beside(simulation, hole, worker, radius)?,
                    beside(simulation, hole, structure, 0.0)?,
                );
                let site = site.or_else(|| {
                    site::spawn_site(simulation, structure, &phalanx_core::Amounts::new())
                })?;
                let worker = simulation.spawn(worker).ok()?;
                serial::set(simulation, worker, status::UNSELECTABLE, true);
                serial::send(simulation, worker, SiteAssigned(site));
                serial::send(simulation, hole, WorkerSpawned { worker, site });
            }
            Self::RemoveWorker(object) => simulation.remove(object).ok()?,
        }
        Some(())
    }
}

/// Has a worker put up, for free, the structure that left this hole. Then both go.
#[derive(Params)]
pub(super) struct RebuildHoleBehavior {
    /// The template of the worker.
    worker_object_name: Option<TemplateId>,
    /// The wait for the first worker, and for another if it or its site is lost.
    worker_respawn_delay: Ticks,
    /// The share of its maximum health that the hole regains in a second.
    #[param(key = "HoleHealthRegen%PerSecond", via = Percent, default = 0.1)]
    regeneration: f32,
    #[param(skip)]
    any_death: DieFilter,
}

#[derive(State, Clone, Default)]
#[state(name = "Plans")]
pub(super) struct RebuildState {
    structure: Option<TemplateId>,
    worker: Option<ObjectId>,
    site: Option<ObjectId>,
    #[state(name = "hire_at")]
    spawn_at: Tick,
}

impl RebuildState {
    fn remove_worker(&mut self, cx: &mut Context<'_>) {
        if let Some(worker) = self.worker.take() {
            cx.defer(Rebuild::RemoveWorker(worker));
        }
    }
}

impl Module for RebuildHoleBehavior {
    type State = RebuildState;
    type Own<'a> = (&'a mut Flags<Status>, Option<&'a Health>);
}

impl On<SetStructure> for RebuildHoleBehavior {
    fn on(
        &self,
        state: &mut RebuildState,
        _: Self::Own<'_>,
        what: &SetStructure,
        cx: &mut Context<'_>,
    ) {
        (state.structure, state.spawn_at) = (Some(what.0), cx.tick() + self.worker_respawn_delay);
        cx.sleep(Sleep::NONE);
    }
}

impl On<WorkerSpawned> for RebuildHoleBehavior {
    fn on(
        &self,
        state: &mut RebuildState,
        _: Self::Own<'_>,
        spawned: &WorkerSpawned,
        _: &mut Context<'_>,
    ) {
        (state.worker, state.site) = (Some(spawned.worker), Some(spawned.site));
    }
}

impl Update for RebuildHoleBehavior {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, state: &mut RebuildState, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let ((flags, health), world) = (own, cx.world());
        let living = |id: Option<ObjectId>| world.object(id?).filter(Seen::is_alive);
        let site = living(state.site);
        state.site = site.map(|site| site.id());
        // The site covers the hole.
        flags.set(status::ENCLOSED, site.is_some());
        if site.is_some_and(|site| !site.has(status::UNDER_CONSTRUCTION)) {
            state.remove_worker(cx);
            cx.remove();
        } else if state.worker.is_some() {
            if site.is_none() || living(state.worker).is_none() {
                state.remove_worker(cx);
                state.spawn_at = cx.tick() + self.worker_respawn_delay;
            }
        } else if let Some((worker, structure)) = self.worker_object_name.zip(state.structure)
            && cx.tick() >= state.spawn_at
        {
            state.spawn_at = cx.tick() + self.worker_respawn_delay;
            cx.defer(Rebuild::SpawnWorker { hole: cx.id(), worker, structure, site: state.site });
        }
        if let Some(health) = health.filter(|health| health.current < health.max) {
            let share = cx.content().scale().per_second(self.regeneration);
            cx.send(cx.id(), Hit::new(health.max * share, damage::HEALING));
        }
        Sleep::NONE
    }
}

impl Die for RebuildHoleBehavior {
    fn filter(&self) -> &DieFilter {
        &self.any_death
    }

    fn die(&self, state: &mut RebuildState, _: Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        state.remove_worker(cx);
        cx.remove();
    }
}
