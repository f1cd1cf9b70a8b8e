//! Works out what each alliance sees. They take turns, so that ticks are equally long.

use std::sync::atomic::{AtomicU32, Ordering};

use phalanx_core::prelude::*;
use phalanx_core::{Content, Sighting, Stats};
use smallvec::SmallVec;

use super::grid::FogGrid;
use super::sources::{Canvas, Landmark, Scratch, ShroudRange, Source, own_range, period};
use super::visibility::{AllianceVision, Fog};
use crate::model::{GameData, kind, serial, stat, status};

/// What was seen lately is kept in at most this many steps.
const MOST_LINGERING: u32 = 32;

/// With fewer objects, one thread does all the alliances.
const WORTH_SHARING: usize = 2000;

/// An object with any of these sees nothing.
const BLIND: [Id<Status>; 3] = [status::DEAD, status::ENCLOSED, status::UNDER_CONSTRUCTION];

impl Fog {
    pub(super) fn survey(&mut self, simulation: &Simulation, is_for_all: bool) {
        self.grid = FogGrid::new(simulation.map_size(), simulation.content());
        self.spies.retain(|&(spy, _), _| serial::living_owner(simulation, spy).is_some());
        self.assign_visions(simulation);
        let mut scratch = std::mem::take(&mut *self.scratch);
        scratch.catch_up(simulation);
        let (now, period) = (simulation.tick(), period(simulation).0);
        self.reveals.retain(|&(_, end)| now < end);
        let is_due = |&index: &u32| is_for_all || index % period == now.0 % period;
        let due: SmallVec<[_; 64]> =
            (0..self.visions.len().min(256) as u32).filter(is_due).collect();
        if !due.is_empty() {
            let executor = simulation.executor();
            let is_large = simulation.object_count() >= WORTH_SHARING;
            let mut canvases = std::mem::take(&mut scratch.canvases);
            canvases.resize_with(if is_large { executor.threads() } else { 1 }, Canvas::default);
            scratch.list_structures(simulation);
            let (mut visions, changes) = (std::mem::take(&mut self.visions), AtomicU32::new(0));
            executor.share_picked(&mut canvases, &mut visions, &due, |canvas, index, vision| {
                self.light(index, &scratch, canvas, simulation);
                let has_changed = vision.take_in(&mut canvas.lit, simulation)
                    | self.remember(
                        index,
                        vision,
                        &scratch.standing,
                        &mut canvas.known,
                        simulation.content(),
                    );
                changes.fetch_add(has_changed.into(), Ordering::Relaxed);
            });
            self.revision = self.revision.wrapping_add(changes.into_inner());
            (self.visions, scratch.canvases) = (visions, canvases);
        }
        *self.scratch = scratch;
    }

    /// Has a team's alliance know all the ground, and what stands on it that is nobody's.
    pub(crate) fn explore_all(&mut self, team: Team, simulation: &Simulation) {
        let place = self.vision_of.get(team.index()).copied().flatten();
        let Some(vision) = place.and_then(|it| self.visions.get_mut(usize::from(it))) else {
            return;
        };
        self.scratch.catch_up(simulation);
        self.scratch.list_structures(simulation);
        let unowned = self
            .scratch
            .standing
            .iter()
            .map(|it| it.sighting)
            .filter(|it| it.team == Team::NEUTRAL);
        let explored = vec![u64::MAX; self.grid.words()];
        vision.learn(&AllianceVision {
            explored,
            remembered: unowned.collect(),
            ..AllianceVision::default()
        });
        self.revision = self.revision.wrapping_add(1);
    }

    /// Gives each player the vision of its alliance. One who has changed alliance brings along what
    /// it knew.
    fn assign_visions(&mut self, simulation: &Simulation) {
        let players = || simulation.teams().players().map(|(team, it)| (team, it.alliance()));
        if players()
            .all(|(team, alliance)| self.vision(team).is_some_and(|it| it.alliance == alliance))
        {
            return;
        }
        let (mut visions, mut vision_of) = (Vec::<AllianceVision>::new(), vec![None]);
        for (team, alliance) in players() {
            let place =
                visions.iter().position(|it| it.alliance == alliance).unwrap_or(visions.len());
            if place == visions.len() {
                visions.push(AllianceVision { alliance, ..AllianceVision::default() });
            }
            self.vision(team).into_iter().for_each(|known| visions[place].learn(known));
            vision_of.push(place.try_into().ok());
        }
        self.revision = self.revision.wrapping_add((!self.visions.is_empty()).into());
        (self.visions, self.vision_of) = (visions, vision_of);
    }

    fn is_of(&self, team: Team, vision: usize) -> bool {
        self.vision_of.get(team.index()) == Some(&Some(vision as u8))
    }

