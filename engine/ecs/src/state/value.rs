//! State as a tree with names, for looking at and comparing.

use std::fmt;

use super::{Member, ReadError, Shape, Source, State, Symbols};
use crate::Entity;

/// Any state, without its Rust type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An absent option, or a field that one side of a comparison lacks.
    None,
    /// A `bool`.
    Bool(bool),
    /// Any integer.
    Integer(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// Text, or the name of a symbol.
    Text(String),
    /// An entity.
    Entity(Entity),
    /// A list, an array, or a set of names in alphabetical order.
    List(Vec<Value>),
    /// Fields by name.
    Record(Vec<(String, Value)>),
    /// A variant's name and contents.
    Variant(String, Box<Value>),
}

/// A place where two values differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Field names and list positions, joined by dots.
    pub path: String,
    /// What the first value has there.
    pub left: Value,
    /// What the second has.
    pub right: Value,
}

/// The name of a field or a variant, or else a position in a list.
type Step<'a> = Result<&'a str, usize>;
type Found<'f> = dyn FnMut(&[Step<'_>], &Value, &Value) + 'f;

impl Value {
    /// Looks at typed state. A hand-written `State` that contradicts its shape shows as the error.
    pub fn of<T: State>(state: &T, symbols: &Symbols) -> Self {
        let mut bytes = Vec::new();
        state.write(&mut bytes);
        Self::of_bytes(&T::shape(), &bytes, symbols)
    }

    /// Like [`of`](Self::of), for what a value of some shape has written.
    pub fn of_bytes(shape: &Shape, bytes: &[u8], symbols: &Symbols) -> Self {
        Self::read(shape, &mut Source::new(bytes, symbols))
            .unwrap_or_else(|error| Self::Text(error.to_string()))
    }

    /// Reads bytes that have the given shape.
    pub fn read(shape: &Shape, source: &mut Source<'_>) -> Result<Self, ReadError> {
        source.allow(size_of::<Self>())?;
        Ok(match shape {
            Shape::Bool => Self::Bool(bool::read(source)?),
            &Shape::Unsigned(bytes) => Self::Integer(source.number(bytes.into())?.into()),
            &Shape::Signed(bytes) => {
                let bits = source.number(bytes.into())?;
                let unused = 64 - 8 * u32::from(bytes);
                Self::Integer((bits.unbounded_shl(unused) as i64).unbounded_shr(unused).into())
            }
            Shape::F32 => Self::F32(f32::read(source)?),
            Shape::F64 => Self::F64(f64::read(source)?),
            Shape::Text => Self::Text(String::read(source)?),
            Shape::Entity => Self::Entity(Entity::read(source)?),
            Shape::Symbol(domain) => Self::Text(symbol(domain, source)?),
            Shape::Symbols(domain) => {
                let names = (0..source.count()?).map(|_| symbol(domain, source));
                let mut names = names.collect::<Result<Vec<_>, _>>()?;
                names.sort();
                Self::List(names.into_iter().map(Self::Text).collect())
            }
            Shape::Optional(inner) if bool::read(source)? => match **inner {
                // Otherwise `Some(None)` would look like `None`.
                Shape::Optional(_) => {
                    Self::Variant("Some".into(), Self::read(inner, source)?.into())
                }
                _ => Self::read(inner, source)?,
            },
            Shape::Optional(_) => Self::None,
            Shape::List(item) => Self::List(source.list(|source| Self::read(item, source))?),
            Shape::Array(count, item) => {
                Self::List((0..*count).map(|_| Self::read(item, source)).collect::<Result<_, _>>()?)
            }
            Shape::Record(members) => {
                let fields = members.iter().map(|member| {
                    Ok((source.copy(&member.name)?, Self::read(&member.shape, source)?))
                });
                let fields =
                    fields.filter(|it| !matches!(it, Ok((name, _)) if name == Member::PADDING));
                Self::Record(fields.collect::<Result<_, _>>()?)
            }
            Shape::Choice(members) => {
                let member = members.get(usize::from(u8::read(source)?));
                let member = member.ok_or(ReadError::Invalid("variant"))?;
                Self::Variant(
                    source.copy(&member.name)?,
                    Box::new(Self::read(&member.shape, source)?),
                )
            }
        })
    }

