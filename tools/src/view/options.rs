//! The options of `view`.

use std::path::PathBuf;

use phalanx_core::save::FileKind;
use phalanx_render_vk::{Picture, Quality};

use super::debugger::Overlay;
use crate::load::Folders;
use crate::measure::Threading;
use crate::measure::tracy::Tracy;
use crate::output::{Inputs, OutputRequest};
use crate::recorders::MatchFiles;
use crate::start::Size;

const LARGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A scenario, a map, or a file from `--record` or `--record-view` [default: the built-in
    /// battle]
    #[arg(id = "scenario", value_name = "SCENARIO")]
    pub(super) file: Option<PathBuf>,
    #[command(flatten)]
    pub(super) extent: Size,
    #[command(flatten)]
    pub(super) folders: Folders,
    /// Seeds every random number, instead of the scenario's seed
    #[arg(long, value_name = "N", conflicts_with = "load")]
    pub(super) seed: Option<u64>,
    /// The tick to pause before, or to take the screenshot before
    #[arg(long, value_name = "N")]
    pub(super) ticks: Option<u32>,
    /// Start from a save
    #[arg(long, value_name = "FILE", conflicts_with = "units")]
    pub(super) load: Option<PathBuf>,
    /// The memory for the checkpoints that a live match is wound back from. With 0 none are taken
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    pub(super) rewind_memory: u32,

    /// Draw one picture as PNG, with no window
    #[arg(long, value_name = "FILE.png", help_heading = "Picture")]
    pub(super) screenshot: Option<PathBuf>,
    /// The size of the screenshot in pixels, or of the window before the display scales it
    #[arg(long, value_name = "WxH", default_value = "1600x900", value_parser = size)]
    #[arg(help_heading = "Picture")]
    pub(super) size: [u32; 2],
    /// How much work goes into the picture: low, medium or high [default: high for a screenshot,
    /// and otherwise what suits the device]
    #[arg(long, value_name = "LEVEL", help_heading = "Picture")]
    quality: Option<Quality>,
    /// Look at a point from a distance, facing some degrees from +x and some below the horizon
    #[arg(long, value_name = "X,Y[,DISTANCE[,YAW[,PITCH]]]", value_parser = camera)]
    #[arg(allow_hyphen_values = true, help_heading = "Picture")]
    pub(super) camera: Option<CameraArgument>,
    /// Play as this player, in place of any computer: see what they see, and command their objects
    #[arg(long, value_name = "NAME", help_heading = "Picture")]
    pub(super) player: Option<String>,
    /// Start with these overlays, or draw them in the screenshot
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = "Picture")]
    pub(super) overlay: Vec<Overlay>,

    #[command(flatten)]
    pub(super) files: MatchFiles,
    #[command(flatten)]
    pub(super) threading: Threading,
    #[command(flatten)]
    pub(crate) tracy: Tracy,
    #[cfg(feature = "lockstep")]
    #[command(flatten)]
    pub(super) peers: crate::peers::Peers,
}

/// The value of `--camera`, which is two to five finite numbers.
#[derive(Clone)]
pub(super) struct CameraArgument(pub(super) Vec<f32>);

impl Options {
    /// Any picture among the content may be a texture, unless it says that it is a screenshot.
    pub(super) fn wanted_screenshot(&self, inputs: &Inputs<'_>) -> OutputRequest<'_> {
        let kind = match self.screenshot.as_ref().is_some_and(|path| inputs.is_in_content(path)) {
            true => FileKind::new("a screenshot", Picture::is_own_file),
            false => FileKind::new("a PNG picture", |start| start.starts_with(b"\x89PNG")),
        };
        (&self.screenshot, kind)
    }

    pub(super) fn rendering(&self) -> phalanx_render_vk::Options {
        let mut rendering = phalanx_render_vk::Options::default();
        rendering.quality = self.quality;
        rendering
    }

    pub(super) fn has_peers(&self) -> bool {
        #[cfg(feature = "lockstep")]
        return self.peers.names().next().is_some();
        #[cfg(not(feature = "lockstep"))]
        false
    }

    /// The first option given that only a running match can honour.
    pub(super) fn needs_a_match(&self) -> Option<&'static str> {
        let given = [
            ("--seed", self.seed.is_some()),
            ("--load", self.load.is_some()),
            ("--save", self.files.save.is_some()),
            ("--record", self.files.record.is_some()),
            ("--record-view", self.files.record_view.is_some()),
            ("--events", self.files.events.is_some()),
            ("--dump", self.files.dump.is_some()),
            ("--peer", self.has_peers()),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected a size such as 1280x720, at most {LARGEST_SIDE} each way"))
}

fn camera(text: &str) -> Result<CameraArgument, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.is_finite());
    let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
    let numbers = numbers.filter(|numbers| (2..=5).contains(&numbers.len()));
    numbers.map(CameraArgument).ok_or("expected from two to five numbers, such as 500,400,300")
}
