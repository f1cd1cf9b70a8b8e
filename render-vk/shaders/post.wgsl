// Bloom and tone mapping, each on a triangle that covers its target.
// uses: scene

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bloom: texture_2d<f32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn screen_vertex(@builtin(vertex_index) vertex: u32) -> Fragment {
    let uv = 2.0 * vec2f(vec2u(vertex & 1u, vertex >> 1u));
    return Fragment(vec4f(2.0 * uv - 1.0, 0.0, 1.0), uv);
}

// One pixel that is infinite or not a number would otherwise spread over the picture.
fn read(uv: vec2f) -> vec3f {
    let light = textureSampleLevel(source, clamped, uv, 0.0).rgb;
    return select(vec3f(0.0), min(light, vec3f(40.0)), light > vec3f(0.0));
}

fn blurred(uv: vec2f, texels: f32) -> vec3f {
    let reach = texels / vec2f(textureDimensions(source));
    let other = vec2f(reach.x, -reach.y);
    return 0.25 * (read(uv + reach) + read(uv - reach) + read(uv + other) + read(uv - other));
}

// The argument is 1 for the first step, which keeps only what is brighter than white.
@fragment
fn bloom_down(in: Fragment) -> @location(0) vec4f {
    let light = blurred(in.uv, 1.0);
    let peak = max(light.r, max(light.g, light.b));
    return vec4f(light * select(1.0, saturate(1.0 - 1.0 / max(peak, 1e-3)), arguments.x == 1u), 1.0);
}

// Blends with the larger level.
@fragment
fn bloom_up(in: Fragment) -> @location(0) vec4f {
    return vec4f(blurred(in.uv, 0.75), 1.0) * 0.6;
}

// Leaves dim colours as they are, and rolls bright ones off through yellow to white, like film.
fn compress(light: vec3f) -> vec3f {
    const KNEE = 0.55;
    let spilt = light + 0.04 * max(light.r + light.g + light.b - 2.0, 0.0);
    let rolled = 1.0 - (1.0 - KNEE) * exp((KNEE - spilt) / (1.0 - KNEE) * 0.9);
    return select(spilt, rolled, spilt > vec3f(KNEE));
}

@fragment
fn tone_map(in: Fragment) -> @location(0) vec4f {
    var light = read(in.uv);
    if !SIMPLE {
        light += 0.55 * textureSampleLevel(bloom, clamped, in.uv, 0.0).rgb;
    }
    let off_centre = in.uv - 0.5;
    var color = to_srgb(compress(light * (1.0 - 0.5 * dot(off_centre, off_centre))));
    color = mix(color, smoothstep(vec3f(0.0), vec3f(1.0), color), 0.25);
    return vec4f(for_target(color), 1.0);
}

// Enlarges a picture that is already tone mapped.
@fragment
fn stretch(in: Fragment) -> @location(0) vec4f {
    return textureSample(source, clamped, in.uv);
}
