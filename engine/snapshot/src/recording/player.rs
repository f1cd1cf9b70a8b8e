//! Reads the snapshots of a recording in any order.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use lz4_flex::frame::FrameDecoder;
use serde::de::DeserializeOwned;

use super::{
    CONTENT, Error, GROUND, LARGEST_RECORD, LAST_TEAM_FOG, LEGEND, Land, OWN_FOG, Outline,
    SIGNATURE, SNAPSHOT, TEAM_FOG, VERSION, VIEWER, fog, is_recording,
};
use crate::column::Team;
use crate::{Batch, ColumnLayout, Cue, Ground, Legend, Shroud, Snapshot};

const HEAD: u64 = 12;

#[derive(Clone, Copy, PartialEq)]
struct Record {
    offset: u64,
    length: u32,
}

impl Record {
    fn damaged(self, cause: impl ToString) -> Error {
        Error::Damaged { offset: self.offset, cause: cause.to_string() }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    tick: u32,
    snapshot: Record,
    legend: Record,
    ground: Option<Record>,
}

/// An open recording. Any snapshot takes as long to read as any other.
///
/// # Example
///
/// ```
/// use phalanx_snapshot::Snapshot;
/// use phalanx_snapshot::recording::{Player, Writer};
///
/// let (mut file, mut writer) = (Vec::new(), Writer::new(Vec::new()));
/// let mut snapshot = Snapshot::default();
/// for tick in 0..10 {
///     snapshot.tick = tick;
///     writer.write(&snapshot, &mut file)?;
/// }
///
/// let mut player = Player::open(std::io::Cursor::new(file))?;
/// assert_eq!(player.ticks(), [0, 9]);
/// assert_eq!(player.read(4)?.tick, 4);
/// # Ok::<(), phalanx_snapshot::recording::Error>(())
/// ```
pub struct Player<R> {
    input: R,
    content: Vec<String>,
    /// The snapshots in the file. There is at least one.
    entries: Vec<Entry>,
    /// The records of each kind of fog, in the order of the file.
    fogs: BTreeMap<u32, Vec<Record>>,
    viewer: Option<Team>,
    cut_short: bool,
    legend: Option<(Record, Arc<Legend>)>,
    ground: Option<(Record, Option<Arc<Ground>>)>,
    fog: Option<(Record, Option<Arc<Shroud>>)>,
    plain: Vec<u8>,
}

impl<R: Read + Seek> Player<R> {
    /// Lists the records. A file that was cut short plays up to its last whole snapshot.
    pub fn open(mut input: R) -> Result<Self, Error> {
        let end = input.seek(SeekFrom::End(0))?;
        input.rewind()?;
        let mut start = Vec::new();
        input.by_ref().take(SIGNATURE.len() as u64 + 4).read_to_end(&mut start)?;
        let version = start.split_last_chunk().filter(|(signature, _)| is_recording(signature));
        match version.map(|(_, &version)| u32::from_le_bytes(version)) {
            Some(1..=VERSION) => {}
            Some(other) => return Err(Error::Version(other)),
            None => return Err(Error::NotARecording),
        }

        let (content, entries, fogs, viewer, cut_short, legend, ground, fog, plain) =
            Default::default();
        let mut player =
            Self { input, content, entries, fogs, viewer, cut_short, legend, ground, fog, plain };
        let (mut offset, mut legend, mut ground) = (start.len() as u64, None, None);
        while offset + HEAD <= end {
            let mut head = [[0; 4]; 3];
            player.input.seek(SeekFrom::Start(offset))?;
            player.input.read_exact(head.as_flattened_mut())?;
            let [kind, tick, length] = head.map(u32::from_le_bytes);
            let (record, next) = (Record { offset, length }, offset + HEAD + u64::from(length));
            match kind {
                CONTENT..=OWN_FOG | TEAM_FOG..=LAST_TEAM_FOG if next > end => break,
                CONTENT => player.content = player.unpack(record)?.0,
                LEGEND => legend = Some(record),
                GROUND => ground = Some(record),
                VIEWER => player.viewer = Some(Team(player.unpack(record)?.0)),
                OWN_FOG | TEAM_FOG..=LAST_TEAM_FOG => {
                    player.fogs.entry(kind).or_default().push(record)
                }
                SNAPSHOT => {
                    let legend = legend.ok_or_else(|| record.damaged("it has no legend"))?;
                    player.entries.push(Entry { tick, snapshot: record, legend, ground });
                }
                _ => return Err(record.damaged("no record starts there")),
            }
            offset = next;
        }
        player.cut_short = offset != end;
        if player.entries.is_empty() { Err(Error::Empty) } else { Ok(player) }
    }

    /// What [`Writer::new`](super::Writer::new) was given.
    pub fn content(&self) -> &[String] {
        &self.content
    }

    /// The ticks of the first and the last snapshot.
    pub fn ticks(&self) -> [u32; 2] {
        [0, self.entries.len() - 1].map(|index| self.entries[index].tick)
    }

    /// Whether the file ends in the middle of a record.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// What [`Writer::set_viewer`](super::Writer::set_viewer) was given.
    pub fn viewer(&self) -> Option<Team> {
        self.viewer
    }

