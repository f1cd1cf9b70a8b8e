// Gauges, drawn on whole pixels after tone mapping.
// uses: scene

struct Bar {
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec3f,
    @location(1) width: f32,
    @location(2) fill: f32,
    @location(3) color: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // In pixels: where it is from the top left corner, and the bar's size.
    @location(0) place: vec4f,
    @location(1) color: vec4f,
    @location(2) fill: f32,
}

@vertex
fn bar_vertex(bar: Bar) -> Fragment {
    let centre = project(bar.position);
    let width = round(min(bar.width * scene.focal_length / centre.w, 120.0));
    let size = vec2f(width, round(clamp(0.1 * width, 4.0, 7.0)));
    let offset = (0.5 + 0.5 * quad_corner(bar.vertex)) * size;
    let pixel = round((0.5 + 0.5 * centre.xy / centre.w) * scene.size - 0.5 * size) + offset;
    let clip = select(NOWHERE, vec4f(2.0 * pixel / scene.size - 1.0, 0.0, 1.0), width >= 8.0);
    return Fragment(clip, vec4f(offset, size), bar.color, bar.fill);
}

@fragment
fn bar_fragment(in: Fragment) -> @location(0) vec4f {
    let share = (in.place.xy - 1.0) / (in.place.zw - 2.0);
    let full = all(share > vec2f(0.0)) && all(share < vec2f(saturate(in.fill), 1.0));
    let color = select(vec4f(0.04, 0.04, 0.04, 0.75), vec4f(in.color.rgb * (1.0 - 0.25 * share.y), 1.0), full);
    return vec4f(for_target(color.rgb), 1.0) * color.a * in.color.a;
}
