//! Passes zones, frames and plots to the Tracy client.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::sync::{Arc, Mutex, PoisonError};

use phalanx_core::{Simulation, Tracer, WorkKind};

use crate::sys::{self, Client, Span};

pub(crate) const RELEASE: Option<&str> = Some(sys::RELEASE);

thread_local! {
    /// The open zones, innermost last. One that began with no profiler connected has no span.
    static ZONES: RefCell<Vec<Option<Span>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn start(is_remote: bool) {
    Client::start(is_remote);
}

pub(crate) fn tracer() -> Option<Arc<dyn Tracer>> {
    Some(Arc::new(Tracy { client: Client::running()?, previous: Mutex::default() }))
}

pub(crate) fn name_thread(name: &str) {
    Client::running().into_iter().for_each(|client| client.name_thread(name));
}

pub(crate) fn is_running() -> bool {
    Client::running().is_some()
}

pub(crate) fn is_connected() -> bool {
    Client::running().is_some_and(Client::is_connected)
}

struct Tracy {
    client: Client,
    previous: Mutex<Totals>,
}

/// A simulation's counts after some number of ticks, each with the name of its plot.
#[derive(Default)]
struct Totals {
    ticks: u32,
    counts: BTreeMap<String, (&'static CStr, u64)>,
}

impl Tracer for Tracy {
    fn begin(&self, name: &str) {
        let span = self.client.is_connected().then(|| self.client.span(name, None));
        ZONES.with_borrow_mut(|zones| zones.push(span));
    }

    fn begin_module(&self, class: &str, template: &str, tag: &str) {
        let span = || self.client.span(class, Some(&[template, tag].join(" ")));
        ZONES.with_borrow_mut(|zones| zones.push(self.client.is_connected().then(span)));
    }

    fn end(&self) {
        drop(ZONES.with_borrow_mut(Vec::pop));
    }

    fn tick_ended(&self, simulation: &Simulation) {
        if self.client.is_connected() {
            self.client.end_frame();
            self.plot(simulation);
        }
    }
}

impl Tracy {
    fn plot(&self, simulation: &Simulation) {
        let (client, profile) = (self.client, simulation.profile());
        client.plot(c"row memory", profile.row_bytes as f64, true);
        client.plot(c"objects", simulation.object_count() as f64, false);

        let updates = profile.modules.iter().map(|module| module.updates).sum();
        let counters = profile
            .work
            .iter()
            .filter(|it| it.kind == WorkKind::Counter)
            .map(|it| (it.name, it.calls));
        let Totals { ticks, counts } =
            &mut *self.previous.lock().unwrap_or_else(PoisonError::into_inner);
        // Totals give one tick's work only if the profiler saw the tick before it.
        let follows =
            simulation.tick().0.checked_sub(std::mem::replace(ticks, simulation.tick().0))
                == Some(1);
        for (name, total) in
            [("awake modules", updates), ("messages", profile.messages)].into_iter().chain(counters)
        {
            // Tracy knows a plot by the address of its name.
            let leaked =
                || (&*Box::leak(CString::new(name).unwrap_or_default().into_boxed_c_str()), 0);
            let (plot, before) = counts.entry(name.to_owned()).or_insert_with(leaked);
            let amount = total.saturating_sub(std::mem::replace(before, total));
            if follows {
                client.plot(plot, amount as f64, false);
            }
        }
    }
}
