//! Draws into memory or into a window, on a device of its own.

use std::sync::Arc;

use ash::vk;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::context::{Context, Window};
use super::gpu::{Buffer, Commands, Gpu, Image, ImageKind, Memory};
use super::queue::Queue;
use super::swapchain::Swapchain;
use super::{Messages, Options, Picture, Quality, Recorder, RenderError, Result, Stats, Target};
use crate::frame::Frame;
use crate::model::Models;

/// Draws frames into pictures, or into a window. It can be sent to another thread.
///
/// ```no_run
/// use glam::Vec3;
/// use phalanx_render_vk::frame::{Color, Frame, Instance};
/// use phalanx_render_vk::model::Models;
/// use phalanx_render_vk::{Options, Renderer};
///
/// let mut models = Models::new();
/// let tank = models.named("MeridianTank")?.expect("it is built in");
/// let mut frame = Frame::default();
/// frame.instances.push(Instance::new(tank, Vec3::ZERO, Color::hex(0x3070e0)));
///
/// let mut renderer = Renderer::new(&Options::default())?;
/// renderer.capture(&frame, &models, [1280, 720])?.save_png("tank.png")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Renderer {
    recorder: Recorder,
    queue: Queue,
    swapchain: Option<Swapchain>,
    /// Where captures are drawn, and where they are read.
    film: Option<(Image, Buffer)>,
    gpu: Arc<Gpu>,
    context: Arc<Context>,
}

impl Renderer {
    /// A renderer that only captures, and needs no display.
    pub fn new(options: &Options) -> Result<Self> {
        let quality = options.quality.or(Some(Quality::High));
        Self::open(None, &Options { quality, ..options.clone() })
    }

    /// A renderer that can also present to a window, such as winit's or SDL's.
    pub fn for_window<W>(window: Arc<W>, options: &Options) -> Result<Self>
    where
        W: HasDisplayHandle + HasWindowHandle + Send + Sync + 'static,
    {
        Self::open(Some(window), options)
    }

    fn open(window: Option<Arc<dyn Window>>, options: &Options) -> Result<Self> {
        let context = Arc::new(Context::open(window, options)?);
        let Context { library, physical, device, family, .. } = &*context;
        // SAFETY: The context has the features and the queue, and the `Gpu` keeps it alive.
        let (queue, gpu) = unsafe {
            let gpu = Gpu::new(&library.instance, *physical, device, Some(context.clone()))?;
            (Queue::new(&gpu, *family)?, gpu)
        };
        let swapchain = library.has_window().then(|| Swapchain::new(&context, &gpu, options.vsync));
        let recorder = Recorder::on(&gpu, options)?;
        Ok(Self { recorder, queue, swapchain, film: None, gpu, context })
    }

    /// The name of the device that draws.
    pub fn device_name(&self) -> &str {
        &self.context.name
    }

    /// The quality that it draws at.
    pub fn quality(&self) -> Quality {
        self.recorder.quality()
    }

    /// What the validation layer has said, and will say.
    pub fn messages(&self) -> Messages {
        self.context.library.messages.clone()
    }

    /// The cost of the last frame that is known to have finished.
    pub fn stats(&self) -> &Stats {
        self.recorder.stats()
    }

    /// Draws egui's output over the frames that follow. Pass on every output, since each has only
    /// the textures that changed. Paint callbacks and the user's own textures are left out.
    #[cfg(feature = "egui")]
    pub fn set_overlay(
        &mut self,
        primitives: Vec<epaint::ClippedPrimitive>,
        textures: epaint::textures::TexturesDelta,
        pixels_per_point: f32,
    ) {
        self.recorder.set_overlay(primitives, textures, pixels_per_point);
    }

    /// Draws a picture with a width and a height, and waits for it.
    pub fn capture(&mut self, frame: &Frame, models: &Models, size: [u32; 2]) -> Result<Picture> {
        self.recorder.check(frame, size)?;
        self.try_capture(frame, models, size).map_err(|error| self.recorder.fail(error))
    }

    /// Draws into the window, whose present size in pixels is `size`. With no area it does nothing.
    ///
    /// It waits only while [`Recorder::FRAMES_IN_FLIGHT`] frames are unfinished, or for the display.
    /// If the window's surface is lost, it makes a new one.
    pub fn present(&mut self, frame: &Frame, models: &Models, size: [u32; 2]) -> Result<()> {
        if size.contains(&0) {
            return Ok(());
        }
        self.recorder.check(frame, size)?;
        let Self { swapchain: Some(swapchain), queue, recorder, .. } = self else {
            return Err(RenderError::NoWindow("the renderer was made without one".into()));
        };
        let mut attempt = || {
            let commands = queue.begin()?;
            // The window may change again before its first image is acquired.
            for _ in 0..2 {
                if swapchain.fits != Some(size) {
                    queue.wait_idle()?;
                    swapchain.resize(size)?;
                }
                let Some(index) = swapchain.acquire(queue.acquired())? else { continue };
                let (target, drawn) = swapchain.target(index);
                // SAFETY: `begin` waited for the oldest frame, and the image is ours until shown.
                unsafe { recorder.record(commands, frame, models, &target) }?;
                queue.submit(Some(drawn))?;
                return swapchain.present(queue.raw, index);
            }
            Ok(())
        };
        attempt().map_err(|error| match error {
            RenderError::NoWindow(_) => error,
            _ => self.recorder.fail(error),
        })
    }

    fn try_capture(&mut self, frame: &Frame, models: &Models, size: [u32; 2]) -> Result<Picture> {
        const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
        let pixels = size[0] as usize * size[1] as usize;
        let film = match self.film.take() {
            Some(film) if film.0.size == size => film,
            _ => (
                Image::new(&self.gpu, ImageKind::Readback, FORMAT, size)?,
                Buffer::new(&self.gpu, Memory::Download, 4 * pixels as u64)?,
            ),
        };
        let (image, buffer) = self.film.insert(film);
        let layout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;
        let target = Target::new(image.raw(), image.view(), FORMAT, size, layout);
        let commands = self.queue.begin()?;
        // SAFETY: `begin` waited for the oldest frame, and the film is kept until the GPU is idle.
        unsafe {
            self.recorder.record(commands, frame, models, &target)?;
            Commands::download(&self.gpu, commands, image, buffer);
            self.queue.submit(None)?;
            self.queue.wait_idle()?;
            self.recorder.finish()?;
        }
        Ok(Picture { size, pixels: bytemuck::cast_slice(buffer.bytes())[..pixels].to_vec() })
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // A lost device has stopped too, so its objects may be destroyed all the same.
        let _ = self.queue.wait_idle();
    }
}
