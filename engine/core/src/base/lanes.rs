//! Vector kernels in safe code: a rule is written once, and runs on eight objects at a time.
//!
//! [`run`] picks AVX2, SSE2 or NEON for the CPU. Each lane gets the very bits that the same steps give
//! in `f32`, so a result depends neither on the CPU nor on what is in the other lanes.
//!
//! ```
//! use phalanx_core::lanes::{self, Floats, Kernel, LANES, Vecs, Width};
//! use phalanx_core::math::Vec2;
//!
//! /// Keeps each velocity within a top speed.
//! struct Limit<'a>(&'a mut [Vec2], f32);
//!
//! impl Kernel for Limit<'_> {
//!     #[inline(always)]
//!     fn run<W: Width>(self) {
//!         for velocities in self.0.chunks_mut(LANES) {
//!             let each = Vecs::<W>::gather(velocities, |&velocity| velocity);
//!             let limited = each.clamp_length_max(Floats::splat(self.1));
//!             limited.scatter(velocities, |velocity, new| *velocity = new);
//!         }
//!     }
//! }
//!
//! let mut velocities = [Vec2::new(6.0, 8.0), Vec2::X];
//! lanes::run(Limit(&mut velocities, 5.0));
//! assert_eq!(velocities, [Vec2::new(3.0, 4.0), Vec2::X]);
//! ```

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use super::math::{Turn, Vec2};
use super::vector::{self, Vector};

/// How many values a vector holds.
pub const LANES: usize = vector::LANES;

/// The vector instructions of some CPUs. A [`Kernel`] is compiled for each.
#[allow(private_bounds, reason = "only the engine has any, and their own operations are unchecked")]
pub trait Width: Vector {}

impl<V: Vector> Width for V {}

/// Work for [`run`].
pub trait Kernel {
    /// Does the work. Mark it and what it calls `#[inline(always)]`, or AVX2 makes it slower.
    fn run<W: Width>(self);
}

struct Adapted<K>(K);

impl<K: Kernel> vector::Kernel for Adapted<K> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.0.run::<V>();
    }
}

/// Runs a kernel with the best vectors that the CPU has.
#[inline]
pub fn run(kernel: impl Kernel) {
    vector::run(Adapted(kernel));
}

/// An `f32` in each lane.
#[derive(Clone, Copy)]
pub struct Floats<W>(W);

/// A `bool` in each lane.
#[derive(Clone, Copy)]
pub struct Mask<W>(W);

/// A [`Vec2`] in each lane.
#[derive(Clone, Copy)]
pub struct Vecs<W> {
    /// The first coordinates.
    pub x: Floats<W>,
    /// The second.
    pub y: Floats<W>,
}

/// Spare lanes repeat the last item, and with no items all are 0.
#[inline(always)]
fn gather<W: Width, T>(items: &[T], bits: impl Fn(&T) -> u32) -> W {
    let mut lanes = [0; LANES];
    if let Some(last) = items.len().checked_sub(1) {
        for (index, lane) in lanes.iter_mut().enumerate() {
            *lane = bits(&items[index.min(last)]);
        }
    }
    W::load(lanes)
}

impl<W: Width> Floats<W> {
    /// One number in all lanes.
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self(W::float(value))
    }

    /// A number of each of the first [`LANES`] items. There may be fewer.
    #[inline(always)]
    pub fn gather<T>(items: &[T], get: impl Fn(&T) -> f32) -> Self {
        Self(gather(items, |item| get(item).to_bits()))
    }

    /// Hands each of the first [`LANES`] items its number.
    #[inline(always)]
    pub fn scatter<T>(self, items: &mut [T], set: impl Fn(&mut T, f32)) {
        for (item, bits) in items.iter_mut().zip(self.0.store()) {
            set(item, f32::from_bits(bits));
        }
    }

    /// The square roots.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt_floats())
    }

    /// The absolute values.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.without(W::float(-0.0)))
    }

    /// The other where that is smaller.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        other.less(self).pick(other, self)
    }

    /// The other where that is larger.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.less(other).pick(other, self)
    }

    /// Compares with `<`.
    #[inline(always)]
    pub fn less(self, other: Self) -> Mask<W> {
        Mask(self.0.lt_floats(other.0))
    }

    /// Compares with `<=`.
    #[inline(always)]
    pub fn at_most(self, other: Self) -> Mask<W> {
        Mask(self.0.le_floats(other.0))
    }

    /// Compares with `==`.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Mask<W> {
        self.at_most(other) & other.at_most(self)
    }
}

