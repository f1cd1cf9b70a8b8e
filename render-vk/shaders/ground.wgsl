// Meadow, earth, crags and water, on square patches that are finer near the camera.
// uses: scene land light

// Cells along a patch's side. One more ring of vertices hangs down, to hide cracks between patches.
const CELLS = 16;

struct Vertex {
    @builtin(vertex_index) index: u32,
    // The patch's least corner and its side.
    @location(0) square: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

fn place(vertex: Vertex) -> vec3f {
    let node = vec2i(i32(vertex.index) % (CELLS + 3), i32(vertex.index) / (CELLS + 3)) - 1;
    let on_patch = clamp(node, vec2i(0), vec2i(CELLS));
    let cell = vertex.square.z / CELLS;
    let at = vertex.square.xy + vec2f(on_patch) * cell;
    let skirt = select(0.0, min(2.0 * cell, 60.0), any(node != on_patch));

    let cover = ground_cover(at);
    let lumps = sharp_noise(at / 420.0);
    let mass = smoothstep(0.4, 0.85, cover.r + 0.3 * (lumps.a - 0.6) * cover.r);
    let crag = mass * (4.0 + 16.0 * lumps.a + 30.0 * cover.a * lumps.r);
    let bank = 1.5 * smoothstep(0.2, 0.5, cover.g);
    return vec3f(at, ground_height(at) + crag - bank - skirt);
}

@vertex
fn ground_in_sun(vertex: Vertex) -> @builtin(position) vec4f {
    // Sunk a little, so that gentle slopes do not shade themselves.
    return scene.sun_projection * vec4f(place(vertex) - scene.sun_direction, 1.0);
}

@vertex
fn ground_vertex(vertex: Vertex) -> Fragment {
    let position = place(vertex);
    let at = position.xy;
    let x = vec2f(scene.ground_step.x, 0.0);
    let y = vec2f(0.0, scene.ground_step.y);
    let fall = vec2f(ground_height(at - x) - ground_height(at + x), ground_height(at - y) - ground_height(at + y));
    return Fragment(project(position), position, vec3f(fall / scene.ground_step, 2.0));
}

// The noise at four sizes, each turned so that no two repeat together.
struct Layers {
    region: vec4f,
    field: vec4f,
    clump: vec4f,
    blade: vec4f,
}

fn region_point(at: vec2f) -> vec2f { return at / 2900.0 + 0.37; }
fn field_point(at: vec2f) -> vec2f { return turn(at, vec2f(0.8, 0.6)) / 610.0; }
fn clump_point(at: vec2f) -> vec2f { return turn(at, vec2f(0.28, -0.96)) / 127.0; }

fn layers_at(at: vec2f) -> Layers {
    let region = noise(region_point(at));
    let clump = noise(clump_point(at));
    if SIMPLE { return Layers(region, mix(region.grba, clump.grba, 0.3), clump, vec4f(0.5, 0.5, clump.b, 0.5)); }
    return Layers(region, noise(field_point(at)), clump, noise(turn(at, vec2f(-0.6, 0.8)) / 37.0));
}

fn meadow(layers: Layers, worn: f32) -> vec3f {
    let dryness = 0.5 * layers.region.r + 0.35 * layers.field.g + 0.15 * layers.clump.r;
    var grass = mix(vec3f(0.062, 0.112, 0.030), vec3f(0.125, 0.165, 0.040), smoothstep(0.36, 0.5, dryness));
    grass = mix(grass, vec3f(0.235, 0.215, 0.070), smoothstep(0.48, 0.66, dryness));
    grass *= 0.45 + 0.5 * layers.blade.b + 0.35 * layers.clump.b + 0.25 * layers.clump.g;
    let tufts = smoothstep(0.5, 0.62, 0.15 * layers.blade.a + 0.4 * layers.blade.b + 0.4 * layers.clump.r);
    grass *= mix(vec3f(1.0), vec3f(0.7, 0.8, 0.72), tufts);

    var earth = mix(vec3f(0.15, 0.105, 0.055), vec3f(0.31, 0.235, 0.125), layers.field.r);
    earth *= 0.68 + 0.3 * layers.clump.g + 0.34 * layers.blade.b;
    earth *= 1.0 + 0.3 * smoothstep(0.9, 0.96, layers.blade.a * (0.45 + layers.clump.r));

    let wear = 0.42 * layers.region.g + 0.33 * layers.field.r + 0.15 * layers.clump.g + 0.1 * layers.blade.b;
    return mix(grass, earth, smoothstep(0.525, 0.57, wear + worn));
}

// Swells and clods that are only painted: how much more or less a point leans towards the sun.
fn unevenness(at: vec2f, layers: Layers) -> vec3f {
    if SIMPLE { return vec3f(0.0); }
    let sunward = scene.sun_direction.xy;
    let swell = layers.region.a - noise(region_point(at + 40.0 * sunward)).a;
    let hump = layers.field.r - noise(field_point(at + 7.0 * sunward)).r;
    let clod = layers.clump.g - noise(clump_point(at + 1.0 * sunward)).g;
    return vec3f(sunward * (0.7 * swell + 1.3 * hump + 1.7 * clod), 0.0);
}

// `across` is how far the position moves from a pixel to the next, each way.
fn rock(position: vec3f, across: mat2x3f, layers: Layers) -> vec3f {
    let to_strata = mat3x2f(vec2f(0.0, 1.0 / 2000.0), vec2f(0.0, 1.0 / 2000.0), vec2f(1.0 / 70.0, 0.0));
    var strata = layers.clump;
    if !SIMPLE {
        strata = noise_in_branch(to_strata * position + vec2f(0.08 * layers.field.r, 0.0), to_strata * across);
    }
    let color = mix(vec3f(0.11, 0.105, 0.1), vec3f(0.25, 0.23, 0.2), smoothstep(0.3, 0.7, strata.r));
    return color * (0.65 + 0.4 * layers.clump.g + 0.3 * layers.blade.b);
}

fn water(position: vec3f, across: mat2x3f, layers: Layers, depth: f32) -> Surface {
    var swell = layers.clump;
    var ripple = layers.field;
    if !SIMPLE {
        let to_swell = mat3x2f(vec2f(1.0 / 150.0, 0.0), vec2f(0.0, 1.0 / 150.0), vec2f(0.0));
        let to_ripple = mat3x2f(vec2f(0.8 / 210.0, 0.6 / 90.0), vec2f(-0.6 / 210.0, 0.8 / 90.0), vec2f(0.0));
        swell = noise_in_branch(to_swell * position + scene.time * vec2f(0.012, 0.007), to_swell * across);
        ripple = noise_in_branch(to_ripple * position - scene.time * vec2f(0.03, 0.01), to_ripple * across);
    }
    let normal = normalize(vec3f(0.7 * (swell.rg + ripple.gr - 1.0), 1.0));
    var color = mix(vec3f(0.085, 0.19, 0.16), vec3f(0.008, 0.06, 0.1), smoothstep(0.0, 0.8, depth));
    color += vec3f(0.03, 0.06, 0.07) * smoothstep(0.45, 0.75, 0.6 * swell.r + 0.4 * ripple.b);
    return Surface(position, normal, color, 0.9);
}

@fragment
fn ground_fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.position.xy;
    let layers = layers_at(at);
    let cover = ground_cover(at);
    let ragged = 0.3 * (layers.clump.r - 0.5);
    let slope = normalize(in.normal);
    var surface = Surface(in.position, slope, meadow(layers, 0.3 * cover.a * (1.0 - cover.r) + 0.2 * cover.g), 0.0);

