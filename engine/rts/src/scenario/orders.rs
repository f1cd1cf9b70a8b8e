//! Turns a scenario's orders, which go by names, into the simulation's.

use std::collections::BTreeMap;

use phalanx_content::scenario::{Order as Written, Scheduled};
use phalanx_core::prelude::*;
use phalanx_core::{Error, Grant};

use super::landscape;
use super::staging::{find, heading};
use crate::map::Terraform;
use crate::model::{
    Attack, AttackMove, Build, Cancel, Cast, CombatDrop, Enter, Evacuate, Gather, Guard, Hack,
    Learn, Move, Overcharge, Produce, Repair, Research, Sell, SetRally, Stop, Target,
};

/// The objects behind each label, in the order they were placed.
pub(super) type Groups<'a> = BTreeMap<&'a str, Vec<ObjectId>>;

/// Stands in for an order whose target does not exist, so that its objects refuse it on the right tick.
#[derive(State, Clone, Copy)]
pub(super) struct Unsupported;

impl Order for Unsupported {}

/// Gives an order, to apply on its tick.
pub(super) fn schedule(
    scheduled: &Scheduled,
    groups: &Groups<'_>,
    simulation: &mut Simulation,
) -> Result<(), Error> {
    let content = simulation.content().clone();
    let group = |label: &str| groups.get(label).map_or(&[][..], Vec::as_slice);
    let cast = |power, target| find(&content, power).map(|power| Cast { power, target });
    let post = Post { scheduled, objects: group(&scheduled.who), simulation };
    match &scheduled.order {
        &Written::Move { to } => post.give(Move { to: to.into() }),
        &Written::AttackMove { to } => post.give(AttackMove { to: to.into() }),
        &Written::Guard { at } => post.give(Guard { at: at.into() }),
        Written::Stop => post.give(Stop),
        Written::Attack { target } => post.aim(group(target), |target| Attack { target }),
        Written::Damage { amount, damage_type, death_type } => {
            let hit = Hit::new(*amount, find(&content, damage_type)?);
            post.give(hit.dying(find(&content, death_type)?))
        }
        Written::Cast { power, at } => post.give(cast(power, Target::Point((*at).into()))?),
        Written::CastOn { power, target } => match group(target).first() {
            Some(&target) => post.give(cast(power, Target::Object(target))?),
            None => post.give(Unsupported),
        },
        Written::CastSelf { power } => post.give(cast(power, Target::Caster)?),
        &Written::Terraform { from, to, ground, height } => {
            let ground = ground.map(landscape::ground);
            post.give(Terraform { from: from.into(), to: to.into(), ground, height })
        }
        Written::Grant { upgrade } => post.give(Grant(find(&content, upgrade)?)),
        Written::Produce { template, label } => {
            post.give(Produce { template: find(&content, template)?, label: label.clone() })
        }
        Written::Research { upgrade } => post.give(Research { upgrade: find(&content, upgrade)? }),
        Written::Learn { science } => post.give(Learn { science: find(&content, science)? }),
        Written::Cancel => post.give(Cancel),
        &Written::SetRally { to } => post.give(SetRally { to: to.into() }),
        Written::Build { template, at, facing, label } => post.give(Build {
            template: find(&content, template)?,
            at: (*at).into(),
            heading: heading(*facing),
            label: label.clone(),
        }),
        Written::Repair { target } => post.aim(group(target), |target| Repair { target }),
        Written::Sell => post.give(Sell),
        Written::Gather => post.give(Gather),
        Written::Hack => post.give(Hack),
        &Written::Overcharge { on } => post.give(Overcharge { on }),
        Written::Enter { target } => post.aim(group(target), |target| Enter { target }),
        Written::Evacuate => post.give(Evacuate),
        &Written::CombatDrop { at } => post.give(CombatDrop { target: Target::Point(at.into()) }),
        Written::CombatDropOn { target } => {
            post.aim(group(target), |target| CombatDrop { target: Target::Object(target) })
        }
    }
}

/// All of a command but the order, whose type differs from case to case.
struct Post<'a> {
    scheduled: &'a Scheduled,
    objects: &'a [ObjectId],
    simulation: &'a mut Simulation,
}

impl Post<'_> {
    /// Gives an order whose target is the first of a group.
    fn aim<O: Order>(self, group: &[ObjectId], order: impl Fn(ObjectId) -> O) -> Result<(), Error> {
        match group.first() {
            Some(&target) => self.give(order(target)),
            None => self.give(Unsupported),
        }
    }

    fn give(self, order: impl Order) -> Result<(), Error> {
        let Scheduled { tick, queued, .. } = *self.scheduled;
        let command = Command::new(self.objects.iter().copied(), order);
        self.simulation.order(command.queued(queued).at(Tick(tick)))
    }
}
