//! The drawing thread's end of the line to the driver.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use phalanx_core::Content;
use phalanx_render_vk::frame::Frame;
use phalanx_render_vk::stage::Stage;
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::Id;

use crate::view::debugger::{Query, Sketch};
use crate::view::driver::{DriverEvent, Request};
use crate::view::report::Report;
use crate::view::source::Source;

pub(super) const SPEEDS: [f32; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// How many samples a graph has.
pub(super) const HISTORY: usize = 180;
const SECONDS_BETWEEN_REPORTS: f64 = 0.2;
const NOTICE_SECONDS: f64 = 5.0;

pub(super) struct Link {
    pub(super) stage: Stage,
    requests: Sender<Request>,
    snapshots: phalanx_snapshot::Receiver,
    events: Receiver<DriverEvent>,
    /// The simulation's content. A view recording has none.
    pub(super) content: Option<Arc<Content>>,
    is_live: bool,
    pub(super) has_peers: bool,
    /// The tick that the user wants to go to, until the driver has been told.
    wanted_tick: Option<u32>,
    /// The tick that the driver has been told to go to, until it has.
    sought_tick: Option<u32>,
    query: Query,
    /// The overlays that move with the objects, until they are taken.
    pub(super) lines: Option<Sketch>,
    awaits_lines: bool,
    /// Whether anything has happened that may change those overlays.
    are_lines_stale: bool,
    seat: Option<u8>,
    is_paused: bool,
    speed: f32,
    /// The tick of the last snapshot but one, and how far past it the picture is.
    shown: (u32, f32),
    time: f64,
    pub(super) report: Report,
    /// When the last report was asked for, and about whom.
    asked: (f64, Vec<Id>),
    /// Whether a report is awaited, and if so whether it will know of the last pause.
    awaited: Option<bool>,
    pub(super) tick_times: VecDeque<f32>,
    pub(super) dropped_cues: u64,
    notice: Option<(String, f64)>,
    pub(super) problem: Option<String>,
}

impl Link {
    pub(super) fn new(
        source: &Source,
        stage: Stage,
        requests: Sender<Request>,
        snapshots: phalanx_snapshot::Receiver,
        events: Receiver<DriverEvent>,
    ) -> Self {
        Self {
            stage,
            requests,
            snapshots,
            events,
            content: source.content().cloned(),
            is_live: source.span().is_none(),
            has_peers: source.game().is_some_and(|game| game.has_peers()),
            wanted_tick: None,
            sought_tick: None,
            query: Query::default(),
            lines: None,
            awaits_lines: false,
            are_lines_stale: false,
            seat: source.seat(),
            is_paused: true,
            speed: 1.0,
            shown: (0, 0.0),
            time: 0.0,
            report: Report { span: source.reach(), ..Report::default() },
            asked: (f64::NEG_INFINITY, Vec::new()),
            awaited: None,
            tick_times: VecDeque::new(),
            dropped_cues: 0,
            notice: None,
            problem: None,
        }
    }

    /// Takes what has arrived, and tells whether there is a new snapshot.
    pub(super) fn receive(&mut self, time: f64, elapsed: f32) -> bool {
        self.time = time;
        while let Ok(event) = self.events.try_recv() {
            self.handle_event(event);
        }
        let last = self.snapshot().tick;
        let is_fresh = self.snapshots.receive().is_some_and(|delivery| {
            self.dropped_cues += delivery.dropped;
            self.stage.show(delivery.snapshot, delivery.cues);
            true
        });
        if is_fresh {
            self.shown = (last, 0.0);
            self.are_lines_stale |= !self.query.overlays.is_empty();
        }
        self.shown.1 += elapsed * self.speed * self.snapshot().legend.ticks_per_second;
        let found = self.stage.take_diagnostics();
        if !found.is_empty() {
            self.problem = Some(found.render(false));
        }
        is_fresh
    }

    pub(super) fn compose(&mut self, frame: &mut Frame, size: [u32; 2]) {
        let (from, ticks) = self.shown;
        self.stage.compose(frame, size, ticks / self.snapshot().tick.saturating_sub(from) as f32);
    }

    /// One report, seek and set of lines at a time is asked for, so a slow simulation is not buried in
    /// requests.
    pub(super) fn ask(&mut self, selection: &[Id], query: Query) {
        if query != self.query {
            self.are_lines_stale |= !(query.overlays.is_empty() && self.query.overlays.is_empty());
            if (&query.overlays, &query.inspected) != (&self.query.overlays, &self.query.inspected)
            {
                self.asked.0 = f64::NEG_INFINITY;
            }
            self.query.clone_from(&query);
            self.send(Request::Query(query));
        }
        let is_due = self.time - self.asked.0 > SECONDS_BETWEEN_REPORTS
            || selection != self.asked.1
            || self.wanted_tick.is_some();
        if is_due && self.awaited.is_none() {
            if let Some(tick) = self.wanted_tick.take() {
                self.sought_tick = Some(tick);
                self.send(Request::Seek(tick));
            }
            (self.asked, self.awaited) = ((self.time, selection.to_vec()), Some(true));
            self.send(Request::Report(selection.to_vec()));
        }
        if self.are_lines_stale && !self.awaits_lines {
            (self.are_lines_stale, self.awaits_lines) = (false, true);
            self.send(Request::Lines);
        }
    }

    /// The tick that is shown, or that it is on its way to.
    pub(super) fn tick(&self) -> u32 {
        self.wanted_tick.or(self.sought_tick).unwrap_or(self.snapshot().tick)
    }

    pub(super) fn seek(&mut self, tick: u32) {
        self.wanted_tick = Some(tick);
    }

    /// The driver outlives the window, unless it has panicked.
    pub(super) fn send(&self, request: Request) {
        self.requests.send(request).ok();
    }

    pub(super) fn snapshot(&self) -> &Arc<Snapshot> {
        self.stage.snapshot()
    }

    /// Seconds on the wall clock.
    pub(super) fn time(&self) -> f64 {
        self.time
    }

    pub(super) fn is_live(&self) -> bool {
        self.is_live
    }

    pub(super) fn notice(&self) -> Option<&str> {
        let (text, _) = self.notice.as_ref().filter(|(_, at)| self.time - at < NOTICE_SECONDS)?;
        Some(text)
    }

    pub(super) fn seat(&self) -> Option<u8> {
        self.seat
    }

    pub(super) fn sit(&mut self, seat: Option<u8>) {
        self.seat = seat;
        self.send(Request::LookAs(seat));
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(super) fn pause(&mut self, is_paused: bool) {
        (self.is_paused, self.awaited) = (is_paused, self.awaited.map(|_| false));
        self.send(Request::Pause(is_paused));
    }

    pub(super) fn step(&mut self) {
        self.pause(true);
        self.send(Request::Step);
    }

    pub(super) fn speed(&self) -> f32 {
        self.speed
    }

    /// Goes up or down the list of speeds.
    pub(super) fn shift_speed(&mut self, steps: isize) {
        let index = SPEEDS.partition_point(|&speed| speed < self.speed);
        self.speed = SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
        self.send(Request::Speed(self.speed));
    }

    fn handle_event(&mut self, event: DriverEvent) {
        match event {
            DriverEvent::Report(report) => {
                if self.awaited.take() == Some(true) {
                    self.is_paused = report.is_paused;
                }
                self.tick_times.extend(&report.tick_times);
                self.tick_times.drain(..self.tick_times.len().saturating_sub(HISTORY));
                (self.sought_tick, self.report) = (report.winding_to, *report);
            }
            DriverEvent::Lines(lines) => (self.lines, self.awaits_lines) = (Some(lines), false),
            DriverEvent::Notice(text) => self.notice = Some((text, self.time)),
            DriverEvent::Problem(text) => self.problem = Some(text),
            DriverEvent::Reloaded(content, mut stage) => {
                stage.show(Arc::clone(self.snapshot()), &[]);
                (self.content, self.stage, self.problem) = (content, *stage, None);
            }
        }
    }
}
