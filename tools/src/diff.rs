//! `diff`: the first difference between two saves or two recordings.

use std::ops::Range;
use std::path::{Path, PathBuf};

use phalanx_core::save::{self, Edition, Recording, Replay, Save, SaveError};
use phalanx_core::{Registry, Settings, Simulation, Tick};
use serde::Serialize;

use crate::console::{self, CommandResult};
use crate::failure::Failure;
use crate::json::Difference;
use crate::load::Folders;
use crate::loaded_save::file_failure;
use crate::origin::Origin;
use crate::page::{Page, counted};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A save or a recording
    #[arg(value_name = "A")]
    left: PathBuf,
    /// Another of the same sort
    #[arg(value_name = "B")]
    right: PathBuf,
    /// List at most this many fields
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Default, Serialize)]
pub(crate) struct Comparison {
    same: bool,
    /// For recordings, the first tick that they end differently, or that only one of them has.
    tick: Option<u32>,
    /// What differs about the files, apart from their state.
    remarks: Vec<String>,
    /// How many fields differ.
    count: usize,
    differences: Vec<Difference>,
}

pub(crate) fn diff(options: &Options, registry: &Registry) -> Result<Comparison, Failure> {
    let Options { left, right, .. } = options;
    match Save::open(left) {
        Ok(save) => {
            let other = Save::open(right).map_err(file_failure(right))?;
            let mut found = Comparison::of_editions(save.edition(), other.edition());
            found.add_fields([&save, &other], options)?;
            Ok(Comparison { same: found.count == 0, ..found })
        }
        Err(SaveError::Foreign(_)) => of_recordings(options, registry),
        Err(error) => Err(file_failure(left)(error)),
    }
}

fn of_recordings(options: &Options, registry: &Registry) -> Result<Comparison, Failure> {
    let left = Recording::open(&options.left).map_err(|error| match error {
        SaveError::Foreign(_) => SaveError::Foreign("save or recording"),
        error => error,
    });
    let left = left.map_err(file_failure(&options.left))?;
    let right = Recording::open(&options.right).map_err(file_failure(&options.right))?;
    let mut found = Comparison::of_editions(left.edition(), right.edition());
    let [ours, theirs] = [&left, &right].map(|each| each.ticks().start.0..each.ticks().end.0);
    if ours != theirs {
        found.remarks.push(format!("they hold the ticks {ours:?} and {theirs:?}"));
    }
    let Some(before) = left.first_difference(&right) else {
        let unshared = match ours.start == theirs.start {
            true => ours.end.min(theirs.end),
            false => ours.start.min(theirs.start),
        };
        let same = ours == theirs;
        return Ok(Comparison { same, tick: (!same).then_some(unshared), ..found });
    };

    let start = ours.start.max(theirs.start);
    found.tick = Some(before.0.saturating_sub(1).max(start));
    let have_hashes = |&tick: &Tick| left.hash_before(tick).and(right.hash_before(tick)).is_some();
    let agreed = (start..before.0).map(Tick).rfind(have_hashes).unwrap_or(before);
    let replayed = Replayed::new(left, &options.left, options, registry)
        .and_then(|left| Ok([left, Replayed::new(right, &options.right, options, registry)?]));
    let end = ours.end.min(theirs.end);
    if let Err(why) =
        replayed.and_then(|both| found.add_replays(both, agreed..before, end, options))
    {
        if agreed.0 + 1 < before.0 {
            found.remarks.push(format!("no hash was taken between, so they may have parted from tick {} on; `--hash-every-tick` records all", agreed.0));
        }
        console::note(&format!("no field is named, since that takes a replay: {why}"));
    }
    Ok(found)
}

struct Replayed<'a> {
    path: &'a Path,
    replay: Replay,
    simulation: Simulation,
}

