// The ground's samples. `passes/land.rs` fills them.

@group(0) @binding(15) var height_map: texture_2d<f32>;
// How much is cliff, how much is water, and how much water and cliff there is further around.
@group(0) @binding(16) var cover_map: texture_2d<f32>;

fn grid_point(at: vec2f) -> vec2f {
    return (at - scene.ground_min) / scene.ground_step;
}

// Filtered here, since a sampler's weights have too few bits for heights.
fn ground_height(at: vec2f) -> f32 {
    let last = vec2f(textureDimensions(height_map)) - 1.0;
    let point = clamp(grid_point(at), vec2f(0.0), last);
    let cell = min(floor(point), last - 1.0);
    let corners = textureGather(0, height_map, nearest, (cell + 1.0) / (last + 1.0));
    let rows = mix(corners.wx, corners.zy, point.x - cell.x);
    return mix(rows.x, rows.y, point.y - cell.y);
}

fn ground_cover(at: vec2f) -> vec4f {
    let uv = (grid_point(at) + 0.5) / vec2f(textureDimensions(cover_map));
    return textureSampleLevel(cover_map, clamped, uv, 0.0);
}
