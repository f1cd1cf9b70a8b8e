//! The files that both `run` and `view` can write about a match.

use std::path::PathBuf;

use phalanx_core::save::FileKind;

use super::dump::Dump;
use super::events::EventLog;
use super::record_view::ViewRecorder;
use super::save_output::{FinalSave, MatchRecorder};
#[cfg(feature = "script")]
use super::scripts::ScriptLog;
use super::{Recorder, boxed};
use crate::origin::Origin;
use crate::output::{Output, OutputRequest};

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub(crate) struct MatchFiles {
    /// Save the world at the end
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Record the match, for `replay` or `view`
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Store every snapshot, for `view` to play with no simulation
    #[arg(long, value_name = "FILE")]
    pub(crate) record_view: Option<PathBuf>,
    /// Write every event, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub(crate) events: Option<PathBuf>,
    /// Write every object at the end, as JSON
    #[arg(long, value_name = "FILE")]
    pub(crate) dump: Option<PathBuf>,
}

impl MatchFiles {
    /// The files that are written as the match goes on.
    pub(crate) fn wanted(&self) -> [OutputRequest<'_>; 4] {
        [
            (&self.events, EventLog::KIND),
            (&self.dump, Dump::KIND),
            (&self.record, FileKind::RECORDING),
            (&self.record_view, ViewRecorder::KIND),
        ]
    }

    /// Whether any file gets each tick as it runs, so that no tick can be taken back.
    #[cfg(feature = "view")]
    pub(crate) fn follows_ticks(&self) -> bool {
        self.events.is_some() || self.record.is_some() || self.record_view.is_some()
    }

    /// Takes what was opened for [`wanted`](Self::wanted).
    pub(crate) fn recorders(
        [events, dump, record, record_view]: [Option<Output>; 4],
        origin: &Origin,
    ) -> Vec<Box<dyn Recorder>> {
        let recorders = [
            events.map(EventLog::new).map(boxed),
            dump.map(Dump::new).map(boxed),
            record.map(|output| MatchRecorder::new(output, origin)).map(boxed),
            record_view.map(|output| ViewRecorder::new(output, origin)).map(boxed),
            #[cfg(feature = "script")]
            Some(boxed(ScriptLog::default())),
        ];
        recorders.into_iter().flatten().collect()
    }

    pub(crate) fn final_save(&self, origin: &Origin) -> Option<FinalSave> {
        self.save.as_deref().map(|path| FinalSave::new(path, origin))
    }
}
