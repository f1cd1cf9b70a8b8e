//! Starts Vulkan and picks a device, for a renderer that has its own.

use std::ffi::CStr;
use std::sync::Arc;

use ash::{Device, Entry, Instance, ext, khr, vk};
use raw_window_handle::{HandleError, HasDisplayHandle, HasWindowHandle};

use super::{Messages, Options, Recorder, RenderError, Result, requirements};

pub(super) trait Window: HasDisplayHandle + HasWindowHandle + Send + Sync {}

impl<W: HasDisplayHandle + HasWindowHandle + Send + Sync> Window for W {}

/// An instance, and the window that it is for, if any.
pub(super) struct Library {
    pub instance: Instance,
    pub surfaces: khr::surface::Instance,
    pub messages: Messages,
    messenger: vk::DebugUtilsMessengerEXT,
    entry: Entry,
    /// The window is kept, since it must outlive its surfaces.
    window: Option<Arc<dyn Window>>,
}

/// A device with one queue.
pub(super) struct Context {
    pub device: Device,
    pub physical: vk::PhysicalDevice,
    pub family: u32,
    pub name: String,
    pub library: Library,
}

impl Library {
    fn open(window: Option<Arc<dyn Window>>, validation: bool) -> Result<Self> {
        // SAFETY: The system's Vulkan loader is trusted to start and stop soundly.
        let entry = unsafe { Entry::load() };
        let entry = entry.map_err(|error| RenderError::NoDriver(error.to_string()))?;

        let mut extensions = Vec::new();
        if let Some(window) = &window {
            let display = window.display_handle().map_err(no_window)?.as_raw();
            extensions.extend(ash_window::enumerate_required_extensions(display)?);
        }
        let messages = Messages::default();
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut messenger = messages.messenger();
        let application =
            vk::ApplicationInfo::default().engine_name(c"Phalanx").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        // The loader hides drivers that are built on another API, such as a Mac's, unless asked.
        // SAFETY: It has no conditions.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) }?;
        if has_extension(&offered, khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }
        if validation {
            extensions.push(ext::debug_utils::NAME.as_ptr());
            extensions.push(ext::validation_features::NAME.as_ptr());
            info =
                info.enabled_layer_names(&layers).push_next(&mut checks).push_next(&mut messenger);
        }
        // SAFETY: All that `info` points to is alive, and `messages` will outlive the instance.
        let instance =
            unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) };
        let instance = instance.map_err(|error| match error {
            vk::Result::ERROR_EXTENSION_NOT_PRESENT => {
                RenderError::NoDriver("none supports this window system".into())
            }
            other => other.into(),
        })?;

        let mut library = Self {
            surfaces: khr::surface::Instance::new(&entry, &instance),
            messenger: vk::DebugUtilsMessengerEXT::null(),
            instance,
            messages,
            entry,
            window,
        };
        let (entry, instance, messages) = (&library.entry, &library.instance, &library.messages);
        if validation {
            // SAFETY: Its extension is on, and `library` keeps the list alive.
            library.messenger = unsafe {
                ext::debug_utils::Instance::new(entry, instance)
                    .create_debug_utils_messenger(&messages.messenger(), None)
            }?;
        }
        Ok(library)
    }

    pub(super) fn has_window(&self) -> bool {
        self.window.is_some()
    }

    /// A new surface for the window, or null without one. The caller destroys it.
    pub(super) fn create_surface(&self) -> Result<vk::SurfaceKHR> {
        let Some(window) = &self.window else { return Ok(vk::SurfaceKHR::null()) };
        let display = window.display_handle().map_err(no_window)?.as_raw();
        let window = window.window_handle().map_err(no_window)?.as_raw();
        // SAFETY: The display's extensions are on, and the window is kept alive.
        Ok(unsafe {
            ash_window::create_surface(&self.entry, &self.instance, display, window, None)
        }?)
    }

    /// # Safety
    /// The surface is null or came from [`Self::create_surface`], and has no swapchain.
    pub(super) unsafe fn destroy_surface(&self, surface: vk::SurfaceKHR) {
        if surface != vk::SurfaceKHR::null() {
            // SAFETY: The caller promises the same.
            unsafe { self.surfaces.destroy_surface(surface, None) }
        }
    }

    /// The queue family to use on a device, or why there is none.
    fn family(&self, physical: vk::PhysicalDevice, surface: vk::SurfaceKHR) -> Result<u32, String> {
        // SAFETY: The device and the surface are this instance's.
        unsafe {
            requirements::check(&self.instance, physical)?;
            let families = self.instance.get_physical_device_queue_family_properties(physical);
            let presents =
                |index| self.surfaces.get_physical_device_surface_support(physical, index, surface);
            let mut families = (0..).zip(families);
            let found = families.find(|&(index, family)| {
                family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
                    && (!self.has_window() || presents(index) == Ok(true))
            });
            Ok(found.ok_or("cannot draw to this display")?.0)
        }
    }

    /// The best device, its queue family and its name.
    fn choose(
        &self,
        wanted: Option<&str>,
        surface: vk::SurfaceKHR,
    ) -> Result<(vk::PhysicalDevice, u32, String)> {
        use vk::PhysicalDeviceType as Kind;
        // SAFETY: The instance is alive.
        let devices = unsafe { self.instance.enumerate_physical_devices() }.unwrap_or_default();
        if devices.is_empty() {
            return Err(RenderError::NoDriver("none has a device".into()));
        }
        // SAFETY: The devices are this instance's.
        let describe =
            |device| (device, unsafe { self.instance.get_physical_device_properties(device) });
        let mut devices: Vec<_> = devices.into_iter().map(describe).collect();
        devices.sort_by_key(|(_, properties)| match properties.device_type {
            Kind::DISCRETE_GPU => 0,
            Kind::INTEGRATED_GPU => 1,
            Kind::CPU => 3,
            _ => 2,
        });
        let mut faults = Vec::new();
        for (device, properties) in devices {
            let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy();
            match (wanted, self.family(device, surface)) {
                (Some(part), _) if !name.to_lowercase().contains(&part.to_lowercase()) => {
                    faults.push(format!("{name} does not match `{part}`"));
                }
                (_, Err(fault)) => faults.push(format!("{name} {fault}")),
                (_, Ok(family)) => return Ok((device, family, name.into_owned())),
            }
        }
        Err(RenderError::NoDevice(faults))
    }
}

