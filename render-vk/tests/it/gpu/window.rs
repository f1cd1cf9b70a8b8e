use std::sync::{Arc, Mutex};

use phalanx_render_vk::{RenderError, Renderer};
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle,
};
use winit::window::Window;

use super::{RED, Studio, is_red, options};

#[test]
#[ignore = "needs Vulkan and an X display"]
fn a_window_gets_frames_whatever_happens_to_it() {
    // A process can have only one.
    let events = EventLoop::builder().with_any_thread(true).build().unwrap();
    #[expect(deprecated, reason = "this needs no events, so it does not run the loop")]
    let open = || events.create_window(Window::default_attributes()).unwrap();
    resize_200_times_and_to_nothing(Arc::new(open()));
    lose_the_surface(&open);
}

/// A window that the system may take away and give back, as it does on a phone.
struct Replaceable {
    display: Window,
    window: Mutex<Option<Window>>,
}

impl HasDisplayHandle for Replaceable {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.display.display_handle()
    }
}

impl HasWindowHandle for Replaceable {
    #[allow(unsafe_code)]
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let window = self.window.lock().unwrap();
        let raw = window.as_ref().ok_or(HandleError::Unavailable)?.window_handle()?.as_raw();
        // SAFETY: An X window's handle is only a number, which may outlive it.
        Ok(unsafe { WindowHandle::borrow_raw(raw) })
    }
}

fn lose_the_surface(open: &dyn Fn() -> Window) {
    let window = Arc::new(Replaceable { display: open(), window: Mutex::new(Some(open())) });
    let mut options = options();
    options.quality = None;
    let mut studio = Studio::new();
    studio.renderer = Some(Renderer::for_window(window.clone(), &options).unwrap());
    let present = |studio: &mut Studio, size| {
        let Studio { frame, models, renderer: Some(renderer) } = studio else { unreachable!() };
        (0..4).try_for_each(|_| renderer.present(frame, models, size))
    };
    present(&mut studio, [800, 600]).unwrap();
    *window.window.lock().unwrap() = None;
    assert!(matches!(present(&mut studio, [800, 601]), Err(RenderError::NoWindow(_))));

    *window.window.lock().unwrap() = Some(open());
    studio.place("MeridianTank", [0.0, 0.0], RED);
    present(&mut studio, [800, 600]).unwrap();
    assert_eq!(studio.renderer().stats().near_models, 1);
}

fn resize_200_times_and_to_nothing(window: Arc<Window>) {
    let mut studio = Studio::new();
    studio.renderer = Some(Renderer::for_window(window.clone(), &options()).unwrap());
    studio.place("MeridianTank", [0.0, 0.0], RED);

    let mut frames_with_a_model = 0;
    for step in 0..200_u32 {
        let size = [1 + step * 37 % 160, 1 + step * 53 % 120];
        let _ = window.request_inner_size(PhysicalSize::<u32>::from(size));
        // X has no empty windows, but other systems report a minimized one so. And what a program
        // has heard of its window's size is often out of date.
        let told = match step % 10 {
            3 => [0, 0],
            4 => [size[0], 0],
            7 => [size[0] + 9, size[1] + 5],
            _ => window.inner_size().into(),
        };
        let Studio { frame, models, renderer: Some(renderer) } = &mut studio else {
            unreachable!()
        };
        renderer.present(frame, models, told).unwrap();
        frames_with_a_model += renderer.stats().far_models;
    }
    assert!(frames_with_a_model > 50, "{frames_with_a_model}");
    assert!(studio.shoot().count(is_red) > 0);
}
