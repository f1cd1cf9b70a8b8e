// What every pass knows about the frame. `passes/scene.rs` fills it.

struct Light {
    position: vec3f,
    radius: f32,
    color: vec3f,
}

struct Scene {
    view_projection: mat4x4f,
    sun_projection: mat4x4f,
    // The planes around the view, facing in.
    sides: array<vec4f, 4>,
    eye: vec3f,
    time: f32,
    right: vec3f,
    focal_length: f32,
    up: vec3f,
    distance: f32,
    sun_direction: vec3f,
    // Half the width of the land that the sun's shadow map covers.
    sun_reach: f32,
    sun_color: vec3f,
    // How many of the first lights cast shadows.
    lamps: u32,
    sky: vec3f,
    haze: vec3f,
    @align(16) size: vec2f,
    ground_min: vec2f,
    ground_step: vec2f,
    fog_extent: vec2f,
    // The size at which the scene is drawn. `size` and all lengths in pixels are the target's.
    @size(16) drawn_size: vec2f,
    // One bit for each light that reaches a strip of the picture.
    columns: array<vec4u, STRIPS>,
    rows: array<vec4u, STRIPS>,
    lights: array<Light, 128>,
}

const STRIPS = 32;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(17) var noise_map: texture_2d<f32>;
@group(0) @binding(19) var clamped: sampler;
@group(0) @binding(20) var tiled: sampler;
@group(0) @binding(21) var nearest: sampler;

// Each entry point that reads these says what they are.
var<immediate> arguments: vec4u;

// A position that leaves a triangle with nothing to draw.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);

fn project(point: vec3f) -> vec4f {
    return scene.view_projection * vec4f(point, 1.0);
}

// The same pixel as `project`, but winning the depth test against what is a little in front.
fn project_nearer(point: vec3f, lead: f32) -> vec4f {
    let to_eye = scene.eye - point;
    return project(point + to_eye * min(lead / length(to_eye), 0.5));
}

// How many of the target's pixels one of the scene's is wide.
fn coarseness() -> f32 {
    return scene.size.y / scene.drawn_size.y;
}

fn shift_by_pixels(clip: vec4f, pixels: vec2f) -> vec4f {
    return clip + vec4f(2.0 * pixels / scene.size * clip.w, 0.0, 0.0);
}

// The corners of two triangles that fill the square from -1 to 1.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex)) & vec2u(1u)) * 2.0 - 1.0;
}

fn turn(point: vec2f, heading: vec2f) -> vec2f {
    return heading * point.x + vec2f(-heading.y, heading.x) * point.y;
}

fn to_linear(color: vec3f) -> vec3f {
    if SIMPLE { return color * (color * (color * 0.3053 + 0.6822) + 0.0125); }
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color < vec3f(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3f(0.0031308));
}

fn decode(color: vec4f) -> vec4f {
    return vec4f(to_linear(color.rgb), color.a);
}

// What to write for an sRGB colour. `arguments.x` says whether the target encodes by itself.
fn for_target(color: vec3f) -> vec3f {
    return select(color, to_linear(color), arguments.x != 0u);
}

// Two kinds of cloud, grain, and cells that are 1 at their centres. It repeats every 1.
fn noise(at: vec2f) -> vec4f {
    return textureSample(noise_map, tiled, at);
}

// For a branch, where the neighbouring pixels cannot be asked how fast `at` changes.
fn noise_in_branch(at: vec2f, slopes: mat2x2f) -> vec4f {
    return textureSampleGrad(noise_map, tiled, at, slopes[0], slopes[1]);
}

fn sharp_noise(at: vec2f) -> vec4f {
    return textureSampleLevel(noise_map, tiled, at, 0.0);
}

// 1 where a distance is negative and 0 elsewhere, with a pixel's blur.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance / max(fwidth(distance), 1e-6));
}