impl<W: Width> Mask<W> {
    /// A test of each of the first [`LANES`] items. There may be fewer.
    #[inline(always)]
    pub fn gather<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        Self(gather(items, |item| u32::from(test(item)).wrapping_neg()))
    }

    /// Hands each of the first [`LANES`] items its lane.
    #[inline(always)]
    pub fn scatter<T>(self, items: &mut [T], set: impl Fn(&mut T, bool)) {
        for (item, bits) in items.iter_mut().zip(self.0.store()) {
            set(item, bits != 0);
        }
    }

    /// Whether any lane is set. Use it only to skip work whose result no lane would pick.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.bits() != 0
    }

    /// The first where it is set, and the second elsewhere.
    #[inline(always)]
    pub fn pick(self, set: Floats<W>, unset: Floats<W>) -> Floats<W> {
        Floats(self.0.select(set.0, unset.0))
    }

    /// Like [`pick`](Self::pick), for pairs.
    #[inline(always)]
    pub fn pick_vecs(self, set: Vecs<W>, unset: Vecs<W>) -> Vecs<W> {
        Vecs { x: self.pick(set.x, unset.x), y: self.pick(set.y, unset.y) }
    }
}

impl<W: Width> Vecs<W> {
    /// One pair in all lanes.
    #[inline(always)]
    pub fn splat(value: Vec2) -> Self {
        Self { x: Floats::splat(value.x), y: Floats::splat(value.y) }
    }

    /// A pair of each of the first [`LANES`] items. There may be fewer.
    #[inline(always)]
    pub fn gather<T>(items: &[T], get: impl Fn(&T) -> Vec2) -> Self {
        Self { x: Floats::gather(items, |it| get(it).x), y: Floats::gather(items, |it| get(it).y) }
    }

    /// Hands each of the first [`LANES`] items its pair.
    #[inline(always)]
    pub fn scatter<T>(self, items: &mut [T], set: impl Fn(&mut T, Vec2)) {
        let (x, y) = (self.x.0.store(), self.y.0.store());
        for (item, lane) in items.iter_mut().zip(0..LANES) {
            set(item, Vec2::new(f32::from_bits(x[lane]), f32::from_bits(y[lane])));
        }
    }

    /// As [`Vec2::dot`].
    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<W> {
        self.x * other.x + self.y * other.y
    }

    /// As [`Vec2::perp`].
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// As [`Vec2::length`].
    #[inline(always)]
    pub fn length(self) -> Floats<W> {
        self.dot(self).sqrt()
    }

    /// As [`Vec2::clamp_length_max`].
    #[inline(always)]
    pub fn clamp_length_max(self, most: Floats<W>) -> Self {
        let square = self.dot(self);
        (most * most).less(square).pick_vecs(self / square.sqrt() * most, self)
    }

    /// Compares with `==`.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Mask<W> {
        self.x.equals(other.x) & self.y.equals(other.y)
    }
}

/// A [`Turn`] in each lane.
#[derive(Clone, Copy)]
pub struct Turns<W>(Vecs<W>);

impl<W: Width> Turns<W> {
    /// An angle of each of the first [`LANES`] items. There may be fewer.
    #[inline(always)]
    pub fn gather<T>(items: &[T], get: impl Fn(&T) -> Turn) -> Self {
        Self(Vecs::gather(items, |it| get(it).0))
    }

