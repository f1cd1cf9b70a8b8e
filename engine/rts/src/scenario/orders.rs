//! Turns a scenario's orders, which go by names, into the simulation's.

use std::collections::BTreeMap;

use phalanx_core::content::scenario::{Order as Written, Scheduled};
use phalanx_core::prelude::*;
use phalanx_core::{Cast, Error, Grant, Target};

use super::staging::find;
use crate::{Attack, AttackMove, Guard, Move, Stop};

/// The objects behind each label, in the order they were placed.
pub(super) type Groups<'a> = BTreeMap<&'a str, Vec<ObjectId>>;

/// Stands in for an order that no class obeys, so that its objects refuse it on the right tick.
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
        Written::Attack { target } => match group(target).first() {
            Some(&target) => post.give(Attack { target }),
            None => post.give(Unsupported),
        },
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
            let ground = ground.map(super::landscape::ground);
            post.give(crate::Terraform { from: from.into(), to: to.into(), ground, height })
        }
        Written::Grant { upgrade } => post.give(Grant(find(&content, upgrade)?)),
        Written::Produce { .. }
        | Written::Research { .. }
        | Written::Cancel
        | Written::SetRally { .. }
        | Written::Build { .. }
        | Written::Repair { .. }
        | Written::Enter { .. }
        | Written::Evacuate => post.give(Unsupported),
    }
}

/// All of a command but the order, whose type differs from case to case.
struct Post<'a> {
    scheduled: &'a Scheduled,
    objects: &'a [ObjectId],
    simulation: &'a mut Simulation,
}

impl Post<'_> {
    fn give(self, order: impl Order) -> Result<(), Error> {
        let Scheduled { tick, queued, .. } = *self.scheduled;
        let command = Command::new(self.objects.iter().copied(), order);
        self.simulation.order(command.queued(queued).at(Tick(tick)))
    }
}
