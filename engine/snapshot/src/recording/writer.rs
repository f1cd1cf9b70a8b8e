//! Appends snapshots to a recording.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use lz4_flex::frame::{FrameEncoder, FrameInfo};
use serde::Serialize;

use super::{
    CONTENT, GROUND, LARGEST_RECORD, LEGEND, Land, OWN_FOG, Outline, SIGNATURE, SNAPSHOT, TEAM_FOG,
    VERSION, VIEWER, fog,
};
use crate::column::Team;
use crate::{Batch, ColumnLayout, Ground, Legend, Shroud, Snapshot};

/// Writes a recording. What has been written is playable at any moment, so there is no last step
/// but to flush the output.
pub struct Writer {
    /// Taken with the first snapshot.
    content: Option<Vec<String>>,
    legend: Option<Arc<Legend>>,
    ground: Option<Arc<Ground>>,
    viewer: Option<Team>,
    /// The fogs that were stored last, and those to store with the next snapshot, by kind of record.
    fogs: BTreeMap<u32, Option<Arc<Shroud>>>,
    next_fogs: BTreeMap<u32, Option<Arc<Shroud>>>,
    plain: Vec<u8>,
    packed: Vec<u8>,
}

impl Writer {
    /// `content` tells a player where the draw modules and effects are: a list of folders, say.
    pub fn new(content: Vec<String>) -> Self {
        let (legend, ground, viewer, fogs, next_fogs, plain, packed) = Default::default();
        Self { content: Some(content), legend, ground, viewer, fogs, next_fogs, plain, packed }
    }

    /// Names the team that a player should start by [seeing as](super::Player::read_as). It counts
    /// only before the first snapshot.
    pub fn set_viewer(&mut self, team: Option<Team>) {
        self.viewer = team;
    }

    /// Sets a team's fog for the snapshots that follow, so that a recording of everything can be
    /// [played as that team saw it](super::Player::read_as). A snapshot's own fog needs no such call.
    pub fn set_fog(&mut self, team: Team, fog: Option<Arc<Shroud>>) {
        self.next_fogs.insert(TEAM_FOG + u32::from(team.0), fog);
    }

    /// Appends a snapshot to `out`, which must be the same output in every call.
    pub fn write(&mut self, snapshot: &Snapshot, out: &mut dyn Write) -> io::Result<()> {
        let tick = snapshot.tick;
        if let Some(content) = self.content.take() {
            out.write_all(SIGNATURE)?;
            out.write_all(&VERSION.to_le_bytes())?;
            self.record(CONTENT, tick, &content, [], out)?;
            if let Some(Team(team)) = self.viewer {
                self.record(VIEWER, tick, &team, [], out)?;
            }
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
        self.next_fogs.insert(OWN_FOG, snapshot.shroud.clone());
        while let Some((kind, shroud)) = self.next_fogs.pop_first() {
            if self.fogs.get(&kind).unwrap_or(&None) != &shroud {
                let (outline, data) = shroud.as_deref().map(fog::pack).unzip();
                self.record(kind, tick, &outline, data.as_deref(), out)?;
            }
            self.fogs.insert(kind, shroud);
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
