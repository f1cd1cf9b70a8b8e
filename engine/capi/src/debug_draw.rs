//! Lines and labels that a game's logic draws for a debugging view.

use std::mem::MaybeUninit;

use phalanx_core::Ticks;
use phalanx_core::debug::{DebugFigure, DebugPen, DebugShape};
use serde_json::json;

use crate::arguments::put;
use crate::boundary::{Outcome, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::context::PhxContext;
use crate::extensible::{extensible, read};
use crate::json;
use crate::sim::PhxSim;
use crate::text::PhxText;

/// A label if it has text, or else a level circle if it has a radius, or else a line. Drawing changes
/// no hash, and does nothing until `phx_sim_take_shapes` has asked for it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxShape {
    /// Its sizeof.
    pub size: u32,
    /// Where it is, or where the line starts.
    pub at: [f32; 3],
    /// Where the line ends.
    pub to: [f32; 3],
    /// The radius of the circle.
    pub radius: f32,
    /// For how many ticks it is shown. The default is 1.
    pub ticks: u32,
    /// Its red, green and blue in sRGB.
    pub color: [u8; 3],
    /// The text of the label, or null.
    pub text: PhxText,
}

extensible!(PhxShape: at, to, radius, ticks, color, text);

impl PhxShape {
    /// # Safety
    /// `shape` is valid.
    unsafe fn with_pen(shape: *const Self, draw: impl FnOnce(&dyn Fn(&mut DebugPen))) -> Outcome {
        // SAFETY: by the contract.
        let shape = unsafe { read(shape) }?;
        // SAFETY: the contract covers the text in the struct.
        let text = unsafe { shape.text.optional() }?;
        draw(&|pen| {
            let pen = pen.color(shape.color).lasting(Ticks(shape.ticks.max(1)));
            match text {
                Some(text) => pen.label(shape.at.into(), text),
                None if shape.radius > 0.0 => pen.circle(shape.at.into(), shape.radius),
                None => pen.line(shape.at.into(), shape.to.into()),
            };
        });
        Ok(())
    }
}

/// Draws a shape for a row's object.
///
/// # Safety
/// `shape` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_draw(
    context: PhxContext,
    row: usize,
    shape: *const PhxShape,
) -> PhxStatus {
    // SAFETY: by the contract.
    context.act(row, |cx, _| unsafe { PhxShape::with_pen(shape, |draw| cx.debug_draw(draw)) })
}

/// Draws a shape from an effect or a world module.
///
/// # Safety
/// `shape` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_draw(sim: PhxSim, shape: *const PhxShape) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| sim.look(|sim, _| unsafe { PhxShape::with_pen(shape, |draw| sim.debug_draw(draw)) }))
}

/// The shapes that were drawn since the last call, as a JSON array. Each has the members of its
/// `PhxShape`, its `object`, and the tick that it lasts `until`. Drawing goes on if `wants_more`.
///
/// # Safety
/// `shapes` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_take_shapes(
    sim: PhxSim,
    wants_more: bool,
    shapes: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    let describe = |shape: DebugShape| {
        let mut all = match shape.figure {
            DebugFigure::Line(at, to) => json!({"at": at.to_array(), "to": to.to_array()}),
            DebugFigure::Circle(at, radius) => json!({"at": at.to_array(), "radius": radius}),
            DebugFigure::Label(at, text) => json!({"at": at.to_array(), "text": text}),
            _ => json!({}),
        };
        (all["color"], all["until"]) = (json!(shape.color), json!(shape.until.0));
        all["object"] = json!(shape.object.map(|id| id.to_bits()));
        all
    };
    guard(|| {
        put(shapes, || {
            sim.change(|sim, _| {
                let taken = sim.take_debug_shapes();
                sim.set_debug_drawing(wants_more);
                Ok(json::buffer(Vec::from_iter(taken.into_iter().map(describe))))
            })
        })
    })
}
