use std::sync::Arc;

use phalanx_render_vk::Renderer;
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::Window;

use super::{RED, Studio, is_red, options};

#[test]
#[ignore = "needs Vulkan and an X display"]
fn a_window_gets_frames_through_200_resizes_and_while_it_has_no_size() {
    let events = EventLoop::builder().with_any_thread(true).build().unwrap();
    #[expect(deprecated, reason = "this needs no events, so it does not run the loop")]
    let window = Arc::new(events.create_window(Window::default_attributes()).unwrap());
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
