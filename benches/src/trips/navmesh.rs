//! The peer that searches a mesh of convex polygons, at any angle.

use std::collections::BTreeSet;

use phalanx_nav::IVec2;
use polyanya::Triangulation;

use super::{Query, Workload};

/// `polyanya`, on the outlines of the closed cells, with its polygons merged and its mesh baked.
pub fn polyanya(workload: &Workload) -> Query<'_> {
    let mut outlines = outlines(workload).into_iter();
    let points = |outline: Vec<IVec2>| outline.into_iter().map(|it| it.as_vec2().to_array().into());
    let outer: Vec<_> = points(outlines.next().unwrap_or_default()).collect();
    let mut triangulation = Triangulation::from_outer_edges(&outer);
    outlines.for_each(|outline| triangulation.add_obstacle(points(outline)));
    let mut mesh = triangulation.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    Box::new(move |from, to| {
        let center =
            |cell: IVec2| polyanya::Coords::on_mesh((cell.as_vec2() + 0.5).to_array().into());
        Some(mesh.path(center(from), center(to))?.length)
    })
}

/// The corners of each loop between open and closed cells. The first is the outer one.
fn outlines(workload: &Workload) -> Vec<Vec<IVec2>> {
    // Each is a corner and a step from it, with an open cell on its left.
    let mut edges = BTreeSet::new();
    for cell in workload.cells().filter(|&cell| workload.is_open(cell)) {
        let (mut corner, mut step) = (cell, IVec2::X);
        for _ in 0..4 {
            if !workload.is_open(cell - step.perp()) {
                edges.insert([corner.to_array(), step.to_array()]);
            }
            (corner, step) = (corner + step, step.perp());
        }
    }
    let mut outlines = Vec::new();
    while let Some([mut corner, mut step]) = edges.first().map(|edge| edge.map(IVec2::from)) {
        let mut outline = Vec::new();
        while edges.remove(&[corner.to_array(), step.to_array()]) {
            corner += step;
            let goes_on = |next: &IVec2| edges.contains(&[corner.to_array(), next.to_array()]);
            let next = [step.perp(), step, -step.perp()].into_iter().find(goes_on);
            outline.extend((next != Some(step)).then_some(corner));
            step = next.unwrap_or(IVec2::ZERO);
        }
        outlines.push(outline);
    }
    outlines
}
