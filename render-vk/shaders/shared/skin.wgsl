// A model's vertices, and how its bones move them.

@group(0) @binding(9) var<storage> drawn: array<Drawn>;
@group(0) @binding(10) var<storage> listed: array<u32>;
@group(0) @binding(11) var<storage> posed: array<mat3x4f>;

const TEAM = 1u;
const LEFT_TREAD = 2u;
const RIGHT_TREAD = 3u;

struct Vertex {
    @builtin(instance_index) entry: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) color: vec4f,
    @location(3) uv: vec2f,
    @location(4) bones: vec4u,
    @location(5) weights: vec4f,
    // Gloss, glow and role, of a built-in model.
    @location(6) finish: vec4u,
    @location(7) tangent: vec4f,
    @location(8) second_uv: vec2f,
}

// For a vertex that follows one bone, as all those of built-in models do.
fn rigid(vertex: Vertex) -> mat3x4f {
    return posed[drawn[listed[vertex.entry]].first_bone + vertex.bones.x];
}

// The weights fall, so the first that is 0 ends them.
fn skin(vertex: Vertex) -> mat3x4f {
    let first = drawn[listed[vertex.entry]].first_bone;
    var weights = vertex.weights / dot(vertex.weights, vec4f(1.0));
    var bones = vertex.bones;
    var sum = mat3x4f();
    loop {
        sum += posed[first + bones.x] * weights.x;
        continuing {
            weights = vec4f(weights.yzw, 0.0);
            bones = bones.yzwx;
            break if !(weights.x > 0.0);
        }
    }
    return sum;
}

// 1, or -1 for a transform that mirrors.
fn handedness(transform: mat3x4f) -> f32 {
    return sign(dot(transform[0].xyz, cross(transform[1].xyz, transform[2].xyz)));
}

// A unit vector, or 0 for 0.
fn direction(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

// By the inverse transpose, so that it stays upright on a surface that is stretched.
fn move_normal(normal: vec3f, transform: mat3x4f) -> vec3f {
    let rows = mat3x3f(transform[0].xyz, transform[1].xyz, transform[2].xyz);
    let cofactors = mat3x3f(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    return direction(normal * cofactors) * handedness(transform);
}

// What an instance multiplies a surface's colour by.
fn paint(tint: u32, team: u32, role: u32) -> vec4f {
    let marking = select(vec3f(1.0), to_linear(unpack4x8unorm(team).rgb), role == TEAM);
    return decode(unpack4x8unorm(tint)) * vec4f(marking, 1.0);
}

// How far a surface has scrolled along its texture's u axis.
fn tread_run(treads: vec2f, role: u32) -> f32 {
    return select(0.0, select(treads.x, treads.y, role == RIGHT_TREAD), role >= LEFT_TREAD);
}

// The light and dark links of a tread that has no texture.
fn tread_links(along: f32) -> f32 {
    return mix(select(0.35, 1.35, fract(along / 1.4) < 0.6), 0.95, saturate(1.5 * fwidth(along)));
}

fn in_sun(position: vec3f) -> vec4f {
    return scene.sun_projection * vec4f(position, 1.0);
}

// The first two arguments are the lamp and the face.
fn in_lamp(position: vec3f) -> vec4f {
    return project_on_face(position - scene.lights[arguments.x].position, arguments.y);
}
