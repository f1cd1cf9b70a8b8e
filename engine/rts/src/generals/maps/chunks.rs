//! The container of a map: a table of names, and chunks that hold numbers, text and properties.
//!
//! Every read is checked against the bytes of its chunk, and nothing is reserved by a count.

use std::collections::BTreeMap;

/// A failure is the text that follows "cannot read the map:".
pub(super) type Read<T> = Result<T, String>;

/// The names of chunks and properties, by their ids in one file.
pub(super) type Names = BTreeMap<u32, String>;

/// What is left to read of a chunk.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    /// Empty if the file's table lacks its id.
    pub(super) name: &'a str,
    pub(super) version: u16,
    bytes: &'a [u8],
    /// Where `bytes` start in the unpacked file.
    offset: usize,
    names: &'a Names,
}

/// The value of a property.
pub(super) enum Value {
    /// A bool or an integer.
    Integer(i32),
    Text(String),
    Other,
}

impl<'a> Chunk<'a> {
    /// Reads the table of names into `names`, and gives the rest of a file.
    pub(super) fn of_file(bytes: &'a [u8], names: &'a mut Names) -> Read<Self> {
        static NONE: Names = Names::new();
        let mut file =
            Self { name: "the table of names", version: 0, bytes, offset: 0, names: &NONE };
        if file.take(4)? != b"CkMp" {
            return Err("once unpacked, it does not start with `CkMp`".into());
        }
        for _ in 0..file.count(5)? {
            let length = file.u8()?;
            let name = latin(file.take(length.into())?);
            names.insert(file.i32()? as u32, name);
        }
        Ok(Self { name: "the list of chunks", names, ..file })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Says what is wrong at the place that reading has reached.
    pub(super) fn damaged<T>(&self, cause: impl std::fmt::Display) -> Read<T> {
        Err(format!("it is damaged at byte {}, in {}: {cause}", self.offset, self.name))
    }

    pub(super) fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        let Some(taken) = self.bytes.split_off(..count) else {
            return self
                .damaged(format!("{count} bytes are needed, and {} left", self.bytes.len()));
        };
        self.offset += count;
        Ok(taken)
    }

    fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub(super) fn u8(&mut self) -> Read<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn u16(&mut self) -> Read<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i32(&mut self) -> Read<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub(super) fn f32(&mut self) -> Read<f32> {
        self.array().map(f32::from_le_bytes)
    }

    /// The number of items that follow, each of at least `least` bytes. Below 0 means none.
    pub(super) fn count(&mut self, least: usize) -> Read<usize> {
        let (count, left) = (self.i32()?.max(0) as usize, self.bytes.len());
        if count > left / least {
            return self.damaged(format!("{count} items cannot fit in the {left} bytes left"));
        }
        Ok(count)
    }

    pub(super) fn text(&mut self) -> Read<String> {
        let length = self.u16()?;
        self.take(length.into()).map(latin)
    }

    pub(super) fn properties(&mut self) -> Read<BTreeMap<&'a str, Value>> {
        let mut properties = BTreeMap::new();
        for _ in 0..self.u16()? {
            let key = self.i32()? as u32;
            let value = match key & 0xff {
                0 => Value::Integer(self.u8()?.into()),
                1 => Value::Integer(self.i32()?),
                2 => self.f32().map(|_| Value::Other)?,
                3 => Value::Text(self.text()?),
                4 => {
                    let length = usize::from(self.u16()?);
                    self.take(2 * length).map(|_| Value::Other)?
                }
                other => return self.damaged(format!("a property has the unknown type {other}")),
            };
            properties.insert(self.name_of(key >> 8), value);
        }
        Ok(properties)
    }

    /// The next of the chunks that fill the rest of this one.
    pub(super) fn child(&mut self) -> Read<Option<Self>> {
        if self.is_empty() {
            return Ok(None);
        }
        let (id, version, size) = (self.i32()?, self.u16()?, self.i32()?);
        let (name, offset, left) = (self.name_of(id as u32), self.offset, self.bytes.len());
        let Some(size) = usize::try_from(size).ok().filter(|&size| size <= left) else {
            let name = name.escape_debug();
            return self
                .damaged(format!("the chunk `{name}` has {size} bytes, and {left} are left"));
        };
        Ok(Some(Self { name, version, bytes: self.take(size)?, offset, names: self.names }))
    }

    fn name_of(&self, id: u32) -> &'a str {
        self.names.get(&id).map_or("", String::as_str)
    }
}

fn latin(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}
