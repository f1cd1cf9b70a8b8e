//! Where the memory goes.

use super::Simulation;

/// What a simulation's objects and world modules take.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Memory<'a> {
    /// Each template that has been spawned.
    pub templates: Vec<TemplateMemory<'a>>,
    /// The name of each world module, and the bytes of its state as a save has it and of its
    /// [caches](phalanx_ecs::WorldModule::cache_bytes).
    pub world_modules: Vec<(&'static str, usize)>,
}

/// What the rows of one template take, without spare room and what their values own on the heap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TemplateMemory<'a> {
    /// The template.
    pub template: &'a str,
    /// How many objects it has now.
    pub objects: usize,
    /// The bytes of one row, with its id.
    pub row_bytes: usize,
    /// The name of each column, and its bytes in one row.
    pub columns: Vec<(&'a str, usize)>,
}

impl Simulation {
    /// Where the memory goes. It writes out each world module, so it is too slow for every tick.
    pub fn memory(&self) -> Memory<'_> {
        let templates = self.scene.directory.tables.iter().map(|note| {
            let template = &self.scene.content.templates[note.template.index()];
            let table = &self.store.tables()[note.id.index()];
            let sizes = table.layout().columns().iter().map(|column| column.element_size());
            TemplateMemory {
                template: template.name(),
                objects: table.len(),
                row_bytes: table.row_bytes(),
                columns: template.columns().zip(sizes).collect(),
            }
        });
        let world_modules = self.modules.kinds().map(|kind| {
            let mut state = Vec::new();
            self.modules.write(kind.name(), &mut state);
            (kind.name(), state.len() + kind.cache_bytes(&self.modules))
        });
        Memory { templates: templates.collect(), world_modules: world_modules.collect() }
    }
}
