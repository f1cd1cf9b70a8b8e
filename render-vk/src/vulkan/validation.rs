//! Collects what the validation layer says.

use std::ffi::c_void;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::vk;

type List = Mutex<Vec<String>>;

/// The validation layer's warnings and errors, which also go to standard error.
///
/// This outlives its renderer, so it also gets what is said while that is destroyed.
#[derive(Clone, Debug, Default)]
pub struct Messages(Arc<List>);

impl Messages {
    /// Whether there have been none.
    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    /// The first hundred.
    pub fn to_vec(&self) -> Vec<String> {
        lock(&self.0).clone()
    }

    /// Describes a messenger, which `self` must outlive.
    pub(super) fn messenger(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Level, DebugUtilsMessageTypeFlagsEXT as Kind,
        };
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Level::WARNING | Level::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(receive))
            .user_data(Arc::as_ptr(&self.0).cast_mut().cast())
    }
}

fn lock(list: &List) -> MutexGuard<'_, Vec<String>> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

unsafe extern "system" fn receive(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    list: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: The layer passes valid data, and the list that `messenger` gave it.
    let (text, list) = unsafe { ((*data).message_as_c_str(), &*list.cast::<List>()) };
    let text = text.unwrap_or_default().to_string_lossy();
    // A window can change size between our asking for it and using it. No program can prevent that.
    if !text.contains("VUID-VkSwapchainCreateInfoKHR-imageExtent-01274")
        && !text.contains("VUID-VkSwapchainCreateInfoKHR-pNext-07781")
    {
        let _ = writeln!(io::stderr(), "Vulkan validation: {text}");
        let mut list = lock(list);
        list.push(text.into_owned());
        list.truncate(100);
    }
    vk::FALSE
}
