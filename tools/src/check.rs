//! `check`: every problem in some content, and how much of it is simulated.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use phalanx_content::{Diagnostic, Diagnostics, Layer};
use phalanx_core::Coverage as Counted;
use phalanx_rts::generals::{MapFile, is_map};
use phalanx_rts::scenario::{Scenario, Staging};
use serde::Serialize;

use crate::check_map::CheckedMap;
use crate::console::CommandResult;
use crate::digest;
use crate::failure::Failure;
use crate::load::{self, Registries};
use crate::page::{Page, counted, grouped};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Folders and archives of content, lowest layer first, and at most one map or scenario
    #[arg(value_name = "PATH", required = true)]
    folders: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Show every problem in full, instead of a few of each sort
    #[arg(long)]
    all: bool,
}

#[derive(Serialize)]
pub(crate) struct Checked {
    counts: Counts,
    coverage: Coverage,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<CheckedMap>,
    diagnostics: Diagnostics,
    #[serde(skip)]
    strict: bool,
}

/// Distinct names in the files, so nothing that code defines.
#[derive(Serialize)]
struct Counts {
    templates: usize,
    weapons: usize,
    armors: usize,
    locomotors: usize,
    upgrades: usize,
    ocls: usize,
}

#[derive(Serialize)]
struct Coverage {
    declared: usize,
    simulated: usize,
    shown: usize,
    inert: BTreeMap<String, usize>,
    ignored_keys: BTreeMap<String, usize>,
    cosmetic_keys: BTreeMap<String, usize>,
}

fn is_scenario(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) && !path.is_dir()
}

pub(crate) fn check(options: &Options, registries: &Registries<'_>) -> Result<Checked, Failure> {
    let (scenarios, mut paths): (Vec<_>, Vec<_>) =
        options.folders.iter().cloned().partition(|path| is_scenario(path));
    let mut scenario = scenarios.first().map(Scenario::open).transpose()?;
    if let Some(file) = &mut scenario {
        file.scenario.content.append(&mut paths);
        paths = file.content_paths();
    }
    let content = load::layered(&paths, registries.registry);
    let mut diagnostics = content.diagnostics().clone();
    if let Some(file) = &scenario {
        diagnostics.extend(
            Staging::new(file, &content).map_or_else(|all| all, |it| it.warnings().clone()),
        );
    }
    let mut maps = paths.iter().filter(|path| is_map(path));
    let map = maps.next().and_then(|path| CheckedMap::of(path, &content, &mut diagnostics));
    let second = Diagnostic::error(
        "only one map or scenario can be checked at a time, since each has its rules",
    );
    diagnostics.extend(
        maps.next().or(scenarios.get(1)).map(|path| second.in_file(path.display().to_string())),
    );

    let layers = load::layers(&paths);
    let loose = layers.iter().flat_map(Layer::loose_files).filter(|file| is_map(file.on_disk()));
    diagnostics.extend(loose.filter_map(|file| MapFile::open(file.on_disk()).err()));
    #[cfg(feature = "view")]
    let diagnostics = {
        let (stage, mut diagnostics) = registries.stage(&layers, diagnostics);
        stage.check_models(&mut diagnostics);
        diagnostics
    };
    digest::show(&diagnostics, options.all);
    let count = |keyword| content.library().definitions(keyword).len();
    let Counted { declared, simulated, shown, inert, ignored_keys, cosmetic_keys, .. } =
        content.coverage();
    Ok(Checked {
        counts: Counts {
            templates: content.library().templates().len(),
            weapons: count("Weapon"),
            armors: count("Armor"),
            locomotors: count("Locomotor"),
            upgrades: count("Upgrade"),
            ocls: count("ObjectCreationList"),
        },
        coverage: Coverage { declared, simulated, shown, inert, ignored_keys, cosmetic_keys },
        map,
        diagnostics,
        strict: options.strict,
    })
}

impl CommandResult for Checked {
    fn describe(&self, page: &mut Page) {
        let Self { counts, coverage, diagnostics, .. } = self;
        page.heading("Content");
        page.list([
            counted(counts.templates, "template"),
            counted(counts.weapons, "weapon"),
            counted(counts.armors, "armor"),
            counted(counts.locomotors, "locomotor"),
            counted(counts.upgrades, "upgrade"),
            counted(counts.ocls, "creation list"),
        ]);
        page.list([
            counted(diagnostics.errors(), "error"),
            counted(diagnostics.warnings(), "warning"),
        ]);
        self.map.iter().for_each(|map| map.describe(page));
        coverage.describe(page);
    }

    fn failure_message(&self) -> Option<String> {
        match (self.diagnostics.errors(), self.diagnostics.warnings()) {
            (errors @ 1.., _) => Some(format!("the content has {}", counted(errors, "error"))),
            (_, warnings @ 1..) if self.strict => {
                Some(format!("`--strict` does not allow {}", counted(warnings, "warning")))
            }
            _ => None,
        }
    }
}

impl Coverage {
    fn describe(&self, page: &mut Page) {
        let declared = counted(self.declared, "logic module");
        page.heading("Coverage");
        let (simulated, permille) =
            (grouped(self.simulated), (1000 * self.simulated).checked_div(self.declared));
        let percent = permille.unwrap_or(1000) as f32 / 10.0;
        page.line(format_args!("{simulated} of {declared} simulated ({percent}%)"));
        if self.shown > 0 {
            page.line(format_args!("{} more only shown by the view", grouped(self.shown)));
        }
        let [cosmetic, ignored] = [&self.cosmetic_keys, &self.ignored_keys]
            .map(|keys| counted(keys.values().sum::<usize>(), "line"));
        page.line(format_args!(
            "{cosmetic} ignored as only seen or heard, and {ignored} that would change play"
        ));
        list_commonest("Not simulated", &self.inert, page);
        list_commonest("Keys that would change play, and are ignored", &self.ignored_keys, page);
    }
}

fn list_commonest(heading: &str, counts: &BTreeMap<String, usize>, page: &mut Page) {
    const SHOWN: usize = 12;
    if counts.is_empty() {
        return;
    }
    let mut all: Vec<_> = counts.iter().collect();
    all.sort_by_key(|&(_, count)| Reverse(count));
    let most = all.iter().take(SHOWN).map(|(name, count)| format!("{name} ({count})"));
    let rest = all.len().checked_sub(SHOWN).filter(|&rest| rest > 0);
    page.heading(heading);
    page.list(most.chain(rest.map(|rest| format!("and {rest} more, which `--json` lists"))));
}
