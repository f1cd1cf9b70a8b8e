//! The thread that ticks. It takes requests and sends snapshots, and never waits for the window.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use phalanx_core::Content;
use phalanx_render_vk::stage::Stage;
use phalanx_rts::Item;
use phalanx_rts::players::is_seated;
use phalanx_snapshot::column::Id;

use super::debugger::{Query, Sketch};
use super::names;
use super::orders::{self, IssuedOrder, SpawnRequest};
use super::report::{ClassTimes, Report};
use super::source::{Input, Source};
use crate::failure::Failure;
use crate::interrupt;
use crate::measure::{milliseconds, timed};
use crate::page::counted;

/// How many tick times wait for a report.
const MOST_TIMES: usize = 512;
/// How far ticks may fall behind the clock before it gives up on catching up.
const MOST_DEBT: Duration = Duration::from_millis(100);

pub(super) enum Request {
    Pause(bool),
    /// Pauses, and runs one tick.
    Step,
    Speed(f32),
    /// Goes to a tick of a recording, or pauses a live match and winds it to one.
    Seek(u32),
    LookAs(Option<u8>),
    Order(IssuedOrder),
    Spawn(SpawnRequest),
    /// Says what the overlays and the inspector are to show.
    Query(Query),
    /// Asks for a report, with the buttons of these objects.
    Report(Vec<Id>),
    /// Asks for the overlays that move with the objects.
    Lines,
    /// The files have changed. This is what they hold now, or what is wrong with them.
    Reload(Result<(Arc<Content>, Box<Stage>), String>),
    Quit,
}

pub(super) enum DriverEvent {
    Report(Box<Report>),
    Lines(Sketch),
    /// A line for the user that soon fades.
    Notice(String),
    /// What is wrong. It stays until a reload succeeds or the user closes it.
    Problem(String),
    Reloaded(Option<Arc<Content>>, Box<Stage>),
}

pub(super) struct Driver<'a> {
    source: &'a mut Source,
    snapshots: phalanx_snapshot::Sender,
    events: Sender<DriverEvent>,
    is_paused: bool,
    /// The tick to pause before, once.
    pause_at: Option<u32>,
    /// The tick that a live match is being wound to. That may take many ticks, with requests between them.
    winding_to: Option<u32>,
    speed: f32,
    ticks_per_second: f32,
    tick_times: VecDeque<f32>,
    class_times: ClassTimes,
    /// The first error that stopped the ticks. The window stays, to look into it.
    failure: Option<Failure>,
}

impl<'a> Driver<'a> {
    /// Sends the first snapshot.
    pub(super) fn new(
        source: &'a mut Source,
        snapshots: phalanx_snapshot::Sender,
        events: Sender<DriverEvent>,
        pause_at: Option<u32>,
    ) -> Result<Self, Failure> {
        let (tick_times, class_times, failure) = Default::default();
        let mut driver = Self {
            source,
            snapshots,
            events,
            is_paused: true,
            pause_at,
            winding_to: None,
            speed: 1.0,
            ticks_per_second: 1.0,
            tick_times,
            class_times,
            failure,
        };
        driver.publish().map(|()| driver)
    }

    /// Runs until it is told to quit. It starts paused.
    pub(super) fn run(mut self, requests: &Receiver<Request>) -> Result<(), Failure> {
        let mut due = Instant::now();
        loop {
            // Peers would take a pause for our vanishing.
            let has_peers = self.source.game().is_some_and(|game| game.has_peers());
            self.is_paused &= !has_peers || self.failure.is_some();
            let request = match self.is_paused {
                _ if self.winding_to.is_some() => requests.recv_timeout(Duration::ZERO),
                true => requests.recv().map_err(|_| RecvTimeoutError::Disconnected),
                false => requests.recv_timeout(due.saturating_duration_since(Instant::now())),
            };
            match request {
                Ok(Request::Quit) | Err(RecvTimeoutError::Disconnected) => {
                    return self.failure.map_or(Ok(()), Err);
                }
                Ok(request) => self.serve(request),
                Err(RecvTimeoutError::Timeout) if self.winding_to.is_some() => self.wind_on(),
                Err(RecvTimeoutError::Timeout) => {
                    let period =
                        Duration::from_secs_f32(1.0 / (self.ticks_per_second * self.speed));
                    let now = Instant::now();
                    let start =
                        if now.saturating_duration_since(due) > MOST_DEBT { now } else { due };
                    let is_behind = self.source.game().is_some_and(|game| game.is_behind());
                    due = if is_behind { now } else { start + period };
                    self.tick();
                }
            }
        }
    }

