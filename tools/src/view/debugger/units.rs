//! The overlays of single objects: where they mean to go, and what they can shoot.

use egui::Color32;
use glam::{Vec2, Vec3};
use phalanx_core::{ObjectId, Position, Terrain};
use phalanx_ecs::state::Value;
use phalanx_rts::{Engagement, Motion, RangeStatus, Ranges, way_ahead};

use super::scope::Scope;
use super::sketch::{Course, Sketch};

const GREEN: Color32 = Color32::from_rgb(110, 255, 120);
const CYAN: Color32 = Color32::from_rgb(110, 225, 255);
const YELLOW: Color32 = Color32::from_rgb(255, 230, 90);
const ORANGE: Color32 = Color32::from_rgb(255, 150, 40);
const RED: Color32 = Color32::from_rgb(255, 70, 60);
const PALE: Color32 = Color32::from_rgba_premultiplied(120, 120, 120, 120);
/// Only the first few objects get words and circles, which would hide the picture for an army.
const MOST_DETAILED: usize = 6;
const MOST_QUEUED: usize = 32;

pub(super) fn draw_paths(scope: &Scope<'_>, sketch: &mut Sketch) {
    let simulation = scope.simulation;
    let goal = |id| simulation.get::<Motion>(id).and_then(Motion::goal).map(|goal| goal.to);
    let has_plans = |id| goal(id).is_some() || simulation.queued_orders(id).next().is_some();
    for (rank, id) in scope.followed(has_plans).into_iter().enumerate() {
        let Some(&Position(at)) = simulation.get(id) else { continue };
        // A path bends round obstacles that the fog hides, and a chase ends at its victim.
        let goal = goal(id).filter(|_| !hunts_unseen(id, scope));
        let way = match scope.viewer.has_opponents {
            true => Vec::from_iter(goal),
            false => way_ahead(simulation, id),
        };
        let mut last = way.last().copied().unwrap_or(at.truncate());
        if !way.is_empty() {
            let points = [at.truncate()].into_iter().chain(way).collect();
            sketch.strokes.push((Course::OnGround(points), GREEN));
        }
        let mut go_on = |to: Vec2, color, sketch: &mut Sketch| {
            let from = std::mem::replace(&mut last, to);
            sketch.strokes.extend((from != to).then(|| (Course::OnGround(vec![from, to]), color)));
        };
        goal.into_iter().for_each(|goal| go_on(goal, RED, sketch));
        for (number, (name, fields)) in (1..).zip(simulation.queued_orders(id).take(MOST_QUEUED)) {
            let Some(to) = place_in(&fields, scope) else { continue };
            go_on(to, CYAN, sketch);
            let label = (on_ground(to, scope), format!("{number} {name}"), CYAN);
            if rank < MOST_DETAILED && !sketch.labels.contains(&label) {
                sketch.labels.push(label);
            }
        }
        let is_stranded = simulation.get::<Motion>(id).is_some_and(Motion::is_stranded);
        let doing = is_stranded.then(|| ("stranded".to_owned(), RED));
        let doing = doing.or_else(|| Some((simulation.current_order(id)?, GREEN)));
        sketch
            .labels
            .extend(doing.filter(|_| rank < MOST_DETAILED).map(|(text, color)| (at, text, color)));
    }
    sketch.legend.push(
        "Paths: green is the way ahead, red a stretch with no way known, and light blue the queued orders".to_owned(),
    );
}

pub(super) fn draw_ranges(scope: &Scope<'_>, sketch: &mut Sketch) {
    let Scope { simulation, world, .. } = *scope;
    let engagement = |id| simulation.get::<Engagement>(id);
    let (followed, mut circled) = (scope.followed(|id| engagement(id).is_some()), Vec::new());
    for (rank, &id) in followed.iter().enumerate() {
        let Some((ranges, &Position(at))) =
            Ranges::of(simulation, world, id).zip(simulation.get(id))
        else {
            continue;
        };
        // Of many objects, the first of each template stands for the others.
        let template = simulation.template_of(id).map(|it| it.id());
        if circled.len() < MOST_DETAILED
            && (followed.len() <= MOST_DETAILED || !circled.contains(&template))
        {
            circled.push(template);
            let weapons = ranges
                .weapons
                .iter()
                .flat_map(|it| [(it.most, YELLOW), (it.least.unwrap_or(0.0), ORANGE)]);
            for (radius, color) in weapons.chain([(ranges.vision, PALE)]).filter(|it| it.0 > 0.0) {
                let points = Course::circle(at.truncate(), radius).collect();
                sketch.strokes.push((Course::OnGround(points), color));
            }
        }
        let Some(target) = ranges.target.filter(|_| !hunts_unseen(id, scope)) else { continue };
        let why_not = match engagement(id).map(Engagement::range_status) {
            Some(RangeStatus::TooFar) => Some("too far"),
            Some(RangeStatus::TooClose) => Some("too close"),
            Some(RangeStatus::Hidden) => Some("no line of sight"),
            _ => None,
        };
        let color = if why_not.is_some() { ORANGE } else { RED };
        sketch.strokes.push((Course::Straight(vec![at, target]), color));
        let label = why_not.filter(|_| rank < MOST_DETAILED);
        sketch.labels.extend(label.map(|text| (at.midpoint(target), text.to_owned(), color)));
    }
    sketch.legend.push(
        "Ranges: yellow is a weapon's range, orange its minimum and grey the vision range. Lines go to targets".to_owned(),
    );
}

fn hunts_unseen(id: ObjectId, scope: &Scope<'_>) -> bool {
    scope.simulation.get(id).and_then(Engagement::victim).is_some_and(|victim| !scope.sees(victim))
}

/// The first point or visible object among an order's fields, so that a game's own orders show too.
fn place_in(value: &Value, scope: &Scope<'_>) -> Option<Vec2> {
    let point = |x: Option<&Value>, y: Option<&Value>| match (x?, y?) {
        (&Value::F32(x), &Value::F32(y)) => Some(Vec2::new(x, y)).filter(|it| it.is_finite()),
        _ => None,
    };
    match value {
        &Value::Entity(id) => {
            scope.simulation.get::<Position>(id).filter(|_| scope.sees(id)).map(|at| at.xy())
        }
        Value::List(items) => {
            point(items.first(), items.get(1)).or_else(|| place_in(items.first()?, scope))
        }
        Value::Record(fields) => point(value.field("x"), value.field("y"))
            .or_else(|| fields.iter().find_map(|(_, field)| place_in(field, scope))),
        Value::Variant(_, contents) => place_in(contents, scope),
        _ => None,
    }
}

fn on_ground(at: Vec2, scope: &Scope<'_>) -> Vec3 {
    at.extend(scope.world.find::<dyn Terrain>().map_or(0.0, |terrain| terrain.height(at)))
}
