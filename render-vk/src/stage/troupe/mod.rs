//! The drawables of one template.

mod reading;

use std::collections::VecDeque;

use glam::Vec3;
use phalanx_snapshot::column::Marks;
use phalanx_snapshot::{Batch, Cue, Memory, Snapshot, TemplateInfo};

pub(super) use self::reading::Moment;
use self::reading::{Build, Reading};
use super::column::{Shift, Sweep};
use super::roll::Roll;
use super::setup::Needs;
use super::sight::Sight;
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

pub(super) struct Troupe {
    build: Build,
    /// In running order.
    columns: Vec<Box<dyn Sweep>>,
    distant: Option<ModelId>,
    radius: f32,
    needs: Needs,
    /// Its batch's place in the last snapshot but one, and in the last.
    places: [Option<usize>; 2],
    /// The rows that differ between those, in order.
    shifts: Vec<Shift>,
    /// The drawables whose objects are gone, oldest first, each with the time that it went.
    orphans: VecDeque<(Drawable, f32)>,
    leaving: Vec<Drawable>,
}

impl Troupe {
    pub(super) fn new(
        template: u32,
        info: &TemplateInfo,
        mut columns: Vec<Box<dyn Sweep>>,
        needs: Needs,
    ) -> Self {
        columns.sort_by_key(|column| column.pass());
        let distant = columns.iter().find_map(|column| column.distant());
        let build = Build::new(template, info);
        let radius = (build.extent * Vec3::new(1.0, 1.0, 0.5)).length().max(LEAST_RADIUS);
        let (places, shifts, orphans, leaving) = Default::default();
        Self { build, columns, distant, radius, needs, places, shifts, orphans, leaving }
    }

    pub(super) fn template(&self) -> u32 {
        self.build.template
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
        moment: &Moment<'_>,
        roll: &mut Roll,
        cx: &mut Context<'_>,
    ) {
        self.places = [self.places[1], place];
        self.shifts.clear();
        if self.columns.is_empty() {
            return;
        }
        let before = batch_at(moment.before, self.places[0]);
        let [old, new] = [before, self.batch(moment.now)].map(|it| it.map_or(&[][..], Batch::ids));
        for (row, &id) in (0..).zip(new).filter(|&(row, id)| old.get(row as usize) != Some(id)) {
            let from = roll.row(id, old);
            roll.moved(id, row, from.is_none());
            self.shifts.push(Shift { to: row, from });
        }

        if let Some(before) = before {
            let reading = Reading::new(&self.build, before, before, moment);
            let changed = self.shifts.iter().map(|shift| shift.to as usize);
            let vacated = changed.take_while(|&row| row < old.len()).chain(new.len()..old.len());
            let gone = vacated.filter(|&row| roll.row(old[row], new).is_none());
            self.leaving.extend(gone.map(|row| reading.drawable(row, Some(row))));
        }
        self.see_off(moment.time, cx);
        self.columns.iter_mut().for_each(|column| column.rearrange(new.len(), &self.shifts));
    }

    /// Adds its drawables to the frame, and those that show detail to `drawn` too.
    pub(super) fn perform<'a>(
        &mut self,
        moment: &Moment<'a>,
        sight: &Sight,
        roll: &mut Roll,
        drawn: &mut Vec<Drawable>,
        cx: &mut Context<'a>,
    ) {
        if self.columns.is_empty() {
            return;
        }
        // The margin is for shadows and smoke.
        let reach = 3.0 * self.radius + self.needs.reach;
        let detail = sight.depth_for(self.radius + self.needs.reach / 4.0, DETAIL_PIXELS);
        let first = drawn.len();

        cx.batch = self.batch(moment.now);
        if let Some(batch) = cx.batch {
            let before = batch_at(moment.before, self.places[0]).unwrap_or(batch);
            let reading = Reading::new(&self.build, before, batch, moment);
            let (marks, headings, teams) = (batch.marks(), batch.headings(), batch.teams());
            for (row, position) in batch.positions().iter().enumerate() {
                let position = Vec3::from(position.0);
                match sight.depth(position, reach) {
                    Some(_) if marks[row].has(Marks::HIDDEN) => {}
                    Some(depth) if depth < detail => {
                        let mut drawable = reading.drawable(row, self.earlier_row(row));
                        drawable.is_entering = !roll.attend(drawable.id, drawn.len());
                        drawn.push(drawable);
                    }
                    Some(_) if !marks[row].has(Marks::DEAD) => {
                        if let Some(model) = self.distant {
                            let color = moment.palette[usize::from(teams[row].0)];
                            let instance = Instance::new(model, position, color);
                            cx.frame.instances.push(instance.facing(headings[row].0.into()));
                        }
                    }
                    _ => {}
                }
            }
        }
        for (row, &(drawable, since)) in self.orphans.iter().enumerate() {
            if sight.depth(drawable.position, reach).is_some_and(|depth| depth < detail) {
                drawn.push(Drawable { row, orphaned: Some(moment.time - since), ..drawable });
            }
        }
        self.columns.iter_mut().for_each(|column| column.frame(&mut drawn[first..], cx));
    }

    /// A structure in the fog, as it was last seen.
    pub(super) fn remembered(&self, memory: &Memory, moment: &Moment<'_>) -> Option<Instance> {
        let color = moment.palette[usize::from(memory.team.0)];
        let instance = Instance::new(self.distant?, memory.position.0.into(), color);
        Some(Instance { tint: IN_FOG, ..instance.facing(memory.heading.0.into()) })
    }

    pub(super) fn cue(&mut self, cue: &Cue, spot: &mut Spot, of: &Drawable, cx: &mut Context<'_>) {
        self.columns.iter_mut().for_each(|column| column.cue(cue, spot, of, cx));
    }

    #[inline]
    fn earlier_row(&self, row: usize) -> Option<usize> {
        match self.shifts.binary_search_by_key(&(row as u32), |shift| shift.to) {
            Ok(index) => self.shifts[index].from.map(|from| from as usize),
            Err(_) => Some(row),
        }
    }

    /// Ends the drawables in `leaving` or lets them stay on, and ends those that have stayed enough.
    fn see_off(&mut self, time: f32, cx: &mut Context<'_>) {
        let Self { columns, leaving, orphans, needs, .. } = self;
        if needs.afterlife > 0.0 {
            leaving.retain(|drawable| !drawable.marks.has(Marks::HIDDEN));
            columns.iter_mut().for_each(|column| column.orphan(leaving));
            let settled = |it| Drawable { velocity: Vec3::ZERO, orphaned: Some(0.0), ..it };
            orphans.extend(leaving.drain(..).map(|drawable| (settled(drawable), time)));
            let expired = orphans.partition_point(|&(_, since)| since + needs.afterlife <= time);
            let ended = expired.max(orphans.len().saturating_sub(MOST_ORPHANS));
            leaving.extend(orphans.drain(..ended).map(|(drawable, _)| drawable));
        }
        columns.iter_mut().for_each(|column| column.dismiss(leaving, cx));
        leaving.clear();
    }
}
