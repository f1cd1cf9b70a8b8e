// The quads that culling asks for: the dark patch under a model, and the icon that replaces it.
// uses: scene drawn land

@group(0) @binding(9) var<storage> drawn: array<Drawn>;

struct Contact {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) darkness: f32,
}

// Stands in for the skylight that a model keeps from the ground around it.
@vertex
fn contact_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Contact {
    let record = drawn[index];
    let corner = quad_corner(vertex);
    let half = record.footprint + min(0.7 * record.footprint, vec2f(7.0)) + 0.8;
    let at = record.position.xy + turn(corner * half, record.heading);
    let altitude = abs(record.position.z - ground_height(record.position.xy));
    let darkness = 0.6 * saturate(1.0 - altitude / 5.0) * unpack4x8unorm(record.tint).a;
    let clip = project_nearer(vec3f(at, ground_height(at)), 4.0 + 0.3 * half.x);
    return Contact(select(NOWHERE, clip, darkness > 0.0), corner, darkness);
}

@fragment
fn contact_fragment(in: Contact) -> @location(0) vec4f {
    let reach = sqrt(length(in.corner * in.corner));
    return vec4f(0.0, 0.0, 0.0, in.darkness * (1.0 - smoothstep(0.35, 1.0, reach)));
}

// `passes/records.rs` repeats these.
const DOT = 1u;
const DIAMOND = 2u;
const ARROW = 3u;

struct Icon {
    @builtin(position) clip: vec4f,
    // In pixels from its centre.
    @location(0) offset: vec2f,
    @location(1) color: vec3f,
    @location(2) half: f32,
    @location(3) @interpolate(flat) shape: u32,
}

@vertex
fn icon_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Icon {
    let record = drawn[arrayLength(&drawn) - 1u - index];
    let centre = project_nearer(record.position, 60.0 + 0.02 * scene.distance);
    let least = max(select(2.8, 1.8, record.icon == DOT), 1.2 * coarseness());
    let half = max(min(0.7 * record.radius * scene.focal_length / centre.w, 7.0), least);
    let offset = quad_corner(vertex) * half;
    let color = to_linear(unpack4x8unorm(record.team).rgb) + to_linear(unpack4x8unorm(record.glow).rgb);
    return Icon(shift_by_pixels(centre, offset), offset, color, half, record.icon);
}

@fragment
fn icon_fragment(in: Icon) -> @location(0) vec4f {
    let size = abs(in.offset);
    var depth = in.half - max(size.x, size.y);
    switch in.shape {
        case DOT { depth = in.half - length(size); }
        case DIAMOND { depth = 0.707 * (in.half - size.x - size.y); }
        case ARROW { depth = min(0.447 * (in.half + in.offset.y - 2.0 * size.x), in.half - in.offset.y); }
        default {}
    }
    if depth < 0.0 { discard; }
    let rim = 0.25 * in.half;
    return vec4f(in.color * mix(0.2, 1.1, smoothstep(rim - 0.6, rim + 0.4, depth)), 1.0);
}
