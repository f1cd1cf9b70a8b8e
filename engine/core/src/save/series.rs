//! The unit that all state is stored in: a name, a shape, and a list of values of that shape.

use phalanx_ecs::State;
use phalanx_ecs::state::{ReadError, Shape, Sink, Source, Symbols, Value};

use super::SaveError;
use super::blocks::decode;

#[derive(Clone)]
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) shape: Shape,
    /// The name, the shape and the values, as they are stored.
    bytes: Vec<u8>,
    /// Where the list starts.
    start: usize,
}

impl Series {
    pub(crate) fn new(name: &str, shape: Shape, write_list: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut bytes = Vec::new();
        bytes.text(name);
        shape.write(&mut bytes);
        let start = bytes.len();
        write_list(&mut bytes);
        Self { name: name.to_owned(), shape, bytes, start }
    }

    /// A series of one value.
    pub(crate) fn single(name: &str, shape: Shape, write: impl Fn(&mut Vec<u8>)) -> Self {
        Self::new(name, shape, |bytes| bytes.list([()].into_iter(), |(), bytes| write(bytes)))
    }

    pub(crate) fn of<T: State>(value: &T) -> Self {
        Self::single(T::NAME, T::shape(), |bytes| value.write(bytes))
    }

    pub(super) fn from_bytes(bytes: Vec<u8>) -> Result<Self, SaveError> {
        let (name, shape, rest) = decode(&bytes, |source| {
            Ok((String::read(source)?, Shape::read(source)?, source.rest().len()))
        })?;
        Ok(Self { name, shape, start: bytes.len() - rest, bytes })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn list(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// How many values it says it has.
    pub(super) fn len(&self) -> Result<usize, SaveError> {
        decode(self.list(), |source| source.count())
    }

    /// The bytes of each of its values.
    pub(super) fn items<'a>(&'a self, symbols: &'a Symbols) -> Result<Vec<&'a [u8]>, ReadError> {
        Source::new(self.list(), symbols).list(|source| {
            let rest = source.rest();
            source.skip(&self.shape).map(|()| &rest[..rest.len() - source.rest().len()])
        })
    }

    /// Its values, one at a time.
    pub(super) fn values<'a>(
        &'a self,
        symbols: &'a Symbols,
    ) -> Result<impl Iterator<Item = Result<Value, ReadError>> + 'a, ReadError> {
        let mut source = Source::new(self.list(), symbols);
        Ok((0..source.count()?)
            .map(move |_| source.item(|source| Value::read(&self.shape, source))))
    }
}
