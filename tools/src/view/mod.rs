//! `view`: a match or a recording in a window, or one picture of it.
//!
//! The window's thread draws. A second one, the driver, ticks at the pace of the clock and sends
//! snapshots, and a third watches the content's files. None of them waits for another.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a view changes no result")]

mod app;
mod buttons;
mod debugger;
mod driver;
mod names;
mod options;
mod orbit;
mod orders;
mod painting;
mod report;
mod screenshot;
mod source;
mod watcher;
mod window;

use phalanx_content::{Diagnostics, Layer};
use phalanx_render_vk::stage::Stage;
use serde::Serialize;

pub(crate) use self::options::Options;
use self::source::Source;
use crate::console::{self, CommandResult};
use crate::failure::Failure;
use crate::load::Registries;
use crate::page::{Page, counted, grouped};

impl Registries<'_> {
    /// The view's share of some content. Its problems join those that are known.
    pub(crate) fn stage(
        &self,
        layers: &[Layer],
        mut diagnostics: Diagnostics,
    ) -> (Stage, Diagnostics) {
        let (classes, dialect) = (self.classes.clone(), self.registry.dialect());
        (
            Stage::load_on(&*crate::load::executor(), classes, dialect, layers, &mut diagnostics),
            diagnostics,
        )
    }
}

/// How a viewing ended.
#[derive(Serialize)]
pub(crate) struct ViewResult {
    tick: u32,
    /// The state's hash. A view recording has none.
    hash: Option<String>,
    frames: u64,
    device: String,
    /// The draw calls of the last frame.
    draw_calls: u32,
    /// What the Vulkan validation layer said, if it was on.
    validation: Vec<String>,
}

/// What the drawing thread knows at the end.
struct DrawSummary {
    frames: u64,
    device: String,
    draw_calls: u32,
    validation: phalanx_render_vk::Messages,
}

impl DrawSummary {
    fn by(renderer: &phalanx_render_vk::Renderer, frames: u64) -> Self {
        let (device, draw_calls) = (renderer.device_name().to_owned(), renderer.stats().draw_calls);
        Self { frames, device, draw_calls, validation: renderer.messages() }
    }
}

pub(crate) fn view(options: &Options, registries: &Registries<'_>) -> Result<ViewResult, Failure> {
    options.tracy.start()?;
    let mut source = Source::open(options, registries.registry)?;
    let (stage, all) = registries.stage(&source.layers(), Diagnostics::default());
    let mut diagnostics = Diagnostics::default();
    let known = source.content().map(|content| content.diagnostics());
    let is_new = |it: &&_| known.is_none_or(|known| known.iter().all(|each| each != *it));
    diagnostics.extend(all.iter().filter(is_new).cloned());
    if diagnostics.errors() > 0 {
        return Err(diagnostics.into());
    }
    console::show_some(&diagnostics);

    let drawn = match &options.screenshot {
        Some(path) => screenshot::take(path, options, &mut source, stage),
        None => window::show(options, registries, &mut source, stage),
    };
    let (tick, hash) = (source.tick(), source.hash().map(|hash| format!("{hash:016x}")));
    // The files of a match that failed are the way to find out why, so they are finished too.
    let finished = source.finish();
    let DrawSummary { frames, device, draw_calls, validation } = drawn?;
    finished.map(|()| ViewResult {
        tick,
        hash,
        frames,
        device,
        draw_calls,
        validation: validation.to_vec(),
    })
}

impl CommandResult for ViewResult {
    fn describe(&self, page: &mut Page) {
        let frames = counted(self.frames, "frame");
        page.line(format_args!(
            "Drew {frames} on {}, up to tick {}",
            self.device,
            grouped(self.tick)
        ));
    }
}
