//! A simulation that is being watched: a match, or the replay of one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_core::save::{FileKind, LoadReport, Recording, Replay};
use phalanx_core::{Content, Observer, Registry, Settings, Simulation, Team, Template, Tick};
use phalanx_rts::players::unseat;
use phalanx_rts::scenario::outcome;
use phalanx_snapshot::Snapshot;

use super::timeline::{Input, Timeline};
use crate::failure::Failure;
use crate::interrupt;
use crate::loaded_save::file_failure;
use crate::measure::timed;
use crate::origin::Origin;
use crate::output::{Inputs, Output};
use crate::recorders::{FinalSave, MatchFiles, Recorder};
use crate::start::{Request, Start};
use crate::view::Options;
use crate::view::debugger::{Debugger, Inspected, Query, Sketch, Viewer};
use crate::view::names::find_player;

const NETWORKED: &str = "A networked match cannot be wound back";
const RECORDED: &str =
    "A match cannot be wound back while --record, --record-view or --events writes it down";
const NO_ROOM: &str =
    "This match cannot be wound back, since --rewind-memory has no room for a checkpoint";

pub(in crate::view) struct Game {
    simulation: Simulation,
    settings: Settings,
    observer: Observer,
    seat: Option<Team>,
    origin: Origin,
    replay: Option<(PathBuf, Replay)>,
    recorders: Vec<Box<dyn Recorder>>,
    is_taped: bool,
    /// The past of a live match, or why it has none.
    timeline: Result<Timeline, &'static str>,
    debugger: Debugger,
    save: Option<FinalSave>,
    #[cfg(feature = "lockstep")]
    online: Option<crate::peers::OnlineMatch>,
}

impl Game {
    /// A match from a scenario or a save.
    pub(super) fn start(options: &Options, registry: &Registry) -> Result<Self, Failure> {
        let Options { extent: ref size, ticks, ref folders, .. } = *options;
        let (scenario, load) = (options.file.as_deref(), options.load.as_deref());
        let Start { mut file, loaded, origin, content, inputs } =
            Request { scenario, size, load, folders, ticks }.open(registry)?;
        // In a match of computers, a person with a name of their own takes the first place.
        if let Some(name) =
            options.player.as_ref().filter(|_| size.bots.is_some() && !options.has_peers())
            && file.scenario.players.iter().all(|it| it.name != *name)
        {
            file.scenario.players.iter_mut().take(1).for_each(|it| it.name.clone_from(name));
        }
        let mut game = match loaded {
            Some(loaded) => {
                let mut game = Self::new(content, Settings::default(), origin, &inputs, options)?;
                loaded.resume(&mut game.simulation, options.files.save.as_deref())?;
                game
            }
            None => {
                let staging = size.staging(&file, &content)?;
                let settings = staging.settings().seed(options.seed.unwrap_or(file.scenario.seed));
                let mut game = Self::new(content, settings, origin, &inputs, options)?;
                staging.apply(&mut game.simulation)?;
                game
            }
        };
        let seat = game.take_seat(options)?;
        seat.into_iter().for_each(|team| unseat(&mut game.simulation, team));
        #[cfg(feature = "lockstep")]
        {
            let notes = game.origin.notes_for("desync.save".as_ref());
            game.online =
                options.peers.join(options.player.as_deref(), &mut game.simulation, notes)?;
        }
        game.recorders.iter_mut().for_each(|recorder| recorder.look_as(seat));
        game.recorders.iter_mut().try_for_each(|recorder| recorder.start(&game.simulation))?;
        game.timeline = match (options.rewind_memory as usize).saturating_mul(1 << 20) {
            _ if game.has_peers() => Err(NETWORKED),
            _ if options.files.follows_ticks() => Err(RECORDED),
            budget if budget == 0 || options.screenshot.is_some() => Err(NO_ROOM),
            budget => Ok(Timeline::new(&game.simulation, budget)?),
        };
        game.ask(Query::default());
        Ok(game)
    }

