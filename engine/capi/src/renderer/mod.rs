//! The engine's Vulkan renderer, for a game's window, image or pixels.

mod window;

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex};

use phalanx_content::Diagnostics;
use phalanx_render_vk::ash::vk::{self, Handle as _};
use phalanx_render_vk::frame::{Camera, Frame};
use phalanx_render_vk::stage::{Classes, Stage};
use phalanx_render_vk::{Options, Recorder, RenderError, Renderer, Target, UnknownQuality, ash};

use self::window::{ForeignWindow, PhxWindow};
use crate::arguments::{put, put_all};
use crate::boundary::{Failure, Outcome, PHX_ERROR_RENDER, PhxStatus, guard};
use crate::content::PhxContent;
use crate::extensible::{extensible, read};
use crate::handles::{Handle, handle};
use crate::snapshot::PhxSnapshot;
use crate::text::PhxText;

/// Draws snapshots with the models, animations and effects that content gives them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxRenderer {
    id: u64,
}

handle!(PhxRenderer => Mutex<RendererData>);

/// A Vulkan device of the game's. It has Vulkan 1.3, with `multiDrawIndirect`,
/// `drawIndirectFirstInstance`, `dynamicRendering` and `synchronization2`, and outlasts the renderer.
#[repr(C)]
pub struct PhxDevice {
    /// The loader's `vkGetInstanceProcAddr`.
    pub get_instance_proc_addr: Option<unsafe extern "C" fn()>,
    /// Its `VkInstance`.
    pub instance: *mut c_void,
    /// Its `VkPhysicalDevice`.
    pub physical_device: *mut c_void,
    /// The `VkDevice`.
    pub device: *mut c_void,
}

/// Where a renderer draws. With neither a window nor a device, it only draws into pixels.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxRendererSettings {
    /// Its sizeof.
    pub size: u32,
    /// A window to present to, or null.
    pub window: *const PhxWindow,
    /// The game's device to record commands for, or null.
    pub device: *const PhxDevice,
    /// Without the game's device: some of the name of the one to use, or null for the best.
    pub device_name: PhxText,
    /// `low`, `medium` or `high`, or null for one that suits the device.
    pub quality: PhxText,
}

/// One picture to draw. Its place is the first that is given: `pixels`, `image`, or else the window.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxFrame {
    /// Its sizeof.
    pub size: u32,
    /// Its width and height in pixels.
    pub extent: [u32; 2],
    /// Where the camera is. z is up.
    pub eye: [f32; 3],
    /// The point that it looks at.
    pub target: [f32; 3],
    /// The vertical angle of view in radians, or 0 for the default.
    pub field_of_view: f32,
    /// How far the picture is on the way from the last snapshot but one to the last, from 0 to 1.
    pub share: f32,
    /// Room for four bytes of sRGB and alpha for each pixel, from the top row down. The call waits for
    /// the picture.
    pub pixels: *mut u8,
    /// With the game's device: the `VkCommandBuffer` to record into, outside any render pass. The frame
    /// that was recorded two calls ago must have finished.
    pub commands: *mut c_void,
    /// A `VkImage` that can be a colour attachment. All of it is overwritten.
    pub image: u64,
    /// A `VkImageView` of it.
    pub image_view: u64,
    /// Its `VkFormat`.
    pub format: i32,
    /// The `VkImageLayout` to leave it in.
    pub layout: i32,
}

extensible!(PhxRendererSettings: window, device, device_name, quality);
extensible!(PhxFrame: extent, eye, target, field_of_view, share, pixels, commands, image, image_view, format, layout);

pub(crate) struct RendererData {
    stage: Stage,
    frame: Frame,
    output: Output,
}

enum Output {
    Own(Box<Renderer>),
    Games(Box<Recorder>),
}

/// Makes a renderer for some content. It reads the content's files again, for their art.
///
/// # Safety
/// `settings` and `renderer` are valid, and a window or a device is what its struct describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_renderer_create(
    content: PhxContent,
    settings: *const PhxRendererSettings,
    renderer: Option<&mut MaybeUninit<PhxRenderer>>,
) -> PhxStatus {
    let create = || {
        let (content, mut diagnostics) = (content.get()?, Diagnostics::default());
        let stage =
            Stage::new(Classes::standard(), &content.dialect, &content.layers, &mut diagnostics);
        if diagnostics.errors() > 0 {
            return Err(diagnostics.into());
        }
        // SAFETY: by the contract.
        let output = unsafe { Output::new(&read(settings)?) }?;
        Ok(PhxRenderer::create(RendererData { stage, frame: Frame::default(), output }))
    };
    guard(|| put(renderer, create))
}

/// Gives it the next snapshot. Give it each tick's, so that it misses no cue.
#[unsafe(no_mangle)]
pub extern "C" fn phx_renderer_show(renderer: PhxRenderer, snapshot: PhxSnapshot) -> PhxStatus {
    guard(|| {
        let snapshot = snapshot.shared()?;
        renderer.with(|it| {
            it.stage.show(Arc::clone(&snapshot), &snapshot.cues);
            Ok(())
        })
    })
}

