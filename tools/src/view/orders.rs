//! What the viewer can tell a simulation.

use glam::Vec2;
use phalanx_core::prelude::{Command, ObjectId, Order as IsOrder, Spawn};
use phalanx_core::{Error, NamedOrder, Simulation, Team};
use phalanx_rts::{
    Attack, AttackMove, Build, Cancel, Enter, Evacuate, Guard, Move, Produce, Repair, Research,
    SetRally, Stop, cruise_height,
};
use phalanx_snapshot::column::Id;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Order {
    Move(Vec2),
    AttackMove(Vec2),
    Guard(Vec2),
    SetRally(Vec2),
    Attack(Id),
    Repair(Id),
    Enter(Id),
    Stop,
    Evacuate,
    Cancel,
    /// These three go by names, which outlast a reload.
    Produce(String),
    Research(String),
    Build(String, Vec2),
}

/// An order, and who is to carry it out.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct IssuedOrder {
    pub(super) order: Order,
    pub(super) objects: Vec<Id>,
    pub(super) queued: bool,
}

impl IssuedOrder {
    /// The command in the name of `seat`, or with no seat in that of the first object's owner.
    pub(super) fn command(
        self,
        seat: Option<Team>,
        simulation: &Simulation,
    ) -> Option<Command<NamedOrder>> {
        let content = simulation.content().clone();
        let objects: Vec<_> = self.objects.iter().copied().filter_map(object).collect();
        let owner = objects.iter().find_map(|&id| simulation.get::<Team>(id).copied());
        let issuer = seat.or(owner)?;
        let builder = CommandBuilder { objects, issuer, queued: self.queued, simulation };
        match self.order {
            Order::Move(to) => builder.give(Some(Move { to })),
            Order::AttackMove(to) => builder.give(Some(AttackMove { to })),
            Order::Guard(at) => builder.give(Some(Guard { at })),
            Order::SetRally(to) => builder.give(Some(SetRally { to })),
            Order::Attack(id) => builder.give(object(id).map(|target| Attack { target })),
            Order::Repair(id) => builder.give(object(id).map(|target| Repair { target })),
            Order::Enter(id) => builder.give(object(id).map(|target| Enter { target })),
            Order::Stop => builder.give(Some(Stop)),
            Order::Evacuate => builder.give(Some(Evacuate)),
            Order::Cancel => builder.give(Some(Cancel)),
            Order::Produce(name) => builder.give(content.find(&name).map(Produce::new)),
            Order::Research(name) => {
                builder.give(content.find(&name).map(|upgrade| Research { upgrade }))
            }
            Order::Build(name, at) => {
                builder.give(content.find(&name).map(|template| Build::new(template, at)))
            }
        }
    }
}

struct CommandBuilder<'a> {
    objects: Vec<ObjectId>,
    issuer: Team,
    queued: bool,
    simulation: &'a Simulation,
}

impl CommandBuilder<'_> {
    fn give(self, order: Option<impl IsOrder>) -> Option<Command<NamedOrder>> {
        let command = Command::new(self.objects, order?).by(self.issuer).queued(self.queued);
        Some(command.named(self.simulation.content()))
    }
}

/// A request for some objects of a template, in a square around a point.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SpawnRequest {
    pub(super) template: String,
    pub(super) team: u8,
    pub(super) count: u32,
    pub(super) at: Vec2,
}

impl SpawnRequest {
    pub(super) fn spawn(&self, simulation: &mut Simulation) -> Result<(), Error> {
        let content = simulation.content().clone();
        let template = content.find(&self.template).and_then(|id| content.template(id));
        let template = template.ok_or(Error::Invalid("Object"))?;
        let owner = team(self.team, simulation).unwrap_or(Team::NEUTRAL);
        let side = (self.count as f32).sqrt().ceil();
        let (spacing, height) = (2.0 * template.radius() + 3.0, cruise_height(template));
        let spawns = (0..self.count).map(|index| {
            let cell = Vec2::new(index as f32 % side, (index as f32 / side).floor());
            let at = self.at + (cell - (side - 1.0) / 2.0) * spacing;
            Spawn::new(template.id(), at.extend(height)).team(owner)
        });
        simulation.spawn_all(spawns).map(drop)
    }
}

pub(super) fn object(id: Id) -> Option<ObjectId> {
    ObjectId::from_bits(id.0)
}

/// The player with a number in snapshots.
pub(super) fn team(number: u8, simulation: &Simulation) -> Option<Team> {
    let mut teams = simulation.teams().players().map(|(team, _)| team);
    teams.find(|team| team.index() == usize::from(number))
}
