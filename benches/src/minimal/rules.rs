//! The rules of the minimal battle, and the arithmetic that all its versions share.
//!
//! Two teams stand in alternating bands and walk to the nearest border between bands. In each
//! tick, every unit does the following, seeing the others where they stood when the tick began:
//!
//! 1. In one tick of eight, it targets the nearest enemy closer than [`VISION`], or nobody. The
//!    lowest id wins a tie.
//! 2. It heads for its target while that lives, and otherwise for its waypoint.
//! 3. It shoots if it is reloaded and its target is in range.
//! 4. It moves, pushed away from each unit closer than 1. The pushes are summed as integers.
//!
//! Then the shots land, and units with no health left are removed.

use phalanx::math::{IVec2, Vec2};

pub const VISION: f32 = 12.0;
pub const SCAN_PERIOD: u32 = 8;
pub const HEALTH: i32 = 100;
pub const DAMAGE: i32 = 5;
/// A neighbour at a distance `d` pushes with `offset * ((1 - d * d) * PUSH)`, truncated.
pub const PUSH: f32 = 65536.0;

const BAND: f32 = 50.0;
const RANGE: f32 = 6.0;
const SPEED: f32 = 0.1;
const RELOAD: u8 = 20;

/// The side of the square map, which has an area of 4 for each unit.
pub fn side(units: usize) -> f32 {
    (units as f32 * 4.0).sqrt()
}

/// A unit as it starts.
#[derive(Clone, Copy)]
pub struct UnitStart {
    pub id: u32,
    pub team: usize,
    pub position: Vec2,
    pub steering: SteeringState,
}

/// All units, in id order.
pub fn starting_units(units: usize) -> impl Iterator<Item = UnitStart> {
    let side = side(units);
    (0..units as u32).map(move |id| {
        let position = Vec2::new(random(2 * id), random(2 * id + 1)) * side;
        let team = (position.x / BAND) as usize % 2;
        UnitStart { id, team, position, steering: SteeringState::new(id, position, side) }
    })
}

/// How many ticks from this one the unit next looks for a target.
#[inline]
pub fn ticks_to_scan(id: u32, tick: u32) -> u32 {
    id.wrapping_add(tick).wrapping_neg() % SCAN_PERIOD
}

/// The most units that [`scanning`] takes.
pub const CHUNK: usize = 256;

/// The rows of the units that look for a target in this tick. Listing them first
/// saves an unpredictable branch for each unit.
#[inline]
pub fn scanning<T>(
    units: &[T],
    id: fn(&T) -> u32,
    tick: u32,
) -> impl Iterator<Item = usize> + use<T> {
    let (mut due, mut count) = ([0; CHUNK], 0);
    for (row, id) in units.iter().map(id).enumerate() {
        due[count % CHUNK] = row as u8;
        count += usize::from(ticks_to_scan(id, tick) == 0);
    }
    due.into_iter().take(count).map(usize::from)
}

/// What a unit steers and shoots by.
#[derive(phalanx::ecs::State, Clone, Copy, Default)]
pub struct SteeringState {
    waypoint: Vec2,
    cooldown: u8,
}

impl SteeringState {
    pub fn new(id: u32, position: Vec2, side: f32) -> Self {
        let last_border = ((side - 1.0) / BAND).floor() * BAND;
        let border = ((position.x / BAND).round() * BAND).clamp(BAND, last_border);
        Self { waypoint: position.with_x(border), cooldown: (id % u32::from(RELOAD)) as u8 }
    }

    /// Steps 2 and 3: the unit's velocity, and whether it shoots at its living target.
    #[inline]
    pub fn steer(&mut self, position: Vec2, target: Option<Vec2>) -> (Vec2, bool) {
        let (goal, reach) = target.map_or((self.waypoint, 1.0), |target| (target, RANGE));
        let offset = goal - position;
        let square = offset.length_squared();
        let arrived = square <= reach * reach;
        let shoots = arrived & target.is_some() & (self.cooldown <= 1);
        self.cooldown = if shoots { RELOAD } else { self.cooldown.saturating_sub(1) };
        (offset * if arrived { 0.0 } else { SPEED / square.sqrt() }, shoots)
    }
}

/// Step 4: the unit's new position.
#[inline]
pub fn advance(position: Vec2, velocity: Vec2, push: IVec2, side: f32) -> Vec2 {
    let free = position + velocity + push.as_vec2() * (0.25 / PUSH);
    free.max(Vec2::ZERO).min(Vec2::splat(side))
}

/// One living unit's term of the checksum.
pub fn digest(id: u32, position: Vec2, health: i32) -> u64 {
    let join = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    mix(mix(join(position.x.to_bits(), position.y.to_bits())) ^ join(id, health.cast_unsigned()))
}

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function.
fn mix(seed: u64) -> u64 {
    let stir = |bits: u64, shift: u32, factor: u64| (bits ^ bits >> shift).wrapping_mul(factor);
    let bits = stir(seed.wrapping_add(GAMMA), 30, 0xbf58_476d_1ce4_e5b9);
    stir(stir(bits, 27, 0x94d0_49bb_1331_11eb), 31, 1)
}

/// A number from 0 up to 1.
fn random(index: u32) -> f32 {
    (mix(GAMMA.wrapping_mul(index.into()).wrapping_add(7)) >> 40) as f32 / (1 << 24) as f32
}