    /// As [`Turn::towards`].
    #[inline(always)]
    pub fn towards(self, from: Vecs<W>, to: Vecs<W>) -> Vecs<W> {
        let (Vecs { x: cos, y: sin }, all) = (self.0, Floats::splat);
        let sin = (from.x * to.y - from.y * to.x).less(all(0.0)).pick(-sin, sin);
        let turned = Vecs { x: cos * from.x - sin * from.y, y: sin * from.x + cos * from.y };
        let spans = cos.at_most(from.dot(to)) | from.equals(to);
        spans.pick_vecs(to, turned * (all(1.5) - all(0.5) * turned.dot(turned)))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident: $own:ident, $other:ident = |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl<W: Width> $operator<$other<W>> for $own<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $other<W>) -> Self {
                let ($a, $b) = (self, other);
                $body
            }
        }
    )*};
}

operators! {
    Add add: Floats, Floats = |a, b| Self(a.0.add_floats(b.0));
    Sub sub: Floats, Floats = |a, b| Self(a.0.sub_floats(b.0));
    Mul mul: Floats, Floats = |a, b| Self(a.0.mul_floats(b.0));
    Div div: Floats, Floats = |a, b| Self(a.0.div_floats(b.0));
    Add add: Vecs, Vecs = |a, b| Self { x: a.x + b.x, y: a.y + b.y };
    Sub sub: Vecs, Vecs = |a, b| Self { x: a.x - b.x, y: a.y - b.y };
    Mul mul: Vecs, Floats = |a, b| Self { x: a.x * b, y: a.y * b };
    Div div: Vecs, Floats = |a, b| Self { x: a.x / b, y: a.y / b };
    BitAnd bitand: Mask, Mask = |a, b| Self(a.0.and(b.0));
    BitOr bitor: Mask, Mask = |a, b| Self(a.0.or(b.0));
}

impl<W: Width> Neg for Floats<W> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.add_ints(W::float(-0.0)))
    }
}

impl<W: Width> Not for Mask<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(W::int(u32::MAX).without(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[derive(Clone, Copy)]
    struct Case {
        from: Vec2,
        to: Vec2,
        turn: Turn,
        most: f32,
    }

    struct Steps<'a>(&'a [Case]);

    impl vector::Kernel for Steps<'_> {
        type Output = Vec<[u32; 2]>;

        #[inline(always)]
        fn run<V: Vector>(self) -> Self::Output {
            let (from, to) =
                (Vecs::<V>::gather(self.0, |it| it.from), Vecs::gather(self.0, |it| it.to));
            let most = Floats::gather(self.0, |it| it.most);
            let turned = Turns::gather(self.0, |it| it.turn).towards(from, to / to.length());
            let step =
                (turned.perp() * (-most).abs().max(to.x).min(to.y) - to).clamp_length_max(most);
            let mut results = vec![[0; 2]; self.0.len()];
            step.scatter(&mut results, |bits, step| *bits = step.to_array().map(f32::to_bits));
            results
        }
    }

    #[test]
    fn each_lane_of_every_width_gets_the_bits_of_plain_code() {
        let mut random = Random::keyed(&[3]);
        for round in 0..2000 {
            let mut case = |_| Case {
                from: random.direction(),
                to: random.direction() * random.between(0.1, 90.0),
                turn: Turn::new(random.between(0.0, 3.5)),
                most: random.between(0.0, 120.0),
            };
            let cases: Vec<_> = (0..round % (LANES + 1)).map(&mut case).collect();
            let plain = |&Case { from, to, turn, most }: &Case| {
                let step =
                    turn.towards(from, to / to.length()).perp() * most.max(to.x).min(to.y) - to;
                step.clamp_length_max(most).to_array().map(f32::to_bits)
            };
            assert_eq!(
                vector::run_everywhere(|| Steps(&cases)),
                cases.iter().map(plain).collect::<Vec<_>>()
            );
        }
    }
}
