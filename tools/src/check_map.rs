//! What `check` says about a map.

use std::path::Path;

use phalanx_content::Diagnostics;
use phalanx_core::Content;
use phalanx_rts::generals::{MapFile, MapSummary};
use serde::Serialize;

use crate::page::{Page, counted};

#[derive(Serialize)]
pub(crate) struct CheckedMap {
    file: String,
    size: [f32; 2],
    starts: Vec<Start>,
    /// How many objects and bridges a match with this content has.
    placed: usize,
    decks: usize,
    #[serde(flatten)]
    summary: MapSummary,
}

#[derive(Serialize)]
struct Start {
    number: u32,
    at: [f32; 2],
}

impl CheckedMap {
    pub(crate) fn of(path: &Path, content: &Content, problems: &mut Diagnostics) -> Option<Self> {
        let map = MapFile::open(path).map_err(|error| problems.push(error)).ok()?;
        let layout = map.layout(content, problems);
        let starts = layout.starts.iter().map(|it| Start { number: it.number, at: it.at.into() });
        Some(Self {
            file: path.display().to_string(),
            size: layout.size().into(),
            starts: starts.collect(),
            placed: layout.objects.len(),
            decks: layout.all_decks().count(),
            summary: map.summary(),
        })
    }

    pub(crate) fn describe(&self, page: &mut Page) {
        let Self { size: [width, depth], summary, .. } = self;
        let [lowest, highest] = summary.heights;
        page.heading("Map");
        page.line(format_args!("{width} by {depth}, with heights from {lowest} to {highest}"));
        page.list([
            counted(self.starts.len(), "start"),
            counted(self.placed, "object"),
            counted(self.decks, "bridge"),
            counted(summary.water_levels.len(), "water area"),
            counted(summary.playable_cliff_cells, "cliff cell"),
        ]);
        for Start { number, at: [x, y] } in &self.starts {
            page.line(format_args!("start {number} is at ({x:.0}, {y:.0})"));
        }
        if summary.has_scripts {
            page.line("It has scripts, which are not run");
        }
    }
}
