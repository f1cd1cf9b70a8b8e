// Sunlight, skylight, point lights and their shadows.

@group(0) @binding(13) var sun_map: texture_depth_2d;
// A row of six faces for each lamp, which is a point light that casts shadows.
@group(0) @binding(14) var lamp_map: texture_depth_2d;
@group(0) @binding(18) var fog_map: texture_2d<f32>;
@group(0) @binding(22) var comparing: sampler_comparison;

struct Surface {
    position: vec3f,
    normal: vec3f,
    color: vec3f,
    gloss: f32,
}

// Clip coordinates in one face of a lamp's cube. Faces overlap a little, to leave room to filter.
fn project_on_face(offset: vec3f, face: u32) -> vec4f {
    let turned = select(select(offset.zxy, offset.yzx, face < 4u), offset, face < 2u);
    return vec4f(0.98 * turned.yz, 1.0, select(turned.x, -turned.x, face % 2u == 1u));
}

fn lamp_share(lamp: u32, offset: vec3f) -> f32 {
    let size = abs(offset);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let face = 2u * axis + u32(offset[axis] < 0.0);
    let clip = project_on_face(offset, face);
    let uv = (0.5 + 0.5 * clip.xy / clip.w + vec2f(f32(face), f32(lamp))) / vec2f(6.0, 4.0);
    return textureSampleCompareLevel(lamp_map, comparing, uv, 1.01 * clip.z / clip.w);
}

// How much of the sun a point sees past models, crags and clouds.
fn sun_share(position: vec3f, normal: vec3f) -> f32 {
    let texel = 1.0 / f32(textureDimensions(sun_map).x);
    let lifted = position + normal * 3.0 * texel * scene.sun_reach;
    let clip = (scene.sun_projection * vec4f(lifted, 1.0)).xyz;
    let uv = 0.5 + 0.5 * clip.xy;
    let beyond = smoothstep(0.92, 1.0, max(abs(clip.x), abs(clip.y)));
    if SIMPLE {
        return 0.9 * mix(textureSampleCompareLevel(sun_map, comparing, uv, clip.z), 1.0, beyond);
    }
    let reach = vec4f(0.4, 0.9, -0.9, 0.4) * texel;
    let lit = textureSampleCompareLevel(sun_map, comparing, uv + reach.xy, clip.z)
        + textureSampleCompareLevel(sun_map, comparing, uv - reach.xy, clip.z)
        + textureSampleCompareLevel(sun_map, comparing, uv + reach.zw, clip.z)
        + textureSampleCompareLevel(sun_map, comparing, uv - reach.zw, clip.z);
    let clouds = sharp_noise((position.xy + scene.time * vec2f(7.0, 3.0)) / 3100.0).g;
    return mix(0.25 * lit, 1.0, beyond) * (1.0 - 0.3 * smoothstep(0.5, 0.68, clouds));
}

fn sunlight(position: vec3f, normal: vec3f) -> vec3f {
    return scene.sun_color * saturate(dot(normal, scene.sun_direction)) * sun_share(position, normal);
}

// `wrap` is 0 for a solid, and 1 for smoke, which takes light from any side. `on_screen` goes from
// 0 to 1 across the picture.
fn point_light(position: vec3f, normal: vec3f, on_screen: vec2f, wrap: f32) -> vec3f {
    let strip = vec2u(clamp(on_screen * STRIPS, vec2f(0.0), vec2f(STRIPS - 1)));
    let reaching = scene.columns[strip.x] & scene.rows[strip.y];
    var sum = vec3f(0.0);
    for (var word = 0u; word < 4u; word++) {
        for (var bits = reaching[word]; bits != 0u; bits &= bits - 1u) {
            let index = 32u * word + firstTrailingBit(bits);
            let light = scene.lights[index];
            let offset = position - light.position;
            let distance = max(length(offset), 1e-3);
            let fade = saturate(1.0 - distance / light.radius);
            let facing = saturate(0.15 - 0.85 * dot(normal, offset) / distance);
            var share = fade * fade * mix(facing, 0.5, wrap);
            if !SIMPLE && index < scene.lamps && share > 0.0 {
                share *= lamp_share(index, offset + normal * 0.02 * distance);
            }
            sum += light.color * share;
        }
    }
    return sum;
}

fn skylight(normal: vec3f) -> vec3f {
    let from_ground = scene.sun_color * vec3f(0.13, 0.12, 0.07);
    return mix(from_ground, scene.sky, 0.55 + 0.45 * normal.z);
}

fn shade(surface: Surface, pixel: vec2f) -> vec3f {
    let normal = surface.normal;
    let to_eye = normalize(scene.eye - surface.position);
    let sun = sunlight(surface.position, normal);
    let lamps = point_light(surface.position, normal, pixel / scene.drawn_size, 0.0);
    let diffuse = sun + skylight(normal) + lamps;
    if SIMPLE { return surface.color * diffuse; }

    let halfway = saturate(dot(normal, normalize(to_eye + scene.sun_direction)));
    let highlight = pow(halfway, exp2(2.0 + 6.0 * surface.gloss)) * surface.gloss;
    let grazing = 1.0 - saturate(dot(normal, to_eye));
    let sheen = scene.sky * (0.03 + 0.5 * grazing * grazing * grazing);
    return surface.color * diffuse + (sun * highlight + sheen) * surface.gloss;
}

// Haze starts behind what the camera looks at, so that zooming out does not dull the picture.
fn haze_share(position: vec3f) -> f32 {
    let behind = distance(position, scene.eye) - 0.9 * scene.distance;
    return 1.0 - exp2(-max(behind, 0.0) / (5.0 * scene.distance + 1500.0));
}

// The share of the light that the fog of war lets through. The map has a texel for each corner.
fn sight(at: vec2f) -> f32 {
    let size = vec2f(textureDimensions(fog_map));
    return textureSampleLevel(fog_map, clamped, (at / scene.fog_extent * (size - 1.0) + 0.5) / size, 0.0).r;
}

// A surface's light as it reaches the eye.
fn hazed(color: vec3f, position: vec3f) -> vec4f {
    return vec4f(mix(color, scene.haze, haze_share(position)) * sight(position.xy), 1.0);
}
