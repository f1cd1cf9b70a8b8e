// Turns every instance of the frame into indirect draws, in three dispatches.
//
// There is one draw for each list and mesh. `classify` counts what each will draw, `allot` gives
// each its run of `listed`, and `pose` fills those runs and works out the bones. After those
// draws comes one for each part and list, which shares its mesh's run.
// uses: scene drawn

struct Instance {
    position: vec3f,
    model_and_clip: u32,
    rotation: vec4f,
    scale: vec3f,
    team: u32,
    tint: u32,
    glow: u32,
    switches: u32,
    progress: f32,
    pose: array<f32, 8>,
}

// `passes/records.rs` has the twins of the next seven.
struct Model {
    mesh: u32,
    first_bone: u32,
    bones: u32,
    first_clip: u32,
    clips: u32,
    radius: f32,
    footprint: vec2f,
    icon: u32,
}

// A run of indices for each level of detail.
struct Triangles {
    first_index: array<u32, 2>,
    indices: array<u32, 2>,
}

struct Mesh {
    opaque: Triangles,
    first_vertex: u32,
    first_part: u32,
    parts: u32,
}

struct Placement {
    translation: vec3f,
    rotation: vec4f,
    scale: vec3f,
}

struct Key {
    translation: vec3f,
    jumps: u32,
    rotation: vec4f,
    scale: vec3f,
}

struct Bone {
    rest: Placement,
    bind: Affine,
    parent: u32,
    channels: u32,
    spin: f32,
    mask: u32,
    hidden: u32,
}

struct Clip {
    first_key: u32,
    spans: u32,
}

struct Draw {
    indices: u32,
    instances: atomic<u32>,
    first_index: u32,
    first_vertex: u32,
    first_instance: u32,
}

struct QuadDraw {
    vertices: u32,
    instances: atomic<u32>,
    firsts: vec2u,
}

struct Tally {
    // Models fill `drawn` from its start, and icons from its end.
    models: QuadDraw,
    icons: QuadDraw,
    // How many the camera sees at each level of detail.
    seen: array<atomic<u32>, 2>,
    bones: atomic<u32>,
    listed: atomic<u32>,
}

// The three rows of a transform.
alias Affine = mat3x4f;

@group(0) @binding(1) var<storage> instances: array<Instance>;
@group(0) @binding(2) var<storage> models: array<Model>;
@group(0) @binding(3) var<storage> meshes: array<Mesh>;
@group(0) @binding(4) var<storage> bones: array<Bone>;
@group(0) @binding(5) var<storage> clips: array<Clip>;
@group(0) @binding(6) var<storage> keys: array<Key>;
@group(0) @binding(7) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(8) var<storage, read_write> tally: Tally;
@group(0) @binding(9) var<storage, read_write> drawn: array<Drawn>;
@group(0) @binding(10) var<storage, read_write> listed: array<u32>;
@group(0) @binding(11) var<storage, read_write> posed: array<Affine>;
@group(0) @binding(12) var<storage> parts: array<Triangles>;

// The first three have a list for each level of detail. Then there is one for each lamp.
const SOLID = 0u;
const FADED = 2u;
const SUN = 4u;
const LAMPS = 6u;
const LISTS = 10u;

const NO_PARENT = 0xffffffffu;
// Clips and turrets move bones a little outside the model at rest.
const SLACK = 1.2;
// Radii in pixels.
const NEAR_RADIUS = select(20.0, 30.0, SIMPLE);
const ICON_RADIUS = 14.0;
const LEAST_RADIUS = 0.8;
// Pixels to a unit of length.
const ICON_ZOOM = 0.45;

fn instance_count() -> u32 { return arguments.x; }
fn model_count() -> u32 { return arguments.y; }
fn mesh_count() -> u32 { return arguments.z; }

