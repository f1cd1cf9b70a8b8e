//! A simulation with its last two snapshots.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use phalanx::content::limits;
use phalanx::jobs::Pool;
use phalanx::prelude::*;
use phalanx::rts::scenario::{self, Scenario, ScenarioFile, Staging};
use phalanx::snapshot::{Interpolator, Snapshot};
use phalanx::{Observer, rts};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// What a simulation starts from.
pub(crate) struct Start {
    pub(crate) content: Vec<PathBuf>,
    pub(crate) scenario: Option<PathBuf>,
    pub(crate) battle_units: u32,
    pub(crate) threads: usize,
}

pub(crate) struct Game {
    pub(crate) sim: Simulation,
    /// The tick that its scenario stops before, or 0.
    pub(crate) end: u32,
    observer: Observer,
    pub(crate) earlier: Snapshot,
    pub(crate) now: Snapshot,
    pub(crate) interpolator: Interpolator,
}

impl Game {
    pub(crate) fn new(start: &Start, mut warn: impl FnMut(String)) -> Outcome<Self> {
        let file: Option<ScenarioFile> = match (&start.scenario, start.battle_units) {
            (Some(path), 0) => Some(Scenario::open(path)?),
            (Some(_), _) => return Err("there is both a scenario and a battle".into()),
            (None, 0) => None,
            (None, units) if u64::from(units) <= limits::OBJECTS => {
                Some(scenario::battle(units).into())
            }
            (None, _) => return Err("the battle has too many units".into()),
        };
        let mut registry = rts::registry();
        phalanx::script::register(&mut registry);
        let pool = Arc::new(Pool::new(start.threads)?);
        let layers = file.as_ref().filter(|_| start.content.is_empty()).map(ScenarioFile::layers);
        let content =
            registry.load_on(&*pool, &layers.unwrap_or_else(|| scenario::layers(&start.content)));
        if content.diagnostics().errors() > 0 {
            return Err(content.diagnostics().render(false).into());
        }
        let staging = file.as_ref().map(|file| Staging::new(file, &content)).transpose()?;
        let warnings =
            [content.diagnostics()].into_iter().chain(staging.as_ref().map(Staging::warnings));
        warnings.filter(|it| !it.is_empty()).for_each(|it| warn(it.render(false)));

        let settings = staging.as_ref().map_or_else(Settings::default, Staging::settings);
        let mut sim = Simulation::new(Arc::clone(&content), settings.executor(pool))?;
        staging.map_or(Ok(()), |staging| staging.apply(&mut sim))?;
        let (observer, (earlier, now, interpolator)) =
            (Observer::new(&mut sim), Default::default());
        let end = file.map_or(0, |file| file.scenario.ticks);
        Ok(Self { sim, end, observer, earlier, now, interpolator })
    }

    /// The team with a number, which is 0 for the neutral one.
    pub(crate) fn team(&self, number: i64) -> Outcome<Team> {
        let mut all = [Team::NEUTRAL].into_iter().chain(self.sim.teams().players().map(|it| it.0));
        Ok(all
            .find(|it| it.index() as i64 == number)
            .ok_or_else(|| format!("there is no team {number}"))?)
    }

    /// Takes a snapshot, as a team sees it or with 0 of everything. After a tick, the one before is
    /// kept to interpolate from.
    pub(crate) fn look(&mut self, viewpoint: i64) -> Outcome {
        self.observer.look_as(Some(self.team(viewpoint)?).filter(|_| viewpoint != 0));
        match self.sim.tick().0.wrapping_sub(self.now.tick) {
            0 => {}
            1 => std::mem::swap(&mut self.earlier, &mut self.now),
            _ => self.earlier = Snapshot::default(),
        }
        self.observer.capture(&self.sim, &mut self.now);
        Ok(())
    }
}
