use glam::Vec3;
use phalanx_render_vk::frame::{Bar, Beam, Camera, Instance, Light, Mark, Particle};
use phalanx_render_vk::{Recorder, RenderError, Renderer};

use super::{RED, Studio, options};

#[test]
#[ignore = "needs Vulkan"]
fn a_device_is_chosen_by_part_of_its_name() {
    let name = Studio::new().renderer().device_name().to_owned();
    let mut options = options();
    options.device = Some(name[1..].to_uppercase());
    assert_eq!(Studio::with(&options).renderer().device_name(), name);
    options.device = Some("abacus".into());
    let refusal = Renderer::new(&options).err().unwrap().to_string();
    assert!(refusal.contains(&format!("{name} does not match `abacus`")), "{refusal}");
}

#[test]
#[ignore = "needs Vulkan"]
fn what_is_past_a_limit_is_refused_and_the_renderer_goes_on() {
    let mut studio = Studio::new();
    let tank = *studio.place("MeridianTank", [0.0, 0.0], RED);
    let before = studio.shoot();
    let Studio { frame, models, renderer: Some(renderer) } = &mut studio else { unreachable!() };
    for size in [[0, 5], [5, 0], [u32::MAX, 5]] {
        assert!(matches!(
            renderer.capture(frame, models, size),
            Err(RenderError::OutOfRange { .. })
        ));
    }
    for size in [[1, 1], [3, 701], [701, 2]] {
        assert_eq!(renderer.capture(frame, models, size).unwrap().size(), size);
    }
    assert!(matches!(renderer.present(frame, models, [5, 5]), Err(RenderError::NoWindow(_))));
    frame.instances.resize(Recorder::MAX_INSTANCES + 1, tank);
    let refusal = renderer.capture(frame, models, [5, 5]).unwrap_err().to_string();
    assert_eq!(refusal, "the number of instances is 1048577, but must be from 0 to 1048576");
    frame.instances.truncate(1);
    assert_eq!(studio.shoot().changes(&before), 0);
}

#[test]
#[ignore = "needs Vulkan"]
fn numbers_that_make_no_sense_harm_no_later_frame() {
    fn filled<T: bytemuck::Pod>(number: f32) -> T {
        bytemuck::pod_read_unaligned(&number.to_le_bytes().repeat(size_of::<T>() / 4))
    }
    let mut studio = Studio::new();
    let tank = *studio.place("MeridianTank", [0.0, 0.0], RED);
    let (sound, before) = (studio.frame.clone(), studio.shoot());
    for number in [f32::NAN, f32::INFINITY, -1.0, 0.0, f32::from_bits(u32::MAX), 1e30] {
        let (frame, wild) = (&mut studio.frame, filled::<Instance>(number));
        frame.instances.extend([
            wild,
            Instance { model: tank.model, tint: tank.tint, ..wild },
            Instance { pose: wild.pose, clip: wild.clip, progress: number, ..tank },
            Instance { rotation: wild.rotation, scale: wild.scale, ..tank },
        ]);
        frame.particles.push(filled::<Particle>(number));
        frame.beams.push(filled::<Beam>(number));
        frame.marks.push(filled::<Mark>(number));
        frame.bars.push(filled::<Bar>(number));
        frame.lights.push(Light {
            position: Vec3::Z,
            radius: number,
            color: Vec3::ONE,
            casts_shadows: true,
        });
        studio.shoot();
        let point = Vec3::splat(number);
        studio.frame.camera = Camera { eye: point, target: point, field_of_view: number };
        studio.shoot();
        studio.frame = sound.clone();
        assert_eq!(studio.shoot().changes(&before), 0, "{number}");
    }
}
