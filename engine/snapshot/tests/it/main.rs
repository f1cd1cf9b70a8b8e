//! Tests of snapshots that are made by hand.

mod channel;
mod picking;
mod recording;

use std::sync::Arc;

use phalanx_snapshot::column::{Id, Position};
use phalanx_snapshot::{Batch, Cue, Legend, Snapshot, TemplateInfo};

/// Carts that are 20 long, 4 wide and 6 high, with ids from 0.
fn carts(positions: &[[f32; 3]]) -> Snapshot {
    let mut legend = Legend::default();
    legend.templates.push(TemplateInfo::new("Cart", [20.0, 4.0, 6.0]));
    let ids: Vec<_> = (0..).map(Id).take(positions.len()).collect();
    let positions: Vec<_> = positions.iter().copied().map(Position).collect();
    let mut snapshot = Snapshot::default();
    snapshot.legend = Arc::new(legend);
    snapshot.batches.push(Batch::new(0, &ids).with(&positions));
    snapshot
}

fn cues(tick: u32, count: u32) -> Arc<[Cue]> {
    (0..count).map(|name| Cue { tick, name, ..Cue::default() }).collect()
}
