//! Loads a save for a command, and tells what did not carry over.

use std::path::Path;

use phalanx_core::Simulation;
use phalanx_core::save::{LoadReport, Save, SaveError, is_same_file};

use crate::console;
use crate::failure::Failure;
use crate::page::counted;

/// A save that `--load` names.
pub(crate) struct Loaded<'a> {
    pub(crate) path: &'a Path,
    pub(crate) save: Save,
}

impl Loaded<'_> {
    /// `target` is where the world will be saved. A match is not played only to be refused there.
    pub(crate) fn resume(
        self,
        simulation: &mut Simulation,
        target: Option<&Path>,
    ) -> Result<LoadReport, Failure> {
        let report = simulation.load(&self.save).map_err(file_failure(self.path))?;
        explain(&report);
        if !report.dropped.is_empty() && target.is_some_and(|it| is_same_file(it, self.path)) {
            return Err(Failure::WouldLose(self.path.to_owned()));
        }
        Ok(report)
    }
}

/// Names the file in an error about it.
pub(crate) fn file_failure(path: &Path) -> impl Fn(SaveError) -> Failure {
    move |cause| match cause {
        SaveError::Io(cause) => Failure::Read { path: path.to_owned(), cause },
        cause => Failure::Unusable { path: path.to_owned(), cause: cause.into() },
    }
}

/// Tells how a loaded world differs from the saved one.
fn explain(report: &LoadReport) {
    const FEW: usize = 10;
    let LoadReport { rules, definitions, dropped, defaulted, .. } = report;
    let since = "since the save";
    for (what, all) in
        [(since, rules), (since, definitions), ("dropped", dropped), ("defaulted", defaulted)]
    {
        all.iter().take(FEW).for_each(|each| console::note(&format!("{what}: {each}")));
        if let more @ 1.. = all.len().saturating_sub(FEW) {
            console::note(&format!("{what}: {}, which `--json` lists", counted(more, "other")));
        }
    }
}