    pub(super) fn serve(&mut self, request: Request) {
        // These are meant for the tick that the user has asked for.
        if matches!(
            request,
            Request::Step | Request::Order(_) | Request::Spawn(_) | Request::Reload(_)
        ) {
            self.finish_winding();
        }
        let outcome = match request {
            Request::Pause(is_paused) => {
                self.is_paused = is_paused;
                Ok(())
            }
            Request::Step => {
                self.is_paused = true;
                self.advance()
            }
            Request::Speed(speed) => {
                self.speed = speed;
                Ok(())
            }
            Request::Seek(tick) => self.seek(tick),
            Request::LookAs(seat) => {
                self.source.look_as(seat);
                self.publish()
            }
            Request::Order(order) => self.source.game_mut().map_or(Ok(()), |game| {
                let command = order.command(game.seat(), game.simulation());
                command.map_or(Ok(()), |command| game.give(Input::Order(command)))
            }),
            Request::Spawn(more) => {
                let given = self.source.game_mut().map_or(Ok(()), |it| it.give(Input::Spawn(more)));
                given.and_then(|()| self.publish())
            }
            Request::Query(query) => {
                if let Some(game) = self.source.game_mut() {
                    game.ask(query);
                }
                Ok(())
            }
            Request::Lines => {
                let lines = self.source.game_mut().map(|game| game.lines());
                self.send_event(DriverEvent::Lines(lines.unwrap_or_default()));
                Ok(())
            }
            Request::Report(selection) => {
                self.report(selection);
                Ok(())
            }
            Request::Reload(loaded) => self.reload(loaded),
            Request::Quit => Ok(()),
        };
        if let Err(failure) = outcome {
            self.send_event(DriverEvent::Problem(failure.to_string()));
        }
    }

    fn tick(&mut self) {
        let tick = self.source.tick();
        if self.pause_at.take_if(|&mut stop| stop <= tick).is_some() {
            self.is_paused = true;
        } else if let Err(failure) = self.advance() {
            self.is_paused = true;
            self.send_event(DriverEvent::Problem(failure.to_string()));
            self.failure.get_or_insert(failure);
        }
    }

    fn advance(&mut self) -> Result<(), Failure> {
        if let Source::Game(game) = self.source
            && !game.is_ready()?
        {
            return Ok(());
        }
        let (stepped, time) = timed(|| self.source.step());
        if !stepped? {
            self.is_paused = true;
            return Ok(());
        }
        if self.tick_times.len() == MOST_TIMES {
            self.tick_times.pop_front();
        }
        self.tick_times.push_back(milliseconds(time) as f32);
        self.announce_refusal();
        self.publish()
    }

    fn publish(&mut self) -> Result<(), Failure> {
        let outcome = match self.source {
            Source::Game(_) => {
                let mut captured = Ok(());
                let sent = self.snapshots.send(|snapshot| captured = self.source.capture(snapshot));
                captured.map(|()| sent)
            }
            // A damaged record must not replace the picture with a stale one.
            Source::ViewPlayback(_) => {
                let mut read = Default::default();
                self.source.capture(&mut read).map(|()| self.snapshots.send(|it| *it = read))
            }
        };
        self.ticks_per_second = outcome?.legend.ticks_per_second.max(1.0);
        Ok(())
    }

