//! A C struct of parameters, read from content.

use std::ffi::{CStr, c_void};
use std::sync::Arc;

use phalanx_content::{Entry, Problem, Reader, Words};
use phalanx_core::Ticks;
use phalanx_core::hosted::{Form, PlainMember, PlainType};
use phalanx_ecs::state::Shape;
use phalanx_snapshot::bytemuck::{self, NoUninit};

use crate::arguments::array;
use crate::boundary::{Failure, Outcome};
use crate::names::known_domain;
use crate::text::{PhxText, c_string};
use crate::types::{self, PHX_TYPE_TEXT, PhxField};

/// The members of a parameter struct.
pub(super) struct Keys {
    of: PlainType,
    /// The offsets of those that are pointers to text.
    texts: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Parameters {
    /// It is aligned for any ordinary C struct.
    block: Vec<u128>,
    /// What the struct's texts point to.
    texts: Vec<Arc<CStr>>,
}

impl Keys {
    /// # Safety
    /// `fields` has `count` valid items.
    pub(super) unsafe fn new(size: usize, fields: *const PhxField, count: usize) -> Outcome<Self> {
        let type_of = |code| match code {
            PHX_TYPE_TEXT => {
                Ok(PlainType::new(Form::Number(Shape::Unsigned(size_of::<PhxText>() as u8)))?)
            }
            _ => types::plain(code).and_then(|of| check_readable(of).map(|()| of)),
        };
        // SAFETY: by the contract.
        let (members, fields) =
            unsafe { (types::members(fields, count, type_of)?, array(fields, count)?) };
        let texts =
            fields.iter().filter(|it| it.field_type == PHX_TYPE_TEXT).map(|it| it.offset).collect();
        Ok(Self {
            of: PlainType::new(Form::Struct { name: "parameters".into(), size, members })?,
            texts,
        })
    }

    pub(super) fn members(&self) -> &'static [PlainMember] {
        if let Form::Struct { members, .. } = self.of.form() { members } else { &[] }
    }

    /// # Safety
    /// Unless it is null, `original` leads to such a struct, with a value in each listed member.
    pub(super) unsafe fn defaults(&self, original: *const c_void) -> Outcome<Parameters> {
        let block = vec![0; self.of.size().div_ceil(size_of::<u128>())];
        let mut params = Parameters { block, texts: Vec::new() };
        for member in self.members() {
            let source = original.wrapping_byte_add(member.offset);
            if original.is_null() {
                params.place(member).fill(if matches!(member.of.form(), Form::Name(_)) {
                    u8::MAX
                } else {
                    0
                });
            } else if self.texts.contains(&member.offset) {
                // SAFETY: by the contract.
                let text = unsafe { source.cast::<PhxText>().read_unaligned() };
                // SAFETY: the contract covers the text that the member leads to.
                unsafe { text.optional() }?
                    .into_iter()
                    .for_each(|text| params.set_text(member, text));
            } else {
                // SAFETY: by the contract.
                params
                    .place(member)
                    .copy_from_slice(unsafe { array(source.cast(), member.of.size()) }?);
            }
        }
        Ok(params)
    }

    /// `None` says that the key is not one of these.
    pub(super) fn read(
        &self,
        params: &mut Parameters,
        entry: &Entry,
        reader: &mut Reader<'_>,
    ) -> Option<Result<(), Problem>> {
        let member = self.members().iter().find(|member| member.name == entry.key())?;
        Some(if self.texts.contains(&member.offset) {
            reader.line_value::<String>(entry).map(|text| params.set_text(member, &text))
        } else {
            reader.line(entry, |words, reader| read(member.of, params.place(member), words, reader))
        })
    }
}

impl Parameters {
    pub(super) fn as_ptr(&self) -> *const c_void {
        self.block.as_ptr().cast()
    }

    pub(super) fn as_mut_ptr(&mut self) -> *mut c_void {
        self.block.as_mut_ptr().cast()
    }

    fn place(&mut self, member: &PlainMember) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.block)[member.offset..][..member.of.size()]
    }

    fn set_text(&mut self, member: &PlainMember, text: &str) {
        let text = Arc::<CStr>::from(c_string(text));
        self.place(member).copy_from_slice(&text.as_ptr().expose_provenance().to_ne_bytes());
        self.texts.push(text);
    }
}

fn check_readable(of: PlainType) -> Outcome {
    match of.form() {
        Form::Name(domain) => known_domain(domain.name()).map(drop),
        Form::Array(inner, _) | Form::List(inner, _) | Form::Optional(inner) => {
            check_readable(*inner)
        }
        Form::Struct { members, .. } => members.iter().try_for_each(|it| check_readable(it.of)),
        Form::Id | Form::Number(Shape::F64 | Shape::Unsigned(8) | Shape::Signed(1 | 2)) => {
            Err(Failure::argument("it has a type that it cannot have here"))
        }
        _ => Ok(()),
    }
}

/// Reads as many words as the type needs. A list takes the rest of the line, and a struct's members
/// come in the order that they lie in.
fn read(
    of: PlainType,
    out: &mut [u8],
    words: &mut Words<'_>,
    reader: &mut Reader<'_>,
) -> Result<(), Problem> {
    fn put<T: NoUninit>(out: &mut [u8], value: T) {
        out[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
    }
    let contents = of.form().contents_offset();
    match of.form() {
        Form::Number(Shape::Bool) => put(out, reader.value::<bool>(words)?),
        Form::Number(Shape::Unsigned(1)) => put(out, reader.value::<u8>(words)?),
        Form::Number(Shape::Unsigned(2)) => put(out, reader.value::<u16>(words)?),
        Form::Number(Shape::Unsigned(_)) => put(out, reader.value::<u32>(words)?),
        Form::Number(Shape::Signed(4)) => put(out, reader.value::<i32>(words)?),
        Form::Number(Shape::Signed(_)) => put(out, reader.value::<i64>(words)?),
        Form::Number(_) => put(out, reader.value::<f32>(words)?),
        Form::Ticks => put(out, reader.value::<Ticks>(words)?.0),
        Form::Name(domain) => {
            known_domain(domain.name())
                .iter()
                .try_for_each(|it| (it.read)(words, reader).map(|name| put(out, name)))?;
        }
        Form::Chars(size) => {
            let text = reader.value::<String>(words)?;
            if text.len() >= *size as usize {
                return Err(Problem::error(format!(
                    "the text may have at most {} bytes",
                    size - 1
                )));
            }
            out[..of.size()].fill(0);
            out[..text.len()].copy_from_slice(text.as_bytes());
        }
        Form::Array(item, _) => {
            out[..of.size()]
                .chunks_mut(item.size())
                .try_for_each(|place| read(*item, place, words, reader))?;
        }
        Form::List(item, room) => {
            let mut count = 0;
            while let Some(word) = words.peek().filter(|word| !word.starts_with("//")) {
                if count == *room {
                    return Err(Problem::error(format!("there may be at most {room}")).about(word));
                }
                read(*item, &mut out[contents + count as usize * item.size()..], words, reader)?;
                count += 1;
            }
            put(out, count);
        }
        Form::Optional(inner) => {
            read(*inner, &mut out[contents..], words, reader).map(|()| put(out, true))?
        }
        Form::Struct { members, .. } => {
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by_key(|it| it.offset);
            members.iter().try_for_each(|it| read(it.of, &mut out[it.offset..], words, reader))?;
        }
        Form::Id => {}
    }
    Ok(())
}
