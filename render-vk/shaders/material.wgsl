// Models from files, with glTF's metallic-roughness material.
// uses: scene drawn light skin

// How a texture lies on a surface: the rows of a transform of (u, v, 1). The last of `u` is 1 for
// the second set of coordinates, and the last of `v` is 1 if there is a texture at all.
struct Map {
    u: vec4f,
    v: vec4f,
}

// The twin of `Material` in `passes/records.rs`.
struct Material {
    color: vec4f,
    emission: vec3f,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    role: u32,
    is_unlit: u32,
    is_blended: u32,
    @align(16) maps: array<Map, 5>,
}

const COLOR = 0;
const EMISSION = 1;
const FINISH = 2;
const NORMAL = 3;
const OCCLUSION = 4;

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var color_map: texture_2d<f32>;
@group(2) @binding(2) var emission_map: texture_2d<f32>;
@group(2) @binding(3) var finish_map: texture_2d<f32>;
@group(2) @binding(4) var normal_map: texture_2d<f32>;
@group(2) @binding(5) var occlusion_map: texture_2d<f32>;
@group(2) @binding(6) var color_sampler: sampler;
@group(2) @binding(7) var emission_sampler: sampler;
@group(2) @binding(8) var finish_sampler: sampler;
@group(2) @binding(9) var normal_sampler: sampler;
@group(2) @binding(10) var occlusion_sampler: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) color: vec4f,
    // Both sets of texture coordinates.
    @location(4) uvs: vec4f,
    @location(5) paint: vec4f,
    // The instance's glow, and how far its tread has run.
    @location(6) glow: vec4f,
}

@vertex
fn material_vertex(vertex: Vertex) -> Fragment {
    let record = &drawn[listed[vertex.entry]];
    let transform = skin(vertex);
    let position = vec4f(vertex.position, 1.0) * transform;
    let tangent = direction(vec4f(vertex.tangent.xyz, 0.0) * transform);
    return Fragment(
        project(position), position, move_normal(vertex.normal.xyz, transform),
        vec4f(tangent, vertex.tangent.w * handedness(transform)),
        decode(vertex.color) * material.color, vec4f(vertex.uv, vertex.second_uv),
        paint(record.tint, record.team, material.role),
        vec4f(to_linear(unpack4x8unorm(record.glow).rgb), tread_run(record.treads, material.role)),
    );
}

fn has(map: i32) -> bool {
    return material.maps[map].v.w != 0.0;
}

fn place(map: i32, uvs: vec4f, run: f32) -> vec2f {
    let rows = material.maps[map];
    let uv = vec3f(select(uvs.xy, uvs.zw, rows.u.w != 0.0) - vec2f(run, 0.0), 1.0);
    return vec2f(dot(rows.u.xyz, uv), dot(rows.v.xyz, uv));
}

// White if the material lacks the texture.
fn read(map: i32, image: texture_2d<f32>, filtering: sampler, uvs: vec4f, run: f32) -> vec4f {
    if !has(map) { return vec4f(1.0); }
    return textureSample(image, filtering, place(map, uvs, run));
}

fn base_color(in: Fragment) -> vec4f {
    return in.color * read(COLOR, color_map, color_sampler, in.uvs, in.glow.w);
}

fn surface_normal(in: Fragment, is_front: bool) -> vec3f {
    let side = select(-1.0, 1.0, is_front);
    let across = mat2x3f(dpdx(in.position), dpdy(in.position));
    let facet = direction(cross(direction(across[1]), direction(across[0]))) * side;
    let normal = select(facet, direction(in.normal), dot(in.normal, in.normal) > 1e-6);
    if !has(NORMAL) { return normal * side; }

    // With no tangents in the file, they follow the texture: along u, and against v.
    let uv = place(NORMAL, in.uvs, in.glow.w);
    let slopes = mat2x2f(dpdx(uv), dpdy(uv));
    let order = sign(determinant(slopes));
    let along = across * vec2f(slopes[1].y, -slopes[0].y) * order;
    let up = across * vec2f(slopes[1].x, -slopes[0].x) * order;
    let is_given = in.tangent.w != 0.0;
    let leaning = select(along, in.tangent.xyz, is_given);
    let tangent = direction(leaning - normal * dot(normal, leaning));
    let third = cross(normal, tangent);
    let bitangent = third * sign(select(dot(third, up), in.tangent.w, is_given));

    let texel = 2.0 * textureSample(normal_map, normal_sampler, uv).xyz - 1.0;
    let bent = mat3x3f(tangent, bitangent, normal) * vec3f(texel.xy * material.normal_scale, texel.z);
    return direction(bent) * side;
}

