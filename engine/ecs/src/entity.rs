//! Generational ids.

use std::fmt;
use std::num::NonZeroU32;

/// A handle that stays unique after its entity is despawned. Ids order by slot first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(crate) index: u32,
    pub(crate) generation: NonZeroU32,
}

impl Entity {
    /// The slot, which no other living entity has. Slots are dense, so they can index arrays.
    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }

    /// The id as one number: the slot, plus 2³² for each earlier entity in that slot.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get() - 1) << 32 | u64::from(self.index)
    }

    /// The id that its slot gives next.
    #[inline]
    pub fn successor(self) -> Self {
        Self { generation: self.generation.checked_add(1).unwrap_or(NonZeroU32::MIN), ..self }
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        let generation = NonZeroU32::new(((bits >> 32) as u32).wrapping_add(1))?;
        Some(Self { index: bits as u32, generation })
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_bits().fmt(f)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}