    /// A record's field.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Record(fields) = self else { return None };
        fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The innermost places where the two differ. Floats are compared bit by bit, as hashes do.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        let mut found = Vec::new();
        self.diff_at(&mut Vec::new(), other, &mut |path, left, right| {
            let steps: Vec<_> = path
                .iter()
                .map(|step| step.map_or_else(|index| index.to_string(), str::to_owned))
                .collect();
            found.push(Difference {
                path: steps.join("."),
                left: left.clone(),
                right: right.clone(),
            });
        });
        found
    }

    /// How many places [`diff`](Self::diff) would give.
    pub fn count_differences(&self, other: &Self) -> usize {
        let mut count = 0;
        self.diff_at(&mut Vec::new(), other, &mut |_, _, _| count += 1);
        count
    }

    fn diff_at<'a>(&'a self, path: &mut Vec<Step<'a>>, other: &'a Self, found: &mut Found<'_>) {
        let mut descend = |step, left: Option<&'a Self>, right: Option<&'a Self>| {
            path.push(step);
            left.unwrap_or(&Self::None).diff_at(path, right.unwrap_or(&Self::None), found);
            path.pop();
        };
        match (self, other) {
            (Self::Record(left), Self::Record(right))
                if left.iter().map(|it| &it.0).eq(right.iter().map(|it| &it.0)) =>
            {
                for ((name, left), (_, right)) in left.iter().zip(right) {
                    descend(Ok(name), Some(left), Some(right));
                }
            }
            (Self::Record(left), Self::Record(right)) => {
                let added = right.iter().filter(|(name, _)| self.field(name).is_none());
                for (name, _) in left.iter().chain(added) {
                    descend(Ok(name), self.field(name), other.field(name));
                }
            }
            (Self::List(left), Self::List(right)) if left.len() == right.len() => {
                for (index, (left, right)) in left.iter().zip(right).enumerate() {
                    descend(Err(index), Some(left), Some(right));
                }
            }
            (Self::Variant(name, left), Self::Variant(same, right)) if name == same => {
                descend(Ok(name), Some(left), Some(right));
            }
            (Self::F32(left), Self::F32(right)) if left.to_bits() == right.to_bits() => {}
            (Self::F64(left), Self::F64(right)) if left.to_bits() == right.to_bits() => {}
            _ if self == other && !matches!(self, Self::F32(_) | Self::F64(_)) => {}
            _ => found(path, self, other),
        }
    }
}

fn symbol(domain: &str, source: &mut Source<'_>) -> Result<String, ReadError> {
    let index = u32::read(source)?;
    let name = source.symbols.name_in(domain, index);
    source.copy(name.ok_or(ReadError::Invalid("name"))?)
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::None => f.write_str("none"),
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::F32(value) => write!(f, "{value:?}"),
            Self::F64(value) => write!(f, "{value:?}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Entity(entity) => write!(f, "#{entity}"),
            Self::List(items) => {
                f.write_str("[")?;
                (0..).zip(items).try_for_each(|(n, item)| write!(f, "{}{item}", comma(n)))?;
                f.write_str("]")
            }
            Self::Record(fields) => {
                f.write_str("(")?;
                for (n, (name, value)) in (0..).zip(fields) {
                    write!(f, "{}{name}: {value}", comma(n))?;
                }
                f.write_str(")")
            }
            Self::Variant(name, contents) => match &**contents {
                Self::Record(fields) if fields.is_empty() => f.write_str(name),
                Self::Record(_) => write!(f, "{name}{contents}"),
                _ => write!(f, "{name}({contents})"),
            },
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} against {}", self.path, self.left, self.right)
    }
}
