//! The transform phase: from the rows that were written into the hierarchy, and back.

use std::mem;

use phalanx_ecs::{CHUNK_ROWS, Hierarchy, Moved, Transform};

use super::{HierarchyModule, Pose, standing};
use crate::base::{Heading, ObjectId, Position};
use crate::object::{PartMask, Scene, Template, columns, part_bit};
use crate::sim::{Simulation, WORTH_SHARING};

const PLACEMENT: PartMask =
    part_bit(columns::POSITION.index()) | part_bit(columns::HEADING.index());

impl Simulation {
    pub(super) fn update_transforms(&mut self) {
        let Some(mut family) = self.modules.get_mut::<HierarchyModule>().map(mem::take) else {
            return;
        };
        self.timed("transforms", |sim| {
            if family.involved.is_empty() {
                *family.involved = sim.involved_templates(&family.tree);
            }
            sim.gather(&mut family);
            let moved = family.tree.propagate(&*sim.executor);
            sim.scatter(moved, &family.involved);
        });
        self.modules.get_mut().into_iter().zip([family]).for_each(|(slot, family)| *slot = family);
    }

    fn involved_templates(&self, tree: &Hierarchy) -> Vec<bool> {
        let templates = self.scene.content.templates.iter();
        let mut involved: Vec<_> = templates.map(|each| each.part::<Pose>().is_some()).collect();
        for template in tree.entities().filter_map(|id| self.template_of(id)) {
            involved[template.id().index()] = true;
        }
        involved
    }

    /// Tells the tree what has moved. A chunk that was written in vain changes nothing, since each
    /// row is compared with what the tree has.
    fn gather(&mut self, HierarchyModule { tree, involved }: &mut HierarchyModule) {
        let (scene, jobs) = (&self.scene, &mut self.buffers.jobs);
        jobs.clear();
        for table in scene.directory.tables.iter().filter(|table| involved[table.template.index()])
        {
            let parts = placement(&scene.content.templates[table.template.index()]);
            jobs.extend(
                table
                    .chunks
                    .iter()
                    .filter(|&&chunk| scene.directory.take_unplaced(chunk) & parts != 0),
            );
        }
        let lanes = self.lanes_for(self.buffers.jobs.len() * CHUNK_ROWS / 2);
        let (scene, tables, jobs) = (&self.scene, self.store.tables(), &self.buffers.jobs);
        let changes = &mut self.buffers.changes;
        changes.resize_with(self.lanes.len(), Vec::new);
        self.executor.share(&mut changes[..lanes], jobs.len(), |changes, tickets| {
            for note in tickets.map(|ticket| &scene.directory.chunks[jobs[ticket] as usize]) {
                let table = &tables[note.table.index()];
                let positions = table.column(columns::POSITION).unwrap_or_default();
                let headings = table.column(columns::HEADING).unwrap_or_default();
                let poses = table.layout().find::<Pose>().and_then(|column| table.column(column));
                for row in note.index * CHUNK_ROWS..table.len().min((note.index + 1) * CHUNK_ROWS) {
                    let (id, pose) = (table.entities()[row], poses.map(|poses| &poses[row]));
                    changes.extend(
                        change(tree, id, positions[row], headings[row], pose)
                            .map(|local| (id, local)),
                    );
                }
            }
        });
        for (id, local) in changes.iter_mut().flat_map(|changes| changes.drain(..)) {
            if local.is_finite() {
                tree.insert(id, local);
                tree.set_local(id, local).expect("it is there, and the transform is finite");
            }
        }
    }

    /// Writes the new world transforms into the rows.
    fn scatter(&mut self, moved: Moved<'_>, involved: &[bool]) {
        let tree = moved.hierarchy();
        let tables =
            self.scene.directory.tables.iter().filter(|table| involved[table.template.index()]);
        let jobs = &mut self.buffers.jobs;
        jobs.clear();
        if moved.count() > WORTH_SHARING {
            jobs.extend(tables.flat_map(|table| &table.chunks));
        }
        // Looking at every row pays only if a fair share of them have moved.
        if jobs.is_empty() || moved.count() < jobs.len() * CHUNK_ROWS / 8 {
            return moved
                .iter()
                .for_each(|(id, world)| self.place(id, world, tree.parent(id).is_some()));
        }
        let lanes = &mut vec![(); self.lanes_for(moved.count())];
        let (Scene { directory, content, .. }, jobs) = (&self.scene, &self.buffers.jobs);
        let (_, chunks) = self.store.split();
        self.executor.share(lanes, jobs.len(), |(), tickets| {
            for number in tickets.map(|ticket| jobs[ticket]) {
                let note = &directory.chunks[number as usize];
                let Some(mut chunk) = chunks.lend(note.table, note.index) else { continue };
                let template =
                    &content.templates[directory.tables[note.table.index()].template.index()];
                let (poses, parts) = (template.layout.find::<Pose>(), placement(template));
                for (row, &id) in chunk.entities().iter().enumerate() {
                    let Some(world) = moved.get(id) else { continue };
                    if let Some(poses) = poses.and_then(|column| chunk.column(column)) {
                        poses[row].world = world;
                    }
                    if tree.parent(id).is_some() {
                        chunk.column(columns::POSITION).unwrap_or_default()[row] =
                            Position(world.position);
                        chunk.column(columns::HEADING).unwrap_or_default()[row] =
                            Heading(world.rotation.heading());
                    }
                    directory.mark_dirty(number, parts);
                }
            }
        });
    }
}

/// The local transform to give an object, if its row and the tree disagree.
#[inline]
fn change(
    tree: &Hierarchy,
    id: ObjectId,
    position: Position,
    heading: Heading,
    pose: Option<&Pose>,
) -> Option<Transform> {
    let Some((known, world)) = tree.local(id).zip(tree.world(id)) else {
        return pose.map(|pose| standing(position, heading, Some(pose)));
    };
    let is_child = tree.parent(id).is_some();
    let local = if is_child {
        pose.map_or(known, |pose| pose.local)
    } else {
        standing(position, heading, pose)
    };
    // A child that tries to walk off is put back.
    let has_strayed =
        is_child && (position.0, heading.0) != (world.position, world.rotation.heading());
    (local != known || has_strayed || pose.is_some_and(|pose| pose.world != world)).then_some(local)
}

/// The parts that say where a template's objects are.
fn placement(template: &Template) -> PartMask {
    PLACEMENT | template.published_bit::<Pose>()
}
