// What culling keeps of an instance for the passes that draw it.

struct Drawn {
    position: vec3f,
    radius: f32,
    heading: vec2f,
    footprint: vec2f,
    team: u32,
    tint: u32,
    glow: u32,
    first_bone: u32,
    treads: vec2f,
    instance: u32,
    // One bit for each list that it is in.
    lists: u32,
    icon: u32,
}