impl Context {
    pub(super) fn open(window: Option<Arc<dyn Window>>, options: &Options) -> Result<Self> {
        let library = Library::open(window, options.validation)?;
        let surface = library.create_surface()?;
        let chosen = library.choose(options.device.as_deref(), surface);
        // SAFETY: It was only asked about.
        unsafe { library.destroy_surface(surface) };
        let (physical, family, name) = chosen?;
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(family)
            .queue_priorities(&[1.0])];
        let mut extensions =
            Vec::from_iter(library.has_window().then_some(khr::swapchain::NAME.as_ptr()));
        // SAFETY: The device is the instance's.
        let offered = unsafe { library.instance.enumerate_device_extension_properties(physical) }?;
        // A device that has it demands it. We use none of the features that it makes optional.
        if has_extension(&offered, khr::portability_subset::NAME) {
            extensions.push(khr::portability_subset::NAME.as_ptr());
        }
        let (features, mut newer_features) = Recorder::features();
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&features)
            .push_next(&mut newer_features);
        // SAFETY: `choose` found the family and the features on this device.
        let device = unsafe { library.instance.create_device(physical, &info, None) }?;
        Ok(Self { device, physical, family, name, library })
    }
}

fn has_extension(offered: &[vk::ExtensionProperties], name: &CStr) -> bool {
    offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

fn no_window(error: HandleError) -> RenderError {
    RenderError::NoWindow(error.to_string())
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: Whatever was made on the device held this alive, so it is all gone.
        unsafe { self.device.destroy_device(None) }
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        // SAFETY: The device and its swapchain are gone, and nothing else uses these.
        unsafe {
            if self.messenger != vk::DebugUtilsMessengerEXT::null() {
                ext::debug_utils::Instance::new(&self.entry, &self.instance)
                    .destroy_debug_utils_messenger(self.messenger, None);
            }
            self.instance.destroy_instance(None);
        }
    }
}
