//! What the viewer can tell a simulation.

use glam::Vec2;
use phalanx_core::prelude::{Command, ObjectId, Order as IsOrder, Relation, Spawn};
use phalanx_core::{Error, NamedOrder, Simulation, Team};
use phalanx_rts::{
    ActionKind, Aims, Attack, AttackGround, AttackMove, Build, Cancel, Cast, CastOption, Enter,
    Escort, Evacuate, FireWeapon, Gather, Guard, Hack, Hold, Learn, Move, Patrol, Produce, Repair,
    Research, Sell, SetRally, Stop, SwitchWeapon, Target, actions, cruise_height,
};
use phalanx_snapshot::column::Id;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Order {
    Move(Vec2),
    AttackMove(Vec2),
    Guard(Vec2),
    Patrol(Vec2),
    AttackGround(Vec2),
    Escort(Id),
    Use(Deed, Aim),
    Switch(u8),
    Hold,
    Gather,
    Hack,
    Sell,
    SetRally(Vec2),
    Attack(Id),
    Repair(Id),
    Enter(Id),
    Stop,
    Evacuate,
    Cancel,
    /// These four go by names, which outlast a reload.
    Produce(String),
    Research(String),
    Learn(String),
    Build(String, Vec2),
}

/// A power with its option, or a weapon's slot.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Deed {
    Cast(String, u8),
    Fire(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    Point(Vec2),
    Object(Id),
    Own,
}

/// An order that waits for its target.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Aiming {
    Build(String),
    AttackMove,
    Guard,
    Patrol,
    AttackGround,
    Use(Deed, Aims),
}

impl Aiming {
    /// The order for a click on the ground, and perhaps on an object with some relation to the player.
    pub(super) fn at(&self, ground: Option<Vec2>, object: Option<(Id, Relation)>) -> Option<Order> {
        Some(match (self, object) {
            (Self::Build(name), _) => Order::Build(name.clone(), ground?),
            (Self::AttackMove, Some((id, Relation::Enemy))) => Order::Attack(id),
            (Self::AttackMove, _) => Order::AttackMove(ground?),
            (Self::Guard, Some((id, Relation::Ally))) => Order::Escort(id),
            (Self::Guard, _) => Order::Guard(ground?),
            (Self::Patrol, _) => Order::Patrol(ground?),
            (Self::AttackGround, _) => Order::AttackGround(ground?),
            (Self::Use(deed, aims), _) => {
                let takes = |it: &(Id, Relation)| match it.1 {
                    Relation::Enemy => aims.enemy,
                    Relation::Neutral => aims.neutral,
                    Relation::Ally => aims.ally,
                };
                let point = ground.filter(|_| aims.point).map(Aim::Point);
                Order::Use(
                    deed.clone(),
                    object.filter(takes).map(|it| Aim::Object(it.0)).or(point)?,
                )
            }
        })
    }
}

impl Aim {
    fn target(self) -> Option<Target> {
        match self {
            Self::Point(at) => Some(Target::Point(at)),
            Self::Object(id) => object(id).map(Target::Object),
            Self::Own => Some(Target::Caster),
        }
    }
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
        let mut objects: Vec<_> = self.objects.iter().copied().filter_map(object).collect();
        // In a mixed selection, a slot means a button only to those who have that button.
        let button = match self.order {
            Order::Use(Deed::Fire(slot), _) => Some(ActionKind::Fire(slot)),
            Order::Switch(slot) => Some(ActionKind::Switch(slot)),
            _ => None,
        };
        objects.retain(|&id| {
            button.is_none_or(|kind| actions(simulation, id).iter().any(|it| it.kind == kind))
        });
        let owner = objects.iter().find_map(|&id| simulation.get::<Team>(id).copied());
        let issuer = seat.or(owner).filter(|_| !objects.is_empty())?;
        let builder = CommandBuilder { objects, issuer, queued: self.queued, simulation };
        match self.order {
            Order::Move(to) => builder.give(Some(Move { to })),
            Order::AttackMove(to) => builder.give(Some(AttackMove { to })),
            Order::Guard(at) => builder.give(Some(Guard { at })),
            Order::SetRally(to) => builder.give(Some(SetRally { to })),
            Order::Attack(id) => builder.give(object(id).map(|target| Attack { target })),
            Order::Repair(id) => builder.give(object(id).map(|target| Repair { target })),
            Order::Enter(id) => builder.give(object(id).map(|target| Enter { target })),
            Order::Patrol(to) => builder.give(Some(Patrol { to })),
            Order::AttackGround(at) => builder.give(Some(AttackGround { at })),
            Order::Escort(id) => builder.give(object(id).map(|target| Escort { target })),
            Order::Use(Deed::Fire(slot), aim) => {
                builder.give(aim.target().map(|target| FireWeapon { slot, target, shots: None }))
            }
            Order::Use(Deed::Cast(name, option), aim) => {
                let (power, target) = (content.find(&name)?, aim.target()?);
                match option {
                    0 => builder.give(Some(Cast { power, target })),
                    _ => builder.give(Some(CastOption { power, target, option })),
                }
            }
            Order::Switch(slot) => builder.give(Some(SwitchWeapon { slot: Some(slot) })),
            Order::Learn(name) => {
                builder.give(content.find(&name).map(|science| Learn { science }))
            }
            Order::Hold => builder.give(Some(Hold)),
            Order::Gather => builder.give(Some(Gather)),
            Order::Hack => builder.give(Some(Hack)),
            Order::Sell => builder.give(Some(Sell)),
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

pub(super) fn shown_id(id: ObjectId) -> Id {
    Id(id.to_bits())
}

/// The player with a number in snapshots.
pub(super) fn team(number: u8, simulation: &Simulation) -> Option<Team> {
    let mut teams = simulation.teams().players().map(|(team, _)| team);
    teams.find(|team| team.index() == usize::from(number))
}
