//! Small matches in which every registered class does something, for tests that hold for all.
//!
//! An exhibit is a pair of files in `tests/menagerie`: `NAME.ron` is its scenario, and `NAME.ini`
//! its content on top of `common.ini`. A new pair is found without being listed.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use phalanx_core::Content;
use phalanx_rts::scenario::{Scenario, ScenarioFile, Staging};

use crate::support::*;

pub(crate) struct Exhibit {
    pub(crate) name: String,
    pub(crate) ini: String,
    pub(crate) content: Arc<Content>,
    pub(crate) file: ScenarioFile,
}

pub(crate) static EXHIBITS: LazyLock<Vec<Exhibit>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/menagerie");
    let paths: BTreeSet<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    let scenarios = paths.iter().filter(|path| path.extension().is_some_and(|end| end == "ron"));
    scenarios.map(|path| Exhibit::open(path)).collect()
});

impl Exhibit {
    fn open(path: &Path) -> Self {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let ini = std::fs::read_to_string(path.with_extension("ini")).unwrap();
        let content = load(&ini);
        assert!(content.diagnostics().is_empty(), "{name}: {}", content.diagnostics());
        Self {
            name,
            ini,
            content,
            file: Scenario::open(path).unwrap_or_else(|error| panic!("{error}")),
        }
    }

    pub(crate) fn ticks(&self) -> u32 {
        self.file.scenario.ticks
    }

    /// The match before its first tick. `adjust` is given the scenario's settings.
    pub(crate) fn stage(&self, adjust: impl FnOnce(Settings) -> Settings) -> Simulation {
        let staging = Staging::new(&self.file, &self.content).unwrap_or_else(|all| panic!("{all}"));
        let mut sim = Simulation::new(self.content.clone(), adjust(staging.settings())).unwrap();
        staging.apply(&mut sim).unwrap();
        sim
    }
}

#[test]
fn every_registered_class_runs_in_some_exhibit() {
    let mut idle: BTreeSet<_> = registry().classes().map(|class| class.name().to_owned()).collect();
    for exhibit in &*EXHIBITS {
        let mut sim = exhibit.stage(|settings| settings);
        (0..exhibit.ticks()).for_each(|_| sim.step().unwrap());
        for module in sim.profile().modules {
            // A class with no interface does its work as the template is set up.
            let class = exhibit.content.class(module.class).unwrap();
            if module.updates + module.hooks > 0 || class.interfaces().is_empty() {
                idle.remove(module.class);
            }
        }
    }
    assert!(idle.is_empty(), "no hook of these runs in `tests/menagerie`: {idle:?}");
}
