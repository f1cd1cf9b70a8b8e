//! Shows why a match goes as it does: the overlays, and what the inspector knows.
//!
//! All of this runs on the thread that ticks, and costs a tick nothing until a [`Query`] asks for it.

mod cells;
mod heat;
mod history;
mod inspected;
mod query;
mod scope;
mod search_grid;
mod shapes;
mod sketch;
mod units;

use phalanx_core::event::Refused;
use phalanx_core::{Simulation, Tick};

use self::heat::Heat;
use self::history::Histories;
pub(super) use self::history::{Line, LineKind};
pub(super) use self::inspected::{Inspected, ModuleState};
pub(super) use self::query::{MOST_FOLLOWED, MOST_INSPECTED, Overlay, Query};
use self::scope::Scope;
pub(super) use self::scope::Viewer;
use self::shapes::Shapes;
pub(super) use self::sketch::{Course, Raster, Sketch};
use super::orders::object;

#[derive(Default)]
pub(super) struct Debugger {
    query: Query,
    viewer: Viewer,
    shapes: Shapes,
    heat: Heat,
    histories: Histories,
}

impl Debugger {
    /// Has the simulation gather what a query needs from now on, and nothing else.
    pub(super) fn ask(&mut self, query: Query, viewer: Viewer, simulation: &mut Simulation) {
        (self.query, self.viewer) = (query, viewer);
        self.shapes.switch(self.shows(Overlay::Debug), simulation);
        self.heat.switch(self.shows(Overlay::Heat), simulation);
        self.histories.watch(self.query.inspected.iter().copied().filter_map(object), simulation);
        simulation.record::<Refused>(true);
    }

    pub(super) fn query(&self) -> &Query {
        &self.query
    }

    /// Takes what the simulation has gathered. Call it after each tick.
    pub(super) fn collect(&mut self, simulation: &mut Simulation) {
        self.shapes.collect(simulation);
        self.heat.collect(simulation);
        self.histories.collect(simulation);
    }

    /// Forgets a tick and those after it, since they will be run again or not at all.
    pub(super) fn forget_from(&mut self, tick: Tick) {
        self.shapes = Shapes::default();
        self.heat.forget();
        self.histories.forget_from(tick);
    }

    /// The overlays that cover the ground. They take longer to make than the [lines](Self::lines).
    pub(super) fn maps(&self, simulation: &mut Simulation) -> Sketch {
        let mut sketch = Sketch::default();
        for overlay in self.query.overlays.iter().filter(|&&it| !self.shows(it)) {
            sketch.legend.push(format!("{}: not shown in a networked match", overlay.title()));
        }
        if self.shows(Overlay::Cells) {
            cells::draw(&Scope::new(simulation, &self.query, self.viewer), &mut sketch);
        }
        if self.shows(Overlay::Grid) {
            search_grid::draw(&Scope::new(simulation, &self.query, self.viewer), &mut sketch);
        }
        if self.shows(Overlay::Heat) {
            self.heat.draw(&Scope::new(simulation, &self.query, self.viewer), &mut sketch);
        }
        sketch
    }

    /// The overlays that move with the objects.
    pub(super) fn lines(&self, simulation: &mut Simulation) -> Sketch {
        let (scope, mut sketch) =
            (Scope::new(simulation, &self.query, self.viewer), Sketch::default());
        if self.shows(Overlay::Ranges) {
            units::draw_ranges(&scope, &mut sketch);
        }
        if self.shows(Overlay::Paths) {
            units::draw_paths(&scope, &mut sketch);
        }
        if self.shows(Overlay::Debug) {
            self.shapes.draw(&scope, &mut sketch);
        }
        sketch
    }

    pub(super) fn inspect(&self, simulation: &mut Simulation) -> Vec<Inspected> {
        if self.query.inspected.is_empty() {
            return Vec::new();
        }
        let scope = Scope::new(simulation, &self.query, self.viewer);
        let ids = self.query.inspected.iter().copied().filter_map(object);
        ids.map(|id| Inspected::of(id, &scope, &self.histories)).collect()
    }

    /// The others would give away what fog and stealth hide, even if they were cut to what is in sight.
    fn shows(&self, overlay: Overlay) -> bool {
        self.query.overlays.contains(&overlay)
            && (!self.viewer.has_opponents || matches!(overlay, Overlay::Paths | Overlay::Ranges))
    }
}