@compute @workgroup_size(64)
fn classify(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= instance_count() { return; }
    let instance = &instances[id.x];
    let model_id = instance.model_and_clip & 0xffffu;
    let opacity = instance.tint >> 24u;
    if model_id >= model_count() || opacity == 0u { return; }
    let model = models[model_id];
    let radius = model.radius * max(instance.scale.x, max(instance.scale.y, instance.scale.z));
    let zoom = scene.focal_length / distance(instance.position, scene.eye);
    let level = u32(radius * zoom < NEAR_RADIUS * coarseness());

    let seen = in_view(instance.position, SLACK * radius);
    var lists = u32(seen) << (select(FADED, SOLID, opacity == 255u) + level);
    if opacity >= 128u {
        lists |= shadow_lists(instance.position, SLACK * radius, level);
    }
    if lists == 0u || !(radius > 0.0) { return; }

    let heading = rotate(normalize(instance.rotation), vec3f(1.0, 0.0, 0.0)).xy;
    var record = Drawn(
        instance.position, radius, heading, model.footprint * instance.scale.xy,
        instance.team, instance.tint, instance.glow, 0u,
        vec2f(instance.pose[4], instance.pose[5]), id.x, lists, model.icon,
    );
    let has_icon = model.icon != 0u && instance.team >> 24u != 0u;
    let tiny = radius * zoom < select(LEAST_RADIUS, ICON_RADIUS, has_icon && zoom < ICON_ZOOM);
    if !tiny {
        record.first_bone = atomicAdd(&tally.bones, model.bones);
    }
    if tiny || record.first_bone + model.bones > arrayLength(&posed) {
        if seen && has_icon {
            drawn[arrayLength(&drawn) - 1u - atomicAdd(&tally.icons.instances, 1u)] = record;
        }
        return;
    }
    drawn[atomicAdd(&tally.models.instances, 1u)] = record;
    for (; lists != 0u; lists &= lists - 1u) {
        atomicAdd(&draws[firstTrailingBit(lists) * mesh_count() + model.mesh].instances, 1u);
    }
}

fn in_view(centre: vec3f, radius: f32) -> bool {
    let sides = mat4x4f(scene.sides[0], scene.sides[1], scene.sides[2], scene.sides[3]);
    return all(vec4f(centre, 1.0) * sides > vec4f(-radius));
}

fn shadow_lists(centre: vec3f, radius: f32, level: u32) -> u32 {
    let in_map = abs((scene.sun_projection * vec4f(centre, 1.0)).xy);
    var lists = u32(all(in_map < vec2f(1.0 + radius / scene.sun_reach))) << (SUN + select(level, 1u, SIMPLE));
    for (var lamp = 0u; lamp < scene.lamps; lamp++) {
        let light = scene.lights[lamp];
        lists |= u32(distance(centre, light.position) < radius + light.radius) << (LAMPS + lamp);
    }
    return lists;
}

@compute @workgroup_size(64)
fn allot(@builtin(global_invocation_id) id: vec3u) {
    let list = id.x / mesh_count();
    if list >= LISTS { return; }
    let level = select(list % 2u, 1u, list >= LAMPS);
    let mesh = &meshes[id.x % mesh_count()];
    let draw = &draws[id.x];
    let count = atomicExchange(&draw.instances, 0u);
    let first = atomicAdd(&tally.listed, count);
    // The camera sees a mesh that has parts through their draws alone.
    draw.indices = select(mesh.opaque.indices[level], 0u, list < SUN && mesh.parts != 0u);
    draw.first_index = mesh.opaque.first_index[level];
    draw.first_vertex = mesh.first_vertex;
    draw.first_instance = first;
    for (var part = mesh.first_part; part < mesh.first_part + mesh.parts; part++) {
        let own = &draws[LISTS * (mesh_count() + part) + list];
        own.indices = parts[part].indices[level];
        atomicStore(&own.instances, count);
        own.first_index = parts[part].first_index[level];
        own.first_vertex = mesh.first_vertex;
        own.first_instance = first;
    }
    if list < SUN {
        atomicAdd(&tally.seen[level], count);
    }
}

