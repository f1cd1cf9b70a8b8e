// egui's triangles, whose colours are premultiplied sRGB.
// uses: scene

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(2) var filtering: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

// The second argument has the bits of the number of pixels to a point.
@vertex
fn overlay_vertex(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Fragment {
    let pixel = point * bitcast<f32>(arguments.y);
    return Fragment(vec4f(2.0 * pixel / scene.size - 1.0, 0.0, 1.0), uv, color);
}

@fragment
fn overlay_fragment(in: Fragment) -> @location(0) vec4f {
    let color = in.color * textureSample(picture, filtering, in.uv);
    return vec4f(for_target(color.rgb), color.a);
}