impl<'a> Replayed<'a> {
    fn new(
        recording: Recording,
        path: &'a Path,
        options: &Options,
        registry: &Registry,
    ) -> Result<Self, Failure> {
        let header = (recording.notes(), recording.edition());
        let (_, content) = Origin::of_file(path, header, &options.folders, registry)?;
        let mut simulation = Simulation::new(content, Settings::default())?;
        let replay = Replay::new(recording, &mut simulation).map_err(file_failure(path))?;
        Ok(Self { path, replay, simulation })
    }

    fn before(&mut self, tick: Tick) -> Result<Save, Failure> {
        self.replay.seek(&mut self.simulation, tick).map_err(file_failure(self.path))?;
        Ok(self.simulation.save()?)
    }

    fn hash_before(&mut self, tick: Tick) -> Result<u64, Failure> {
        self.replay.seek(&mut self.simulation, tick).map_err(file_failure(self.path))?;
        Ok(self.simulation.hash())
    }

    fn script(&self) -> impl Iterator<Item = (Tick, Vec<u8>)> {
        let orders = self.simulation.pending_orders().map(|it| (it.due(), it.to_bytes()));
        orders.chain([(Tick::NEVER, Vec::new())])
    }
}

impl Comparison {
    fn of_editions(left: &Edition, right: &Edition) -> Self {
        let remarks = [left.changed_rules(right), left.changed_definitions(right)].concat();
        Self { remarks, ..Self::default() }
    }

    fn add_replays(
        &mut self,
        [mut left, mut right]: [Replayed<'_>; 2],
        Range { start: agreed, end: mut before }: Range<Tick>,
        end: u32,
        options: &Options,
    ) -> Result<(), Failure> {
        for tick in (agreed.0 + 1..before.0).map(Tick) {
            if left.hash_before(tick)? != right.hash_before(tick)? {
                (before, self.tick) = (tick, Some(tick.0 - 1));
                break;
            }
        }
        let mut saves = [left.before(before)?, right.before(before)?];
        // A scenario's orders are state from the start, but what matters is when they take effect.
        let scripts = left.script().zip(right.script()).find(|(ours, theirs)| ours != theirs);
        let due = scripts.map(|(ours, theirs)| ours.0.min(theirs.0)).filter(|due| due.0 < end);
        let only_orders = || {
            let is_order = |it: &save::Difference| {
                it.object.is_none()
                    && ["order ", "waiting."].iter().any(|s| it.field.starts_with(s))
            };
            let found = saves[0].diff(&saves[1], 1 << 16);
            found.is_ok_and(|all| all.count == all.first.iter().filter(|it| is_order(it)).count())
        };
        if let Some(due) = due.filter(|_| only_orders()) {
            let next = Tick(due.0 + 1);
            saves = [left.before(next)?, right.before(next)?];
            self.tick = Some(due.0);
            self.remarks.push("until then they differ only in orders that are not due".to_owned());
        }
        self.add_fields(saves.each_ref(), options)
    }

    fn add_fields(&mut self, [left, right]: [&Save; 2], options: &Options) -> Result<(), Failure> {
        let found = left.diff(right, options.limit).map_err(|error| {
            let left_is_sound = left.diff(left, 0).is_ok();
            file_failure(if left_is_sound { &options.right } else { &options.left })(error)
        })?;
        self.count = found.count;
        self.differences = found.first.iter().map(Difference::from).collect();
        Ok(())
    }
}

impl CommandResult for Comparison {
    fn describe(&self, page: &mut Page) {
        page.heading(match (self.same, self.tick) {
            (true, _) => "No difference in state".to_owned(),
            (_, Some(tick)) => format!("The first tick that differs is {tick}"),
            (_, None) => format!("The saves differ in {}", counted(self.count, "field")),
        });
        self.differences.iter().for_each(|difference| page.line(&difference.text));
        if let more @ 1.. = self.count - self.differences.len() {
            page.line(format_args!("and {}", counted(more, "other field")));
        }
        if !self.remarks.is_empty() {
            page.heading("About the files");
            page.list(&self.remarks);
        }
    }

    fn failure_message(&self) -> Option<String> {
        (!self.same).then(|| "the two differ".to_owned())
    }
}
