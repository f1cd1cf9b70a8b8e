//! Lines, circles and labels that logic draws for a developer. Nothing here can affect a result.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Context;
use crate::base::math::Vec3;
use crate::base::{ObjectId, Tick, Ticks};

/// So many shapes wait to be taken. Further ones are dropped.
const MOST_SHAPES: usize = 1 << 16;
/// A label is cut off after so many characters.
const LONGEST_LABEL: usize = 200;

/// The geometry of a [`DebugShape`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DebugFigure {
    /// A straight line between two points.
    Line(Vec3, Vec3),
    /// A level circle, by its centre and radius.
    Circle(Vec3, f32),
    /// Text at a point.
    Label(Vec3, String),
}

/// Something that a [`DebugPen`] has drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugShape {
    /// What was drawn, and where.
    pub figure: DebugFigure,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
    /// The object whose hook drew it. Serial code has none.
    pub object: Option<ObjectId>,
    /// It is shown for as long as [`Simulation::tick`](crate::Simulation::tick) is not past this.
    pub until: Tick,
}

/// Draws the shapes of one call to [`Context::debug_draw`]. They are white and last for one tick,
/// unless it is told otherwise. A shape with a number that is not finite is left out.
pub struct DebugPen {
    shapes: Vec<DebugShape>,
    color: [u8; 3],
    object: Option<ObjectId>,
    now: Tick,
    duration: Ticks,
}

impl DebugPen {
    /// Sets the colour of the shapes that follow, as red, green and blue in sRGB.
    pub fn color(&mut self, color: [u8; 3]) -> &mut Self {
        self.color = color;
        self
    }

    /// Sets how long the shapes that follow are shown. A module that sleeps gives the time of its sleep.
    pub fn lasting(&mut self, duration: Ticks) -> &mut Self {
        self.duration = duration.max(Ticks(1));
        self
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Vec3, to: Vec3) -> &mut Self {
        self.add(from.is_finite() && to.is_finite(), DebugFigure::Line(from, to))
    }

    /// Draws a level circle.
    pub fn circle(&mut self, center: Vec3, radius: f32) -> &mut Self {
        self.add(center.is_finite() && radius.is_finite(), DebugFigure::Circle(center, radius))
    }

    /// Writes up to 200 characters at a point.
    pub fn label(&mut self, at: Vec3, text: impl Display) -> &mut Self {
        let text = text.to_string().chars().take(LONGEST_LABEL).collect();
        self.add(at.is_finite(), DebugFigure::Label(at, text))
    }

    fn add(&mut self, is_finite: bool, figure: DebugFigure) -> &mut Self {
        if is_finite && self.shapes.len() < MOST_SHAPES {
            let (color, object, until) = (self.color, self.object, self.now + self.duration);
            self.shapes.push(DebugShape { figure, color, object, until });
        }
        self
    }
}

/// The shapes that have not been taken yet.
#[derive(Default)]
pub(crate) struct DebugShapes {
    pub(crate) is_on: bool,
    shapes: Mutex<Vec<DebugShape>>,
}

impl DebugShapes {
    #[cold]
    pub(crate) fn draw(&self, object: Option<ObjectId>, now: Tick, draw: &dyn Fn(&mut DebugPen)) {
        let mut pen =
            DebugPen { shapes: Vec::new(), color: [255; 3], object, now, duration: Ticks(1) };
        draw(&mut pen);
        let mut all = self.lock();
        let room = MOST_SHAPES - all.len();
        all.extend(pen.shapes.into_iter().take(room));
    }

    pub(crate) fn take(&self) -> Vec<DebugShape> {
        let mut shapes = std::mem::take(&mut *self.lock());
        // Threads add them in any order, and a picture should not flicker with that.
        shapes.sort_by_key(|shape| shape.object);
        shapes
    }

    fn lock(&self) -> MutexGuard<'_, Vec<DebugShape>> {
        self.shapes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Context<'_> {
    /// Draws lines, circles and labels for a developer to see in the viewer.
    ///
    /// The function runs only while [somebody looks](crate::Simulation::set_debug_drawing). It can
    /// change neither the module's state nor the context, so looking changes no result.
    ///
    /// ```
    /// # use phalanx_core::prelude::*;
    /// # fn hook(cx: &mut Context<'_>, at: Vec3, goal: Vec3, fuel: u32) {
    /// cx.debug_draw(|pen| {
    ///     pen.color([255, 200, 0]).line(at, goal).label(at, format_args!("fuel {fuel}"));
    /// });
    /// # }
    /// ```
    #[inline]
    pub fn debug_draw(&self, draw: impl Fn(&mut DebugPen)) {
        let shapes = &self.world().profiler().shapes;
        if shapes.is_on {
            shapes.draw(Some(self.id()), self.tick(), &draw);
        }
    }
}
