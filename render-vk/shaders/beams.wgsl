// Glowing lines.
// uses: scene

struct Beam {
    @builtin(vertex_index) vertex: u32,
    @location(0) tail: vec3f,
    @location(1) width: f32,
    @location(2) head: vec3f,
    @location(3) brightness: f32,
    @location(4) tail_color: vec4f,
    @location(5) head_color: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) across: f32,
}

@vertex
fn beam_vertex(beam: Beam) -> Fragment {
    let corner = quad_corner(beam.vertex);
    let end = select(beam.tail, beam.head, corner.x > 0.0);
    let color = decode(select(beam.tail_color, beam.head_color, corner.x > 0.0));
    let side = normalize(cross(beam.head - beam.tail, scene.eye - end));
    // Twice as wide as asked, since it fades towards its edges.
    let half = max(beam.width, coarseness() * distance(end, scene.eye) / scene.focal_length);
    // A line that was widened to a pixel is dimmed to match, but stays visible.
    let brightness = beam.brightness * max(beam.width / half, 0.3);
    return Fragment(project(end + side * corner.y * half), vec4f(color.rgb * brightness, color.a), corner.y);
}

@fragment
fn beam_fragment(in: Fragment) -> @location(0) vec4f {
    let core = saturate(1.0 - in.across * in.across);
    return vec4f(in.color.rgb * saturate(in.color.a) * core * core, 0.0);
}
