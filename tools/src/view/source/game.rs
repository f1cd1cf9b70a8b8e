//! A simulation that is being watched: a match, or the replay of one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_core::content::Problem;
use phalanx_core::content::scenario::Scenario;
use phalanx_core::save::{LoadReport, Recording, Replay, Save};
use phalanx_core::{
    Command, Content, NamedOrder, Observer, Registry, Settings, Simulation, Team, Tick,
};
use phalanx_rts::scenario::{Staging, battle, outcome};
use phalanx_snapshot::Snapshot;

use crate::console;
use crate::failure::Failure;
use crate::measure::timed;
use crate::output::Output;
use crate::run::{Dump, EventLog, Filming, FinalSave, Recorder, ScriptLog, Tape, boxed};
use crate::stored::{Origin, blame, explain};
use crate::view::Options;

pub(in crate::view) struct Game {
    simulation: Simulation,
    settings: Settings,
    observer: Observer,
    seat: Option<Team>,
    origin: Origin,
    replay: Option<(PathBuf, Replay)>,
    recorders: Vec<Box<dyn Recorder>>,
    is_taped: bool,
    save: Option<FinalSave>,
    #[cfg(feature = "lockstep")]
    online: Option<crate::peers::Online>,
}

impl Game {
    /// A match from a scenario or a save.
    pub(super) fn start(options: &Options, registry: &Registry) -> Result<Self, Failure> {
        let file = match &options.file {
            Some(path) => Scenario::open(path)?,
            None => battle(options.units).into(),
        };
        let open = |path| Save::open(path).map(|save| (path, save)).map_err(blame(path));
        let loaded = options.load.as_deref().map(open).transpose()?;
        let (mut origin, scenario) = (Origin { content: Vec::new(), ticks: None }, &file.scenario);
        let content = match loaded.as_ref().filter(|_| options.file.is_none()) {
            Some((_, save)) => {
                origin = Origin::from_notes(save.notes());
                origin.load(&options.folders, registry)?
            }
            None => {
                origin.content = options.folders.or(&scenario.content).to_vec();
                origin.ticks = Some(scenario.ticks);
                options.folders.load(&origin.content, registry)?
            }
        };

        let mut game = match loaded {
            Some((path, save)) => {
                let mut game = Self::new(content, Settings::default(), origin, options)?;
                game.open_files(options)?;
                explain(&game.simulation.load(&save).map_err(blame(path))?);
                game
            }
            None => {
                let staging = Staging::new(&file, &content)?;
                console::show_all(staging.warnings());
                let settings = staging.settings().seed(options.seed.unwrap_or(scenario.seed));
                let mut game = Self::new(content, settings, origin, options)?;
                game.open_files(options)?;
                staging.apply(&mut game.simulation)?;
                game
            }
        };
        game.recorders.iter_mut().try_for_each(|recorder| recorder.start(&game.simulation))?;
        game.seated(options)
    }

    pub(super) fn replay(
        path: &Path,
        recording: Recording,
        options: &Options,
        registry: &Registry,
    ) -> Result<Self, Failure> {
        let mut origin = Origin::from_notes(recording.notes());
        let content = origin.load(&options.folders, registry)?;
        let mut game = Self::new(content, Settings::default(), origin, options)?;
        game.open_files(options)?;
        let replay = Replay::new(recording, &mut game.simulation).map_err(blame(path))?;
        game.replay = Some((path.to_owned(), replay));
        game.seated(options)
    }

    fn new(
        content: Arc<Content>,
        settings: Settings,
        origin: Origin,
        options: &Options,
    ) -> Result<Self, Failure> {
        let settings = options.threading.start()?.settings(settings);
        let settings = settings.profile(true).tracer(phalanx_tracy::tracer());
        let mut simulation = Simulation::new(content, settings.clone())?;
        let observer = Observer::new(&mut simulation);
        let save = options.save.clone().map(|path| FinalSave { path, notes: origin.to_notes() });
        let (seat, replay, recorders) = Default::default();
        let is_taped = options.record.is_some();
        Ok(Self {
            simulation,
            settings,
            observer,
            seat,
            origin,
            replay,
            recorders,
            is_taped,
            save,
            #[cfg(feature = "lockstep")]
            online: None,
        })
    }

    fn open_files(&mut self, options: &Options) -> Result<(), Failure> {
        let Options { file, load, save, screenshot, events, dump, record, record_view, .. } =
            options;
        let outputs = [events, dump, record, record_view];
        let others = outputs.into_iter().chain([file, load, save]).flatten();
        Output::create_all([], screenshot, others.map(PathBuf::as_path))?;
        // Saving over the file that was loaded is how a match is carried on.
        let inputs = file.iter().chain(load.iter().filter(|_| load != save));
        let [events, dump, record, film] =
            Output::create_all(outputs, save, inputs.map(PathBuf::as_path))?;
        let recorders = [
            events.map(EventLog::new).map(boxed),
            Some(boxed(ScriptLog::default())),
            dump.map(Dump::new).map(boxed),
            record.map(|output| Tape::new(output, self.origin.to_notes())).map(boxed),
            film.map(|output| Filming::new(output, &self.origin.content)).map(boxed),
        ];
        self.recorders = recorders.into_iter().flatten().collect();
        self.recorders.iter_mut().for_each(|recorder| recorder.prepare(&mut self.simulation));
        Ok(())
    }

