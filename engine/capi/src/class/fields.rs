//! The members of a C struct, and how a state struct is packed into words.

use std::ops::Range;

use phalanx_ecs::state::{Member, Shape};

use crate::boundary::{Failure, Outcome};
use crate::text::PhxText;

/// One of the `PHX_TYPE_` numbers.
pub type PhxType = u32;

/// A `float`.
pub const PHX_TYPE_F32: PhxType = 1;
/// A `float[2]`.
pub const PHX_TYPE_VEC2: PhxType = 2;
/// A `float[3]`.
pub const PHX_TYPE_VEC3: PhxType = 3;
/// An `int32_t`.
pub const PHX_TYPE_I32: PhxType = 4;
/// A `uint32_t`.
pub const PHX_TYPE_U32: PhxType = 5;
/// A `uint32_t` that counts ticks. Content gives it in milliseconds.
pub const PHX_TYPE_TICKS: PhxType = 6;
/// A `bool`.
pub const PHX_TYPE_BOOL: PhxType = 7;
/// A `PhxId`. It cannot be a parameter.
pub const PHX_TYPE_ID: PhxType = 8;
/// A `PhxText`. It cannot be state.
pub const PHX_TYPE_TEXT: PhxType = 9;

/// A member of a struct.
#[repr(C)]
pub struct PhxField {
    /// Its key in content, or its name in saves and reports.
    pub name: PhxText,
    /// Its type.
    pub field_type: PhxType,
    /// Its offsetof.
    pub offset: usize,
}

/// The most bytes that a struct may have.
const LARGEST: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Type {
    F32,
    Vec2,
    Vec3,
    I32,
    U32,
    Ticks,
    Bool,
    Id,
    Text,
}

impl Type {
    pub(crate) fn of(code: PhxType) -> Outcome<Self> {
        Ok(match code {
            PHX_TYPE_F32 => Self::F32,
            PHX_TYPE_VEC2 => Self::Vec2,
            PHX_TYPE_VEC3 => Self::Vec3,
            PHX_TYPE_I32 => Self::I32,
            PHX_TYPE_U32 => Self::U32,
            PHX_TYPE_TICKS => Self::Ticks,
            PHX_TYPE_BOOL => Self::Bool,
            PHX_TYPE_ID => Self::Id,
            PHX_TYPE_TEXT => Self::Text,
            _ => return Err(Failure::argument(format_args!("{code} is no PhxType"))),
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::Bool => 1,
            Self::F32 | Self::I32 | Self::U32 | Self::Ticks => 4,
            Self::Vec2 | Self::Id => 8,
            Self::Vec3 => 12,
            Self::Text => size_of::<PhxText>(),
        }
    }

    fn shape(self) -> Shape {
        match self {
            Self::F32 => Shape::F32,
            Self::Vec2 | Self::Vec3 => Shape::Array(self.bytes() as u32 / 4, Box::new(Shape::F32)),
            Self::I32 => Shape::Signed(4),
            Self::U32 | Self::Ticks | Self::Bool => Shape::Unsigned(4),
            Self::Id | Self::Text => Shape::Unsigned(8),
        }
    }
}

pub(super) struct Field {
    pub(super) name: String,
    pub(super) kind: Type,
    pub(super) bytes: Range<usize>,
}

pub(super) struct Structure {
    pub(super) size: usize,
    /// The fields are sorted by name, so that the order of members changes no hash.
    pub(super) fields: Vec<Field>,
}

impl Structure {
    /// # Safety
    /// The name of each member is valid.
    pub(super) unsafe fn new(size: usize, members: &[PhxField], barred: Type) -> Outcome<Self> {
        if size > LARGEST {
            return Err(Failure::argument(format_args!("a struct has more than {LARGEST} bytes")));
        }
        let mut fields = Vec::<Field>::new();
        for member in members {
            // SAFETY: by the contract.
            let name = unsafe { member.name.required("field's name") }?;
            let kind = Type::of(member.field_type)?;
            let bytes = member.offset..member.offset.saturating_add(kind.bytes());
            let overlaps = |it: &Field| it.bytes.start < bytes.end && bytes.start < it.bytes.end;
            let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let fault = match () {
                () if !is_word || !(1..=255).contains(&name.len()) => "is not named by one word",
                () if kind == barred => "has a type that it cannot have here",
                () if bytes.end > size => "lies outside its struct",
                () if fields.iter().any(|it| it.name == name || overlaps(it)) => {
                    "clashes with another"
                }
                () => {
                    fields.push(Field { name: name.to_owned(), kind, bytes });
                    continue;
                }
            };
            return Err(Failure::argument(format_args!("the field `{name}` {fault}")));
        }
        fields.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { size, fields })
    }

    /// How many words it packs into.
    pub(super) fn words(&self) -> usize {
        self.pieces().count()
    }

    /// What `words` words mean, of which those past its own are spare.
    pub(super) fn shape(&self, words: usize) -> Shape {
        let spare = Shape::Array((words - self.words()) as u32, Box::new(Shape::Unsigned(4)));
        let members = self.fields.iter().map(|field| Member::new(&field.name, field.kind.shape()));
        Shape::Record(members.chain([Member::new(Member::PADDING, spare)]).collect())
    }

    /// For each word, the type of its field and its bytes in the struct.
    pub(super) fn pieces(&self) -> impl Iterator<Item = (&Field, Range<usize>)> {
        self.fields.iter().flat_map(|field| {
            field.bytes.clone().step_by(4).map(move |at| (field, at..field.bytes.end.min(at + 4)))
        })
    }

    pub(super) fn unpack(&self, words: &[u32], bytes: &mut [u8]) {
        for ((field, piece), &word) in self.pieces().zip(words) {
            // A save may hold any number, and C allows only two in a `bool`.
            let word = if field.kind == Type::Bool { word.min(1) } else { word };
            bytes[piece.clone()].copy_from_slice(&word.to_le_bytes()[..piece.len()]);
        }
    }

    /// Fails with the name of a field that is not a number, whose bits would depend on the CPU.
    pub(super) fn pack(&self, bytes: &[u8], words: &mut [u32]) -> Result<(), &str> {
        for ((field, piece), word) in self.pieces().zip(words) {
            *word = bytes[piece].iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
            if matches!(field.kind, Type::F32 | Type::Vec2 | Type::Vec3)
                && f32::from_bits(*word).is_nan()
            {
                return Err(&field.name);
            }
        }
        Ok(())
    }
}

/// Zeroed memory that is aligned for any ordinary C struct.
#[derive(Clone)]
pub(super) struct Block(Vec<u128>);

impl Block {
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![0; bytes.div_ceil(size_of::<u128>())])
    }

    pub(super) fn bytes(&self) -> &[u8] {
        phalanx_snapshot::bytemuck::cast_slice(&self.0)
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        phalanx_snapshot::bytemuck::cast_slice_mut(&mut self.0)
    }
}
