//! The picture of one tick.

use std::sync::Arc;

use crate::column::{Id, Marks};
use crate::{Batch, Cue, Ground, Legend, Object, Shroud};

/// All that a view can know of one moment.
///
/// # Example
///
/// A simulation fills snapshots. This one is made by hand, as a test of a view might.
///
/// ```
/// use std::sync::Arc;
///
/// use phalanx_snapshot::column::{Id, Position};
/// use phalanx_snapshot::{Batch, Snapshot, TemplateInfo};
///
/// let mut snapshot = Snapshot::default();
/// Arc::make_mut(&mut snapshot.legend).templates.push(TemplateInfo::new("Tank", [24.0; 3]));
/// snapshot.batches.push(Batch::new(0, &[Id(5)]).with(&[Position([1.0, 2.0, 0.0])]));
///
/// let tank = snapshot.find(Id(5)).unwrap();
/// assert_eq!((tank.template().name.as_str(), tank.position().y), ("Tank", 2.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// How many ticks had been run.
    pub tick: u32,
    /// What the numbers stand for. It is the same `Arc` for as long as the content is the same.
    pub legend: Arc<Legend>,
    /// The map. It is the same `Arc` for as long as the land is the same.
    pub ground: Option<Arc<Ground>>,
    /// The fog of war, if there is any and this is one team's view. It is the same `Arc` for as long
    /// as the fog is the same.
    pub shroud: Option<Arc<Shroud>>,
    /// The neutral team, and then the players.
    pub teams: Vec<TeamInfo>,
    /// The velocity of the air, in distance a second.
    pub wind: [f32; 3],
    /// The objects. No template has two batches.
    pub batches: Vec<Batch>,
    /// Every cue of the last tick, in order.
    pub cues: Arc<[Cue]>,
}

/// One of the owners of objects.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "recording", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TeamInfo {
    /// Its player's name.
    pub name: String,
    /// The number of its alliance.
    pub alliance: u32,
}

impl Snapshot {
    /// The objects that are not [hidden](Marks::HIDDEN), batch by batch.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.batches.iter().flat_map(|batch| {
            let template = self.legend.templates.get(batch.template() as usize);
            let rows = batch.marks().iter().enumerate();
            rows.filter(|(_, marks)| !marks.has(Marks::HIDDEN))
                .filter_map(move |(row, _)| Some(Object::new(batch, template?, row)))
        })
    }

    /// An object, unless it is gone or hidden. This scans all ids, so to find many objects, go
    /// through [`objects`](Self::objects) once.
    pub fn find(&self, id: Id) -> Option<Object<'_>> {
        let found = self.batches.iter().find_map(|batch| {
            let row = batch.ids().iter().position(|&each| each == id)?;
            Some(Object::new(batch, self.legend.templates.get(batch.template() as usize)?, row))
        });
        found.filter(|object| !object.marks().has(Marks::HIDDEN))
    }
}