    /// Tells why an order of the last tick could not be carried out.
    fn announce_refusal(&self) {
        let Some(game) = self.source.game() else { return };
        let simulation = game.simulation();
        let is_ours =
            |team| game.seat().map_or_else(|| !is_seated(simulation, team), |seat| seat == team);
        let mut events = simulation.events().filter(|record| is_ours(record.team));
        let refusal = events.find_map(|record| {
            Some((record.template, record.get::<phalanx_core::event::Refused>()?.clone()))
        });
        if let Some((template, refused)) = refusal {
            self.send_event(DriverEvent::Notice(format!(
                "{}: {}",
                names::of_item(Item::Unit(template), simulation.content()),
                refused.reason
            )));
        }
    }

    fn seek(&mut self, tick: u32) -> Result<(), Failure> {
        match self.source.game().filter(|_| self.source.span().is_none()).map(|game| game.past()) {
            None => return self.source.skip_to(tick).and_then(|()| self.publish()),
            Some(Err(why)) => self.send_event(DriverEvent::Notice(why.to_owned())),
            Some(Ok([first, last])) => {
                (self.is_paused, self.winding_to) = (true, Some(tick.clamp(first, last)))
            }
        }
        Ok(())
    }

    fn wind_on(&mut self) {
        let Some((tick, game)) = self.winding_to.take().zip(self.source.game_mut()) else { return };
        let outcome = game.wind_towards(tick).and_then(|is_there| {
            self.winding_to = (!is_there).then_some(tick);
            if is_there { self.publish() } else { Ok(()) }
        });
        if let Err(failure) = outcome {
            self.send_event(DriverEvent::Problem(failure.to_string()));
        }
    }

    pub(super) fn finish_winding(&mut self) {
        while self.winding_to.is_some() && !interrupt::is_requested() {
            self.wind_on();
        }
    }

    fn report(&mut self, selection: Vec<Id>) {
        let mut report = Report::default();
        if let Some(game) = self.source.game_mut() {
            let selection: Vec<_> = selection.into_iter().filter_map(orders::object).collect();
            report = Report::of(game.simulation(), game.seat(), &selection);
            report.classes = self.class_times.update(game.simulation());
            (report.inspected, report.maps) = (game.inspect(), Some(game.maps()));
        }
        (report.span, report.winding_to) = (self.source.reach(), self.winding_to);
        (report.is_paused, report.tick_times) =
            (self.is_paused, self.tick_times.drain(..).collect());
        self.send_event(DriverEvent::Report(Box::new(report)));
    }

    fn reload(
        &mut self,
        loaded: Result<(Arc<Content>, Box<Stage>), String>,
    ) -> Result<(), Failure> {
        let mut notice = "Reloaded the content".to_owned();
        let (content, stage) = match loaded {
            _ if self.source.game().is_some_and(|game| game.is_bound_to_content()) => {
                let why = "The content has changed, but a recorded or shared match keeps what it began with";
                self.send_event(DriverEvent::Notice(why.to_owned()));
                return Ok(());
            }
            Ok(loaded) => loaded,
            Err(diagnostics) => {
                self.send_event(DriverEvent::Problem(diagnostics));
                return Ok(());
            }
        };
        if let Source::Game(game) = self.source {
            let report = game.reload(content)?;
            notice +=
                &format!(", with {} changed", counted(report.definitions.len(), "definition"));
            notice.extend(report.dropped.first().map(|first| format!("; dropped {first}")));
            self.class_times = ClassTimes::default();
        }
        self.send_event(DriverEvent::Reloaded(self.source.content().cloned(), stage));
        self.send_event(DriverEvent::Notice(notice));
        self.publish()
    }

    /// If the window has closed, a request to quit is on its way.
    fn send_event(&self, event: DriverEvent) {
        self.events.send(event).ok();
    }
}
