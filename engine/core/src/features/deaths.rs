//! The DIE interface, and what happens as an object dies.

use phalanx_content::{Interfaces, Params};
use phalanx_ecs::{Column, State};

use super::{Engine, Hit};
use crate::base::{
    DeathType, Filter, Flags, Id, ObjectId, Rank, Relation, Status, Team, Veterancy, rank, refusal,
    status,
};
use crate::object::{
    Class, ClassBuilder, Context, Died, Hook, Implements, Interface, Module, OrderStep, Setup,
    Template, TemplateId, Visit,
};

/// Heard by an object's own modules as it dies, before any DIE module runs and with no filter.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Death(pub Hit);

/// Heard by the modules of an object whose hit has killed another.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Killed {
    /// The victim, which may be gone by now.
    pub victim: ObjectId,
    /// The victim's template.
    pub template: TemplateId,
    /// The victim's owner.
    pub team: Team,
}

/// The deaths that a DIE module acts on. By default, all.
#[derive(Params, Clone, Debug, Default)]
pub struct DieFilter {
    /// The death types that pass.
    pub death_types: Filter<DeathType>,
    /// The ranks that pass.
    pub veterancy_levels: Filter<Rank>,
    /// The object must have none of these.
    pub exempt_status: Flags<Status>,
    /// The object must have all of these.
    pub required_status: Flags<Status>,
}

impl DieFilter {
    /// Whether a death counts, given the fatal hit and the rank and statuses of the dead.
    pub fn passes(&self, hit: &Hit, rank: Id<Rank>, status: &Flags<Status>) -> bool {
        self.death_types.passes(hit.death_type)
            && self.veterancy_levels.passes(rank)
            && !status.has_any(&self.exempt_status)
            && status.has_all(&self.required_status)
    }
}

/// DIE: runs once, as the object dies. One with a weight also runs if it is
/// [felled](Impact::Felled).
///
/// An object with no DIE module is removed at once. Otherwise it stays until one removes it.
pub trait Die: Module {
    /// The deaths that it acts on.
    fn filter(&self) -> &DieFilter;

    /// Of the modules that give a weight and pass their filters, only one is drawn to run.
    fn weight(&self) -> Option<u32> {
        None
    }

    /// Reacts to the fatal hit.
    fn die(&self, state: &mut Self::State, own: Self::Own<'_>, hit: &Hit, cx: &mut Context<'_>);
}

/// The interface behind [`Die`]. Its terms are the filter and the weight.
pub(crate) struct DieInterface;

impl Interface for DieInterface {
    type Call = Hit;
    type Answer = ();
    type Terms = (DieFilter, Option<u32>);
    const FLAGS: Interfaces = Interfaces::DIE;
}

impl<M: Die> Implements<DieInterface, M> for Engine {
    fn terms(module: &M, _: &mut Setup<'_>) -> (DieFilter, Option<u32>) {
        (module.filter().clone(), module.weight())
    }

    fn call(module: &M, state: &mut M::State, own: M::Own<'_>, hit: &Hit, cx: &mut Context<'_>) {
        module.die(state, own, hit, cx);
    }
}

impl<M: Die> ClassBuilder<M> {
    /// Adds the DIE interface.
    pub fn die(self) -> Self {
        self.with(Class::add_interface::<Engine, DieInterface, M>)
    }
}

struct DieHook {
    hook: Hook<DieInterface>,
    filter: DieFilter,
    weight: Option<u32>,
}

/// The DIE modules of one template.
pub(super) struct Deaths {
    hooks: Vec<DieHook>,
    veterancy: Option<Column<Veterancy>>,
}

impl Deaths {
    pub(super) fn of(template: &Template) -> Self {
        let hooks = template.hooks::<DieInterface>();
        let hooks = hooks.map(|(hook, (filter, weight))| DieHook {
            hook,
            filter: filter.clone(),
            weight: *weight,
        });
        Self { hooks: hooks.collect(), veterancy: template.layout.find() }
    }

    pub(super) fn kill(&self, hit: &Hit, object: &mut Visit<'_>) {
        object.set_status(object.cx.row(), status::DEAD, true);
        let Hit { death_type, source, team: source_team, .. } = *hit;
        let (world, victim, team) = (object.cx.world(), object.cx.id(), object.cx.team());
        object.cx.report_with(|| Died {
            death_type,
            source,
            source_team,
            source_template: hit.template_of_source(world),
        });
        if let Some(killer) = source.filter(|&killer| killer != victim) {
            object.cx.send(killer, Killed { victim, template: object.cx.template().id(), team });
        }
        if object.status().has(status::BUSY) {
            object.end_order(
                object.cx.row(),
                OrderStep::Failed(world.content().code_of(refusal::DEAD)),
            );
            object.cx.lane.redirected.push((victim, u64::MAX));
        }
        let relation = object.cx.world().teams().relation(hit.team, object.cx.team());
        object.cx.lane.kills += u64::from(relation == Relation::Enemy);
        object.tell(&Death(*hit));
        if self.hooks.is_empty() {
            return object.mark_removed(object.cx.row());
        }
        self.run_hooks(hit, false, object);
    }

    /// The module that is drawn runs in the place of the first that took part in the draw.
    pub(super) fn run_hooks(&self, hit: &Hit, only_drawn: bool, object: &mut Visit<'_>) {
        let rank = self.veterancy.map_or(rank::REGULAR, |column| object.cell(column).0);
        let status = object.status().clone();
        let willing = self.hooks.iter().filter(|each| each.filter.passes(hit, rank, &status));
        // A weight of 0 counts as 1, so that a lone module is always drawn.
        let weight = |weight: u32| u64::from(weight.max(1));
        let total = willing.clone().filter_map(|each| each.weight.map(weight)).sum();
        let (draw, mut reached) = (object.random().below(total), 0);
        let mut drawn = willing.clone().find(|each| {
            reached += each.weight.map_or(0, weight);
            reached > draw
        });
        for each in willing {
            let runs = match each.weight {
                Some(_) => drawn.take(),
                None => Some(each).filter(|_| !only_drawn),
            };
            if let Some(each) = runs {
                object.call(each.hook, hit);
            }
        }
    }
}
