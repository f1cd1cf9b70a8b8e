//! Looks at what the renderer draws. Every test fails if the validation layer says anything.

mod effects;
mod failures;
mod land;
mod lighting;
mod materials;
mod meshes;
mod models;
#[cfg(feature = "egui")]
mod overlay;
#[allow(unsafe_code)]
mod own_device;
mod quality;
mod samples;
mod scale;
mod textures;
#[cfg(target_os = "linux")]
mod window;

use std::f32::consts::FRAC_PI_2;
use std::{env, thread};

use glam::{Vec2, Vec3};
use phalanx_render_vk::frame::{Camera, Color, Frame, Instance};
use phalanx_render_vk::model::Models;
use phalanx_render_vk::{Options, Picture, Quality, Renderer};

use crate::gltf_file::{File, load};

const SIZE: [u32; 2] = [256, 192];
const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
/// Points on a [`File::card`], a quarter of the way in from its sides.
const LEFT: Vec3 = Vec3::new(-20.0, 0.0, 5.0);
const RIGHT: Vec3 = Vec3::new(20.0, 0.0, 5.0);

fn options() -> Options {
    let mut options = Options::default();
    // Only someone who knows that the layer is missing can do without it.
    options.validation = env::var("PHALANX_VALIDATION").as_deref() != Ok("0");
    options.quality = Some(Quality::High);
    (options.antialiasing, options.shadow_size) = (false, 512);
    options
}

/// A renderer, and a frame that looks almost straight down on about 170 by 130 of meadow.
struct Studio {
    frame: Frame,
    models: Models,
    renderer: Option<Renderer>,
}

impl Studio {
    fn new() -> Self {
        Self::with(&options())
    }

    fn with(options: &Options) -> Self {
        let renderer = Renderer::new(options).unwrap_or_else(|error| panic!("{error}"));
        let mut frame = Frame::default();
        frame.camera = Camera::orbit(Vec3::ZERO, 200.0, FRAC_PI_2, 1.5);
        Self { frame, models: Models::new(), renderer: Some(renderer) }
    }

    fn renderer(&mut self) -> &mut Renderer {
        self.renderer.as_mut().unwrap()
    }

    fn place(&mut self, model: &str, [x, y]: [f32; 2], team: Color) -> &mut Instance {
        let model = self.models.named(model).unwrap().unwrap();
        self.frame.instances.push(Instance::new(model, Vec3::new(x, y, 0.0), team));
        self.frame.instances.last_mut().unwrap()
    }

    /// Shoots a file's model alone, at the origin.
    fn show(&mut self, file: &File) -> Shot {
        load(&mut self.models, "shown.glb", file.binary()).unwrap();
        self.frame.instances.clear();
        self.place("shown", [0.0, 0.0], RED);
        self.shoot()
    }

    fn shoot(&mut self) -> Shot {
        let picture = self.renderer.as_mut().unwrap().capture(&self.frame, &self.models, SIZE);
        Shot { picture: picture.unwrap(), camera: self.frame.camera }
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let messages = self.renderer.take().unwrap().messages();
        assert!(thread::panicking() || messages.is_empty(), "{messages:#?}");
    }
}

struct Shot {
    picture: Picture,
    camera: Camera,
}

impl Shot {
    /// The sRGB colour, from 0 to 255, of the pixel that shows a point.
    fn at(&self, point: impl Into<Vec3>) -> Vec3 {
        let size = Vec2::from(self.picture.size().map(|side| side as f32));
        let pixel = self.camera.project(point.into(), size).unwrap();
        assert!(pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(size).all(), "{pixel} is out of view");
        rgb(self.picture.pixel(pixel.x as u32, pixel.y as u32))
    }

    /// By how much a point is brighter here than in another shot.
    fn gain(&self, other: &Self, point: impl Into<Vec3> + Copy) -> f32 {
        (self.at(point) - other.at(point)).element_sum() / 3.0
    }

    fn count(&self, test: fn(Vec3) -> bool) -> usize {
        self.picture.pixels().iter().filter(|&&pixel| test(rgb(pixel))).count()
    }

    /// How many pixels are plainly different in another shot.
    fn changes(&self, other: &Self) -> usize {
        let pairs = self.picture.pixels().iter().zip(other.picture.pixels());
        pairs.filter(|&(&a, &b)| !rgb(a).abs_diff_eq(rgb(b), 10.0)).count()
    }
}

fn rgb(Color([red, green, blue, _]): Color) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from))
}

fn is_red(color: Vec3) -> bool {
    color.x > 60.0 + 1.5 * color.y.max(color.z)
}

fn is_blue(color: Vec3) -> bool {
    color.z > 60.0 + 1.5 * color.x.max(color.y)
}
