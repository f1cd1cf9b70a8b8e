//! Writes a frame into a command buffer.

use std::sync::Arc;
use std::time::Instant;

use ash::vk;

use super::gpu::{Commands, Gpu, Layouts, Scratch, Target};
use super::passes::{CullCounters, Passes};
use super::quality::Settings;
use super::{Options, Quality, RenderError, Result, Stats, requirements, tracy};
use crate::frame::Frame;
use crate::model::Models;

/// A frame that the GPU may still be drawing.
struct FrameInFlight {
    scratch: Scratch,
    /// What the CPU knows of its cost, until the GPU's part is added.
    unfinished: Option<Stats>,
}

/// Draws frames on a game's own device, into its own command buffers and images.
///
/// It never submits or waits, and touches no queue. `examples/own_device` shows it in use.
pub struct Recorder {
    passes: Passes,
    quality: Quality,
    layouts: Layouts,
    /// The next to be used is first.
    in_flight: Vec<FrameInFlight>,
    stats: Stats,
    zones: tracy::GpuZones,
    /// A frame that failed part of the way leaves images and buffers in no known state.
    failure: Option<RenderError>,
    gpu: Arc<Gpu>,
}

impl Recorder {
    /// How many recorded frames may be unfinished at once.
    pub const FRAMES_IN_FLIGHT: usize = 2;
    /// The most instances in a frame.
    pub const MAX_INSTANCES: usize = 1 << 20;

    /// The features that a device must be created with.
    pub fn features() -> (vk::PhysicalDeviceFeatures, vk::PhysicalDeviceVulkan13Features<'static>) {
        let base = vk::PhysicalDeviceFeatures::default();
        let newer = vk::PhysicalDeviceVulkan13Features::default();
        (
            base.multi_draw_indirect(true).draw_indirect_first_instance(true),
            newer.dynamic_rendering(true).synchronization2(true),
        )
    }

    /// A recorder for a device, unless the device lacks something that it needs. Of the options it
    /// reads `quality`, `antialiasing` and `shadow_size`.
    ///
    /// # Safety
    /// `device` was made from `physical` with Vulkan 1.3 and the [`features`](Self::features). It
    /// and the instance outlive the recorder, which is dropped only when its frames have finished.
    pub unsafe fn new(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        device: &ash::Device,
        options: &Options,
    ) -> Result<Self> {
        let unsuitable = |fault| RenderError::NoDevice(vec![format!("the game's device {fault}")]);
        // SAFETY: The caller promises the same.
        let gpu = unsafe {
            requirements::check(instance, physical).map_err(unsuitable)?;
            Gpu::new(instance, physical, device, None)?
        };
        Self::on(&gpu, options)
    }

    pub(super) fn on(gpu: &Arc<Gpu>, options: &Options) -> Result<Self> {
        let quality = options.quality.unwrap_or(Quality::for_device(gpu.kind));
        let settings = Settings::new(quality, options);
        RenderError::check("the shadow map's side", settings.shadow_size as usize, gpu.sides())?;
        let layouts = Layouts::new(gpu, settings.is_simple)?;
        let slot = |_| Ok(FrameInFlight { scratch: Scratch::new(gpu)?, unfinished: None });
        Ok(Self {
            passes: Passes::new(&layouts, settings)?,
            quality,
            layouts,
            in_flight: (0..Self::FRAMES_IN_FLIGHT).map(slot).collect::<Result<_>>()?,
            stats: Stats::default(),
            zones: tracy::GpuZones::default(),
            failure: None,
            gpu: gpu.clone(),
        })
    }

    /// The quality that it draws at.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// The cost of the last frame that is known to have finished.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Does what [`Renderer::set_overlay`](super::Renderer::set_overlay) does.
    #[cfg(feature = "egui")]
    pub fn set_overlay(
        &mut self,
        primitives: Vec<epaint::ClippedPrimitive>,
        textures: epaint::textures::TexturesDelta,
        pixels_per_point: f32,
    ) {
        self.passes.overlay.set(primitives, textures, pixels_per_point);
    }

    /// Records a frame, with the barriers that it needs before and after it.
    ///
    /// It changes the bound pipelines, descriptor sets, buffers, viewport, scissor and cull mode.
    ///
    /// # Safety
    /// - `commands` is a primary buffer that is recording, outside any render pass.
    /// - Unless this fails, it is submitted once, after the earlier frames and to the same queue,
    ///   which can do graphics and compute.
    /// - The frame that was recorded [`FRAMES_IN_FLIGHT`](Self::FRAMES_IN_FLIGHT) calls ago has
    ///   finished.
    /// - The target is as it says, and lives until this frame has finished.
    pub unsafe fn record(
        &mut self,
        commands: vk::CommandBuffer,
        frame: &Frame,
        models: &Models,
        target: &Target,
    ) -> Result<()> {
        let _zone = tracy::zone("record");
        self.check(frame, target.size)?;
        let mut attempt = || {
            let started = Instant::now();
            self.collect(0)?;
            let FrameInFlight { scratch, unfinished } = &mut self.in_flight[0];
            // SAFETY: The caller says that the buffer is recording and the scratch is free.
            let mut commands = unsafe { Commands::begin(&self.layouts, commands, scratch) }?;
            self.passes.record(&mut commands, frame, models, target)?;
            let draw_calls = commands.draw_calls;
            *unfinished =
                Some(Stats { draw_calls, cpu_time: started.elapsed(), ..Stats::default() });
            self.in_flight.rotate_left(1);
            Ok(())
        };
        attempt().map_err(|error| self.fail(error))
    }

    /// Brings [`stats`](Self::stats) up to the last frame.
    ///
    /// # Safety
    /// Every recorded frame has finished.
    pub unsafe fn finish(&mut self) -> Result<()> {
        (0..Self::FRAMES_IN_FLIGHT).try_for_each(|slot| self.collect(slot))
    }

    /// Finds what would stop a frame, before anything is changed.
    pub(super) fn check(&self, frame: &Frame, [width, height]: [u32; 2]) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        RenderError::check("the picture's width", width as usize, self.gpu.sides())?;
        RenderError::check("the picture's height", height as usize, self.gpu.sides())?;
        RenderError::check(
            "the number of instances",
            frame.instances.len(),
            [0, Self::MAX_INSTANCES],
        )
    }

    /// Refuses all further frames.
    pub(super) fn fail(&mut self, error: RenderError) -> RenderError {
        self.failure.insert(error).clone()
    }

    fn collect(&mut self, slot: usize) -> Result<()> {
        let FrameInFlight { scratch, unfinished } = &mut self.in_flight[slot];
        let Some(stats) = unfinished.take() else { return Ok(()) };
        let CullCounters { seen: [near_models, far_models], icons: [_, icons, ..], .. } =
            scratch.report();
        let passes = scratch.timer.read(&mut self.zones)?;
        let gpu_time = passes.iter().map(|pass| pass.1).sum();
        self.stats = Stats { near_models, far_models, icons, gpu_time, passes, ..stats };
        Ok(())
    }
}