    fn seated(mut self, options: &Options) -> Result<Self, Failure> {
        let Some(name) = &options.player else { return Ok(self) };
        let players = || self.simulation.teams().players();
        let (team, _) = players().find(|(_, player)| player.name() == name).ok_or_else(|| {
            let problem = Problem::error(format!("unknown player `{name}`"));
            Failure::UnknownName(problem.suggest(name, players().map(|(_, it)| it.name())))
        })?;
        self.look_as(Some(team));
        #[cfg(feature = "lockstep")]
        {
            self.online = options.peers.join(name, &self.simulation, self.origin.to_notes())?;
        }
        Ok(self)
    }

    pub(in crate::view) fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The simulation, to change, unless it follows a recording or has peers.
    pub(in crate::view) fn live(&mut self) -> Option<&mut Simulation> {
        (self.replay.is_none() && !self.has_peers()).then_some(&mut self.simulation)
    }

    pub(in crate::view) fn has_peers(&self) -> bool {
        #[cfg(feature = "lockstep")]
        return self.online.is_some();
        #[cfg(not(feature = "lockstep"))]
        false
    }

    /// Whether a step would not have to wait for peers.
    pub(in crate::view) fn is_ready(&mut self) -> Result<bool, Failure> {
        #[cfg(feature = "lockstep")]
        if let Some(online) = &mut self.online {
            if outcome(&self.simulation).is_none() {
                return online.poll(&mut self.simulation);
            }
            self.leave()?;
        }
        Ok(true)
    }

    /// Gives an order, or sends it round to all peers.
    pub(in crate::view) fn order(&mut self, command: Command<NamedOrder>) -> Result<(), Failure> {
        #[cfg(feature = "lockstep")]
        if let Some(online) = &mut self.online {
            return Ok(online.session.send(&command)?);
        }
        Ok(self.live().map_or(Ok(()), |simulation| simulation.order_named(command))?)
    }

    #[cfg(feature = "lockstep")]
    fn leave(&mut self) -> Result<(), Failure> {
        self.online.take().map_or(Ok(()), |online| online.finish(&mut self.simulation).map(drop))
    }

    pub(in crate::view) fn seat(&self) -> Option<Team> {
        self.seat
    }

    pub(in crate::view) fn look_as(&mut self, seat: Option<Team>) {
        if !self.has_peers() {
            self.seat = seat;
            self.observer.look_as(seat);
        }
    }

    /// Whether other content would spoil a recording, or part it from its peers.
    pub(in crate::view) fn is_bound_to_content(&self) -> bool {
        self.is_taped || self.replay.is_some() || self.has_peers()
    }

    /// Carries the world over to other content, by saving and loading it. On an error it is unchanged.
    pub(in crate::view) fn reload(&mut self, content: Arc<Content>) -> Result<LoadReport, Failure> {
        let mut simulation = Simulation::new(content, self.settings.clone())?;
        let report = simulation.load(&self.simulation.save()?).map_err(Failure::Reload)?;
        self.observer = Observer::new(&mut simulation);
        self.observer.look_as(self.seat);
        self.recorders.iter_mut().for_each(|recorder| recorder.prepare(&mut simulation));
        self.simulation = simulation;
        Ok(report)
    }

    pub(super) fn folders(&self) -> &[PathBuf] {
        &self.origin.content
    }

    pub(super) fn planned_end(&self) -> Option<u32> {
        self.origin.ticks.map(|end| end.max(self.simulation.tick().0))
    }

    pub(super) fn span(&self) -> Option<[u32; 2]> {
        let ticks = self.replay.as_ref()?.1.recording().ticks();
        Some([ticks.start.0, ticks.end.0])
    }

    pub(super) fn step(&mut self) -> Result<bool, Failure> {
        let Self { simulation, recorders, .. } = self;
        if let Some((path, replay)) = &mut self.replay {
            return replay.step(simulation).map_err(blame(path));
        }
        if outcome(simulation).is_some() {
            return Ok(false);
        }
        #[cfg(feature = "lockstep")]
        self.online.iter_mut().try_for_each(|online| online.await_tick(simulation))?;
        recorders.iter_mut().try_for_each(|recorder| recorder.before_tick(simulation))?;
        let (stepped, time) = timed(|| simulation.step());
        stepped?;
        recorders.iter_mut().try_for_each(|recorder| recorder.tick(simulation, time))?;
        Ok(true)
    }

    pub(super) fn skip_to(&mut self, tick: u32) -> Result<(), Failure> {
        if let Some((path, replay)) = &mut self.replay {
            return replay.seek(&mut self.simulation, Tick(tick)).map_err(blame(path));
        }
        while self.simulation.tick().0 < tick && self.step()? {}
        Ok(())
    }

    pub(super) fn capture(&mut self, snapshot: &mut Snapshot) {
        self.observer.capture(&self.simulation, snapshot);
    }

    #[cfg_attr(not(feature = "lockstep"), allow(unused_mut, reason = "only leaving changes it"))]
    pub(super) fn finish(mut self) -> Result<(), Failure> {
        let saved = self.save.iter().try_for_each(|save| save.write(&self.simulation));
        #[cfg(feature = "lockstep")]
        let saved = self.leave().and(saved);
        self.recorders.into_iter().fold(saved, |all, it| all.and(it.finish(&self.simulation)))
    }
}
