//! Gives new objects their arguments.

use phalanx_content::Params;

use super::Arguments;
use crate::base::{Error, ObjectId};
use crate::object::{Registry, Spawn, Spawning};
use crate::sim::Simulation;

/// The key of `Object` that declares arguments.
#[derive(Params)]
struct Defaults {
    /// On each line, the name of an argument and its default.
    parameters: Arguments,
}

pub(crate) fn register(registry: &mut Registry) {
    registry.template_keys::<Defaults>(|setup, entries| {
        let Defaults { parameters } = setup.read(entries);
        if parameters.iter().len() > 0 {
            setup.set_part(parameters);
        }
    });
}

impl Spawning<'_, '_> {
    /// Sets its arguments, on top of its template's defaults.
    pub fn arguments(self, arguments: Arguments) -> Self {
        self.prepare(move |simulation, id| simulation.give_arguments(id, &arguments))
    }
}

impl Simulation {
    /// Creates an object with arguments, which go on top of its template's defaults.
    pub fn instance(&mut self, spawn: Spawn, arguments: &Arguments) -> Result<ObjectId, Error> {
        self.change(|sim| sim.spawn(spawn).inspect(|&id| sim.give_arguments(id, arguments)))?
    }

    fn give_arguments(&mut self, id: ObjectId, arguments: &Arguments) {
        if let Some(own) = self.get_mut::<Arguments>(id) {
            own.overlay(arguments);
        }
    }
}
