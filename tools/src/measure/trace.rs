//! Records zones, and writes them in the Trace Event format that Perfetto opens.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use phalanx_core::Tracer;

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
    /// When a zone began, with its name, or when the innermost one ended.
    marks: Vec<(Duration, Option<Range<usize>>)>,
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
            let name = thread_name(number);
            start_event(out, 'M', number)?;
            write!(out, r#","name":"thread_name","args":{{"name":"{name}"}}}}"#)?;
        }
        Ok(())
    }

    /// Writes what has been recorded, and forgets it.
    pub(crate) fn write_zones(&self, out: &mut impl Write) -> io::Result<()> {
        for (number, track) in self.tracks.iter().enumerate() {
            let Track { names, marks } = &mut *lock(track);
            for (time, name) in marks.drain(..) {
                start_event(out, if name.is_some() { 'B' } else { 'E' }, number)?;
                write!(out, r#","ts":{}.{:03}"#, time.as_micros(), time.subsec_nanos() % 1000)?;
                if let Some(name) = name {
                    out.write_all(br#","name":"#)?;
                    serde_json::to_writer(&mut *out, &names[name])?;
                }
                out.write_all(b"}")?;
            }
            names.clear();
        }
        Ok(())
    }

    pub(crate) fn write_end(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }

    fn mark(&self, name: Option<&str>) {
        let track = self.tracks.get(thread_number()).filter(|_| self.recording.load(Relaxed));
        let Some(mut track) = track.map(lock) else { return };
        let name = name.map(|name| {
            let start = track.names.len();
            track.names.push_str(name);
            start..track.names.len()
        });
        track.marks.push((self.origin.elapsed(), name));
    }
}

impl Tracer for Trace {
    fn begin(&self, name: &str) {
        self.mark(Some(name));
    }

    fn end(&self) {
        self.mark(None);
    }
}

/// Viewers treat thread 0 as the system's idle task, so the ids start at 1.
fn start_event(out: &mut impl Write, phase: char, thread: usize) -> io::Result<()> {
    write!(out, ",\n{{\"ph\":\"{phase}\",\"pid\":1,\"tid\":{}", thread + 1)
}

fn lock(track: &Mutex<Track>) -> MutexGuard<'_, Track> {
    track.lock().unwrap_or_else(PoisonError::into_inner)
}
