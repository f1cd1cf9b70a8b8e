//! The fog of war in a recording: its record, and what it hides.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::column::{Heading, Health, Id, Marks, Position, Team};
use crate::{Memory, Shroud, Sight, Snapshot};

const SIGHTS: [Sight; 3] = [Sight::Unexplored, Sight::Explored, Sight::Visible];

/// The first line of a fog's record. A byte for each square follows it, and then the memories.
#[derive(Serialize, Deserialize)]
pub(super) struct Outline {
    side: f32,
    width: usize,
    squares: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredMemory {
    id: Id,
    template: u32,
    team: u32,
    position: Position,
    heading: Heading,
    health: Health,
}

pub(super) fn pack(shroud: &Shroud) -> (Outline, Vec<u8>) {
    let mut data: Vec<_> = shroud.rows().flatten().map(|&sight| sight as u8).collect();
    let (squares, width) = (data.len(), data.len() / shroud.rows().len());
    for &Memory { id, template, team, position, heading, health } in shroud.memories() {
        let stored = StoredMemory { id, template, team: team.0.into(), position, heading, health };
        data.extend(bytemuck::bytes_of(&stored));
    }
    (Outline { side: shroud.side(), width, squares }, data)
}

pub(super) fn unpack(Outline { side, width, squares }: Outline, data: &[u8]) -> Option<Shroud> {
    let (cells, memories) = data.split_at_checked(squares)?;
    let cells = cells.iter().map(|&byte| SIGHTS.get(usize::from(byte)).copied());
    let memories = memories.chunks(size_of::<StoredMemory>()).map(|bytes| {
        let StoredMemory { id, template, team, position, heading, health } =
            bytemuck::try_pod_read_unaligned(bytes).ok()?;
        Some(Memory { id, template, team: Team(team.try_into().ok()?), position, heading, health })
    });
    Shroud::from_cells(side, width, cells.collect::<Option<_>>()?, memories.collect::<Option<_>>()?)
}

/// Hides what a team cannot see through the snapshot's fog.
pub(super) fn hide_from(viewer: Team, snapshot: &mut Snapshot) {
    let Snapshot { shroud, teams, batches, cues, .. } = snapshot;
    let reveals = |at: [f32; 3]| {
        shroud.as_ref().is_none_or(|it| it.sight(Vec2::from_slice(&at)) == Sight::Visible)
    };
    let alliance = |Team(team)| teams.get(usize::from(team)).filter(|_| team != 0);
    let alliance = |team| alliance(team).map(|info| info.alliance);
    for batch in batches {
        let rows = batch.positions().iter().zip(batch.teams()).zip(batch.marks());
        let marks = rows.map(|((at, &owner), &marks)| {
            let is_ally = alliance(owner).is_some() && alliance(owner) == alliance(viewer);
            let is_seen = is_ally || (!marks.is_unseen_by_strangers() && reveals(at.0));
            if is_seen { marks } else { marks | Marks::HIDDEN }
        });
        let marks: Vec<_> = marks.collect();
        *batch = std::mem::take(batch).with(&marks);
    }
    *cues = cues.iter().filter(|cue| reveals(cue.position)).copied().collect();
}