@compute @workgroup_size(64)
fn pose(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= atomicLoad(&tally.models.instances) { return; }
    let index = drawn[id.x].instance;
    let first = drawn[id.x].first_bone;
    let instance = &instances[index];
    let model = models[instance.model_and_clip & 0xffffu];
    for (var lists = drawn[id.x].lists; lists != 0u; lists &= lists - 1u) {
        let draw = &draws[firstTrailingBit(lists) * mesh_count() + model.mesh];
        listed[draw.first_instance + atomicAdd(&draw.instances, 1u)] = id.x;
    }

    let clip = (instance.model_and_clip >> 16u) - 1u;
    let root = affine(Placement(instance.position, instance.rotation, instance.scale));
    for (var number = 0u; number < model.bones; number++) {
        let bone = model.first_bone + number;
        var placement = bones[bone].rest;
        if clip < model.clips {
            placement = play(clips[model.first_clip + clip], instance.progress, number, model.bones);
        }
        var parent = root;
        if bones[bone].parent != NO_PARENT {
            parent = posed[first + bones[bone].parent];
        }
        posed[first + number] = compose(parent, affine(drive(placement, bone, index)));
    }
    // Only now, since children needed their parents without it.
    for (var number = 0u; number < model.bones; number++) {
        posed[first + number] = compose(posed[first + number], bones[model.first_bone + number].bind);
    }
}

fn play(clip: Clip, progress: f32, bone: u32, bone_count: u32) -> Placement {
    let at = saturate(progress) * f32(clip.spans);
    let span = min(u32(at), clip.spans - 1u);
    let share = at - f32(span);
    let a = keys[clip.first_key + span * bone_count + bone];
    let b = keys[clip.first_key + (span + 1u) * bone_count + bone];
    // The twin of `Key::towards`.
    let jumps = (vec3u(a.jumps) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
    let shares = select(vec3f(vec3u(u32(254.0 * share + 1.01)) >= jumps), vec3f(share), jumps == vec3u(0u));
    let nearer = select(b.rotation, -b.rotation, dot(a.rotation, b.rotation) < 0.0);
    let rotation = normalize(mix(a.rotation, nearer, shares.y));
    return Placement(mix(a.translation, b.translation, shares.x), rotation, mix(a.scale, b.scale, shares.z));
}

// The twin of `Rig::apply`. It hides a bone by shrinking it to a point.
fn drive(placement: Placement, bone_index: u32, instance: u32) -> Placement {
    let bone = &bones[bone_index];
    // Turn, raise, roll and slide.
    var by = vec4f(bone.spin * scene.time, 0.0, 0.0, 0.0);
    for (var motion = 0u; motion < 4u; motion++) {
        let channel = extractBits(bone.channels, 8u * motion, 8u);
        if channel != 0u {
            by[motion] += instances[instance].pose[channel - 1u];
        }
    }
    let halves = 3.14159265 * fract(vec2f(by.x, by.z - by.y) / 6.2831853);
    let s = sin(halves);
    let c = cos(halves);
    let rotation = multiply(placement.rotation, vec4f(-s.x * s.y, c.x * s.y, s.x * c.y, c.x * c.y));
    let translation = placement.translation - rotate(rotation, vec3f(by.w, 0.0, 0.0));
    let shown = (bone.hidden != 0u) == ((instances[instance].switches & bone.mask) != 0u);
    return Placement(translation, rotation, placement.scale * f32(shown));
}

fn multiply(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

fn rotate(by: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(by.xyz, cross(by.xyz, vector) + by.w * vector);
}

fn affine(placement: Placement) -> Affine {
    let rotation = normalize(placement.rotation);
    return transpose(mat4x3f(
        rotate(rotation, vec3f(placement.scale.x, 0.0, 0.0)),
        rotate(rotation, vec3f(0.0, placement.scale.y, 0.0)),
        rotate(rotation, vec3f(0.0, 0.0, placement.scale.z)),
        placement.translation,
    ));
}

fn compose(outer: Affine, inner: Affine) -> Affine {
    return mat4x4f(inner[0], inner[1], inner[2], vec4f(0.0, 0.0, 0.0, 1.0)) * outer;
}
