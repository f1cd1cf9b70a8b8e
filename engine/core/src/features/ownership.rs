//! The flags and modifiers that a class looks after, and that go when its module does.

use std::sync::Arc;

use crate::base::{Flags, Id, Modifier, Name, ObjectId};
use crate::object::Class;
use crate::sim::Simulation;

impl Class {
    /// Names flags that its modules set, and would clear in time. They are cleared when a
    /// [change of template](crate::Become) drops such a module.
    pub fn owning<N: Name>(self, flags: impl Into<Flags<N>>) -> Self {
        let flags = flags.into();
        self.leaving(move |simulation, id| {
            let start = simulation.template_of(id).and_then(|it| it.part::<Flags<N>>()).cloned();
            if let Some((start, own)) = start.zip(simulation.get_mut::<Flags<N>>(id)) {
                flags.iter().for_each(|flag| own.set(flag, start.has(flag)));
            }
        })
    }

    /// Like [`owning`](Self::owning), for modifiers that its modules give their own object.
    pub fn owning_modifiers<const COUNT: usize>(self, modifiers: [Id<Modifier>; COUNT]) -> Self {
        self.leaving(move |simulation, id| {
            simulation.drop_stacks(id, |stack| modifiers.contains(&stack.modifier));
        })
    }

    fn leaving(
        mut self,
        leave: impl Fn(&mut Simulation, ObjectId) + Send + Sync + 'static,
    ) -> Self {
        self.leavings
            .push(Arc::new(move |simulation, id| leave(Simulation::from_any(simulation), id)));
        self
    }
}
