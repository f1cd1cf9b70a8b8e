//! The finished airfields, in a form in which the nearest is quick to find.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use crate::model::{ParkingSpaces, serial};

/// Each team's, from west to east.
#[derive(Clone)]
pub(super) struct Airfields(BTreeMap<Team, Vec<(Vec3, ObjectId)>>);

impl Airfields {
    pub(super) fn all(simulation: &Simulation) -> Self {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        let kinds =
            simulation.spawned_templates().filter(|it| it.part::<ParkingSpaces>().is_some());
        for id in kinds.flat_map(|template| simulation.objects_of(template.id())) {
            if simulation.get(id).is_some_and(serial::is_finished)
                && let Some((&team, (at, _))) = simulation.get(id).zip(serial::pose(simulation, id))
            {
                all.entry(team).or_default().push((at, id));
            }
        }
        all.values_mut().for_each(|own| own.sort_by(|a, b| a.0.x.total_cmp(&b.0.x)));
        Self(all)
    }

    /// The nearest of a jet's allies that has room. Those that are found to have none are dropped.
    pub(super) fn nearest_to(
        &mut self,
        jet: ObjectId,
        simulation: &Simulation,
        has_room: impl Fn(ObjectId) -> bool,
    ) -> Option<ObjectId> {
        let (team, (at, _)) =
            serial::living_owner(simulation, jet).zip(serial::pose(simulation, jet))?;
        let mut best: Option<(f32, ObjectId)> = None;
        for (&owner, own) in &mut self.0 {
            if simulation.teams().relation(team, owner) != Relation::Ally {
                continue;
            }
            let (west, east) = own.split_at(own.partition_point(|it| it.0.x < at.x));
            let mut full = Vec::new();
            for outwards in
                [&mut west.iter().rev() as &mut dyn Iterator<Item = _>, &mut east.iter()]
            {
                for &(place, id) in outwards {
                    let rank = (place.distance(at), id);
                    match best {
                        Some(best) if (place.x - at.x).abs() > best.0 => break,
                        Some(best) if best < rank => {}
                        _ if has_room(id) => best = Some(rank),
                        _ => full.push(id),
                    }
                }
            }
            if !full.is_empty() {
                full.sort_unstable();
                own.retain(|it| full.binary_search(&it.1).is_err());
            }
        }
        best.map(|(_, id)| id)
    }
}