/// Draws a picture. After a lost device, make a new renderer.
///
/// # Safety
/// `frame` is valid, and its Vulkan objects are what it describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_renderer_draw(
    renderer: PhxRenderer,
    frame: *const PhxFrame,
) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| renderer.with(|it| unsafe { it.draw(&read(frame)?) }))
}

/// Frees a renderer. With the game's device, every frame that it has recorded must have finished.
#[unsafe(no_mangle)]
pub extern "C" fn phx_renderer_destroy(renderer: PhxRenderer) -> PhxStatus {
    guard(|| renderer.destroy())
}

impl Output {
    /// # Safety
    /// The settings' pointers are valid, and lead to what their structs describe.
    unsafe fn new(settings: &PhxRendererSettings) -> Outcome<Self> {
        let mut options = Options::default();
        // SAFETY: by the contract.
        let (window, device, name) = unsafe {
            (settings.window.as_ref(), settings.device.as_ref(), settings.device_name.optional()?)
        };
        options.device = name.map(str::to_owned).or(options.device);
        // SAFETY: by the contract.
        let quality = unsafe { settings.quality.optional() }?.map(str::parse).transpose();
        options.quality =
            quality.map_err(|error: UnknownQuality| Failure::argument(error.to_string()))?;
        let (None, Some(device)) = (window, device) else {
            let renderer = match (window, device) {
                (Some(_), Some(_)) => {
                    return Err(Failure::argument("there is both a window and a device"));
                }
                (Some(window), _) => {
                    // SAFETY: by the contract.
                    Renderer::for_window(Arc::new(unsafe { ForeignWindow::new(window) }?), &options)
                }
                (None, _) => Renderer::new(&options),
            };
            return Ok(Self::Own(renderer?.into()));
        };
        let handles = [device.instance, device.physical_device, device.device];
        let find = device.get_instance_proc_addr.filter(|_| !handles.iter().any(|it| it.is_null()));
        let find = find.ok_or_else(|| Failure::argument("a member of the device is null"))?;
        let [instance, physical, device] = handles.map(|it| it.expose_provenance() as u64);
        // SAFETY: by the contract, it is that function and these are live handles.
        let recorder = unsafe {
            let get_instance_proc_addr =
                std::mem::transmute::<unsafe extern "C" fn(), vk::PFN_vkGetInstanceProcAddr>(find);
            let instance = ash::Instance::load(
                &ash::StaticFn { get_instance_proc_addr },
                vk::Instance::from_raw(instance),
            );
            let device = ash::Device::load(instance.fp_v1_0(), vk::Device::from_raw(device));
            Recorder::new(&instance, vk::PhysicalDevice::from_raw(physical), &device, &options)
        };
        Ok(Self::Games(recorder?.into()))
    }
}

impl RendererData {
    /// # Safety
    /// As for `phx_renderer_draw`.
    unsafe fn draw(&mut self, wanted: &PhxFrame) -> Outcome {
        let Self { stage, frame, output } = self;
        let PhxFrame { extent, eye, target, field_of_view, share, .. } = *wanted;
        if !eye.iter().chain(&target).chain([&field_of_view, &share]).all(|it| it.is_finite())
            || eye == target
        {
            return Err(Failure::argument("the camera is not finite, or its eye is at its target"));
        }
        frame.camera = Camera::default();
        (frame.camera.eye, frame.camera.target) = (eye.into(), target.into());
        if field_of_view != 0.0 {
            frame.camera.field_of_view = field_of_view;
        }
        stage.compose(frame, extent, share.clamp(0.0, 1.0));
        match (output, wanted.pixels.is_null(), wanted.image != 0) {
            (Output::Own(renderer), false, _) => {
                let picture = renderer.capture(frame, stage.models(), extent)?;
                let room = extent[0] as usize * extent[1] as usize;
                // SAFETY: by the contract.
                unsafe {
                    put_all(wanted.pixels.cast(), room, picture.pixels().iter().map(|it| it.0))
                }
                .map(drop)
            }
            (Output::Own(renderer), true, false) => {
                Ok(renderer.present(frame, stage.models(), extent)?)
            }
            (Output::Games(recorder), true, true)
                if !wanted.commands.is_null() && wanted.image_view != 0 =>
            {
                let (image, view) =
                    (vk::Image::from_raw(wanted.image), vk::ImageView::from_raw(wanted.image_view));
                let (format, layout) =
                    (vk::Format::from_raw(wanted.format), vk::ImageLayout::from_raw(wanted.layout));
                let commands =
                    vk::CommandBuffer::from_raw(wanted.commands.expose_provenance() as u64);
                let target = Target::new(image, view, format, extent, layout);
                // SAFETY: by the contract.
                Ok(unsafe { recorder.record(commands, frame, stage.models(), &target) }?)
            }
            _ => Err(Failure::argument(
                "the game's device draws only into an image, which needs that device, a view and commands",
            )),
        }
    }
}

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        Self::new(PHX_ERROR_RENDER, error)
    }
}
