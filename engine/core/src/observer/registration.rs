//! What a game tells the engine to put in snapshots.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use phalanx_ecs::plain::PlainType;
use phalanx_ecs::state::Domain;
use phalanx_ecs::{Layout, Table};
use phalanx_snapshot::column::{self, Marks};
use phalanx_snapshot::{Column, ColumnLayout, Cue, CueKind, Snapshot, bytemuck};

use crate::base::{Condition, DeathType, Flags, Health, Id, Name, Part, Status, Veterancy, status};
use crate::features::Pose;
use crate::object::{Content, Died, Event, Played, Record, Registry};
use crate::sim::Simulation;

type Fill = dyn Fn(&Table, Range<usize>, &mut [u8]) + Send + Sync;
type Translate = dyn Fn(&Record<'_>, Cue, &Content, &mut Vec<Cue>) + Send + Sync;
type Finish = dyn Fn(&Simulation, &mut Snapshot) + Send + Sync;

/// A column that is made from a part.
#[derive(Clone)]
pub(crate) struct Shown {
    pub(crate) layout: ColumnLayout,
    pub(crate) is_in: Arc<dyn Fn(&Layout) -> bool + Send + Sync>,
    pub(crate) fill: Arc<Fill>,
}

/// An event that gives cues.
#[derive(Clone)]
pub(crate) struct Cued {
    pub(crate) event: TypeId,
    pub(crate) record: fn(&mut Simulation, bool),
    pub(crate) translate: Arc<Translate>,
}

#[derive(Clone, Default)]
pub(crate) struct Showing {
    pub(crate) columns: BTreeMap<&'static str, Shown>,
    pub(crate) marks: Vec<(Id<Status>, Marks)>,
    pub(crate) events: Vec<Cued>,
    pub(crate) cue_names: BTreeMap<CueKind, Domain>,
    pub(crate) steps: BTreeMap<&'static str, Arc<Finish>>,
}

/// Snapshots. None of this can change a result, and it costs nothing until an
/// [`Observer`](crate::Observer) looks.
impl Registry {
    /// Adds a column for the templates that have a part. It is filled in parallel.
    pub fn show<P: Part, C: Column>(
        &mut self,
        show: impl Fn(&P) -> C + Send + Sync + 'static,
    ) -> &mut Self {
        let fill = move |table: &Table, rows: Range<usize>, out: &mut [u8]| {
            let parts = table.layout().find::<P>().and_then(|column| table.column(column));
            convert(parts.map_or(&[], |parts| &parts[rows]), out, &show);
        };
        let is_in = Arc::new(|layout: &Layout| layout.find::<P>().is_some());
        let shown = Shown { layout: ColumnLayout::of::<C>(), is_in, fill: Arc::new(fill) };
        self.showing().columns.insert(C::NAME, shown);
        self
    }

    pub(crate) fn show_plain(&mut self, of: PlainType) -> &mut Self {
        let find = move |layout: &Layout| {
            layout
                .columns()
                .iter()
                .position(|it| it.key() == Some(of.name()) && it.plain() == Some(of))
        };
        let fill = Arc::new(move |table: &Table, rows: Range<usize>, out: &mut [u8]| {
            if let Some(bytes) = find(table.layout()).and_then(|column| table.bytes(column)) {
                out.copy_from_slice(&bytes[rows.start * of.size()..rows.end * of.size()]);
            }
        });
        let (layout, is_in) = (
            ColumnLayout::new(of.name(), of.size() as u32),
            Arc::new(move |it: &Layout| find(it).is_some()),
        );
        self.showing().columns.insert(of.name(), Shown { layout, is_in, fill });
        self
    }

    /// Gives marks to the objects that have a status.
    pub fn show_status(&mut self, status: Id<Status>, marks: Marks) -> &mut Self {
        self.showing().marks.push((status, marks));
        self
    }

    /// Turns each event of a type into any number of cues. `translate` is given a cue with the
    /// subject filled in, and pushes copies with a kind and a name.
    pub fn show_event<E: Event>(
        &mut self,
        translate: impl Fn(&E, Cue, &Content, &mut Vec<Cue>) + Send + Sync + 'static,
    ) -> &mut Self {
        let translate = move |record: &Record<'_>, cue, content: &Content, cues: &mut Vec<Cue>| {
            record.get().into_iter().for_each(|event| translate(event, cue, content, cues));
        };
        let (event, record) = (TypeId::of::<E>(), Simulation::record::<E>);
        self.showing().events.retain(|each| each.event != event);
        self.showing().events.push(Cued { event, record, translate: Arc::new(translate) });
        self.event::<E>()
    }

    /// Says that the names of a kind of cue are [`Id<N>`](Id)s.
    pub fn cue_names<N: Name>(&mut self, kind: CueKind) -> &mut Self {
        self.showing().cue_names.insert(kind, N::DOMAIN);
        self
    }

    /// Adds a last, serial step to each snapshot. Steps run in the order of their names.
    pub fn show_with(
        &mut self,
        name: &'static str,
        step: impl Fn(&Simulation, &mut Snapshot) + Send + Sync + 'static,
    ) -> &mut Self {
        self.showing().steps.insert(name, Arc::new(step));
        self
    }

    fn showing(&mut self) -> &mut Showing {
        self.extensions.entry()
    }
}

impl Content {
    pub(super) fn showing(&self) -> &Showing {
        self.registry.extensions.get().expect("every registry shows something")
    }
}

/// Writes one value of a column for each part.
#[inline]
pub(crate) fn convert<P, C: Column>(parts: &[P], out: &mut [u8], show: impl Fn(&P) -> C) {
    let out: &mut [C] = bytemuck::cast_slice_mut(out);
    out.iter_mut().zip(parts).for_each(|(out, part)| *out = show(part));
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .show(|pose: &Pose| column::Rotation(pose.world().rotation.to_array()))
        .show(|pose: &Pose| column::Scale(pose.world().scale))
        .show(|flags: &Flags<Condition>| column::Conditions(flags.first_words()))
        .show(|health: &Health| column::Health(health.ratio()))
        .show(|rank: &Veterancy| column::Rank(rank.0.index() as u8))
        .show_status(status::DEAD, Marks::DEAD)
        .show_status(status::DISABLED, Marks::DISABLED)
        .show_status(status::UNDER_CONSTRUCTION, Marks::UNDER_CONSTRUCTION)
        .show_status(status::STEALTHED, Marks::CLOAKED)
        .show_status(status::DETECTED, Marks::DETECTED)
        .show_status(status::ENCLOSED, Marks::HIDDEN)
        .cue_names::<crate::base::Cue>(CueKind::EFFECT)
        .cue_names::<crate::base::Cue>(CueKind::SOUND)
        .cue_names::<DeathType>(CueKind::DEATH)
        .show_event(|played: &Played, cue, _, cues| {
            cues.push(Cue { kind: CueKind::EFFECT, name: played.cue.index() as u32, ..cue });
        })
        .show_event(|died: &Died, cue, _, cues| {
            cues.push(Cue { kind: CueKind::DEATH, name: died.death_type.index() as u32, ..cue });
        });
}
