//! Draws as a game with its own Vulkan does, by way of the example that shows how.

#[path = "../../../examples/own_device/game.rs"]
mod game;

use std::ffi::c_void;

use phalanx_render_vk::ash::{self, vk};
use phalanx_render_vk::{Recorder, RenderError};

use super::{RED, SIZE, Studio, options};
use game::Game;

#[test]
#[ignore = "needs Vulkan"]
fn a_games_own_image_gets_the_picture_that_a_capture_gets() {
    let mut studio = Studio::new();
    studio.place("MeridianTank", [20.0, 0.0], RED);
    let expected = studio.shoot().picture;
    for format in [vk::Format::R8G8B8A8_UNORM, vk::Format::R8G8B8A8_SRGB] {
        let game = Game::new(format, SIZE, options().validation).unwrap();
        // SAFETY: The game has the features, and outlives the recorder.
        let recorder =
            unsafe { Recorder::new(&game.instance, game.physical, &game.device, &options()) };
        let mut recorder = recorder.unwrap();
        for _ in 0..=Recorder::FRAMES_IN_FLIGHT {
            // SAFETY: The game submits each frame, and waits for it.
            let pixels = game.draw(|commands, target| unsafe {
                recorder.record(commands, &studio.frame, &studio.models, target)
            });
            let expected: &[u8] = bytemuck::cast_slice(expected.pixels());
            assert!(
                pixels.unwrap().iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 2),
                "{format:?}"
            );
        }
        assert!(recorder.stats().draw_calls > 0);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_lost_device_is_reported_from_then_on() {
    unsafe extern "system" fn lost(
        _: vk::Device,
        _: vk::QueryPool,
        _: u32,
        _: u32,
        _: usize,
        _: *mut c_void,
        _: vk::DeviceSize,
        _: vk::QueryResultFlags,
    ) -> vk::Result {
        vk::Result::ERROR_DEVICE_LOST
    }
    let studio = Studio::new();
    let game = Game::new(vk::Format::R8G8B8A8_UNORM, SIZE, options().validation).unwrap();
    let real = &game.device;
    let failing = ash::Device::from_parts_1_3(
        real.handle(),
        ash::DeviceFnV1_0 { get_query_pool_results: lost, ..real.fp_v1_0().clone() },
        real.fp_v1_1().clone(),
        real.fp_v1_2().clone(),
        real.fp_v1_3().clone(),
    );
    // SAFETY: The game has the features, and outlives the recorder.
    let mut recorder =
        unsafe { Recorder::new(&game.instance, game.physical, &failing, &options()) }.unwrap();
    let outcomes = [(); 4].map(|()| {
        // SAFETY: The game submits each frame, and waits for it.
        game.draw(|commands, target| unsafe {
            recorder.record(commands, &studio.frame, &studio.models, target)
        })
        .err()
    });
    assert_eq!(
        outcomes,
        [None, None, Some(RenderError::DeviceLost), Some(RenderError::DeviceLost)]
    );
}
