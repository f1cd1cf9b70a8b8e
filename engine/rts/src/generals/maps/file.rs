//! A map as its file has it.

use std::collections::BTreeMap;
use std::path::Path;

use phalanx_content::Diagnostic;
use phalanx_core::prelude::*;
use serde::Serialize;

use super::chunks::{Chunk, Names, Read};
use super::compression;
use super::heights::{Heights, STEP};
use super::objects::Objects;
use super::sides::Sides;
use super::water::{self, WaterArea};
use crate::generals::archives::locate;
use crate::map::{Area, Start};

/// The chunks that are read. Any other is passed over.
const CHUNKS: [&str; 5] =
    ["HeightMapData", "BlendTileData", "SidesList", "ObjectsList", "PolygonTriggers"];

/// A `.map` file of Generals or Zero Hour. A scenario plays on one with `map: (file: "...")`.
///
/// ```no_run
/// use phalanx_rts::generals::MapFile;
///
/// let map = MapFile::open("MapsZH.big/Maps/Isle/Isle.map")?;
/// for start in map.starts() {
///     println!("player {} starts at {}", start.number, start.at);
/// }
/// # Ok::<(), phalanx_content::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapFile {
    pub(super) name: String,
    compression: &'static str,
    versions: BTreeMap<&'static str, u16>,
    pub(super) heights: Heights,
    pub(super) sides: Sides,
    pub(super) objects: Objects,
    pub(super) water: Vec<WaterArea>,
}

/// What a map's file holds, whatever content it is played with.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MapSummary {
    /// `none`, `RefPack` or `zlib`.
    pub compression: &'static str,
    /// The version of each chunk that was read, by name.
    pub versions: BTreeMap<&'static str, u16>,
    /// How many corners its grid has along x and y, with the border.
    pub corners: [i32; 2],
    /// The width of the border, in cells.
    pub border: i32,
    /// How many cells are played on along x and y. A cell's side is 10.
    pub playable: [i32; 2],
    /// The lowest and the highest ground, with the border.
    pub heights: [f32; 2],
    /// How many cells it marks as impassable, with the border.
    pub cliff_cells: usize,
    /// How many of those are played on.
    pub playable_cliff_cells: usize,
    /// The level of each area of water. One may lie wholly under the ground.
    pub water_levels: Vec<f32>,
    /// How many records its list of objects has, with roads, waypoints and the like.
    pub records: usize,
    /// How many of those are objects of some template.
    pub objects: usize,
    /// How many drawn bridges it begins. One that lacks its second end is not built.
    pub bridges: usize,
    /// How many sides it lists. They are not the players of a match.
    pub sides: usize,
    /// Whether it has scripts, which are not run.
    pub has_scripts: bool,
}

impl MapFile {
    /// Reads a file. Its path may lead through an archive.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let file = locate(path.as_ref())?;
        Self::parse(&file.name(), &file.read(compression::MOST_BYTES)?)
    }

    /// Reads a file's bytes. Diagnostics call it `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::read(name, bytes).map_err(|cause| {
            Diagnostic::error(format!("cannot read the map `{name}`: {cause}")).in_file(name)
        })
    }

    /// Where its players start, by number.
    pub fn starts(&self) -> &[Start] {
        &self.objects.starts
    }

    /// Its figures.
    pub fn summary(&self) -> MapSummary {
        let (Self { heights, objects, .. }, playable) = (self, self.playable());
        let extremes = [heights.steps.iter().min(), heights.steps.iter().max()];
        let played_on = Area::new(IVec2::ZERO, playable).cells();
        MapSummary {
            compression: self.compression,
            versions: self.versions.clone(),
            corners: heights.corners.into(),
            border: heights.border,
            playable: playable.into(),
            heights: extremes.map(|steps| steps.map_or(0.0, |&steps| f32::from(steps) * STEP)),
            cliff_cells: heights.impassable.iter().filter(|&&is_set| is_set).count(),
            playable_cliff_cells: played_on.filter(|&cell| heights.is_impassable(cell)).count(),
            water_levels: self.water.iter().map(|area| area.level).collect(),
            records: objects.records,
            objects: objects.placed.len(),
            bridges: objects.bridge_starts,
            sides: self.sides.count,
            has_scripts: self.sides.has_scripts,
        }
    }

    pub(super) fn playable(&self) -> IVec2 {
        self.heights.playable(&self.starts().iter().map(|start| start.at).collect::<Vec<_>>())
    }

    fn read(name: &str, bytes: &[u8]) -> Read<Self> {
        let (plain, compression) = compression::unpack(bytes)?;
        let mut names = Names::new();
        let (mut file, mut found) = (Chunk::of_file(&plain, &mut names)?, [None; CHUNKS.len()]);
        let mut versions = BTreeMap::new();
        while let Some(chunk) = file.child()? {
            if let Some(index) = CHUNKS.iter().position(|&known| known == chunk.name) {
                found[index] = Some(chunk);
                versions.insert(CHUNKS[index], chunk.version);
            }
        }
        let [heights, tiles, sides, objects, polygons] = found;
        let mut heights = Heights::read(heights.ok_or("it has no HeightMapData")?)?;
        tiles.map_or(Ok(()), |tiles| heights.read_impassable(tiles))?;
        let sides = sides.map(Sides::read).transpose()?.unwrap_or_default();
        let objects = objects.map(Objects::read).transpose()?.unwrap_or_default();
        let water = polygons.map_or(Ok(Vec::new()), |it| water::read(it, heights.corners + 1))?;
        Ok(Self { name: name.to_owned(), compression, versions, heights, sides, objects, water })
    }
}
