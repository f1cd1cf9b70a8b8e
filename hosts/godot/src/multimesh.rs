//! Fills a `MultiMesh` from a batch.

use std::collections::BTreeSet;

use godot::prelude::*;
use phalanx::snapshot::Batch;
use phalanx::snapshot::column::{Health, Id, Marks};

use crate::game::Game;
use crate::space::matrix_to_godot;

/// The floats of an instance: a transform, a colour and custom data.
const FLOATS: usize = 20;

/// What instances look like, beyond where they are.
pub(crate) struct Paint<'a> {
    pub(crate) team_colors: &'a [Color],
    pub(crate) selected: &'a BTreeSet<Id>,
    pub(crate) share: f32,
}

/// Has a `MultiMesh` show the objects of a template that are not hidden, and tells how many they are.
pub(crate) fn fill(
    mesh: &mut Gd<Resource>,
    game: &mut Game,
    template: usize,
    paint: &Paint<'_>,
) -> usize {
    let (Game { earlier, now, interpolator, .. }, none) = (game, Batch::default());
    let batch = now.batches.iter().find(|it| it.template() as usize == template).unwrap_or(&none);
    let room = make_room(mesh, batch.len());
    let mut buffer = PackedFloat32Array::new();
    buffer.resize(room * FLOATS);

    let (ids, teams, marks, health) =
        (batch.ids(), batch.teams(), batch.marks(), batch.column::<Health>());
    let (instances, mut count) = (buffer.as_mut_slice().as_chunks_mut::<FLOATS>().0, 0);
    interpolator.matrices(Some(earlier), batch, paint.share, |row, matrix| {
        if marks[row].has(Marks::HIDDEN) {
            return;
        }
        let Color { r, g, b, a } =
            paint.team_colors.get(usize::from(teams[row].0)).copied().unwrap_or(Color::WHITE);
        let (health, is_selected) =
            (health.map_or(1.0, |all| all[row].0), paint.selected.contains(&ids[row]));
        instances[count][..12].copy_from_slice(&matrix_to_godot(matrix));
        instances[count][12..].copy_from_slice(&[
            r,
            g,
            b,
            a,
            health,
            u8::from(is_selected).into(),
            marks[row].0.into(),
            0.0,
        ]);
        count += 1;
    });
    if room > 0 {
        mesh.set("buffer", &buffer.to_variant());
    }
    mesh.set("visible_instance_count", &(count as i64).to_variant());
    count
}

/// Resizing clears and reallocates, so it is rare. The format can only be set while it is empty.
fn make_room(mesh: &mut Gd<Resource>, wanted: usize) -> usize {
    let room = mesh.get("instance_count").try_to::<i64>().unwrap_or(0) as usize;
    let format = [
        ("transform_format", 1.to_variant()),
        ("use_colors", true.to_variant()),
        ("use_custom_data", true.to_variant()),
    ];
    if (wanted..=2 * wanted + 64).contains(&room)
        && format.iter().all(|(name, value)| mesh.get(*name) == *value)
    {
        return room;
    }
    let room = wanted + wanted / 8;
    mesh.set("visible_instance_count", &0.to_variant());
    mesh.set("instance_count", &0.to_variant());
    format.iter().for_each(|(name, value)| mesh.set(*name, value));
    mesh.set("instance_count", &(room as i64).to_variant());
    room
}
