//! A Godot extension with one node, `PhalanxSimulation`. `docs/godot.md` is its guide.

mod game;
mod multimesh;
mod node;
mod space;
mod variants;

use godot::prelude::*;

struct Extension;

#[gdextension]
// SAFETY: it overrides nothing, and calls Godot only from the threads that Godot calls it on.
unsafe impl ExtensionLibrary for Extension {}
