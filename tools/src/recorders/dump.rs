//! `--dump`: every object at the end of a run.

use phalanx_core::save::FileKind;
use phalanx_core::{
    Flags, Health, ObjectId, Position, Simulation, Status, Team, Veterancy, status,
};
use phalanx_rts::scenario::Labels;
use serde::Serialize;

use super::Recorder;
use crate::failure::Failure;
use crate::output::Output;

const START: &[u8] = b"{\"objects\":[";
const END: &[u8] = b"\n]}\n";

pub(crate) struct Dump(Output);

impl Dump {
    pub(crate) const KIND: FileKind = FileKind::new("a dump of objects", |start| {
        let rest = start.strip_prefix(START);
        rest.is_some_and(|rest| rest.starts_with(b"\n{\"id\":") || rest == END)
    });

    pub(crate) fn new(output: Output) -> Self {
        Self(output)
    }
}

impl Recorder for Dump {
    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Failure> {
        self.0.replace(&|out| {
            let objects = simulation.objects().filter_map(|id| Object::of(id, simulation));
            out.write_all(START)?;
            for (index, object) in objects.enumerate() {
                out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
                serde_json::to_writer(&mut *out, &object)?;
            }
            out.write_all(END)
        })
    }
}

#[derive(Serialize)]
struct Object<'a> {
    id: u64,
    label: Option<&'a str>,
    template: &'a str,
    player: &'a str,
    position: [f32; 3],
    health: Option<f32>,
    max_health: Option<f32>,
    dead: bool,
    veterancy: &'a str,
    inside: Option<u64>,
    under_construction: bool,
    disabled: bool,
}

impl<'a> Object<'a> {
    fn of(id: ObjectId, simulation: &'a Simulation) -> Option<Self> {
        let flags = simulation.get::<Flags<Status>>(id)?;
        let health = simulation.get::<Health>(id);
        let Veterancy(rank) = simulation.get(id).copied().unwrap_or_default();
        Some(Self {
            id: id.to_bits(),
            label: Labels::of(simulation, id),
            template: simulation.template_of(id)?.name(),
            player: simulation.teams().get(*simulation.get::<Team>(id)?).name(),
            position: simulation.get::<Position>(id)?.0.into(),
            health: health.map(|health| health.current),
            max_health: health.map(|health| health.max),
            dead: flags.has(status::DEAD),
            veterancy: simulation.content().name(rank),
            inside: phalanx_rts::container_of(simulation, id).map(ObjectId::to_bits),
            under_construction: flags.has(status::UNDER_CONSTRUCTION),
            disabled: flags.has(status::DISABLED),
        })
    }
}
