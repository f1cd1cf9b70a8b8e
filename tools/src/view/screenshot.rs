//! `view --screenshot`: one picture, with no window.

use std::path::Path;
use std::sync::Arc;

use phalanx_render_vk::Renderer;
use phalanx_render_vk::frame::Frame;
use phalanx_render_vk::stage::Stage;
use phalanx_snapshot::Snapshot;

use super::orbit::Orbit;
use super::source::Source;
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
    let picture = renderer.capture(&frame, stage.models(), options.size)?;
    output::replace(path, &|out| out.write_all(&picture.to_png()?))?;
    Ok(DrawSummary::by(&renderer, 1))
}

fn capture(source: &mut Source) -> Result<Arc<Snapshot>, Failure> {
    let mut snapshot = Snapshot::default();
    source.capture(&mut snapshot).map(|()| Arc::new(snapshot))
}
