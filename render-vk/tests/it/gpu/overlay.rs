use epaint::textures::{TextureOptions, TexturesDelta};
use epaint::{
    ClippedPrimitive, Color32, ColorImage, ImageDelta, Mesh, Primitive, Rect, TextureId, pos2,
};

use super::{BLUE, RED, Studio};

const ID: TextureId = TextureId::Managed(3);

/// A square 40 points wide in the top left corner, of which only the upper 10 are let through.
fn show(studio: &mut Studio, delta: TexturesDelta) -> [phalanx_render_vk::frame::Color; 3] {
    let rect = |x, y| Rect::from_min_max(pos2(0.0, 0.0), pos2(x, y));
    let mut mesh = Mesh::with_texture(ID);
    mesh.add_rect_with_uv(rect(40.0, 40.0), rect(1.0, 1.0), Color32::WHITE);
    let square =
        ClippedPrimitive { clip_rect: rect(9000.0, 10.0), primitive: Primitive::Mesh(mesh) };
    studio.renderer().set_overlay(vec![square], delta, 2.0);
    let picture = studio.shoot().picture;
    [picture.pixel(10, 15), picture.pixel(70, 15), picture.pixel(10, 25)]
}

#[test]
#[ignore = "needs Vulkan"]
fn the_overlay_is_scaled_and_clipped_and_its_textures_change_and_go() {
    let mut studio = Studio::new();
    let bare = show(&mut studio, TexturesDelta::default());
    let mut delta = TexturesDelta::default();
    delta.push(
        ID,
        ImageDelta::full(ColorImage::filled([2, 1], Color32::RED), TextureOptions::NEAREST),
    );
    assert_eq!(show(&mut studio, delta), [RED, RED, bare[2]]);

    let mut delta = TexturesDelta::default();
    let patch = ColorImage::filled([1, 1], Color32::BLUE);
    delta.push(ID, ImageDelta::partial([1, 0], patch, TextureOptions::NEAREST));
    delta.free.insert(ID);
    assert_eq!(show(&mut studio, delta), [RED, BLUE, bare[2]]);
    assert_eq!(show(&mut studio, TexturesDelta::default()), bare);
}
