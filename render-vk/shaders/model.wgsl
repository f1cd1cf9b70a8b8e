// Built-in models for the camera, and whatever is opaque for the shadow maps.
// uses: scene drawn light skin

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    // The light that it gives off, and its gloss.
    @location(3) glow: vec4f,
    // Where it is in the noise that weathers it and along a tread, and 1 if it is a tread.
    @location(4) place: vec4f,
}

@vertex
fn model_vertex(vertex: Vertex) -> Fragment {
    let record = &drawn[listed[vertex.entry]];
    let transform = rigid(vertex);
    let position = vec4f(vertex.position, 1.0) * transform;
    let role = vertex.finish.z;

    let color = decode(vertex.color) * paint(record.tint, record.team, role);
    let glow = color.rgb * f32(vertex.finish.y) / 24.0 + to_linear(unpack4x8unorm(record.glow).rgb);
    let weathering = (vertex.position.xy + vertex.position.z * vec2f(0.6, 0.8)) / 45.0;
    let along = vertex.uv.x - tread_run(record.treads, role);
    return Fragment(
        project(position), position, move_normal(vertex.normal.xyz, transform), color,
        vec4f(glow, f32(vertex.finish.x) / 255.0), vec4f(weathering, along, f32(role >= LEFT_TREAD)),
    );
}

@fragment
fn model_fragment(in: Fragment) -> @location(0) vec4f {
    var color = in.color.rgb * mix(1.0, tread_links(in.place.z), in.place.w);
    if !SIMPLE {
        color *= 0.72 + 0.56 * noise(in.place.xy).r;
    }
    let surface = Surface(in.position, normalize(in.normal), color, in.glow.a);
    return hazed(shade(surface, in.clip.xy) + in.glow.rgb, in.position) * in.color.a;
}

// Flames cast no shadow.
fn unless_flame(vertex: Vertex, clip: vec4f) -> vec4f {
    return select(clip, NOWHERE, vertex.finish.y == 255u);
}

@vertex
fn model_in_sun(vertex: Vertex) -> @builtin(position) vec4f {
    return unless_flame(vertex, in_sun(vec4f(vertex.position, 1.0) * skin(vertex)));
}

@vertex
fn model_in_lamp(vertex: Vertex) -> @builtin(position) vec4f {
    return unless_flame(vertex, in_lamp(vec4f(vertex.position, 1.0) * skin(vertex)));
}
