//! Fills snapshots.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use crate::object::{
    self,
    columns::{HEADING, POSITION, STATUS, TEAM},
};
use phalanx_ecs::Table;
use phalanx_snapshot::column::{self, Marks};
use phalanx_snapshot::{
    Batch, ColumnLayout, Cover, Cue, Ground, Legend, Memory, Shroud, Snapshot, TeamInfo, bytemuck,
};

use crate::base::math::Vec2;

use super::{Shown, convert, legend};
use crate::base::{Flags, Id, Relation, Status, Team, Teams, Tick};
use crate::object::{Content, Sighting, Terrain, Visibility, Wind};
use crate::sim::Simulation;

/// How many rows one job copies. It is a multiple of every column's alignment.
const SPAN: usize = 4096;

/// Takes snapshots of one simulation. Looking never changes a result.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_core::Observer;
///
/// let mut sim = Simulation::new(Registry::new().load(&[]), Settings::default())?;
/// let mut observer = Observer::new(&mut sim);
/// let (mut sender, mut receiver) = phalanx_snapshot::channel(30);
///
/// sim.step()?;
/// sender.send(|snapshot| observer.capture(&sim, snapshot));
/// assert_eq!(receiver.receive().unwrap().snapshot.tick, 1);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub struct Observer {
    viewpoint: Option<Team>,
    legend: Option<(Arc<Content>, Arc<Legend>)>,
    /// The latest copy of the ground, with the revision of the terrain that it shows.
    ground: Option<(Option<u32>, Arc<Ground>)>,
    /// The latest copy of the fog, with the revision that it shows.
    shroud: Option<(u32, Arc<Shroud>)>,
    /// The cues up to this tick have been given.
    cued: Tick,
    cues: Vec<Cue>,
}

/// What one team is allowed to see.
#[derive(Clone, Copy)]
struct Sight<'a> {
    teams: &'a Teams,
    team: Team,
    fog: Option<&'a dyn Visibility>,
}

impl Sight<'_> {
    fn reveals(self, at: Vec2) -> bool {
        self.fog.is_none_or(|fog| fog.sight(self.team, at) == object::Sight::Visible)
    }

    fn hides(self, owner: Team, at: Vec2, marks: Marks) -> bool {
        self.teams.relation(self.team, owner) != Relation::Ally
            && (marks.is_unseen_by_strangers() || !self.reveals(at))
    }
}

struct Job<'a> {
    table: &'a Table,
    rows: Range<usize>,
    /// The column's place in its batch.
    column: usize,
    shown: Option<&'a Shown>,
    out: &'a mut [u8],
}

impl Observer {
    /// An observer that sees everything. From now on, the simulation keeps the events that give
    /// cues.
    pub fn new(sim: &mut Simulation) -> Self {
        Arc::clone(sim.content()).showing().events.iter().for_each(|each| (each.record)(sim, true));
        Self {
            viewpoint: None,
            legend: None,
            ground: None,
            shroud: None,
            cued: sim.tick(),
            cues: Vec::new(),
        }
    }

    /// From now on, hides the objects and the cues that a team's alliance cannot see.
    pub fn look_as(&mut self, team: Option<Team>) {
        if std::mem::replace(&mut self.viewpoint, team) != team {
            self.shroud = None;
        }
    }

