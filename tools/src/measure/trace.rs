//! Records zones, and writes them in the Trace Event format that Perfetto opens.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use phalanx_core::Tracer;
use serde::Serialize;

use super::Workers;
use super::workers::{thread_name, thread_number};

/// A tracer that holds one tick's zones at a time, so that a long trace needs no more memory.
pub(crate) struct Trace {
    origin: Instant,
    recording: AtomicBool,
    /// The track of each thread, by its number. Only that thread takes the lock while a tick runs.
    tracks: Vec<Mutex<Track>>,
}

#[derive(Default)]
#[repr(align(128))]
struct Track {
    names: String,
    /// When a zone began, with its name, template and tag, or when the innermost one ended.
    marks: Vec<(Duration, Option<[Range<usize>; 3]>)>,
}

impl Trace {
    /// How each file starts.
    pub(crate) const START: &str = concat!(
        "{\"traceEvents\":[\n",
        r#"{"ph":"M","pid":1,"name":"process_name","args":{"name":"phalanx"}}"#
    );

    pub(crate) fn new(workers: &Workers) -> Self {
        let tracks =
            std::iter::repeat_with(Mutex::default).take(workers.numbered_threads()).collect();
        Self { origin: Instant::now(), recording: AtomicBool::new(false), tracks }
    }

    /// Records the zones of some work, inside one of the given name.
    pub(crate) fn record<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.recording.store(true, Relaxed);
        self.begin(name);
        let result = work();
        self.end();
        self.recording.store(false, Relaxed);
        result
    }

    pub(crate) fn write_start(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(Self::START.as_bytes())?;
        for number in 0..self.tracks.len() {
            let name = &thread_name(number);
            let args = Some(Args::Thread { name });
            Event { name: Some("thread_name"), args, ..Event::new('M', number) }.append(out)?;
        }
        Ok(())
    }

    /// Writes what has been recorded, and forgets it.
    pub(crate) fn write_zones(&self, out: &mut impl Write) -> io::Result<()> {
        for (number, track) in self.tracks.iter().enumerate() {
            let Track { names, marks } = &mut *lock(track);
            for (time, name) in marks.drain(..) {
                let event = Event::new(if name.is_some() { 'B' } else { 'E' }, number);
                let texts = name.map(|places| places.map(|place| &names[place]));
                let args = texts
                    .filter(|it| !it[1].is_empty())
                    .map(|[_, template, tag]| Args::Module { template, tag });
                let ts = Some(time.as_nanos() as f64 / 1e3);
                Event { ts, name: texts.map(|it| it[0]), args, ..event }.append(out)?;
            }
            names.clear();
        }
        Ok(())
    }

    pub(crate) fn write_end(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }

    fn mark(&self, name: Option<[&str; 3]>) {
        let track = self.tracks.get(thread_number()).filter(|_| self.recording.load(Relaxed));
        let Some(mut track) = track.map(lock) else { return };
        let name = name.map(|texts| {
            texts.map(|text| {
                let start = track.names.len();
                track.names.push_str(text);
                start..track.names.len()
            })
        });
        track.marks.push((self.origin.elapsed(), name));
    }
}

impl Tracer for Trace {
    fn begin(&self, name: &str) {
        self.mark(Some([name, "", ""]));
    }

    fn begin_module(&self, class: &str, template: &str, tag: &str) {
        self.mark(Some([class, template, tag]));
    }

    fn end(&self) {
        self.mark(None);
    }
}

/// One record of the file, with the format's names for its fields.
#[derive(Serialize)]
struct Event<'a> {
    /// `B` begins a zone, `E` ends one, and `M` names a thread.
    ph: char,
    pid: u32,
    tid: usize,
    /// The time, in microseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    ts: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Args<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Args<'a> {
    Thread { name: &'a str },
    Module { template: &'a str, tag: &'a str },
}

impl Event<'_> {
    /// Viewers treat thread 0 as the system's idle task, so the ids start at 1.
    fn new(ph: char, thread: usize) -> Self {
        Self { ph, pid: 1, tid: thread + 1, ts: None, name: None, args: None }
    }

    fn append(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(b",\n")?;
        Ok(serde_json::to_writer(out, self)?)
    }
}

fn lock(track: &Mutex<Track>) -> MutexGuard<'_, Track> {
    track.lock().unwrap_or_else(PoisonError::into_inner)
}
