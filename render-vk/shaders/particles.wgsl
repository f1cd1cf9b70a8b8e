// Sprites. Their colours are premultiplied, so one draw mixes those that cover and those that add.
// uses: scene land light

const SMOKE = 1u;
const FLAME = 2u;
const SPARK = 3u;
const RING = 4u;
const CHUNK = 5u;

const ALPHA = 0u;
const ADDITIVE = 1u;
const GLOWING = 3u;

// How much of what is behind it a glowing particle hides, at full brightness.
const GLOW_OPACITY = 0.7;

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

struct Particle {
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec3f,
    @location(1) size: f32,
    @location(2) color: vec4f,
    @location(3) brightness: f32,
    @location(4) angle: f32,
    // Sprite, blend, whether it is level, and seed.
    @location(5) style: vec4u,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // Where it is on the sprite, and where the sun is from there.
    @location(0) corner_and_sun: vec4f,
    @location(1) shaded: vec4f,
    // What full sunlight adds, and how clear of the ground it is.
    @location(2) sunlit: vec4f,
    @location(3) @interpolate(flat) style: vec4u,
}

@vertex
fn particle_vertex(particle: Particle) -> Fragment {
    let corner = quad_corner(particle.vertex);
    let level = particle.style.z != 0u;
    let heading = vec2f(cos(particle.angle), sin(particle.angle));
    let right = select(scene.right, vec3f(1.0, 0.0, 0.0), level);
    let up = select(scene.up, vec3f(0.0, 1.0, 0.0), level);
    let axes = mat2x3f(right * heading.x + up * heading.y, up * heading.x - right * heading.y);
    let position = particle.position + axes * corner * 0.5 * particle.size;
    let lead = 0.3 * particle.size;
    let clip = project_nearer(position, lead);
    let height = position.z + lead * normalize(scene.eye - position).z - ground_height(position.xy);
    let clearance = select(height / (0.25 * particle.size), 1.0, level);

    var shaded = to_linear(particle.color.rgb) * particle.brightness;
    var sunlit = vec3f(0.0);
    if particle.style.y == ALPHA {
        let centre = project(particle.position);
        let on_screen = 0.5 + 0.5 * centre.xy / centre.w;
        sunlit = shaded * scene.sun_color * 0.75;
        let flashes = point_light(particle.position, vec3f(0.0), on_screen, 1.0);
        // Smoke over a whole battle's flashes would be lit to a white sheet.
        shaded *= scene.sky + flashes / (1.0 + peak(flashes));
    }
    let opacity = particle.color.a * (1.0 - haze_share(position));
    let sun = scene.sun_direction * axes;
    return Fragment(clip, vec4f(corner, sun), vec4f(shaded, opacity), vec4f(sunlit, clearance), particle.style);
}

@fragment
fn particle_fragment(in: Fragment) -> @location(0) vec4f {
    let corner = in.corner_and_sun.xy;
    let sun = in.corner_and_sun.zw;
    let reach = length(corner);
    let uv = 0.16 * corner + f32(in.style.w) * vec2f(0.618, 0.2357);
    let here = noise(uv);
    var sunward = here;
    if !SIMPLE {
        sunward = noise(uv + 0.018 * sun);
    }
    let billow = 0.55 * here.a + 0.45 * here.r;
    let fade = saturate(1.0 - reach * reach);

    var color = in.shaded.rgb;
    var cover = fade * fade * fade;
    var lit = 0.7;
    switch in.style.x {
        case SMOKE {
            cover = smoothstep(0.08, 0.6, fade * (0.25 * fade + billow));
            let relief = billow - 0.55 * sunward.a - 0.45 * sunward.r;
            lit = saturate(0.5 + 0.5 * dot(corner, sun) + 1.8 * relief);
        }
        case FLAME {
            let heat = fade * (0.3 * fade + 1.1 * billow);
            cover = smoothstep(0.15, 0.6, heat);
            color *= mix(vec3f(0.6, 0.22, 0.08), vec3f(1.15, 1.2, 1.2), smoothstep(0.25, 0.95, heat));
        }
        case SPARK {
            let rays = saturate(1.0 - 14.0 * abs(corner.x * corner.y) - reach);
            cover = saturate(rays + cover * cover * cover);
        }
        case RING { cover = smoothstep(0.6, 0.92, reach) * saturate(12.0 * (1.0 - reach)) * (0.4 + billow); }
        case CHUNK {
            cover = saturate(12.0 * (0.3 + 0.7 * here.r - max(abs(corner.x), abs(corner.y))));
            lit = select(0.2, 0.9, dot(corner, sun) > 0.0);
        }
        default {}
    }
    cover = saturate(cover) * in.shaded.a * saturate(in.sunlit.a);
    switch in.style.y {
        case ALPHA { return vec4f(color + in.sunlit.rgb * lit, 1.0) * cover; }
        case ADDITIVE { return vec4f(color * cover, 0.0); }
        case GLOWING { return vec4f(color, GLOW_OPACITY * saturate(peak(color))) * cover; }
        default { return vec4f(0.0, 0.0, 0.0, cover * saturate(1.0 - dot(color, vec3f(0.3, 0.6, 0.1)))); }
    }
}
