//! What a snapshot has besides its objects: the land, the fog and the wind.

use phalanx_snapshot::{Ground, Shroud, Snapshot};

use crate::extensible::{Extensible, extensible};
use crate::names::PhxName;
use crate::objects::PhxId;
use crate::teams::PhxTeam;

/// Open land.
pub const PHX_COVER_OPEN: u8 = 0;
/// A cliff.
pub const PHX_COVER_CLIFF: u8 = 1;
/// Water, whose surface is at the sample's height.
pub const PHX_COVER_WATER: u8 = 2;
/// Ground of the game's own.
pub const PHX_COVER_ROUGH: u8 = 3;

/// A flat deck that carries objects above the land.
#[repr(C)]
pub struct PhxBridge {
    /// The x, y and z of the middle of one end, then of the other.
    pub ends: [f32; 6],
    /// How wide it is.
    pub width: f32,
}

/// A structure in the fog, as it was last seen.
#[repr(C)]
pub struct PhxMemory {
    /// The object, which may be gone.
    pub object: PhxId,
    /// Its template.
    pub template_index: PhxName,
    /// Its owner.
    pub team: PhxTeam,
    /// Where it was.
    pub position: [f32; 3],
    /// The unit vector that it faced along.
    pub heading: [f32; 2],
    /// The share of its health that was left.
    pub health: f32,
}

/// What a `PhxCue` leaves out.
#[repr(C)]
pub struct PhxCueSource {
    /// The subject's template.
    pub template_index: PhxName,
    /// The weapon slot that it belongs to, from 1, or 0 if it is no part of a shot.
    pub slot: u32,
}

/// All of a snapshot but its objects. Grids are in rows of equal y, from the least corner.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxScene {
    /// Its sizeof.
    pub size: u32,
    /// How many ticks had been run.
    pub tick: u32,
    /// How many ticks make a second.
    pub ticks_per_second: f32,
    /// The velocity of the air, in distance a second.
    pub wind: [f32; 3],
    /// It is the same for as long as the land is, in all snapshots of one simulation.
    pub land_revision: u64,
    /// It is the same for as long as the fog is, and 0 without fog or without a viewpoint.
    pub fog_revision: u64,
    /// How many batches there are.
    pub batch_count: usize,
    /// The least x and y of the land, then the greatest.
    pub land_bounds: [f32; 4],
    /// How many samples it has along x and along y. The outer ones lie on the bounds.
    pub land_counts: [u32; 2],
    /// The height of each sample.
    pub heights: *const f32,
    /// The `PHX_COVER_` number of each sample.
    pub covers: *const u8,
    /// The bridges.
    pub bridges: *const PhxBridge,
    /// How many there are.
    pub bridge_count: usize,
    /// How many squares the fog has along x and along y. They start at the origin.
    pub fog_counts: [u32; 2],
    /// The side of a square.
    pub fog_side: f32,
    /// The `PHX_SIGHT_` number of each square.
    pub sights: *const u8,
    /// What to draw in place of the structures that the fog hides.
    pub memories: *const PhxMemory,
    /// How many there are.
    pub memory_count: usize,
    /// One for each of `phx_snapshot_cues`, in the same order.
    pub cue_sources: *const PhxCueSource,
}

extensible!(
    PhxScene: tick, ticks_per_second, wind, land_revision, fog_revision, batch_count, land_bounds, land_counts,
    heights, covers, bridges, bridge_count, fog_counts, fog_side, sights, memories, memory_count, cue_sources
);

/// The arrays that a `PhxScene` points to. Each is made anew only when it has changed.
#[derive(Default)]
pub(crate) struct Scenery {
    revisions: [u64; 2],
    heights: Vec<f32>,
    covers: Vec<u8>,
    bridges: Vec<PhxBridge>,
    sights: Vec<u8>,
    memories: Vec<PhxMemory>,
    cue_sources: Vec<PhxCueSource>,
}

impl Scenery {
    pub(crate) fn describe(&mut self, snapshot: &Snapshot, revisions: [u64; 2]) -> PhxScene {
        let (ground, shroud) = (snapshot.ground.as_deref(), snapshot.shroud.as_deref());
        let known = std::mem::replace(&mut self.revisions, revisions);
        if known[0] != revisions[0] {
            let samples = ground.into_iter().flat_map(Ground::samples);
            (self.heights, self.covers) =
                samples.map(|&(height, cover)| (height, cover as u8)).unzip();
            let bridges = ground.into_iter().flat_map(Ground::bridges);
            self.bridges = bridges
                .map(|it| PhxBridge {
                    ends: std::array::from_fn(|at| it.ends[at / 3][at % 3]),
                    width: it.width,
                })
                .collect();
        }
        if known[1] != revisions[1] {
            self.sights =
                shroud.into_iter().flat_map(Shroud::rows).flatten().map(|&it| it as u8).collect();
            let memories = shroud.into_iter().flat_map(Shroud::memories).map(|it| PhxMemory {
                object: it.id.0,
                template_index: it.template,
                team: it.team.0,
                position: it.position.0,
                heading: it.heading.0,
                health: it.health.0,
            });
            self.memories = memories.collect();
        }
        self.cue_sources.clear();
        self.cue_sources.extend(
            snapshot
                .cues
                .iter()
                .map(|it| PhxCueSource { template_index: it.template, slot: it.slot.into() }),
        );
        let ([least, most], rows) = (
            ground.map(Ground::bounds).unwrap_or_default(),
            shroud.map_or(0, |it| it.rows().len()),
        );
        PhxScene {
            size: PhxScene::SIZE,
            tick: snapshot.tick,
            ticks_per_second: snapshot.legend.ticks_per_second,
            wind: snapshot.wind,
            land_revision: revisions[0],
            fog_revision: revisions[1],
            batch_count: snapshot.batches.len(),
            land_bounds: [least.x, least.y, most.x, most.y],
            land_counts: ground.map(Ground::counts).unwrap_or_default().map(|it| it as u32),
            heights: self.heights.as_ptr(),
            covers: self.covers.as_ptr(),
            bridges: self.bridges.as_ptr(),
            bridge_count: self.bridges.len(),
            fog_counts: [(self.sights.len() / rows.max(1)) as u32, rows as u32],
            fog_side: shroud.map_or(0.0, Shroud::side),
            sights: self.sights.as_ptr(),
            memories: self.memories.as_ptr(),
            memory_count: self.memories.len(),
            cue_sources: self.cue_sources.as_ptr(),
        }
    }
}

// The header needs these as plain numbers.
const _: () = {
    use phalanx_snapshot::{Cover, Sight};

    use crate::world_modules::{PHX_SIGHT_EXPLORED, PHX_SIGHT_UNEXPLORED, PHX_SIGHT_VISIBLE};
    assert!(PHX_COVER_OPEN == Cover::Open as u8 && PHX_COVER_CLIFF == Cover::Cliff as u8);
    assert!(PHX_COVER_WATER == Cover::Water as u8 && PHX_COVER_ROUGH == Cover::Rough as u8);
    assert!(
        PHX_SIGHT_UNEXPLORED == Sight::Unexplored as u8
            && PHX_SIGHT_EXPLORED == Sight::Explored as u8
    );
    assert!(PHX_SIGHT_VISIBLE == Sight::Visible as u8);
};
