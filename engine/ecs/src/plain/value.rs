//! One value of a plain type.

use smallvec::SmallVec;

use super::{Misfit, PlainType};
use crate::state::{ReadError, Source, Symbols};

/// A value of a [`PlainType`], aligned for any of its members.
#[derive(Clone, Debug)]
pub struct Plain {
    of: PlainType,
    words: SmallVec<[u64; 3]>,
}

impl Plain {
    /// The [blank](PlainType::blank) value.
    #[inline]
    pub fn blank(of: PlainType) -> Self {
        Self::copied(of, of.blank())
    }

    /// A [tidy](PlainType::tidy) copy of bytes that foreign code has written.
    #[inline]
    pub fn new(of: PlainType, bytes: &[u8], symbols: &Symbols) -> Result<Self, Misfit> {
        if bytes.len() != of.size() {
            return Err(Misfit(format!("`{}` takes {} bytes", of.name(), of.size())));
        }
        let mut copy = Self::copied(of, bytes);
        copy.tidy(symbols).map(|()| copy)
    }

    /// Reads back what [`PlainType::write`] wrote.
    pub fn read(of: PlainType, source: &mut Source<'_>) -> Result<Self, ReadError> {
        let mut value = Self::blank(of);
        of.read(source, value.bytes_mut()).map_err(|_| ReadError::Invalid(of.name()))?;
        Ok(value)
    }

    /// Its type.
    #[inline]
    pub fn of(&self) -> PlainType {
        self.of
    }

    /// Its memory.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.of.size()]
    }

    /// Its memory, to change and then to [`tidy`](Self::tidy).
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.of.size()]
    }

    /// See [`PlainType::tidy`].
    #[inline]
    pub fn tidy(&mut self, symbols: &Symbols) -> Result<(), Misfit> {
        self.of.tidy(self.bytes_mut(), symbols).map_err(|(_, misfit)| misfit)
    }

    #[inline]
    fn copied(of: PlainType, bytes: &[u8]) -> Self {
        let mut copy = Self { of, words: SmallVec::from_elem(0, of.size().div_ceil(8)) };
        copy.bytes_mut().copy_from_slice(bytes);
        copy
    }
}

impl AsRef<Self> for Plain {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl AsMut<Self> for Plain {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