    /// The last snapshot that is not after a tick, or else the first.
    pub fn read(&mut self, tick: u32) -> Result<Snapshot, Error> {
        self.read_with_fog(tick, OWN_FOG)
    }

    /// Like [`read`](Self::read), as a team saw it. The snapshot has the fog that was
    /// [set](super::Writer::set_fog) for that team, or else its own. What that fog or stealth hides is
    /// marked as hidden, and the cues in the fog are left out.
    pub fn read_as(&mut self, tick: u32, team: Team) -> Result<Snapshot, Error> {
        let kind = Some(TEAM_FOG + u32::from(team.0)).filter(|kind| self.fogs.contains_key(kind));
        let mut snapshot = self.read_with_fog(tick, kind.unwrap_or(OWN_FOG))?;
        fog::hide_from(team, &mut snapshot);
        Ok(snapshot)
    }

    fn read_with_fog(&mut self, tick: u32, fog: u32) -> Result<Snapshot, Error> {
        let index = self.entries.partition_point(|entry| entry.tick <= tick);
        let entry = self.entries[index.saturating_sub(1)];
        let (legend, ground) = (self.legend(entry.legend)?, self.ground(entry.ground)?);
        let shroud = self.fog(fog, entry.snapshot)?;
        let (Outline { teams, wind, batches: shapes, cues }, mut data) =
            self.unpack(entry.snapshot)?;

        // Checked first, so that a wrong count cannot make it allocate.
        let sizes = shapes.iter().flat_map(|(_, rows, more)| {
            let widths = ColumnLayout::BASE.map(|layout| layout.width());
            let widths = widths.into_iter().chain(more.iter().map(ColumnLayout::width));
            widths.map(|width| width as u128 * u128::from(*rows))
        });
        if sizes.sum::<u128>() + u128::from(cues) * size_of::<Cue>() as u128 != data.len() as u128 {
            return Err(entry.snapshot.damaged("its columns have the wrong size"));
        }
        let mut batches = vec![Batch::default(); shapes.len()];
        for (batch, (template, rows, more)) in batches.iter_mut().zip(&shapes) {
            batch.reshape(*template, *rows as usize, more);
            batch.bytes_mut().try_for_each(|(_, column)| data.read_exact(column))?;
        }
        let cues = data.chunks_exact(size_of::<Cue>()).map(bytemuck::pod_read_unaligned).collect();
        Ok(Snapshot { tick: entry.tick, legend, ground, shroud, teams, wind, batches, cues })
    }

    fn legend(&mut self, record: Record) -> Result<Arc<Legend>, Error> {
        let legend = match self.legend.take() {
            Some((known, legend)) if known == record => legend,
            _ => Arc::new(self.unpack(record)?.0),
        };
        Ok(Arc::clone(&self.legend.insert((record, legend)).1))
    }

    fn ground(&mut self, record: Option<Record>) -> Result<Option<Arc<Ground>>, Error> {
        let Some(record) = record else { return Ok(None) };
        let build = |Land { bounds, counts, samples, bridges }| {
            let ground = Ground::from_samples(bounds.map(Into::into), counts, samples);
            let ground = ground.map(|ground| ground.with_bridges(bridges));
            ground.map(Arc::new).ok_or_else(|| record.damaged("its ground has the wrong size"))
        };
        let ground = match self.ground.take() {
            Some((known, ground)) if known == record => ground,
            _ => self.unpack::<Option<Land>>(record)?.0.map(build).transpose()?,
        };
        Ok(self.ground.insert((record, ground)).1.clone())
    }

    /// The last fog of a kind that was stored before a snapshot.
    fn fog(&mut self, kind: u32, snapshot: Record) -> Result<Option<Arc<Shroud>>, Error> {
        let all = self.fogs.get(&kind).map_or(&[][..], Vec::as_slice);
        let earlier = &all[..all.partition_point(|each| each.offset < snapshot.offset)];
        let Some(&record) = earlier.last() else { return Ok(None) };
        let shroud = match self.fog.take() {
            Some((known, shroud)) if known == record => shroud,
            _ => {
                let (outline, data) = self.unpack::<Option<fog::Outline>>(record)?;
                let damaged = || record.damaged("its fog has the wrong size");
                let unpack = |outline| fog::unpack(outline, data).map(Arc::new).ok_or_else(damaged);
                outline.map(unpack).transpose()?
            }
        };
        Ok(self.fog.insert((record, shroud)).1.clone())
    }

    /// A record's first line, and the bytes after it.
    fn unpack<T: DeserializeOwned>(&mut self, record: Record) -> Result<(T, &[u8]), Error> {
        self.input.seek(SeekFrom::Start(record.offset + HEAD))?;
        let packed = self.input.by_ref().take(record.length.into());
        self.plain.clear();
        let unpacked = FrameDecoder::new(packed).take(LARGEST_RECORD).read_to_end(&mut self.plain);
        unpacked.map_err(|_| record.damaged("it does not match its checksum"))?;
        let mut parts = self.plain.splitn(2, |&byte| byte == b'\n');
        let line = serde_json::from_slice(parts.next().unwrap_or_default());
        Ok((line.map_err(|error| record.damaged(error))?, parts.next().unwrap_or_default()))
    }
}
