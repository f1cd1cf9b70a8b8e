//! A plain-data picture of a tick, and the buffer that carries it between threads.
//!
//! A [`Snapshot`] holds one [`Batch`] of columns for each template, and the [`Cue`]s of its tick.
//! It refers to nothing in the simulation, so a renderer needs only this crate.
//!
//! ```
//! use phalanx_snapshot::column::{Id, Position};
//! use phalanx_snapshot::{Batch, channel};
//!
//! let (mut sender, mut receiver) = channel(30);
//! sender.send(|snapshot| {
//!     snapshot.tick = 7;
//!     snapshot.batches = vec![Batch::new(0, &[Id(5)]).with(&[Position([1.0, 2.0, 0.0])])];
//! });
//!
//! let snapshot = receiver.receive().unwrap().snapshot;
//! assert_eq!(snapshot.batches[0].positions(), [Position([1.0, 2.0, 0.0])]);
//! ```

mod batch;
mod channel;
pub mod column;
mod cue;
mod ground;
mod interpolation;
mod legend;
mod object;
mod picking;
#[cfg(feature = "recording")]
pub mod recording;
mod shroud;
mod snapshot;

pub use batch::{Batch, ColumnLayout};
pub use bytemuck;
pub use channel::{Delivery, Receiver, Sender, channel};
pub use column::Column;
pub use cue::{Cue, CueKind};
pub use ground::{Bridge, Cover, Ground};
pub use interpolation::{Interpolator, Matrix};
pub use legend::{Legend, TemplateInfo};
pub use object::Object;
pub use shroud::{Memory, Shroud, Sight};
pub use snapshot::{Snapshot, TeamInfo};