    pub(super) fn replay(
        path: &Path,
        recording: Recording,
        options: &Options,
        registry: &Registry,
    ) -> Result<Self, Failure> {
        let header = (recording.notes(), recording.edition());
        let (origin, content) = Origin::of_file(path, header, &options.folders, registry)?;
        let inputs = Inputs::new([path], &origin.content, registry);
        let mut game = Self::new(content, Settings::default(), origin, &inputs, options)?;
        let replay = Replay::new(recording, &mut game.simulation).map_err(file_failure(path))?;
        game.replay = Some((path.to_owned(), replay));
        game.take_seat(options)?;
        game.ask(Query::default());
        Ok(game)
    }

    fn new(
        content: Arc<Content>,
        settings: Settings,
        origin: Origin,
        inputs: &Inputs<'_>,
        options: &Options,
    ) -> Result<Self, Failure> {
        let settings = options.threading.start()?.settings(settings);
        let settings = settings.profile(true).tracer(crate::measure::tracy::tracer());
        options.tracy.wait()?;
        let mut simulation = Simulation::new(content, settings.clone())?;
        let observer = Observer::new(&mut simulation);
        let files = &options.files;
        let late = [(&files.save, FileKind::SAVE), options.wanted_screenshot(inputs)];
        let outputs = Output::create_all(files.wanted(), &late, inputs)?;
        let mut recorders = MatchFiles::recorders(outputs, &origin);
        recorders.iter_mut().for_each(|recorder| recorder.prepare(&mut simulation));
        let (save, is_taped) = (files.final_save(&origin), files.record.is_some());
        let (seat, replay, debugger) = Default::default();
        Ok(Self {
            simulation,
            settings,
            observer,
            seat,
            origin,
            replay,
            recorders,
            is_taped,
            timeline: Err(RECORDED),
            debugger,
            save,
            #[cfg(feature = "lockstep")]
            online: None,
        })
    }

    fn take_seat(&mut self, options: &Options) -> Result<Option<Team>, Failure> {
        let Some(name) = &options.player else { return Ok(None) };
        let players = self.simulation.teams().players();
        let team = find_player(name, players.map(|(team, player)| (team, player.name())))?;
        self.look_as(Some(team));
        Ok(Some(team))
    }

    pub(in crate::view) fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Says what the overlays and the inspector are to show from now on.
    pub(in crate::view) fn ask(&mut self, query: Query) {
        let viewer =
            Viewer { seat: self.seat, has_opponents: self.has_peers() && self.seat.is_some() };
        self.debugger.ask(query, viewer, &mut self.simulation);
    }

    pub(in crate::view) fn maps(&mut self) -> Sketch {
        self.debugger.maps(&mut self.simulation)
    }

    pub(in crate::view) fn lines(&mut self) -> Sketch {
        self.debugger.lines(&mut self.simulation)
    }

    pub(in crate::view) fn inspect(&mut self) -> Vec<Inspected> {
        self.debugger.inspect(&mut self.simulation)
    }

    pub(in crate::view) fn has_peers(&self) -> bool {
        #[cfg(feature = "lockstep")]
        return self.online.is_some();
        #[cfg(not(feature = "lockstep"))]
        false
    }

    /// Whether the peers are several ticks ahead, as they are after joining late.
    pub(in crate::view) fn is_behind(&self) -> bool {
        #[cfg(feature = "lockstep")]
        return self.online.as_ref().is_some_and(|it| it.session.backlog().0 > 2);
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

    /// Changes a live match. With peers only an order counts, and is sent round to all of them.
    pub(in crate::view) fn give(&mut self, input: Input) -> Result<(), Failure> {
        #[cfg(feature = "lockstep")]
        if let (Some(online), Input::Order(command)) = (&mut self.online, &input) {
            return Ok(online.session.send(command)?);
        }
        if self.replay.is_some() || self.has_peers() {
            return Ok(());
        }
        let outcome = input.apply(&mut self.simulation);
        if let Ok(timeline) = &mut self.timeline {
            timeline.note_input(self.simulation.tick(), input);
        }
        outcome
    }

    /// The ticks that a live match can be wound to, or why there are none.
    pub(in crate::view) fn past(&self) -> Result<[u32; 2], &'static str> {
        self.timeline.as_ref().map_err(|why| *why)?.span().ok_or(NO_ROOM)
    }