    /// Overwrites a snapshot with the present, reusing its memory.
    ///
    /// A tick's cues are in the first snapshot after it, and are lost if the simulation steps or
    /// changes before that is taken.
    pub fn capture(&mut self, sim: &Simulation, snapshot: &mut Snapshot) {
        sim.scene.profiler.begin("snapshot");
        let content = sim.content();
        self.legend.take_if(|(known, _)| !Arc::ptr_eq(known, content));
        let describe = || (Arc::clone(content), Arc::new(legend(content)));
        snapshot.legend = Arc::clone(&self.legend.get_or_insert_with(describe).1);
        let revision = sim.modules.find::<dyn Terrain>().map(Terrain::revision);
        self.ground.take_if(|(known, _)| *known != revision);
        let (_, ground) = self.ground.get_or_insert_with(|| (revision, survey(sim).into()));
        snapshot.ground = Some(Arc::clone(ground));
        let middle = (sim.scene.map_size / 2.0).extend(0.0);
        let wind = sim.modules.find::<dyn Wind>().map(|wind| wind.velocity(middle));
        (snapshot.tick, snapshot.wind) = (sim.tick().0, wind.unwrap_or_default().into());

        let teams = sim.teams();
        snapshot.teams.resize_with(1 + teams.players().count(), TeamInfo::default);
        let players = teams.players().map(|(_, player)| player);
        let players = [teams.get(Team::NEUTRAL)].into_iter().chain(players);
        for (info, player) in snapshot.teams.iter_mut().zip(players) {
            player.name().clone_into(&mut info.name);
            info.alliance = player.alliance();
        }

        let sight = self.viewpoint.map(|team| Sight { teams, team, fog: sim.modules.find() });
        let fog = sight.and_then(|sight| sight.fog.zip(Some(sight.team)));
        self.shroud.take_if(|(known, _)| fog.is_none_or(|(fog, _)| fog.revision() != *known));
        snapshot.shroud = fog.map(|(fog, team)| {
            let draw = || (fog.revision(), shroud(sim, fog, team).into());
            Arc::clone(&self.shroud.get_or_insert_with(draw).1)
        });
        fill_batches(sim, sight, &mut snapshot.batches);
        self.cues.clear();
        if std::mem::replace(&mut self.cued, sim.tick()) != sim.tick() {
            list_cues(sim, sight, &mut self.cues);
        }
        snapshot.cues = self.cues.as_slice().into();
        content.showing().steps.values().for_each(|step| step(sim, snapshot));
        sim.scene.profiler.end();
    }
}

impl Simulation {
    /// The fog of war as a team has it, if there is any. It is drawn anew in each call, and stays
    /// the same for as long as [`Visibility::revision`] does.
    pub fn shroud(&self, team: Team) -> Option<Shroud> {
        self.modules.find::<dyn Visibility>().map(|fog| shroud(self, fog, team))
    }
}

fn survey(sim: &Simulation) -> Ground {
    let size = sim.scene.map_size;
    let Some(terrain) = sim.modules.find::<dyn Terrain>() else {
        return Ground::flat(Vec2::ZERO, size);
    };
    let ground = Ground::from_fn(Vec2::ZERO, size, sim.content().scale().cell, |at| {
        let at = at.min(size * (1.0 - f32::EPSILON));
        match terrain.land(at) {
            (height, object::Ground::Clear | object::Ground::Rubble) => (height, Cover::Open),
            (height, object::Ground::Custom(_)) => (height, Cover::Rough),
            (height, object::Ground::Cliff) => (height, Cover::Cliff),
            (height, object::Ground::Water) => {
                (terrain.water_level(at).map_or(height, |level| level.max(height)), Cover::Water)
            }
        }
    });
    ground.with_bridges(terrain.bridges())
}

fn shroud(sim: &Simulation, fog: &dyn Visibility, team: Team) -> Shroud {
    let in_fog = |it: &&Sighting| fog.sight(team, it.position.truncate()) != object::Sight::Visible;
    let memories = fog.remembered(team).iter().filter(in_fog).map(|it| Memory {
        id: column::Id(it.id.to_bits()),
        template: it.template.index() as u32,
        team: column::Team(it.team.index() as u8),
        position: column::Position(it.position.into()),
        heading: column::Heading(it.heading.into()),
        health: column::Health(it.health),
    });
    let side = 4.0 * sim.content().scale().cell;
    Shroud::from_fn(sim.scene.map_size, side, |at| fog.sight(team, at), memories.collect())
}

