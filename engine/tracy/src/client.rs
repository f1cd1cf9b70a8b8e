//! Passes zones, frames and plots to the Tracy client.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use phalanx_core::{Simulation, Tracer};
use tracy_client::{Client, PlotConfiguration, PlotFormat, Span, plot_name};

thread_local! {
    /// The open zones, innermost last. One that began with no profiler connected has no span.
    static ZONES: RefCell<Vec<Option<Span>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn tracer() -> Option<Arc<dyn Tracer>> {
    Some(Arc::new(Tracy { client: Client::start(), previous: Mutex::default() }))
}

pub(crate) fn name_thread(name: &str) {
    Client::start().set_thread_name(name);
}

pub(crate) fn is_connected() -> bool {
    Client::is_connected()
}

struct Tracy {
    client: Client,
    previous: Mutex<Totals>,
}

/// A simulation's counts after some number of ticks.
#[derive(Clone, Copy, Default)]
struct Totals {
    ticks: u32,
    updates: u64,
    messages: u64,
}

impl Tracer for Tracy {
    fn begin(&self, name: &str) {
        let span = || self.client.clone().span_alloc(Some(name), "", "", 0, 0);
        ZONES.with_borrow_mut(|zones| zones.push(is_connected().then(span)));
    }

    fn end(&self) {
        drop(ZONES.with_borrow_mut(Vec::pop));
    }

    fn tick_ended(&self, simulation: &Simulation) {
        if is_connected() {
            self.client.frame_mark();
            self.plot(simulation);
        }
    }
}

impl Tracy {
    fn plot(&self, simulation: &Simulation) {
        let (client, profile) = (&self.client, simulation.profile());
        let memory = plot_name!("row memory");
        client.plot_config(memory, PlotConfiguration::default().format(PlotFormat::Memory));
        client.plot(memory, profile.row_bytes as f64);
        client.plot(plot_name!("objects"), simulation.object_count() as f64);

        let updates = profile.modules.iter().map(|module| module.updates).sum();
        let now = Totals { ticks: simulation.tick().0, updates, messages: profile.messages };
        let mut previous = self.previous.lock().unwrap_or_else(PoisonError::into_inner);
        let before = std::mem::replace(&mut *previous, now);
        // Totals give one tick's work only if the profiler saw the tick before it.
        if now.ticks.checked_sub(before.ticks) == Some(1) {
            let awake = now.updates.saturating_sub(before.updates);
            client.plot(plot_name!("awake modules"), awake as f64);
            client
                .plot(plot_name!("messages"), now.messages.saturating_sub(before.messages) as f64);
        }
    }
}
