//! The standard columns, and the trait for a game's own.
//!
//! Every batch has [`Id`], [`Position`], [`Heading`], [`Team`] and [`Marks`]. It has another column
//! only if its template has what that column shows.

use std::ops::BitOr;

use bytemuck::{Pod, Zeroable};

/// One value for each object of a batch. Its alignment must be at most 8.
pub trait Column: Pod {
    /// Tells it from the other columns, also in a file.
    const NAME: &'static str;
}

macro_rules! columns {
    ($($(#[$meta:meta])* $column:ident($inner:ty) = $name:literal;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $column(pub $inner);

        impl Column for $column {
            const NAME: &'static str = $name;
        }
    )*};
}

columns! {
    /// The bits of an object's id.
    #[derive(Eq, Hash, PartialOrd, Ord)]
    Id(u64) = "id";
    /// Where it is in the world. z is up.
    Position([f32; 3]) = "position";
    /// The unit vector that it faces along.
    Heading([f32; 2]) = "heading";
    /// Its owner's place in [`Snapshot::teams`](crate::Snapshot::teams). 0 is neutral.
    #[derive(Eq)]
    Team(u8) = "team";
    /// What any view must know of its state.
    #[derive(Eq)]
    Marks(u8) = "marks";
    /// A bit for each of the first 128 [`Legend::conditions`](crate::Legend::conditions).
    #[derive(Eq)]
    Conditions([u64; 2]) = "conditions";
    /// The share of its health that is left, from 0 to 1.
    Health(f32) = "health";
    /// Its level of veterancy, from 0.
    #[derive(Eq)]
    Rank(u8) = "rank";
    /// Where its first and second turrets point.
    Turrets([Aim; 2]) = "turrets";
    /// How much of it has been built, from 0 to 1.
    Built(f32) = "built";
    /// A unit quaternion (x, y, z, w) that stands in for its heading.
    Rotation([f32; 4]) = "rotation";
    /// How much larger than its template it is.
    Scale(f32) = "scale";
    /// A bit for each of its template's `SubObjectsUpgrade` modules, set once that has fired.
    #[derive(Eq)]
    Fittings(u32) = "fittings";
}

/// Where a turret points.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Aim {
    /// A unit vector in the hull's frame.
    pub yaw: [f32; 2],
    /// A unit vector whose y is up.
    pub pitch: [f32; 2],
}

impl Default for Aim {
    fn default() -> Self {
        Self { yaw: [1.0, 0.0], pitch: [1.0, 0.0] }
    }
}

impl Id {
    /// A small number that no other object of the snapshot has, to index an array by.
    #[inline]
    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }
}

impl Marks {
    /// It must not be shown or picked: it is in the fog, say, or inside a transport.
    pub const HIDDEN: Self = Self(1);
    /// It has died.
    pub const DEAD: Self = Self(2);
    /// It does not work for now.
    pub const DISABLED: Self = Self(4);
    /// It is not finished.
    pub const UNDER_CONSTRUCTION: Self = Self(8);
    /// It is hidden from its enemies, unless it is also [`DETECTED`](Self::DETECTED).
    pub const CLOAKED: Self = Self(16);
    /// Its cloak has been seen through.
    pub const DETECTED: Self = Self(32);

    /// Whether any of the other's marks is set.
    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it is cloaked and not detected, so that only its allies see it.
    #[inline]
    pub fn is_unseen_by_strangers(self) -> bool {
        self.has(Self::CLOAKED) && !self.has(Self::DETECTED)
    }
}

impl BitOr for Marks {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Conditions {
    /// All bits as one number.
    #[inline]
    pub fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }
}
