// Shapes draped over the ground.
// uses: scene land light

const RING = 0u;
const DISC = 1u;
const TARGET = 2u;
const SCORCH = 3u;

struct Mark {
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec2f,
    @location(1) radii: vec2f,
    @location(2) heading: vec2f,
    @location(3) color: vec4f,
    @location(4) shape: u32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) corner: vec2f,
    @location(2) radii: vec2f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) shape: u32,
}

// The argument is the number of cells along a side.
@vertex
fn mark_vertex(mark: Mark) -> Fragment {
    let cells = arguments.x;
    let cell = vec2f(vec2u(mark.vertex / 6u % cells, mark.vertex / 6u / cells));
    let corner = (2.0 * cell + 1.0 + quad_corner(mark.vertex % 6u)) / f32(cells) - 1.0;
    let at = mark.position + turn(corner * mark.radii, mark.heading);
    let position = vec3f(at, ground_height(at));
    let clip = project_nearer(position, 4.0 + 0.3 * max(mark.radii.x, mark.radii.y));
    return Fragment(clip, position, corner, mark.radii, decode(mark.color), mark.shape);
}

@fragment
fn mark_fragment(in: Fragment) -> @location(0) vec4f {
    let reach = length(in.corner);
    let line = max(min(0.45 / in.radii.x, 0.08), 0.8 * fwidth(reach));
    let disc = inside(reach - 0.98);
    let ring = disc * inside(0.98 - 2.0 * line - reach);
    let hairs = inside(min(abs(in.corner.x), abs(in.corner.y)) - line) * inside(0.35 - reach) * disc;
    let rough = noise(in.position.xy / (5.0 * max(in.radii.x, 4.0)));
    let blur = saturate(fwidth(in.corner.x) * in.radii.x);

    var color = 1.2 * in.color.rgb;
    var cover = disc;
    switch in.shape {
        case RING { cover = max(ring, 0.18 * disc * reach * reach); }
        case DISC {}
        case TARGET { cover = max(ring, hairs); }
        case SCORCH {
            let rays = sharp_noise(0.14 * in.corner / max(reach, 0.01) + in.radii.x).r;
            cover = 1.0 - smoothstep(0.2, 1.0, reach * (0.7 + 0.6 * rays + 0.7 * rough.g * reach));
            cover *= (0.75 + 0.45 * rough.b) * saturate(8.0 * (1.0 - reach));
        }
        default {
            let links = mix(0.75 + 0.25 * sin(4.0 * in.corner.x * in.radii.x), 0.75, blur);
            cover = (1.0 - smoothstep(0.12, 0.22, abs(abs(in.corner.y) - 0.78))) * links * (0.5 + rough.b);
        }
    }
    if in.shape >= SCORCH {
        color = shade(Surface(in.position, vec3f(0.0, 0.0, 1.0), in.color.rgb, 0.0), in.clip.xy);
    }
    return hazed(color, in.position) * saturate(cover) * in.color.a;
}
