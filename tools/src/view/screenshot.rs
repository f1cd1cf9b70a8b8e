//! `view --screenshot`: one picture, with no window.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use phalanx_render_vk::Renderer;
use phalanx_render_vk::frame::Frame;
use phalanx_render_vk::stage::Stage;
use phalanx_snapshot::Snapshot;

use super::debugger::Query;
use super::orbit::{Orbit, area_in_view};
use super::painting::{Painting, Projection, paint_legend};
use super::source::{Game, Source};
use super::{DrawSummary, Options};
use crate::failure::Failure;
use crate::{console, interrupt, output};

/// The stage follows this many seconds before the picture, so that smoke has risen and tracks lie.
const RUN_UP: f32 = 12.0;

pub(super) fn take(
    path: &Path,
    options: &Options,
    source: &mut Source,
    mut stage: Stage,
) -> Result<DrawSummary, Failure> {
    let mut renderer = Renderer::new(&options.rendering())?;
    let first = capture(source)?;
    let end = options.ticks.unwrap_or(source.end());
    let mut frame = Frame::default();
    let mut orbit = Orbit::opening(&first, options.camera.as_ref(), options.size);
    frame.camera = orbit.camera(first.ground.as_deref());

    source.skip_to(end.saturating_sub((RUN_UP * first.legend.ticks_per_second) as u32))?;
    let size = Vec2::from(options.size.map(|side| side as f32));
    if let Some(game) = source.game_mut() {
        game.ask(Query {
            overlays: options.overlay.iter().copied().collect(),
            area: area_in_view(&frame.camera, size, first.ground.as_deref()),
            middle: frame.camera.target.truncate(),
            ..Query::default()
        });
    }
    loop {
        let snapshot = capture(source)?;
        stage.show(Arc::clone(&snapshot), &snapshot.cues);
        stage.compose(&mut frame, options.size, 1.0);
        if source.tick() >= end || interrupt::is_requested() || !source.step()? {
            break;
        }
    }
    if source.tick() != end && !interrupt::is_requested() {
        console::note(&format!("there is no tick {end}, so this shows tick {}", source.tick()));
    }
    console::show_all(&stage.take_diagnostics());
    if let Some(game) = source.game_mut().filter(|_| !options.overlay.is_empty()) {
        add_overlays(game, &frame, size, &mut renderer);
    }
    let picture = renderer.capture(&frame, stage.models(), options.size)?;
    output::replace(path, &|out| out.write_all(&picture.to_png()?))?;
    Ok(DrawSummary::by(&renderer, 1))
}

fn add_overlays(game: &mut Game, frame: &Frame, size: Vec2, renderer: &mut Renderer) {
    let context = egui::Context::default();
    let paintings = [game.maps(), game.lines()].map(|sketch| Painting::new(sketch, &context));
    let projection = Projection::new(&frame.camera, size, frame.ground.as_deref());
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into()));
    let output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
        paintings.iter().for_each(|painting| painting.paint(ui.ctx(), &projection));
        paint_legend(ui.ctx(), egui::pos2(8.0, 8.0), paintings.iter().flat_map(Painting::legend));
    });
    renderer.set_overlay(context.tessellate(output.shapes, 1.0), output.textures_delta, 1.0);
}

fn capture(source: &mut Source) -> Result<Arc<Snapshot>, Failure> {
    let mut snapshot = Snapshot::default();
    source.capture(&mut snapshot).map(|()| Arc::new(snapshot))
}
