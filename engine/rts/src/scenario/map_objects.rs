//! Places the objects that come with a map.

use phalanx_core::Error;
use phalanx_core::prelude::*;

use super::orders::Groups;
use crate::map::{LandmarkBridges, Map, MapObject};
use crate::model::{GameData, Ladder, StartAs, status};

/// Gives those that have labels.
pub(super) fn place<'a>(
    objects: &'a [MapObject],
    simulation: &mut Simulation,
) -> Result<Groups<'a>, Error> {
    let spawn = |object: &MapObject| {
        let template = simulation.content().find(&object.template);
        Ok(Spawn::new(template.ok_or(Error::Invalid("template"))?, object.at)
            .facing(object.heading))
    };
    let spawns: Vec<_> = objects.iter().map(spawn).collect::<Result<_, Error>>()?;
    let mut groups = Groups::new();
    for (object, id) in objects.iter().zip(simulation.spawn_all(spawns)?) {
        set_health(object, id, simulation);
        if object.promotions > 0 {
            let rank = Ladder::of(simulation.content()).rank_at(object.promotions as usize);
            simulation.send([id], StartAs(rank))?;
        }
        if let Some(deck) = object.deck {
            simulation.modules_mut().request::<LandmarkBridges>()?.standing.push((id, deck));
        }
        if let Some(label) = &object.label {
            groups.entry(label).or_default().push(id);
        }
    }
    Ok(groups)
}

fn set_health(object: &MapObject, id: ObjectId, simulation: &mut Simulation) {
    let Some(&old) = simulation.get::<Health>(id).filter(|health| health.max > 0.0) else { return };
    let max = object.max_health.filter(|&max| max > 0.0).unwrap_or(old.max);
    // Editors write 100% for every object, which must not undo a template's `InitialHealth`.
    let share = object.health.filter(|&share| share < 1.0).unwrap_or(old.current / old.max);
    if max != old.max || object.health == Some(share) {
        let health = Health { current: max * share, max };
        let content = simulation.content().clone();
        simulation.get_mut(id).into_iter().for_each(|it| *it = health);
        if let Some((rules, looks)) = content.globals::<GameData>().zip(simulation.get_mut(id)) {
            rules.show_damage(health, looks);
        }
    }
    // A ruin died before the match, so none of its DIE modules runs and nobody is credited.
    let statuses = [
        (status::INVULNERABLE, object.is_indestructible),
        (status::DEAD, object.health == Some(0.0)),
    ];
    for (status, _) in statuses.into_iter().filter(|&(_, is_set)| is_set) {
        simulation.get_mut::<Flags<Status>>(id).into_iter().for_each(|flags| flags.insert(status));
        Map::settle(simulation, id);
    }
}
