//! What several parts want to know of a player's own things.

use phalanx_core::prelude::*;

use crate::model::Item;
use crate::players::capabilities::Capabilities;
use crate::players::known::Known;
use crate::players::outlook::Outlook;

/// How many cells from a supply centre its sources may be.
pub(super) const HAUL: f32 = 32.0;

/// The item with the least value. Of equals, the first wins.
pub(super) fn least<T>(items: impl IntoIterator<Item = T>, value: impl Fn(&T) -> f32) -> Option<T> {
    let valued = items.into_iter().map(|item| (value(&item), item));
    valued.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

pub(super) fn structures<'o, 'a>(
    outlook: &'o Outlook<'a>,
) -> impl Iterator<Item = &'o Known<'a>> + Clone {
    outlook.own().iter().filter(|it| it.can.is_structure)
}

/// The finished structures and the units that have a queue to make things in.
pub(super) fn factories<'o, 'a>(
    outlook: &'o Outlook<'a>,
) -> impl Iterator<Item = &'o Known<'a>> + Clone {
    outlook.own().iter().filter(|it| it.is_finished && !it.can.builds && !it.can.makes.is_empty())
}

pub(super) fn enemy_structures<'o, 'a>(
    outlook: &'o Outlook<'a>,
) -> impl Iterator<Item = &'o Known<'a>> + Clone {
    let is_enemy = |it: &&Known<'_>| outlook.relation(it.team) == Relation::Enemy;
    outlook.landmarks().iter().filter(is_enemy).filter(|it| it.can.is_attackable())
}

/// The sources that it does not see to be empty.
pub(super) fn sources<'o, 'a>(
    outlook: &'o Outlook<'a>,
) -> impl Iterator<Item = &'o Known<'a>> + Clone {
    outlook
        .landmarks()
        .iter()
        .filter(|it| it.can.holds.is_some() && outlook.stock(it.id) != Some(0))
}

/// Whether a centre's harvesters would work a source.
pub(super) fn serves(centre: &Known<'_>, source: &Known<'_>, outlook: &Outlook<'_>) -> bool {
    centre.can.receives.as_ref().zip(source.can.holds).is_some_and(|(taken, it)| taken.passes(it))
        && centre.at.distance(source.at) <= outlook.cells(HAUL)
}

/// The middle of its base.
pub(super) fn home(outlook: &Outlook<'_>) -> Option<Vec2> {
    let first = structures(outlook).next().or(outlook.own().first())?;
    let start = outlook.start().map_or(first.at, |it| it.at);
    Some(least(structures(outlook), |it| it.at.distance(start)).map_or(first.at, |it| {
        if it.at.distance(start) < outlook.cells(HAUL) { start } else { it.at }
    }))
}

/// The way from a place to where enemies are likely to come from.
pub(super) fn front(from: Vec2, outlook: &Outlook<'_>) -> Vec2 {
    let inward = (outlook.map_size() / 2.0 - from).normalize_or(Vec2::X);
    let enemy = least(enemy_structures(outlook), |it| it.at.distance(from));
    enemy.map_or(inward, |it| ((it.at - from).normalize_or_zero() + inward).normalize_or(inward))
}

pub(super) fn army_worth(outlook: &Outlook<'_>) -> f32 {
    outlook.own().iter().filter(|it| it.can.is_fighter()).map(|it| it.can.worth).sum()
}

/// The units or structures that something makes.
pub(super) fn products<'a>(
    maker: &'a Capabilities,
    outlook: &Outlook<'a>,
) -> impl Iterator<Item = &'a Capabilities> + Clone + use<'a> {
    let content = outlook.content();
    maker.makes.iter().filter_map(move |&item| match item {
        Item::Unit(it) | Item::Structure(it) => Capabilities::of(content, it),
        Item::Upgrade(_) => None,
    })
}

/// How many units of a sort are queued.
pub(super) fn queued(outlook: &Outlook<'_>, counts: impl Fn(&Capabilities) -> bool) -> usize {
    let all = factories(outlook).flat_map(|it| outlook.queue(it.id));
    all.filter(
        |item| matches!(*item, Item::Unit(it) if outlook.capabilities(it).is_some_and(&counts)),
    )
    .count()
}

/// The factory nearest to a place that is free to make a unit of a sort, and the cheapest such unit.
pub(super) fn supplier(
    near: Vec2,
    outlook: &Outlook<'_>,
    is_wanted: impl Fn(&Capabilities) -> bool,
) -> Option<(ObjectId, Item)> {
    let offers = factories(outlook).filter_map(|factory| {
        let wanted = products(factory.can, outlook).filter(|it| is_wanted(it));
        let allowed =
            wanted.filter(|it| outlook.check_maker(factory.id, Item::Unit(it.template)).is_ok());
        let cheapest = least(allowed, |it| it.worth)?;
        (outlook.queue(factory.id).count() < 2).then_some((factory, Item::Unit(cheapest.template)))
    });
    least(offers, |it| it.0.at.distance(near)).map(|(factory, item)| (factory.id, item))
}

/// Whether it knows of armed enemies near a place.
pub(super) fn is_dangerous(at: Vec2, outlook: &Outlook<'_>) -> bool {
    let mut all = outlook.enemies().iter().chain(enemy_structures(outlook));
    all.any(|it| it.can.is_armed() && it.at.distance(at) < it.can.range + outlook.cells(12.0))
}
