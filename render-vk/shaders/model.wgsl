// Posed models, for the camera and for the shadow maps.
// uses: scene drawn light

@group(0) @binding(9) var<storage> drawn: array<Drawn>;
@group(0) @binding(10) var<storage> listed: array<u32>;
@group(0) @binding(11) var<storage> posed: array<mat3x4f>;
@group(0) @binding(17) var textures: texture_2d_array<f32>;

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
    // Gloss, glow, role and texture.
    @location(6) finish: vec4u,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    // The light that it gives off, and its gloss.
    @location(3) glow: vec4f,
    // Where it is in its texture, and in the noise that weathers it.
    @location(4) uv: vec4f,
    @location(5) @interpolate(flat) role_and_texture: vec2u,
}

fn skin(vertex: Vertex) -> mat3x4f {
    let first = drawn[listed[vertex.entry]].first_bone;
    var sum = posed[first + vertex.bones.x];
    if vertex.weights.x < 1.0 {
        let weights = vertex.weights / dot(vertex.weights, vec4f(1.0));
        sum = sum * weights.x + posed[first + vertex.bones.y] * weights.y
            + posed[first + vertex.bones.z] * weights.z + posed[first + vertex.bones.w] * weights.w;
    }
    return sum;
}

@vertex
fn model_vertex(vertex: Vertex) -> Fragment {
    let record = &drawn[listed[vertex.entry]];
    let transform = skin(vertex);
    let position = vec4f(vertex.position, 1.0) * transform;
    let role = vertex.finish.z;

    var color = vec4f(to_linear(vertex.color.rgb), 1.0) * decode(unpack4x8unorm(record.tint));
    var uv = vertex.uv;
    if role == TEAM {
        color *= vec4f(to_linear(unpack4x8unorm(record.team).rgb), 1.0);
    } else if role >= LEFT_TREAD {
        uv.x -= select(record.treads.x, record.treads.y, role == RIGHT_TREAD);
    }
    let glow = color.rgb * f32(vertex.finish.y) / 24.0 + to_linear(unpack4x8unorm(record.glow).rgb);
    let weathering = (vertex.position.xy + vertex.position.z * vec2f(0.6, 0.8)) / 45.0;
    let texture = select(0u, record.first_texture + vertex.finish.w, vertex.finish.w != 0u);
    return Fragment(
        project(position), position, vec4f(vertex.normal.xyz, 0.0) * transform, color,
        vec4f(glow, f32(vertex.finish.x) / 255.0), vec4f(uv, weathering), vec2u(role, texture),
    );
}

@fragment
fn model_fragment(in: Fragment) -> @location(0) vec4f {
    // The back of a two-sided surface has the front's normal.
    let facet = cross(dpdy(in.position), dpdx(in.position));
    let normal = normalize(select(in.normal, -in.normal, dot(in.normal, facet) < 0.0));

    let slopes = mat2x2f(dpdx(in.uv.xy), dpdy(in.uv.xy));
    var color = in.color.rgb * (0.72 + 0.56 * noise(in.uv.zw).r);
    let texture = in.role_and_texture.y;
    if texture != 0u && texture <= textureNumLayers(textures) {
        let texel = textureSampleGrad(textures, tiled, in.uv.xy, texture - 1u, slopes[0], slopes[1]);
        color = in.color.rgb * texel.rgb;
    } else if in.role_and_texture.x >= LEFT_TREAD {
        let blur = saturate(1.5 * (abs(slopes[0].x) + abs(slopes[1].x)));
        color *= mix(select(0.35, 1.35, fract(in.uv.x / 1.4) < 0.6), 0.95, blur);
    }
    let light = shade(Surface(in.position, normal, color, in.glow.a), in.clip.xy) + in.glow.rgb;
    return hazed(light, in.position) * in.color.a;
}

// Flames cast no shadow.
fn unless_flame(vertex: Vertex, clip: vec4f) -> vec4f {
    return select(clip, NOWHERE, vertex.finish.y == 255u);
}

@vertex
fn model_in_sun(vertex: Vertex) -> @builtin(position) vec4f {
    let position = vec4f(vertex.position, 1.0) * skin(vertex);
    return unless_flame(vertex, scene.sun_projection * vec4f(position, 1.0));
}

// The arguments are the lamp and the face.
@vertex
fn model_in_lamp(vertex: Vertex) -> @builtin(position) vec4f {
    let offset = vec4f(vertex.position, 1.0) * skin(vertex) - scene.lights[arguments.x].position;
    return unless_flame(vertex, project_on_face(offset, arguments.y));
}
