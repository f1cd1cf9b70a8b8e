//! The overlay of blocked cells, and of the regions that they cut off.

use std::collections::BTreeMap;

use egui::Color32;
use glam::Vec2;
use phalanx_core::{Position, Team, Template};
use phalanx_rts::Passability;

use super::scope::Scope;
use super::sketch::{Sketch, Squares, tint};

/// What is blocked depends on who moves, so the cells are those of one template and team.
struct Mover<'a> {
    template: &'a Template,
    cells: Passability<'a>,
    at: Option<Vec2>,
}

pub(super) fn draw(scope: &Scope<'_>, sketch: &mut Sketch) {
    let Some(Mover { template, cells, at }) = mover(scope) else {
        return sketch.legend.push(
            "Blocked cells: none, since the map is open ground or nothing walks on it".to_owned(),
        );
    };
    let squares = Squares::over(scope.query.area, cells.origin(), Vec2::splat(cells.cell_size()));
    let regions: Vec<_> =
        squares.places().map(|at| scope.sees_place(at).then(|| cells.region(at))).collect();
    let home = at.and_then(|at| cells.region(at)).or_else(|| {
        let mut sizes = BTreeMap::<u32, usize>::new();
        regions.iter().flatten().flatten().for_each(|&it| *sizes.entry(it).or_default() += 1);
        sizes.into_iter().max_by_key(|&(_, size)| size).map(|(region, _)| region)
    });
    let blocked = tint(0.0, 0.5);
    sketch.rasters.push(squares.paint(regions.into_iter().map(|region| match region {
        Some(None) => blocked,
        // Steps of the golden ratio keep hues apart, and these are never red.
        Some(Some(region)) if Some(region) != home => {
            tint(0.45 + 0.35 * (region as f32 * 0.618).fract(), 0.35)
        }
        _ => Color32::TRANSPARENT,
    })));
    let (name, caveat) = (template.name(), squares.caveat());
    sketch.legend.push(format!(
        "Blocked cells: red is closed to {name}, and each blue or violet region is cut off{caveat}"
    ));
}

/// The first of the followed objects that walks, or else any template that does.
fn mover<'a>(scope: &Scope<'a>) -> Option<Mover<'a>> {
    let Scope { simulation, world, .. } = *scope;
    let of_template = |template, team, at| {
        Some(Mover { template, cells: Passability::of(world, template, team)?, at })
    };
    let of_object = |id| {
        let at = simulation.get::<Position>(id).map(|at| at.xy());
        of_template(simulation.template_of(id)?, *simulation.get(id)?, at)
    };
    let followed = scope.followed(|id| of_object(id).is_some());
    followed.into_iter().find_map(of_object).or_else(|| {
        let mut templates = simulation.spawned_templates().chain(simulation.content().templates());
        templates.find_map(|it| of_template(it, scope.viewer.seat.unwrap_or(Team::NEUTRAL), None))
    })
}