    // Crags show their facets, as the models do, and keep some turf where they are level.
    let across = mat2x3f(dpdx(in.position), dpdy(in.position));
    let facet = normalize(cross(across[1], across[0]));
    let crag = smoothstep(0.38, 0.5, cover.r + ragged);
    let turf = smoothstep(0.82, 0.93, facet.z + ragged) * smoothstep(0.35, 0.55, layers.field.g);
    let bare = max(crag * select(1.0 - 0.8 * turf, 1.0, SIMPLE), 1.0 - smoothstep(0.72, 0.84, slope.z + 0.5 * ragged));
    if bare > 0.0 {
        surface.color = mix(surface.color, rock(in.position, across, layers), bare);
    }
    surface.normal = normalize(mix(slope + unevenness(at, layers), facet, crag));

    let wet = cover.g + ragged * saturate(4.0 * cover.g);
    surface.color *= 1.0 - 0.4 * smoothstep(0.36, 0.5, wet);
    let flooded = smoothstep(0.47, 0.52, wet);
    if flooded > 0.0 {
        var sea = water(in.position, across, layers, 2.0 * min(cover.b, wet) - 0.9);
        let surf = 0.56 + select(0.03 * sin(1.3 * scene.time + 30.0 * layers.field.r), 0.0, SIMPLE);
        sea.color += 0.3 * layers.blade.b * (1.0 - smoothstep(0.5, surf + 0.04, wet));
        surface.color = mix(surface.color, sea.color, flooded);
        if !SIMPLE {
            surface.normal = normalize(mix(surface.normal, sea.normal, flooded));
            surface.gloss = sea.gloss * flooded;
        }
    }

    let extent = scene.ground_step * (vec2f(textureDimensions(height_map)) - 1.0);
    let outside = abs(at - scene.ground_min - 0.5 * extent) - 0.5 * extent;
    surface.color *= 1.0 - 0.4 * smoothstep(0.0, 12.0, max(outside.x, outside.y));
    return hazed(shade(surface, in.clip.xy), in.position);
}