    /// Works out the cells that an alliance's objects see now.
    fn light(&self, index: usize, scratch: &Scratch, canvas: &mut Canvas, simulation: &Simulation) {
        let (grid, Scratch { sources, varying, minds_vision, .. }) = (self.grid, scratch);
        let Canvas { viewers, lit, .. } = canvas;
        viewers.resize(grid.words(), 0);
        lit.clear();
        lit.resize(grid.words(), 0);
        let mut shows = [false; 1 << u8::BITS];
        for (team, player) in simulation.teams().players() {
            let mut audience = player.shares_vision_with().iter().chain([&team]);
            shows[team.index()] = audience.any(|&each| self.is_of(each, index));
        }
        for alike in sources.chunk_by(|a, b| a.range == b.range) {
            for &Source { template, is_public, is_modifiable, .. } in alike {
                let mut left_out = Flags::from(BLIND);
                left_out.set(status::MODIFIED, is_modifiable && *minds_vision);
                simulation.plot(template, viewers, |team, at, flags| {
                    let counts = (is_public || shows[team.index()]) && !flags.has_any(&left_out);
                    counts.then(|| grid.bit(at.truncate()))
                });
            }
            grid.light(viewers, alike[0].range, lit);
        }
        let mut modified =
            if *minds_vision { modified_viewers(simulation, &shows) } else { Vec::new() };
        let is_shown = |id| simulation.get::<Team>(id).is_some_and(|team| shows[team.index()]);
        let own = varying
            .iter()
            .flat_map(|&template| simulation.objects_of(template))
            .filter(|&id| is_shown(id));
        let spied = self
            .spies
            .iter()
            .filter(|((spy, _), _)| is_shown(*spy))
            .flat_map(|(_, spied)| spied.iter().copied());
        modified
            .extend(own.chain(spied).filter_map(|id| viewer(simulation, id, simulation.stats(id))));
        modified.sort_by(|a, b| a.0.total_cmp(&b.0));
        for alike in modified.chunk_by(|a, b| a.0 == b.0) {
            alike
                .iter()
                .map(|&(_, at)| grid.bit(at))
                .for_each(|bit| viewers[bit / 64] |= 1 << (bit % 64));
            grid.light(viewers, alike[0].0, lit);
        }
        let ours = self.reveals.iter().filter(|(it, _)| shows[it.team.index()] && it.radius > 0.0);
        for (reveal, _) in ours {
            let bit = grid.bit(reveal.at);
            viewers[bit / 64] = 1 << (bit % 64);
            grid.light(viewers, reveal.radius, lit);
        }
    }

    /// Tells whether what is remembered has changed.
    fn remember(
        &self,
        index: usize,
        vision: &mut AllianceVision,
        standing: &[Landmark],
        known: &mut Vec<Sighting>,
        content: &Content,
    ) -> bool {
        let AllianceVision { visible, remembered, .. } = vision;
        let is_in_view = |&Landmark { ref sighting, radius }: &Landmark| {
            self.shows_structure(visible, sighting.position.truncate(), radius)
        };
        let seen =
            standing.iter().filter(|it| !self.is_of(it.sighting.team, index) && is_in_view(it));
        known.clear();
        known.extend(seen.map(|it| it.sighting));
        known.extend(remembered.iter().filter(|&&it| !is_in_view(&Landmark::new(it, content))));
        // Of two with one id, the one that was just seen comes first and stays.
        known.sort_by_key(|sighting| sighting.id);
        known.dedup_by_key(|sighting| sighting.id);
        let has_changed = known != remembered;
        remembered.clone_from(known);
        has_changed
    }
}

/// The range and the place of each modified object that sees for some teams.
fn modified_viewers(simulation: &Simulation, shows: &[bool]) -> Vec<(f32, Vec2)> {
    let is_shown = |id| {
        simulation.get::<Team>(id).is_some_and(|team| shows[team.index()])
            || serial::has(simulation, id, kind::REVEAL_TO_ALL)
    };
    simulation
        .modified()
        .filter(|&(id, _)| is_shown(id))
        .filter_map(|(id, stats)| viewer(simulation, id, stats))
        .collect()
}

/// How far an object sees, and from where.
fn viewer(simulation: &Simulation, id: ObjectId, stats: Stats<'_>) -> Option<(f32, Vec2)> {
    simulation.get::<Flags<Status>>(id).filter(|flags| !flags.has_any(&BLIND.into()))?;
    let own = own_range(simulation.template_of(id)?);
    let range = stats.get(stat::VISION, simulation.get::<ShroudRange>(id).map_or(own, |it| it.0));
    Some((range, simulation.get::<Position>(id)?.xy())).filter(|_| range > 0.0)
}

impl AllianceVision {
    /// Tells whether what is visible has changed.
    fn take_in(&mut self, lit: &mut Vec<u64>, simulation: &Simulation) -> bool {
        self.linger(
            lit,
            GameData::of(simulation.content()).unlook_persist_duration,
            simulation.tick(),
        );
        self.explored.resize(lit.len(), 0);
        self.explored.iter_mut().zip(&*lit).for_each(|(explored, lit)| *explored |= lit);
        std::mem::swap(&mut self.visible, lit);
        self.visible != *lit
    }

    /// Adds to what is lit now whatever was within some time.
    fn linger(&mut self, lit: &mut [u64], persists: Ticks, now: Tick) {
        let merge = |into: &mut [u64], from: &[u64]| {
            into.iter_mut().zip(from).for_each(|(into, from)| *into |= from)
        };
        self.lately.retain(|(seen_at, _)| now.since(*seen_at) <= persists);
        if persists == Ticks(0) {
            return;
        }
        let span = persists.0.div_ceil(MOST_LINGERING);
        match self.lately.last_mut() {
            Some((seen_at, last)) if seen_at.0 / span == now.0 / span || last == lit => {
                *seen_at = now;
                merge(last, lit);
            }
            _ => self.lately.push((now, lit.to_vec())),
        }
        self.lately.iter().for_each(|(_, earlier)| merge(lit, earlier));
    }

    fn learn(&mut self, other: &Self) {
        for (own, theirs) in
            [(&mut self.visible, &other.visible), (&mut self.explored, &other.explored)]
        {
            own.resize(own.len().max(theirs.len()), 0);
            own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= theirs);
        }
        self.remembered.extend(&other.remembered);
        self.remembered.sort_by_key(|sighting| sighting.id);
        self.remembered.dedup_by_key(|sighting| sighting.id);
    }
}
