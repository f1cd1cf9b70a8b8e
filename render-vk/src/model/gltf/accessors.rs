//! Checked access to a file's numbers.
//!
//! The `gltf` crate's own readers panic on a type or a range that they do not expect.

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::{MAX_ELEMENTS, Result, Source};

/// A small file can name one large accessor many times, so all reading is counted.
const MAX_ELEMENTS_READ: usize = 16 * MAX_ELEMENTS;

impl Source {
    /// An accessor's elements, cut to `N` numbers or filled up with ones.
    pub(super) fn numbers<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        let fault = |what: &str| format!("accessor {} {what}", accessor.index());
        let (count, size) = (accessor.count(), accessor.size());
        if count > MAX_ELEMENTS {
            return Err(fault(&format!("has more than {MAX_ELEMENTS} elements")));
        }
        self.elements_read.set(self.elements_read.get() + count);
        if self.elements_read.get() > MAX_ELEMENTS_READ {
            return Err(format!("the model uses more than {MAX_ELEMENTS_READ} accessor elements"));
        }
        let rest = |view, offset| self.view(&view).map(|all| all.get(offset..).unwrap_or_default());
        let element = |bytes: &[u8], start: usize| {
            let bytes =
                bytes.get(start..start + size).ok_or_else(|| fault("runs past its view"))?;
            let mut parts = bytes.chunks(accessor.data_type().size());
            let (kind, normalized) = (accessor.data_type(), accessor.normalized());
            let numbers: [f32; N] = std::array::from_fn(|_| {
                parts.next().map_or(1.0, |part| decode(part, kind, normalized))
            });
            let finite = numbers.iter().all(|number| number.is_finite());
            finite.then_some(numbers).ok_or_else(|| fault("has a number that is not finite"))
        };
        let mut elements = match accessor.view() {
            Some(view) => {
                let stride = view.stride().unwrap_or(size);
                let bytes = rest(view, accessor.offset())?;
                (0..count).map(|index| element(bytes, index * stride)).collect::<Result<_>>()?
            }
            None => vec![element(&vec![0; size], 0)?; count],
        };
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            let width = match indices.index_type() {
                IndexType::U8 => 1,
                IndexType::U16 => 2,
                IndexType::U32 => 4,
            };
            let indices = rest(indices.view(), indices.offset())?.chunks_exact(width);
            let values = rest(values.view(), values.offset())?;
            if sparse.count() > count.min(indices.len()) {
                return Err(fault("has more sparse values than indices or elements"));
            }
            for (number, index) in indices.take(sparse.count()).enumerate() {
                let place = elements.get_mut(little_endian(index) as usize);
                *place.ok_or_else(|| fault("has a sparse index past its end"))? =
                    element(values, number * size)?;
            }
        }
        Ok(elements)
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte))
}

fn decode(bytes: &[u8], kind: DataType, normalized: bool) -> f32 {
    let bits = little_endian(bytes);
    let (value, most) = match kind {
        DataType::I8 => (f32::from(bits as i8), 127.0),
        DataType::U8 => (bits as f32, 255.0),
        DataType::I16 => (f32::from(bits as i16), 32767.0),
        DataType::U16 => (bits as f32, 65535.0),
        DataType::U32 => return bits as f32,
        DataType::F32 => return f32::from_bits(bits),
    };
    if normalized { (value / most).max(-1.0) } else { value }
}
