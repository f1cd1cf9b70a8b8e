//! A C struct of parameters, read from content.

use std::ffi::{CStr, c_void};
use std::sync::Arc;

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::Ticks;
use phalanx_snapshot::bytemuck::bytes_of;

use super::fields::{Block, Field, Structure, Type};
use crate::arguments::array;
use crate::boundary::Outcome;
use crate::text::{PhxText, c_string};

#[derive(Clone)]
pub(super) struct Params {
    block: Block,
    /// What the struct's texts point to.
    texts: Vec<Arc<CStr>>,
}

impl Params {
    /// # Safety
    /// Unless it is null, `original` leads to such a struct, with a value in each listed member.
    pub(super) unsafe fn copied(original: *const c_void, structure: &Structure) -> Outcome<Self> {
        let mut params = Self { block: Block::new(structure.size), texts: Vec::new() };
        for field in structure.fields.iter().filter(|_| !original.is_null()) {
            let member = original.wrapping_byte_add(field.bytes.start);
            if field.kind == Type::Text {
                // SAFETY: by the contract.
                let text = unsafe { member.cast::<PhxText>().read_unaligned() };
                // SAFETY: the contract covers the text that the member leads to.
                let text = unsafe { text.optional() }?;
                text.into_iter().for_each(|text| params.set_text(field, text));
            } else {
                // SAFETY: by the contract.
                params.set(field, unsafe { array(member.cast(), field.bytes.len()) }?);
            }
        }
        Ok(params)
    }

    pub(super) fn as_ptr(&self) -> *const c_void {
        self.block.bytes().as_ptr().cast()
    }

    pub(super) fn read(
        &mut self,
        of: &Structure,
        entry: &Entry,
        class: &str,
        reader: &mut Reader<'_>,
    ) {
        let line = std::slice::from_ref(entry);
        let Some(field) = of.fields.iter().find(|field| field.name == entry.key()) else {
            return reader.read::<()>(line, class);
        };
        match field.kind {
            Type::F32 => self.set(field, bytes_of(&one::<f32>(line, reader))),
            Type::Vec2 => self.set(field, bytes_of(&one::<[f32; 2]>(line, reader))),
            Type::Vec3 => self.set(field, bytes_of(&one::<[f32; 3]>(line, reader))),
            Type::I32 => self.set(field, bytes_of(&one::<i32>(line, reader))),
            Type::U32 => self.set(field, bytes_of(&one::<u32>(line, reader))),
            Type::Ticks => self.set(field, bytes_of(&one::<Ticks>(line, reader).0)),
            Type::Bool => self.set(field, &[one::<bool>(line, reader).into()]),
            Type::Text => self.set_text(field, &one::<String>(line, reader)),
            Type::Id => {}
        }
    }

    fn set(&mut self, field: &Field, value: &[u8]) {
        self.block.bytes_mut()[field.bytes.clone()].copy_from_slice(value);
    }

    fn set_text(&mut self, field: &Field, text: &str) {
        let text = Arc::<CStr>::from(c_string(text));
        self.set(field, &text.as_ptr().expose_provenance().to_ne_bytes());
        self.texts.push(text);
    }
}

/// Reads a line of any key as a block of one field, so that a problem is shown at that line.
fn one<T: phalanx_content::Field + Default>(line: &[Entry], reader: &mut Reader<'_>) -> T {
    struct One<T>(T);

    impl<T: phalanx_content::Field + Default> phalanx_content::Params for One<T> {
        fn blank() -> Self {
            Self(T::default())
        }

        fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
            Some(reader.field(entry, &mut self.0))
        }

        fn keys() -> Vec<Key> {
            Vec::new()
        }
    }

    reader.read_known::<One<T>>(line).0
}
