//! The drawables of one template.

mod reader;

use std::collections::VecDeque;

use glam::Vec3;
use phalanx_snapshot::column::Marks;
use phalanx_snapshot::{Batch, Cue, Memory, Snapshot, TemplateInfo};

pub(super) use self::reader::FrameTime;
use self::reader::{BatchReader, TemplateShape};
use super::column::{AnyColumn, RowChange};
use super::drawable_index::DrawableIndex;
use super::frustum::Frustum;
use super::setup::Needs;
use super::{Context, Drawable, Spot, batch_at};
use crate::frame::{Color, Instance};
use crate::model::ModelId;

/// A drawable with a radius of fewer pixels than this shows no detail.
const DETAIL_PIXELS: f32 = 3.0;
/// Smaller things count as having this radius, so that a shell keeps its trail as long as the
/// soldiers around it keep their stride.
const LEAST_RADIUS: f32 = 6.0;
/// The most drawables of one template that outlive their objects. The oldest go first.
const MOST_ORPHANS: usize = 4096;
const IN_FOG: Color = Color::rgb(140, 140, 150);

pub(super) struct DrawableTable {
    shape: TemplateShape,
    /// The modules, in running order.
    columns: Vec<Box<dyn AnyColumn>>,
    distant: Option<ModelId>,
    radius: f32,
    needs: Needs,
    /// Its batch's place in the last snapshot but one, and in the last.
    places: [Option<usize>; 2],
    /// The rows that differ between those, in order.
    changes: Vec<RowChange>,
    /// The drawables whose objects are gone, oldest first, each with the time that it went.
    orphans: VecDeque<(Drawable, f32)>,
    leaving: Vec<Drawable>,
}

impl DrawableTable {
    pub(super) fn new(
        template: u32,
        info: &TemplateInfo,
        mut columns: Vec<Box<dyn AnyColumn>>,
        needs: Needs,
    ) -> Self {
        columns.sort_by_key(|column| column.pass());
        let distant = columns.iter().find_map(|column| column.distant());
        let shape = TemplateShape::new(template, info);
        let radius = (shape.extent * Vec3::new(1.0, 1.0, 0.5)).length().max(LEAST_RADIUS);
        let (places, changes, orphans, leaving) = Default::default();
        Self { shape, columns, distant, radius, needs, places, changes, orphans, leaving }
    }

    pub(super) fn template(&self) -> u32 {
        self.shape.template
    }

