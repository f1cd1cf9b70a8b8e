//! `--events`: one line of JSON for each event.

use std::io::Write;
use std::time::Duration;

use phalanx_core::event::{Played, Record};
use phalanx_core::save::FileKind;
use phalanx_core::{Simulation, Tick};
use phalanx_ecs::state::Value;
use phalanx_rts::scenario::Labels;
use serde::{Serialize, Serializer};

use super::Recorder;
use crate::failure::Failure;
use crate::json::Json;
use crate::output::Output;

pub(crate) struct EventLog(Output);

impl EventLog {
    /// A report of `--json` starts with a tick too.
    pub(crate) const KIND: FileKind = FileKind::new("a log of events", |start| {
        let mut fields = start.split(|&byte| byte == b',');
        [&b"{\"tick\":"[..], b"\"kind\":", b"\"id\":"]
            .iter()
            .all(|key| fields.next().is_some_and(|field| field.starts_with(key)))
    });

    pub(crate) fn new(output: Output) -> Self {
        Self(output)
    }

    fn append(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        self.0.write(|out| {
            simulation.events().try_for_each(|record| {
                serde_json::to_writer(&mut *out, &Line::of(&record, simulation))?;
                out.write_all(b"\n")
            })
        })
    }
}

impl Recorder for EventLog {
    fn prepare(&mut self, simulation: &mut Simulation) {
        simulation.record_all(true);
        simulation.record::<Played>(false);
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        self.append(simulation)
    }

    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<(), Failure> {
        // The events of staging come with those of the first tick, if there is one.
        if simulation.tick() == Tick(0) {
            self.append(simulation)?;
        }
        self.0.close()
    }
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    kind: &'static str,
    id: u64,
    label: Option<&'a str>,
    template: &'a str,
    player: &'a str,
    position: [f32; 3],
    #[serde(flatten, serialize_with = "fields")]
    event: Value,
}

impl<'a> Line<'a> {
    fn of(record: &Record<'_>, simulation: &'a Simulation) -> Self {
        Self {
            tick: record.tick.0,
            kind: record.name(),
            id: record.object.to_bits(),
            label: Labels::of(simulation, record.object),
            template: simulation.content().name(record.template),
            player: simulation.teams().get(record.team).name(),
            position: record.position.into(),
            event: record.value(),
        }
    }
}

/// A game's event need not be a struct, and then has no field names of its own.
fn fields<S: Serializer>(event: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    match event {
        Value::Record(_) => Json(event).serialize(serializer),
        _ => serializer.collect_map([("value", Json(event))]),
    }
}
