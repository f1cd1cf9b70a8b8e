//! The structure of a state type.

use std::fmt;

use super::{ReadError, Sink, Source, State};

/// How deep a stored shape may nest.
const MAX_DEPTH: usize = 64;
/// How long the stored name of a member or a domain may be.
const MAX_NAME: usize = 255;

/// How to interpret what a [`State`](super::State) type writes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// One byte, 0 or 1.
    Bool,
    /// An unsigned integer of this many bytes.
    Unsigned(u8),
    /// A signed integer of this many bytes.
    Signed(u8),
    /// An `f32`.
    F32,
    /// An `f64`.
    F64,
    /// UTF-8 text.
    Text,
    /// An [`Entity`](crate::Entity).
    Entity,
    /// One name from the domain.
    Symbol(String),
    /// A set of names from the domain.
    Symbols(String),
    /// A `Bool`, then the value if that is true.
    Optional(Box<Shape>),
    /// A 32-bit count, then that many values.
    List(Box<Shape>),
    /// This many values.
    Array(u32, Box<Shape>),
    /// Each member in turn.
    Record(Vec<Member>),
    /// One byte that picks a member, then that member.
    Choice(Vec<Member>),
}

impl Shape {
    /// Whether it is a record with nothing but [padding](Member::PADDING), and so has nothing to lose.
    pub fn is_padding(&self) -> bool {
        matches!(self, Self::Record(members) if matches!(&members[..], [only] if only.name == Member::PADDING))
    }

    /// Stores it, without the earlier names of its members. Files hold these codes.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(match self {
            Self::Bool => b'?',
            Self::Unsigned(_) => b'u',
            Self::Signed(_) => b'i',
            Self::F32 => b'f',
            Self::F64 => b'd',
            Self::Text => b't',
            Self::Entity => b'e',
            Self::Symbol(_) => b'n',
            Self::Symbols(_) => b's',
            Self::Optional(_) => b'o',
            Self::List(_) => b'l',
            Self::Array(..) => b'a',
            Self::Record(_) => b'r',
            Self::Choice(_) => b'c',
        });
        match self {
            Self::Bool | Self::F32 | Self::F64 | Self::Text | Self::Entity => {}
            Self::Unsigned(width) | Self::Signed(width) => bytes.push(*width),
            Self::Symbol(domain) | Self::Symbols(domain) => bytes.text(domain),
            Self::Optional(inner) | Self::List(inner) => inner.write(bytes),
            Self::Array(count, item) => {
                count.write(bytes);
                item.write(bytes);
            }
            Self::Record(members) | Self::Choice(members) => {
                bytes.list(members.iter(), |member, bytes| {
                    bytes.text(&member.name);
                    member.shape.write(bytes);
                });
            }
        }
    }

    /// Reads back what was written.
    pub fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        Self::read_within(MAX_DEPTH, source)
    }

    fn read_within(depth: usize, source: &mut Source<'_>) -> Result<Self, ReadError> {
        const INVALID: ReadError = ReadError::Invalid("shape");
        let depth = depth.checked_sub(1).ok_or(INVALID)?;
        let width = |bytes: u8| (1..=8).contains(&bytes).then_some(bytes).ok_or(INVALID);
        let name = |text: &str| (text.len() <= MAX_NAME).then(|| text.to_owned()).ok_or(INVALID);
        let inner = |source: &mut Source<'_>| Self::read_within(depth, source).map(Box::new);
        let member = |source: &mut Source<'_>| {
            Ok(Member::new(name(source.text()?)?, Self::read_within(depth, source)?))
        };
        Ok(match u8::read(source)? {
            b'?' => Self::Bool,
            b'u' => Self::Unsigned(width(u8::read(source)?)?),
            b'i' => Self::Signed(width(u8::read(source)?)?),
            b'f' => Self::F32,
            b'd' => Self::F64,
            b't' => Self::Text,
            b'e' => Self::Entity,
            b'n' => Self::Symbol(name(source.text()?)?),
            b's' => Self::Symbols(name(source.text()?)?),
            b'o' => Self::Optional(inner(source)?),
            b'l' => Self::List(inner(source)?),
            b'a' => Self::Array(u32::read(source)?, inner(source)?),
            b'r' => Self::Record(source.list(member)?),
            b'c' => Self::Choice(source.list(member)?),
            _ => return Err(INVALID),
        })
    }
}

/// It is written much as Rust would write the type.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |members: &[Member], separator, show: fn(&Member) -> String| {
            members.iter().map(show).collect::<Vec<_>>().join(separator)
        };
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Unsigned(bytes) => write!(f, "u{}", 8 * u32::from(*bytes)),
            Self::Signed(bytes) => write!(f, "i{}", 8 * u32::from(*bytes)),
            Self::F32 => f.write_str("f32"),
            Self::F64 => f.write_str("f64"),
            Self::Text => f.write_str("text"),
            Self::Entity => f.write_str("id"),
            Self::Symbol(domain) => write!(f, "name<{domain}>"),
            Self::Symbols(domain) => write!(f, "[name<{domain}>]"),
            Self::Optional(inner) => write!(f, "{inner}?"),
            Self::List(item) => write!(f, "[{item}]"),
            Self::Array(count, item) => write!(f, "[{item}; {count}]"),
            Self::Record(fields) => {
                write!(f, "({})", list(fields, ", ", |it| format!("{}: {}", it.name, it.shape)))
            }
            Self::Choice(variants) => {
                let show = |it: &Member| match &it.shape {
                    Self::Record(fields) if fields.is_empty() => it.name.clone(),
                    Self::Record(_) => format!("{}{}", it.name, it.shape),
                    shape => format!("{}({shape})", it.name),
                };
                write!(f, "<{}>", list(variants, " or ", show))
            }
        }
    }
}

/// A field of a record, or a variant of a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// The name that the field or variant is stored under.
    pub name: String,
    /// Names that it had in earlier versions.
    pub formerly: Vec<String>,
    /// What it holds.
    pub shape: Shape,
}

/// A member as the derive lists it: its name, its earlier names and its shape.
type Listed = (&'static str, &'static [&'static str], fn() -> Shape);

impl Member {
    /// Builds members from a table, so that the derive need not emit code for each.
    #[doc(hidden)]
    pub fn from_table(table: &[Listed]) -> Vec<Self> {
        let member = |&(name, formerly, shape): &Listed| {
            formerly.iter().copied().fold(Self::new(name, shape()), Self::formerly)
        };
        table.iter().map(member).collect()
    }

    /// The name of a member that only fills space, so that changes to it are not reported.
    pub const PADDING: &str = "#padding";

    /// A member that never had another name.
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        Self { name: name.into(), formerly: Vec::new(), shape }
    }

    /// Adds an earlier name.
    pub fn formerly(mut self, name: impl Into<String>) -> Self {
        self.formerly.push(name.into());
        self
    }

    /// Its name, and then its earlier ones.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.formerly).map(String::as_str)
    }
}