    pub(super) fn batch<'a>(&self, now: &'a Snapshot) -> Option<&'a Batch> {
        batch_at(now, self.places[1])
    }

    pub(super) fn clear(&mut self) {
        self.columns.iter_mut().for_each(|column| column.clear());
        self.orphans.clear();
        self.places = [None; 2];
    }

    /// Brings the columns into the order of a new snapshot's rows, by comparing ids.
    pub(super) fn follow(
        &mut self,
        place: Option<usize>,
        when: &FrameTime<'_>,
        drawable_index: &mut DrawableIndex,
        cx: &mut Context<'_>,
    ) {
        self.places = [self.places[1], place];
        self.changes.clear();
        if self.columns.is_empty() {
            return;
        }
        let before = batch_at(when.before, self.places[0]);
        let [old, new] = [before, self.batch(when.now)].map(|it| it.map_or(&[][..], Batch::ids));
        for (row, &id) in (0..).zip(new).filter(|&(row, id)| old.get(row as usize) != Some(id)) {
            let from = drawable_index.row(id, old);
            drawable_index.moved(id, row, from.is_none());
            self.changes.push(RowChange { to: row, from });
        }

        if let Some(before) = before {
            let reader = BatchReader::new(&self.shape, before, before, when);
            let changed = self.changes.iter().map(|change| change.to as usize);
            let vacated = changed.take_while(|&row| row < old.len()).chain(new.len()..old.len());
            let gone = vacated.filter(|&row| drawable_index.row(old[row], new).is_none());
            self.leaving.extend(gone.map(|row| reader.drawable(row, Some(row))));
        }
        self.retire_leaving(when.time, cx);
        self.columns.iter_mut().for_each(|column| column.rearrange(new.len(), &self.changes));
    }

    /// Adds its drawables to the frame, and those that show detail to `drawn` too.
    pub(super) fn draw<'a>(
        &mut self,
        when: &FrameTime<'a>,
        frustum: &Frustum,
        drawable_index: &mut DrawableIndex,
        drawn: &mut Vec<Drawable>,
        cx: &mut Context<'a>,
    ) {
        if self.columns.is_empty() {
            return;
        }
        // The margin is for shadows and smoke.
        let reach = 3.0 * self.radius + self.needs.reach;
        let detail = frustum.depth_for(self.radius + self.needs.reach / 4.0, DETAIL_PIXELS);
        let first = drawn.len();

        cx.batch = self.batch(when.now);
        if let Some(batch) = cx.batch {
            let before = batch_at(when.before, self.places[0]).unwrap_or(batch);
            let reader = BatchReader::new(&self.shape, before, batch, when);
            let (marks, headings, teams) = (batch.marks(), batch.headings(), batch.teams());
            for (row, position) in batch.positions().iter().enumerate() {
                let position = Vec3::from(position.0);
                match frustum.depth(position, reach) {
                    Some(_) if marks[row].has(Marks::HIDDEN) => {}
                    Some(depth) if depth < detail => {
                        let mut drawable = reader.drawable(row, self.earlier_row(row));
                        drawable.is_entering = !drawable_index.mark_drawn(drawable.id, drawn.len());
                        drawn.push(drawable);
                    }
                    Some(_) if !marks[row].has(Marks::DEAD) => {
                        if let Some(model) = self.distant {
                            let color = when.palette[usize::from(teams[row].0)];
                            let instance = Instance::new(model, position, color);
                            cx.frame.instances.push(instance.facing(headings[row].0.into()));
                        }
                    }
                    _ => {}
                }
            }
        }
        for (row, &(drawable, since)) in self.orphans.iter().enumerate() {
            if frustum.depth(drawable.position, reach).is_some_and(|depth| depth < detail) {
                drawn.push(Drawable { row, orphaned: Some(when.time - since), ..drawable });
            }
        }
        self.columns.iter_mut().for_each(|column| column.frame(&mut drawn[first..], cx));
    }

    /// A structure in the fog, as it was last seen.
    pub(super) fn remembered(&self, memory: &Memory, when: &FrameTime<'_>) -> Option<Instance> {
        let color = when.palette[usize::from(memory.team.0)];
        let instance = Instance::new(self.distant?, memory.position.0.into(), color);
        Some(Instance { tint: IN_FOG, ..instance.facing(memory.heading.0.into()) })
    }

    pub(super) fn cue(&mut self, cue: &Cue, spot: &mut Spot, of: &Drawable, cx: &mut Context<'_>) {
        self.columns.iter_mut().for_each(|column| column.cue(cue, spot, of, cx));
    }

    #[inline]
    fn earlier_row(&self, row: usize) -> Option<usize> {
        match self.changes.binary_search_by_key(&(row as u32), |change| change.to) {
            Ok(index) => self.changes[index].from.map(|from| from as usize),
            Err(_) => Some(row),
        }
    }

    /// Ends the drawables in `leaving` or lets them stay on, and ends those that have stayed enough.
    fn retire_leaving(&mut self, time: f32, cx: &mut Context<'_>) {
        let Self { columns, leaving, orphans, needs, .. } = self;
        if needs.linger_time > 0.0 {
            leaving.retain(|drawable| !drawable.marks.has(Marks::HIDDEN));
            columns.iter_mut().for_each(|column| column.orphan(leaving));
            let settled = |it| Drawable { velocity: Vec3::ZERO, orphaned: Some(0.0), ..it };
            orphans.extend(leaving.drain(..).map(|drawable| (settled(drawable), time)));
            let expired = orphans.partition_point(|&(_, since)| since + needs.linger_time <= time);
            let ended = expired.max(orphans.len().saturating_sub(MOST_ORPHANS));
            leaving.extend(orphans.drain(..ended).map(|(drawable, _)| drawable));
        }
        columns.iter_mut().for_each(|column| column.end(leaving, cx));
        leaving.clear();
    }
}
