//! What a debugger can ask of a simulation. None of this changes a result.

use phalanx_ecs::state::Value;

use super::Simulation;
use crate::base::ObjectId;
use crate::base::math::Vec2;
use crate::object::{
    CurrentOrder, DebugPen, DebugShape, LogEntry, Scene, TimeMap, View, fields_of,
};

impl Simulation {
    /// Starts or stops running what is given to [`Context::debug_draw`](crate::Context::debug_draw).
    pub fn set_debug_drawing(&mut self, on: bool) {
        self.scene.profiler.shapes.is_on = on;
    }

    /// Like [`Context::debug_draw`](crate::Context::debug_draw), for an effect or a world module.
    #[inline]
    pub fn debug_draw(&self, draw: impl Fn(&mut DebugPen)) {
        let shapes = &self.scene.profiler.shapes;
        if shapes.is_on {
            shapes.draw(None, self.tick(), &draw);
        }
    }

    /// The shapes that were drawn since the last call, up to 65,536, by their objects' ids.
    pub fn take_debug_shapes(&mut self) -> Vec<DebugShape> {
        self.scene.profiler.shapes.take()
    }

    /// From now on, keeps a [log](Self::take_log) of the events, messages and orders of just these
    /// objects. It does not change which [events](Self::events) the game gets.
    pub fn watch_objects(&mut self, objects: impl IntoIterator<Item = ObjectId>) {
        let profiler = &mut self.scene.profiler;
        profiler.log.watched = objects.into_iter().collect();
        profiler.log.watched.sort_unstable();
        profiler.is_on =
            profiler.timing || profiler.zones.is_some() || !profiler.log.watched.is_empty();
    }

    /// What has happened to the [watched](Self::watch_objects) objects since the last call, up to
    /// 16,384 entries, by tick and then by object.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        self.scene.profiler.log.take()
    }

    /// Gives the map of time since the last call, if one was being made, and with `on` starts another.
    ///
    /// Its times stay zero unless [`Settings::profile`](crate::Settings::profile) is on. Ticks are
    /// slower meanwhile, since each object's update is timed by itself.
    pub fn swap_time_map(&mut self, on: bool) -> Option<TimeMap> {
        let Scene { profiler, map_size, content, .. } = &mut self.scene;
        let next = on.then(|| TimeMap::new(*map_size, content.scale().cell));
        std::mem::replace(&mut profiler.time_map, next)
    }

    /// The name of the order that an object has begun and not ended.
    pub fn current_order(&self, id: ObjectId) -> Option<String> {
        let current = self.get::<CurrentOrder>(id)?;
        current.id().map(|_| current.0.name(self.content()))
    }

    /// The name and the fields of each order in an object's queue, starting with the next.
    pub fn queued_orders(&self, id: ObjectId) -> impl Iterator<Item = (&str, Value)> {
        self.waiting.queues.get(&id).into_iter().flatten().map(|(_, stored)| {
            let kind = &self.scene.content.message_kinds()[stored.kind().index()];
            (kind.state_name, fields_of(kind, self.waiting.open(stored), self.last_view()))
        })
    }
}

impl View<'_> {
    /// The size of a cell of the search grid, whose cells start at the origin. It adapts to the
    /// population and may differ between runs, so it is for showing, and logic must not go by it.
    pub fn search_cell_size(self) -> Vec2 {
        self.grid().layout.fine().size()
    }

    /// How many objects a search must test in the [cell](Self::search_cell_size) that holds a place,
    /// without the large ones. On a large, empty map that includes far objects which share the cell.
    pub fn search_cell_load(self, at: Vec2) -> usize {
        self.grid().occupancy(at)
    }
}