fn fill_batches(sim: &Simulation, sight: Option<Sight<'_>>, batches: &mut Vec<Batch>) {
    let (notes, showing) = (&sim.scene.directory.tables, sim.content().showing());
    batches.resize_with(notes.len(), Batch::default);
    let mut jobs = Vec::new();
    for (batch, note) in batches.iter_mut().zip(notes) {
        let table = &sim.store.tables()[note.id.index()];
        let more = showing.columns.values().filter(|shown| (shown.is_in)(table.layout()));
        let layouts = more.clone().map(|shown| &shown.layout);
        batch.reshape(note.template.index() as u32, table.len(), layouts);
        let sources = ColumnLayout::BASE.map(|_| None).into_iter();
        let columns = batch.bytes_mut().zip(sources.chain(more.map(Some))).enumerate();
        for (column, ((layout, bytes), shown)) in columns {
            let spans = (0..).step_by(SPAN).zip(bytes.chunks_mut(SPAN * layout.width()));
            jobs.extend(spans.map(|(first, out)| Job {
                table,
                rows: first..first + out.len() / layout.width(),
                column,
                shown,
                out,
            }));
        }
    }
    // Copying a row is much less work than updating it.
    let lanes = &mut vec![(); sim.lanes_for(sim.object_count() / 4)];
    sim.executor.share_mut(lanes, &mut jobs, |(), _, job| job.run(&showing.marks, sight));
}

impl Job<'_> {
    fn run(&mut self, marks: &[(Id<Status>, Marks)], sight: Option<Sight<'_>>) {
        let (table, rows, out) = (self.table, self.rows.clone(), &mut *self.out);
        let positions = &table.column(POSITION).unwrap_or_default()[rows.clone()];
        let teams = &table.column(TEAM).unwrap_or_default()[rows.clone()];
        match (self.shown, self.column) {
            (Some(shown), _) => (shown.fill)(table, rows, out),
            (_, 0) => convert(&table.entities()[rows], out, |id| column::Id(id.to_bits())),
            (_, 1) => convert(positions, out, |at| column::Position(at.0.into())),
            (_, 2) => {
                let headings = &table.column(HEADING).unwrap_or_default()[rows];
                convert(headings, out, |heading| column::Heading(heading.0.into()));
            }
            (_, 3) => convert(teams, out, |team| column::Team(team.index() as u8)),
            _ => {
                let any: Flags<_> = marks.iter().map(|&(status, _)| status).collect();
                convert(&table.column(STATUS).unwrap_or_default()[rows], out, |status| {
                    let given = marks.iter().filter(|(each, _)| status.has(*each));
                    match status.has_any(&any) {
                        true => given.fold(Marks(0), |all, &(_, marks)| all | marks),
                        false => Marks(0),
                    }
                });
                let Some(sight) = sight else { return };
                let out: &mut [Marks] = bytemuck::cast_slice_mut(out);
                for ((marks, at), &owner) in out.iter_mut().zip(positions).zip(teams) {
                    if sight.hides(owner, at.xy(), *marks) {
                        *marks = *marks | Marks::HIDDEN;
                    }
                }
            }
        }
    }
}

fn list_cues(sim: &Simulation, sight: Option<Sight<'_>>, cues: &mut Vec<Cue>) {
    let content = sim.content();
    for record in sim.events() {
        let event = Any::type_id(record.event);
        let cued = content.showing().events.iter().find(|each| each.event == event);
        let is_seen = || sight.is_none_or(|sight| sight.reveals(record.position.truncate()));
        if let Some(cued) = cued.filter(|_| is_seen()) {
            let subject = Cue {
                object: column::Id(record.object.to_bits()),
                tick: sim.tick().0,
                template: record.template.index() as u32,
                position: record.position.into(),
                target: record.position.into(),
                ..Cue::default()
            };
            (cued.translate)(&record, subject, content, cues);
        }
    }
}
