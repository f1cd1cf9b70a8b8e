//! Has the GPU choose what to draw, and pose it. The work is in `cull.wgsl`.

use ash::vk;
use bytemuck::{Pod, Zeroable};

use super::Library;
use super::lights::MAX_LAMPS;
use crate::vulkan::Result;
use crate::vulkan::gpu::{Buffer, Commands, Layouts, Memory, Pipeline, Span, shader};

const LISTS: u64 = 6 + MAX_LAMPS as u64;
/// An instance is in one list for the camera, one for the sun, and one for each lamp.
const LISTS_PER_INSTANCE: u64 = 2 + MAX_LAMPS as u64;
const DRAW_BYTES: u64 = size_of::<vk::DrawIndexedIndirectCommand>() as u64;
const DRAWN_BYTES: u64 = 80;
const BONE_BYTES: u64 = 48;
/// Instances whose bones do not fit become icons.
const MAX_POSED_BONES: u64 = 1 << 21;

/// The models that one kind of draw takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Solid,
    Faded,
    Sun,
    Lamp(u32),
}

impl List {
    /// The draws of this list, in a span that has a number of them for each list and level.
    fn draws(self, all: Span, each: u32) -> Span {
        let levels = match self {
            Self::Solid => 0..2,
            Self::Faded => 2..4,
            Self::Sun => 4..6,
            Self::Lamp(lamp) => 6 + lamp..7 + lamp,
        };
        let bytes = DRAW_BYTES * u64::from(each);
        all.take(u64::from(levels.end) * bytes).skip(u64::from(levels.start) * bytes)
    }
}

/// The counters that culling fills. The first two are also draws.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CullCounters {
    pub models: [u32; 4],
    pub icons: [u32; 4],
    pub seen: [u32; 2],
    pub bones: u32,
    pub listed: u32,
}

pub(super) struct Culling {
    classify: Pipeline,
    allot: Pipeline,
    pose: Pipeline,
    draws: Buffer,
    counters: Buffer,
    drawn: Buffer,
    listed: Buffer,
    posed: Buffer,
    instances: u32,
}

impl Culling {
    pub(super) fn new(layouts: &Layouts) -> Result<Self> {
        let buffer = || Buffer::new(&layouts.gpu, Memory::Device, 0);
        Ok(Self {
            classify: layouts.compute(shader!("classify"))?,
            allot: layouts.compute(shader!("allot"))?,
            pose: layouts.compute(shader!("pose"))?,
            draws: buffer()?,
            counters: buffer()?,
            drawn: buffer()?,
            listed: buffer()?,
            posed: buffer()?,
            instances: 0,
        })
    }

    /// Makes room for every instance to be drawn, and resets the counters.
    pub(super) fn prepare(
        &mut self,
        commands: &mut Commands,
        instances: usize,
        library: &Library,
    ) -> Result<()> {
        self.instances = instances as u32;
        let room = instances.next_power_of_two() as u64;
        let draws = (library.mesh_count() + library.part_count()).next_power_of_two();
        for (buffer, size) in [
            (&mut self.draws, LISTS * DRAW_BYTES * u64::from(draws)),
            (&mut self.drawn, room * DRAWN_BYTES),
            (&mut self.listed, room * LISTS_PER_INSTANCE * 4),
            (&mut self.posed, (room * library.most_bones).min(MAX_POSED_BONES) * BONE_BYTES),
        ] {
            if buffer.size < size {
                let larger = Buffer::new(commands.gpu(), Memory::Device, size)?;
                commands.retire(std::mem::replace(buffer, larger));
            }
        }
        let no_quads = [6, 0, 0, 0];
        let counters = commands.stage(&[CullCounters {
            models: no_quads,
            icons: no_quads,
            ..CullCounters::default()
        }])?;
        commands.copy(counters, self.counters.all());
        commands.zero(self.draws.all());
        Ok(())
    }

    pub(super) fn tables(&self) -> [Span; 5] {
        [&self.draws, &self.counters, &self.drawn, &self.listed, &self.posed].map(Buffer::all)
    }

    pub(super) fn run(&self, commands: &mut Commands, library: &Library) {
        let meshes = library.mesh_count();
        commands.arguments([self.instances, library.model_count(), meshes, 0]);
        commands.bind(&self.classify).dispatch(self.instances);
        commands.bind(&self.allot).dispatch(LISTS as u32 * meshes);
        commands.bind(&self.pose).dispatch(self.instances);
        commands.report(self.counters.all());
    }

    /// Draws all of a list's meshes with the bound pipeline.
    pub(super) fn draw(&self, commands: &mut Commands, library: &Library, list: List) {
        let draws = list.draws(self.draws.all(), library.mesh_count());
        library.bind_meshes(commands).draw_all_indirect(draws);
    }

    /// The draws of one part's instances in a list.
    pub(super) fn part_draws(&self, library: &Library, part: usize, list: List) -> Span {
        let before = u64::from(library.mesh_count()) + part as u64;
        list.draws(self.draws.all().skip(LISTS * DRAW_BYTES * before), 1)
    }

    pub(super) fn quad_for_each_model(&self) -> Span {
        self.counters.all()
    }

    pub(super) fn quad_for_each_icon(&self) -> Span {
        self.counters.all().skip(std::mem::offset_of!(CullCounters, icons) as u64)
    }
}
