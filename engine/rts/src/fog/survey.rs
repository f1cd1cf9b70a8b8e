//! Works out what each alliance sees. They take turns, so that ticks are equally long.

use phalanx_core::Sighting;
use phalanx_core::prelude::*;

use super::grid::FogGrid;
use super::sources::{Scratch, period};
use super::visibility::{AllianceVision, Fog};
use crate::model::status;

impl Fog {
    pub(super) fn survey(&mut self, simulation: &Simulation, is_for_all: bool) {
        self.grid = FogGrid::new(simulation.map_size(), simulation.content().scale().cell);
        self.assign_visions(simulation);
        let mut scratch = std::mem::take(&mut *self.scratch);
        scratch.catch_up(simulation);
        let (now, period) = (simulation.tick(), period(simulation).0);
        self.reveals.retain(|&(_, end)| now < end);
        for index in 0..self.visions.len().min(256) {
            if is_for_all || index as u32 % period == now.0 % period {
                let has_changed = self.light(index, &mut scratch, simulation)
                    | self.remember(index, &scratch.structures, simulation);
                self.revision = self.revision.wrapping_add(has_changed.into());
            }
        }
        *self.scratch = scratch;
    }

    /// Gives new players the vision of their alliance.
    fn assign_visions(&mut self, simulation: &Simulation) {
        self.vision_of.clear();
        self.vision_of.push(None);
        for alliance in simulation.teams().players().map(|(_, player)| player.alliance()) {
            let place = self.visions.iter().position(|vision| vision.alliance == alliance);
            self.vision_of.push(place.unwrap_or(self.visions.len()).try_into().ok());
            self.visions.extend(
                place.is_none().then(|| AllianceVision { alliance, ..AllianceVision::default() }),
            );
        }
    }

    fn is_of(&self, team: Team, vision: usize) -> bool {
        self.vision_of.get(team.index()) == Some(&Some(vision as u8))
    }

    /// Tells whether what is visible has changed.
    fn light(&mut self, index: usize, scratch: &mut Scratch, simulation: &Simulation) -> bool {
        let (grid, Scratch { sources, viewers, lit, .. }) = (self.grid, scratch);
        viewers.resize(grid.words(), 0);
        lit.clear();
        lit.resize(grid.words(), 0);
        let blind = [status::DEAD, status::ENCLOSED, status::UNDER_CONSTRUCTION].into();
        for alike in sources.chunk_by(|a, b| a.0 == b.0) {
            for &(_, template, is_public) in alike {
                simulation.plot(template, viewers, |team, at, flags| {
                    let counts = (is_public || self.is_of(team, index)) && !flags.has_any(&blind);
                    counts.then(|| grid.bit(at.truncate()))
                });
            }
            grid.light(viewers, alike[0].0, lit);
        }
        let ours =
            self.reveals.iter().filter(|(it, _)| self.is_of(it.team, index) && it.radius > 0.0);
        for (reveal, _) in ours {
            let bit = grid.bit(reveal.at);
            viewers[bit / 64] = 1 << (bit % 64);
            grid.light(viewers, reveal.radius, lit);
        }
        let AllianceVision { visible, explored, .. } = &mut self.visions[index];
        explored.resize(lit.len(), 0);
        explored.iter_mut().zip(&*lit).for_each(|(explored, lit)| *explored |= lit);
        std::mem::swap(visible, lit);
        visible != lit
    }

    /// Tells whether what is remembered has changed.
    fn remember(
        &mut self,
        index: usize,
        structures: &[TemplateId],
        simulation: &Simulation,
    ) -> bool {
        let AllianceVision { visible, remembered, .. } = &self.visions[index];
        let is_in_view = |sighting: &Sighting| {
            let radius =
                simulation.content().template(sighting.template).map_or(0.0, Template::radius);
            self.shows_structure(visible, sighting.position.truncate(), radius)
        };
        let all = structures.iter().flat_map(|&template| simulation.objects_of(template));
        let present = all.filter_map(|id| sighting(simulation, id));
        let seen = present.filter(|it| !self.is_of(it.team, index) && is_in_view(it));
        let mut known: Vec<_> =
            seen.chain(remembered.iter().filter(|it| !is_in_view(it)).copied()).collect();
        // Of two with one id, the one that was just seen comes first and stays.
        known.sort_by_key(|sighting| sighting.id);
        known.dedup_by_key(|sighting| sighting.id);
        std::mem::replace(&mut self.visions[index].remembered, known)
            != self.visions[index].remembered
    }
}

fn sighting(simulation: &Simulation, id: ObjectId) -> Option<Sighting> {
    let flags = simulation.get::<Flags<Status>>(id)?;
    let is_cloaked = flags.has(status::STEALTHED) && !flags.has(status::DETECTED);
    if is_cloaked || flags.has(status::ENCLOSED) || flags.has(status::REMOVED) {
        return None;
    }
    Some(Sighting {
        id,
        template: simulation.template_of(id)?.id(),
        team: *simulation.get(id)?,
        position: simulation.get::<Position>(id)?.0,
        heading: simulation.get::<Heading>(id)?.0,
        health: simulation.get::<Health>(id).map_or(1.0, |health| health.ratio()),
    })
}
