//! What is under the pointer, and what a right click there would mean.

use egui::{CursorIcon, Modifiers};
use glam::Vec2;
use phalanx_core::Relation;
use phalanx_snapshot::column::{Health, Id, Marks};
use phalanx_snapshot::{Cover, Object};

use super::World;
use super::selection::is_selectable;
use crate::view::orders::Order;

#[derive(Clone, Default)]
pub(super) struct Hover {
    pub(super) object: Option<Id>,
    pub(super) ground: Option<Vec2>,
    pub(super) order: Option<Order>,
    pub(super) cursor: CursorIcon,
}

impl Hover {
    pub(super) fn at(pointer: Vec2, modifiers: Modifiers, world: &World) -> Self {
        let (target, ground) = (pick(pointer, world), world.ground_under(pointer));
        let leader = world.selection.first().filter(|_| world.commands());
        let leader = leader.and_then(|id| world.snapshot().find(id));
        let order = leader.and_then(|leader| {
            match target.and_then(|it| on_object(&leader, &it, modifiers, world)) {
                None => on_ground(&leader, ground?, modifiers, world),
                order => order,
            }
        });
        let cursor = match (&order, target) {
            _ if world.aiming.is_some() => CursorIcon::Cell,
            (Some(Order::Attack(_) | Order::AttackMove(_)), _) => CursorIcon::Crosshair,
            (Some(Order::Enter(_)), _) => CursorIcon::Alias,
            (Some(Order::Repair(_)), _) => CursorIcon::Copy,
            (_, Some(_)) => CursorIcon::PointingHand,
            (Some(_), None) => CursorIcon::Move,
            (None, None) if leader.is_some() => CursorIcon::NotAllowed,
            (None, None) => CursorIcon::Default,
        };
        Self { object: target.map(|object| object.id()), ground, order, cursor }
    }
}

/// The nearest thing under the pointer that can be selected.
pub(super) fn pick(pointer: Vec2, world: &World) -> Option<Object<'_>> {
    let hits = world.snapshot().pick_ray(world.camera.eye, world.camera.ray(pointer, world.size));
    hits.into_iter().map(|(object, _)| object).find(is_selectable)
}

/// How an object stands to the player whom the user commands.
pub(super) fn relation(object: &Object<'_>, world: &World) -> Relation {
    let alliance = |team: u8| world.snapshot().teams.get(usize::from(team)).map(|it| it.alliance);
    match (object.team().0, world.link.seat().or(world.selection.team())) {
        (0, _) | (_, None) => Relation::Neutral,
        (theirs, Some(ours)) if alliance(theirs) == alliance(ours) => Relation::Ally,
        _ => Relation::Enemy,
    }
}

/// The order for a place on the map.
pub(super) fn on_ground(
    leader: &Object<'_>,
    at: Vec2,
    keys: Modifiers,
    world: &World,
) -> Option<Order> {
    let is_open = world.snapshot().ground.as_ref().is_none_or(|ground| {
        let [low, high] = ground.bounds();
        let flies = leader.template().is("AIRCRAFT");
        at.clamp(low, high) == at && (flies || ground.cover(at) != Cover::Cliff)
    });
    is_open.then(|| match () {
        () if leader.template().is("IMMOBILE") => Order::SetRally(at),
        () if keys.command => Order::AttackMove(at),
        () if keys.alt => Order::Guard(at),
        () => Order::Move(at),
    })
}

fn on_object(
    leader: &Object<'_>,
    target: &Object<'_>,
    keys: Modifiers,
    world: &World,
) -> Option<Order> {
    let (id, is_enemy) = (target.id(), relation(target, world) == Relation::Enemy);
    let needs_work = target.marks().has(Marks::UNDER_CONSTRUCTION)
        || target.get::<Health>().is_some_and(|health| health.0 < 1.0);
    let is = |object: &Object<'_>, kind| object.template().is(kind);
    match () {
        () if world.selection.has(id) => None,
        () if is_enemy || keys.command => Some(Order::Attack(id)),
        () if is(leader, "DOZER") && is(target, "STRUCTURE") && needs_work => {
            Some(Order::Repair(id))
        }
        () if !is(leader, "IMMOBILE") && admits(target, leader, world) => Some(Order::Enter(id)),
        () => None,
    }
}

/// Whether it has a container, a dock or a runway for such a visitor. Logic has the last word.
fn admits(host: &Object<'_>, visitor: &Object<'_>, world: &World) -> bool {
    let is = |kind| visitor.template().is(kind);
    let suits = |class: &str| match class {
        "RepairDockUpdate" => is("VEHICLE"),
        "ParkingPlaceBehavior" => is("AIRCRAFT"),
        _ if class.ends_with("DockUpdate") => is("HARVESTER"),
        _ => class.ends_with("Contain") && (is("INFANTRY") || host.template().is("TRANSPORT")),
    };
    let template =
        world.link.content.as_ref().and_then(|it| it.template(it.find(&host.template().name)?));
    template.is_some_and(|template| template.modules().iter().any(|module| suits(module.class())))
}
