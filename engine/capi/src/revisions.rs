//! Tells a game when the land or the fog of its snapshots has changed.

use std::sync::Arc;

use phalanx_snapshot::{Ground, Shroud, Snapshot};

use crate::handles::fresh_number;

/// Numbers the land and the fog of one simulation's snapshots.
#[derive(Default)]
pub(crate) struct Revisions {
    land: Option<(Arc<Ground>, u64)>,
    fog: Option<(Arc<Shroud>, u64)>,
}

impl Revisions {
    pub(crate) fn of(&mut self, snapshot: &Snapshot) -> [u64; 2] {
        fn number<T>(known: &mut Option<(Arc<T>, u64)>, now: &Option<Arc<T>>) -> u64 {
            let Some(now) = now else { return 0 };
            known.take_if(|(known, _)| !Arc::ptr_eq(known, now));
            known.get_or_insert_with(|| (Arc::clone(now), fresh_number())).1
        }
        [number(&mut self.land, &snapshot.ground), number(&mut self.fog, &snapshot.shroud)]
    }
}