    /// Takes a live match one step towards a tick of its [past](Self::past), and tells whether it is as
    /// near as it can get. Until it plays on from there, it can also go forward again.
    pub(in crate::view) fn wind_towards(&mut self, tick: u32) -> Result<bool, Failure> {
        let (Ok([first, last]), Ok(timeline)) = (self.past(), &self.timeline) else {
            return Ok(true);
        };
        let Self { simulation, debugger, .. } = self;
        let (from, tick) = (simulation.tick(), Tick(tick.clamp(first, last)));
        if from == tick {
            return Ok(true);
        }
        timeline.start_towards(tick, simulation)?;
        if simulation.tick() == from {
            timeline.repeat_inputs(simulation);
            simulation.step()?;
            debugger.collect(simulation);
        } else {
            debugger.forget_from(simulation.tick());
        }
        // What was given at the very end belongs to no tick that has run, and would be lost.
        if simulation.tick().0 == last {
            timeline.repeat_inputs(simulation);
        }
        Ok(simulation.tick() == tick)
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
            self.ask(self.debugger.query().clone());
        }
    }

    /// Whether other content would spoil a recording, or part it from its peers.
    pub(in crate::view) fn is_bound_to_content(&self) -> bool {
        self.is_taped || self.replay.is_some() || self.has_peers()
    }

    /// Carries the world over to other content, by saving and loading it. Losing an object is an
    /// error, and on an error it is unchanged.
    pub(in crate::view) fn reload(&mut self, content: Arc<Content>) -> Result<LoadReport, Failure> {
        let mut simulation = Simulation::new(content, self.settings.clone())?;
        let report = simulation.load(&self.simulation.save()?).map_err(Failure::Reload)?;
        if let objects @ 1.. = report.lost_objects {
            let gone = self.simulation.spawned_templates().filter(|template| {
                simulation.content().find::<Template>(template.name()).is_none()
                    && !self.simulation.objects_of(template.id()).is_empty()
            });
            let lost = gone.map(Template::name).collect::<Vec<_>>().join(", ");
            return Err(Failure::ReloadLoses { objects, lost });
        }
        self.observer = Observer::new(&mut simulation);
        self.observer.look_as(self.seat);
        self.recorders.iter_mut().for_each(|recorder| recorder.prepare(&mut simulation));
        // A checkpoint fits only the content that it was taken with.
        if let Ok(timeline) = &mut self.timeline {
            *timeline = Timeline::new(&simulation, timeline.budget())?;
        }
        self.simulation = simulation;
        self.ask(self.debugger.query().clone());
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
        let Self { simulation, recorders, debugger, timeline, .. } = self;
        if let Some((path, replay)) = &mut self.replay {
            let has_run = replay.step(simulation).map_err(file_failure(path))?;
            has_run.then(|| debugger.collect(simulation));
            return Ok(has_run);
        }
        if outcome(simulation).is_some() {
            return Ok(false);
        }
        #[cfg(feature = "lockstep")]
        if let Some(online) = &mut self.online
            && !online.await_tick(simulation)?
        {
            return Ok(false);
        }
        recorders.iter_mut().try_for_each(|recorder| recorder.before_tick(simulation))?;
        timeline.iter_mut().for_each(|timeline| timeline.play_on(simulation.tick()));
        let (stepped, time) = timed(|| simulation.step());
        debugger.collect(simulation);
        stepped?;
        timeline.iter_mut().try_for_each(|timeline| timeline.note_tick(simulation))?;
        recorders.iter_mut().try_for_each(|recorder| recorder.tick(simulation, time))?;
        Ok(true)
    }

    pub(super) fn skip_to(&mut self, tick: u32) -> Result<(), Failure> {
        if let Some((path, replay)) = &mut self.replay {
            let (now, first) = (self.simulation.tick().0, replay.recording().ticks().start.0);
            if tick == now {
                return Ok(());
            }
            // The last tick is run by itself, so that the overlays show that one and no others.
            let before = Tick(tick.saturating_sub(1).max(first));
            replay.seek(&mut self.simulation, before).map_err(file_failure(path))?;
            self.debugger.collect(&mut self.simulation);
            self.debugger.forget_from(if tick < now { Tick(0) } else { before });
        }
        while self.simulation.tick().0 < tick && !interrupt::is_requested() && self.step()? {}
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