fn fresnel(head_on: vec3f, grazing: vec3f, cosine: f32) -> vec3f {
    let rest = 1.0 - cosine;
    return mix(head_on, grazing, rest * rest * rest * rest * rest);
}

// The GGX distribution times Smith's visibility, and times pi as our lights are.
fn highlight(roughness: f32, to_eye: f32, to_light: f32, halfway: f32) -> f32 {
    let square = pow(max(roughness, 0.06), 4.0);
    let spread = halfway * halfway * (square - 1.0) + 1.0;
    let cosines = vec2f(to_eye, to_light);
    let hidden = cosines + sqrt(square + (1.0 - square) * cosines * cosines);
    return square / (spread * spread * hidden.x * hidden.y);
}

fn reflected(in: Fragment, color: vec3f, normal: vec3f) -> vec3f {
    let finish = read(FINISH, finish_map, finish_sampler, in.uvs, in.glow.w);
    let roughness = saturate(material.roughness * finish.g);
    let metallic = saturate(material.metallic * finish.b);
    let openness = read(OCCLUSION, occlusion_map, occlusion_sampler, in.uvs, in.glow.w).r;
    let diffuse = color * (1.0 - metallic);
    let specular = mix(vec3f(0.04), color, metallic);

    let to_eye = normalize(scene.eye - in.position);
    let halfway = direction(to_eye + scene.sun_direction);
    let seen = saturate(dot(normal, to_eye));
    let facing = saturate(dot(normal, scene.sun_direction));
    let mirrored = fresnel(specular, vec3f(1.0), saturate(dot(to_eye, halfway)));
    let shine = highlight(roughness, seen, facing, saturate(dot(normal, halfway)));
    let sun = sunlight(in.position, normal) * (diffuse * (1.0 - mirrored) + mirrored * shine);

    let sheen = fresnel(specular, max(specular, vec3f(1.0 - roughness)), seen);
    let sky = diffuse * skylight(normal) + sheen * skylight(mix(reflect(-to_eye, normal), normal, roughness));
    let lamps = (diffuse + specular) * point_light(in.position, normal, in.clip.xy / scene.drawn_size, 0.0);
    return sun + sky * mix(1.0, openness, material.occlusion_strength) + lamps;
}

fn shaded(in: Fragment, base: vec4f, is_front: bool) -> vec4f {
    var light = base.rgb * in.paint.rgb;
    if material.role >= LEFT_TREAD && !has(COLOR) {
        light *= tread_links(in.uvs.x - in.glow.w);
    }
    if material.is_unlit == 0u {
        let emitted = material.emission * read(EMISSION, emission_map, emission_sampler, in.uvs, in.glow.w).rgb;
        light = reflected(in, light, surface_normal(in, is_front)) + emitted * in.paint.rgb;
    }
    let opacity = in.paint.a * select(1.0, saturate(base.a), material.is_blended != 0u);
    // Half floats end at 65,504.
    return hazed(min(light + in.glow.rgb, vec3f(1e4)), in.position) * opacity;
}

@fragment
fn material_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return shaded(in, base_color(in), is_front);
}

// The last two arguments have the bits of the opacities that are drawn: from one, to below the other.
fn is_cut_out(opacity: f32) -> bool {
    return opacity < bitcast<f32>(arguments.z) || opacity >= bitcast<f32>(arguments.w);
}

@fragment
fn cutout_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    // Shaded first, since the slopes of a texture need the neighbours that are discarded.
    let base = base_color(in);
    let light = shaded(in, base, is_front);
    if is_cut_out(base.a) { discard; }
    return light;
}

struct Caster {
    @builtin(position) clip: vec4f,
    // Where it is in its texture, and its opacity without that.
    @location(0) place: vec3f,
}

fn caster(vertex: Vertex, clip: vec4f) -> Caster {
    let run = tread_run(drawn[listed[vertex.entry]].treads, material.role);
    let uv = place(COLOR, vec4f(vertex.uv, vertex.second_uv), run);
    return Caster(clip, vec3f(uv, vertex.color.a * material.color.a));
}

@vertex
fn cutout_in_sun(vertex: Vertex) -> Caster {
    return caster(vertex, in_sun(vec4f(vertex.position, 1.0) * skin(vertex)));
}

@vertex
fn cutout_in_lamp(vertex: Vertex) -> Caster {
    return caster(vertex, in_lamp(vec4f(vertex.position, 1.0) * skin(vertex)));
}

@fragment
fn cutout_shadow(in: Caster) {
    if is_cut_out(in.place.z * textureSample(color_map, color_sampler, in.place.xy).a) { discard; }
}
