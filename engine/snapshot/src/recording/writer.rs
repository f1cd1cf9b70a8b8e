//! Appends snapshots to a recording.

use std::io::{self, Write};
use std::sync::Arc;

use lz4_flex::frame::{FrameEncoder, FrameInfo};
use serde::Serialize;

use super::{CONTENT, GROUND, LARGEST_RECORD, LEGEND, Land, Outline, SIGNATURE, SNAPSHOT, VERSION};
use crate::{Batch, ColumnLayout, Ground, Legend, Snapshot};

/// Writes a recording. What has been written is playable at any moment, so there is no last step
/// but to flush the output.
pub struct Writer {
    /// Taken with the first snapshot.
    content: Option<Vec<String>>,
    legend: Option<Arc<Legend>>,
    ground: Option<Arc<Ground>>,
    plain: Vec<u8>,
    packed: Vec<u8>,
}

impl Writer {
    /// `content` tells a player where the draw modules and effects are: a list of folders, say.
    pub fn new(content: Vec<String>) -> Self {
        let (legend, ground, plain, packed) = Default::default();
        Self { content: Some(content), legend, ground, plain, packed }
    }

    /// Appends a snapshot to `out`, which must be the same output in every call.
    pub fn write(&mut self, snapshot: &Snapshot, out: &mut dyn Write) -> io::Result<()> {
        let tick = snapshot.tick;
        if let Some(content) = self.content.take() {
            out.write_all(SIGNATURE)?;
            out.write_all(&VERSION.to_le_bytes())?;
            self.record(CONTENT, tick, &content, [], out)?;
        }
        if self.legend.as_ref().map(Arc::as_ptr) != Some(Arc::as_ptr(&snapshot.legend)) {
            self.record(LEGEND, tick, &*snapshot.legend, [], out)?;
            self.legend = Some(Arc::clone(&snapshot.legend));
        }
        if self.ground.as_ref().map(Arc::as_ptr) != snapshot.ground.as_ref().map(Arc::as_ptr) {
            let land = snapshot.ground.as_ref().map(|ground| Land {
                bounds: ground.bounds().map(Into::into),
                counts: ground.counts(),
                samples: ground.samples().to_vec(),
                bridges: ground.bridges().to_vec(),
            });
            self.record(GROUND, tick, &land, [], out)?;
            self.ground.clone_from(&snapshot.ground);
        }

        let shape = |batch: &Batch| {
            let more = batch.bytes().skip(ColumnLayout::BASE.len());
            (batch.template(), batch.len() as u32, more.map(|(layout, _)| layout.clone()).collect())
        };
        let outline = Outline {
            teams: snapshot.teams.clone(),
            wind: snapshot.wind,
            batches: snapshot.batches.iter().map(shape).collect(),
            cues: snapshot.cues.len() as u32,
        };
        let columns = snapshot.batches.iter().flat_map(Batch::bytes).map(|(_, bytes)| bytes);
        let data = columns.chain([bytemuck::cast_slice(&snapshot.cues)]);
        self.record(SNAPSHOT, tick, &outline, data, out)
    }

    fn record<'a>(
        &mut self,
        kind: u32,
        tick: u32,
        line: &impl Serialize,
        data: impl IntoIterator<Item = &'a [u8]>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.plain.clear();
        serde_json::to_writer(&mut self.plain, line)?;
        self.plain.push(b'\n');
        data.into_iter().for_each(|bytes| self.plain.extend_from_slice(bytes));
        if self.plain.len() as u64 > LARGEST_RECORD {
            return Err(io::Error::other("a snapshot of more than 1 GiB cannot be recorded"));
        }
        self.packed.clear();
        let checked = FrameInfo::new().content_checksum(true);
        let mut encoder = FrameEncoder::with_frame_info(checked, &mut self.packed);
        encoder.write_all(&self.plain)?;
        encoder.finish()?;
        out.write_all([kind, tick, self.packed.len() as u32].map(u32::to_le_bytes).as_flattened())?;
        out.write_all(&self.packed)
    }
}
