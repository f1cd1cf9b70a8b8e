//! State as bytes: little-endian numbers, with a 32-bit count before anything of varying length.
//!
//! An item of a list takes at least one byte, so the size of the data bounds every count in it.

use super::{Domain, Shape, Sink, State, Symbols};

/// Why bytes are not the state that was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There are too few bytes.
    #[error("the data ends early")]
    Truncated,
    /// The bytes are no value of the named sort.
    #[error("the data holds an invalid {0}")]
    Invalid(&'static str),
}

impl Sink for Vec<u8> {
    #[inline]
    fn number(&mut self, bits: u64, bytes: usize) {
        self.extend_from_slice(&bits.to_le_bytes()[..bytes]);
    }

    fn text(&mut self, text: &str) {
        (text.len() as u32).write(self);
        self.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn symbol(&mut self, _: Domain, index: u32) {
        index.write(self);
    }

    #[inline]
    fn symbols(&mut self, _: Domain, indices: impl Iterator<Item = u32> + Clone) {
        (indices.clone().count() as u32).write(self);
        indices.for_each(|index| index.write(self));
    }

    #[inline]
    fn item(&mut self, write: impl FnOnce(&mut Self)) {
        let before = self.len();
        write(self);
        if self.len() == before {
            self.push(0);
        }
    }
}

/// Where state is read from.
pub struct Source<'a> {
    bytes: &'a [u8],
    pub(super) symbols: &'a Symbols,
    /// How much more memory [values](super::Value) may get. A stored shape is not to be trusted,
    /// and can describe any number of values that take no bytes, or that have long names.
    allowance: usize,
}

impl<'a> Source<'a> {
    /// Reads bytes whose symbols are indices into `symbols`.
    pub fn new(bytes: &'a [u8], symbols: &'a Symbols) -> Self {
        Self { bytes, symbols, allowance: bytes.len().saturating_mul(512).saturating_add(1 << 18) }
    }

    pub(super) fn allow(&mut self, memory: usize) -> Result<(), ReadError> {
        self.allowance = self.allowance.checked_sub(memory).ok_or(ReadError::Invalid("shape"))?;
        Ok(())
    }

    /// Copies a name that the bytes only refer to.
    pub(super) fn copy(&mut self, name: &str) -> Result<String, ReadError> {
        self.allow(size_of::<String>() + name.len()).map(|()| name.to_owned())
    }

    /// What has not been read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    /// Whether everything has been read.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Reads what [`Sink::number`] wrote.
    #[inline]
    pub fn number(&mut self, bytes: usize) -> Result<u64, ReadError> {
        let mut bits = [0; 8];
        let low = bits.get_mut(..bytes).ok_or(ReadError::Invalid("width"))?;
        low.copy_from_slice(self.take(bytes)?);
        Ok(u64::from_le_bytes(bits))
    }

    /// Reads the length of a list. It is at most the number of bytes left, so it is safe to reserve.
    #[inline]
    pub fn count(&mut self) -> Result<usize, ReadError> {
        let count = u32::read(self)? as usize;
        if count <= self.bytes.len() { Ok(count) } else { Err(ReadError::Truncated) }
    }

    /// Reads what [`Sink::item`] wrote.
    #[inline]
    pub fn item<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let before = self.bytes.len();
        let item = read(self)?;
        if self.bytes.len() == before && self.bytes.split_off_first().is_none() {
            return Err(ReadError::Truncated);
        }
        Ok(item)
    }

    /// Passes over a value of a shape, without checking what is in it.
    pub fn skip(&mut self, shape: &Shape) -> Result<(), ReadError> {
        let bytes = match shape {
            Shape::Bool => 1,
            &Shape::Unsigned(bytes) | &Shape::Signed(bytes) => bytes.into(),
            Shape::F32 | Shape::Symbol(_) => 4,
            Shape::F64 | Shape::Entity => 8,
            Shape::Text => self.count()?,
            Shape::Symbols(_) => self.count()?.saturating_mul(4),
            Shape::Optional(inner) if self.number(1)? != 0 => return self.skip(inner),
            Shape::Optional(_) => 0,
            Shape::List(item) => return self.list(|source| source.skip(item)),
            Shape::Array(count, item) => {
                // A shape of no bytes would let a damaged count cost any time.
                let before = self.bytes.len();
                for _ in 0..*count {
                    self.skip(item)?;
                    if self.bytes.len() == before {
                        break;
                    }
                }
                0
            }
            Shape::Record(members) => {
                return members.iter().try_for_each(|it| self.skip(&it.shape));
            }
            Shape::Choice(members) => {
                let member = members.get(self.number(1)? as usize);
                return self.skip(&member.ok_or(ReadError::Invalid("variant"))?.shape);
            }
        };
        self.take(bytes).map(drop)
    }

    /// Reads a count, and that many items.
    pub fn list<T, L: FromIterator<T>>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, ReadError>,
    ) -> Result<L, ReadError> {
        (0..self.count()?).map(|_| self.item(&mut read)).collect()
    }

    /// Reads what [`Sink::text`] wrote.
    pub fn text(&mut self) -> Result<&'a str, ReadError> {
        let length = self.count()?;
        str::from_utf8(self.take(length)?).map_err(|_| ReadError::Invalid("text"))
    }

    /// Reads what [`Sink::symbol`] wrote. A set is a [`count`](Self::count) and that many symbols.
    #[inline]
    pub fn symbol(&mut self, domain: Domain) -> Result<u32, ReadError> {
        let index = u32::read(self)?;
        let known = (index as usize) < self.symbols.names(domain).len();
        if known { Ok(index) } else { Err(ReadError::Invalid(domain.name())) }
    }

    /// Reads some bytes as they are.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], ReadError> {
        self.bytes.split_off(..count).ok_or(ReadError::Truncated)
    }
}
