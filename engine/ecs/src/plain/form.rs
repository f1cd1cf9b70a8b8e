//! How a plain type lies in memory.

use super::PlainType;
use crate::state::{Domain, Member, Shape};

/// The bytes before the items of a list, and the least alignment of one.
const COUNT: usize = size_of::<u32>();

/// Why a plain type cannot be described so, or why a value does not fit where it is to go.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Misfit(pub String);

/// What a [`PlainType`] is made of. Sizes and alignments are those of C.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// A `bool`, an integer or a float, as this shape has it.
    Number(Shape),
    /// A `u32` that counts ticks.
    Ticks,
    /// The [bits](crate::Entity::to_bits) of an entity, or all ones for none.
    Id,
    /// The index of a name, as a `u32`. All ones stand for an option that is absent.
    Name(Domain),
    /// So many bytes, which hold UTF-8 text and a zero after it.
    Chars(u32),
    /// So many items.
    Array(PlainType, u32),
    /// A `u32` count, and room for so many items.
    List(PlainType, u32),
    /// A `bool`, and a value that counts if that is true.
    Optional(PlainType),
    /// Members by name. Bytes that belong to none are kept at zero.
    Struct {
        /// The name that hashes, saves and other types know it by.
        name: String,
        /// How many bytes it takes.
        size: usize,
        /// Its members. Their order does not matter.
        members: Vec<PlainMember>,
    },
}

/// One member of a [`Form::Struct`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainMember {
    /// Its name, which is one word.
    pub name: String,
    /// Where it starts in its struct.
    pub offset: usize,
    /// Its type.
    pub of: PlainType,
}

impl PlainMember {
    pub(super) fn end(&self) -> usize {
        self.offset.saturating_add(self.of.size())
    }
}

impl Form {
    /// Where the contents of a list or an option start.
    pub fn contents_offset(&self) -> usize {
        match *self {
            Self::List(item, _) => item.align().max(COUNT),
            Self::Optional(inner) => inner.align(),
            _ => 0,
        }
    }

    /// The size, which saturates, and the alignment.
    pub(super) fn extent(&self) -> (usize, usize) {
        let items = |item: PlainType, count: u32| item.size().saturating_mul(count as usize);
        let (size, align) = match *self {
            Self::Number(Shape::Unsigned(bytes) | Shape::Signed(bytes)) => {
                (bytes.into(), usize::from(bytes).min(align_of::<u64>()))
            }
            Self::Number(Shape::Bool) => (1, 1),
            Self::Number(Shape::F64) | Self::Id => (8, align_of::<u64>()),
            Self::Number(_) | Self::Ticks | Self::Name(_) => (4, 4),
            Self::Chars(bytes) => (bytes as usize, 1),
            Self::Array(item, count) => (items(item, count), item.align()),
            Self::List(item, room) => (items(item, room), self.contents_offset()),
            Self::Optional(inner) => (inner.size(), inner.align()),
            Self::Struct { size, ref members, .. } => {
                return (size, members.iter().map(|it| it.of.align()).max().unwrap_or(1));
            }
        };
        let size = size.saturating_add(self.contents_offset());
        (size.checked_next_multiple_of(align).unwrap_or(size), align)
    }

    /// The shape of the Rust type that would hold the same.
    pub(super) fn shape(&self) -> Shape {
        let inner = |of: &PlainType| Box::new(of.shape().clone());
        match self {
            Self::Number(shape) => shape.clone(),
            Self::Ticks => Shape::Unsigned(4),
            Self::Id => Shape::Optional(Shape::Entity.into()),
            Self::Name(domain) => Shape::Symbol(domain.name().to_owned()),
            Self::Chars(_) => Shape::Text,
            Self::Array(item, count) => Shape::Array(*count, inner(item)),
            Self::List(item, _) => Shape::List(inner(item)),
            Self::Optional(value) => Shape::Optional(inner(value)),
            Self::Struct { members, .. } => Shape::Record(
                members.iter().map(|it| Member::new(&it.name, it.of.shape().clone())).collect(),
            ),
        }
    }

    /// The types directly inside it, each with its offset. An array or a list gives its first item.
    pub(super) fn contents(&self) -> Vec<(usize, PlainType)> {
        match *self {
            Self::Array(of, _) | Self::List(of, _) | Self::Optional(of) => {
                vec![(self.contents_offset(), of)]
            }
            Self::Struct { ref members, .. } => {
                members.iter().map(|it| (it.offset, it.of)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Sorts the members by name, so that their order changes no hash, and looks for mistakes.
    pub(super) fn checked(mut self) -> Result<Self, Misfit> {
        let fault = match &mut self {
            Self::Number(
                Shape::Bool
                | Shape::F32
                | Shape::F64
                | Shape::Unsigned(1 | 2 | 4 | 8)
                | Shape::Signed(1 | 2 | 4 | 8),
            ) => None,
            Self::Number(_) => Some("that is no type of number".to_owned()),
            Self::Chars(0) | Self::Array(_, 0) | Self::List(_, 0) => {
                Some("an array, a list or a text must have room for something".to_owned())
            }
            Self::Array(item, _) | Self::List(item, _) if item.size() == 0 => {
                Some("the items of an array or a list must have a size".to_owned())
            }
            Self::Optional(inner) if matches!(inner.shape(), Shape::Optional(_)) => {
                Some("an id or an option can be absent already".to_owned())
            }
            Self::Struct { name, .. } if !is_name(name) => {
                Some(format!("a struct cannot be named `{name}`"))
            }
            Self::Struct { size, members, .. } => members_fault(*size, members),
            _ => None,
        };
        fault.map_or(Ok(self), |fault| Err(Misfit(fault)))
    }
}

fn is_name(name: &str) -> bool {
    (1..=255).contains(&name.len())
}

fn members_fault(size: usize, members: &mut [PlainMember]) -> Option<String> {
    let is_word = |name: &str| {
        is_name(name) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let fault = |member: &PlainMember, what| format!("the field `{}` {what}", member.name);
    let clash = |pair: &[PlainMember]| fault(&pair[1], "clashes with another");
    if let Some(member) = members.iter().find(|it| !is_word(&it.name)) {
        return Some(fault(member, "is not named by one word"));
    }
    if let Some(member) = members.iter().find(|it| it.end() > size) {
        return Some(fault(member, "lies outside its struct"));
    }
    members.sort_by_key(|it| (it.offset, it.end()));
    let overlap = members.windows(2).find(|pair| pair[0].end() > pair[1].offset).map(clash);
    members.sort_by(|a, b| a.name.cmp(&b.name));
    overlap.or_else(|| members.windows(2).find(|pair| pair[0].name == pair[1].name).map(clash))
}
