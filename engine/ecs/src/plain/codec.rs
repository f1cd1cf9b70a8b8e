//! Pairs the members of a plain type with those of a shape.

use super::{Form, Misfit, PlainMember, PlainType};
use crate::state::{Member, Shape};

/// Converts between a plain type and the bytes of a shape.
///
/// | The shape has | The plain type may have |
/// |---|---|
/// | A number | Any number. One that is out of range does not fit |
/// | An entity | An id |
/// | Text | Characters |
/// | A name | A name of the same domain, or characters |
/// | A list or a set | A list |
/// | An option | An option, or else the value. An id, a name or characters can stand for none |
/// | A record | A struct with any of its members |
/// | A choice | Characters for the variant's name, or a struct with an option or a `bool` for each |
///
/// A struct with one member also stands for whatever that member does.
#[derive(Debug)]
pub struct Codec {
    pub(super) root: Node,
    pub(super) of: PlainType,
    /// Whether infinity is refused too. Rust's types do not expect it from outside.
    pub(super) wants_finite: bool,
    /// The first member of the shape that the type lacks, and the first that is not optional.
    lacking: [Option<String>; 2],
}

/// One value of the shape, and where it lies.
#[derive(Debug)]
pub(super) struct Node {
    /// Member names joined by dots.
    pub(super) path: String,
    /// From the start of the enclosing value.
    pub(super) offset: usize,
    pub(super) step: Step,
}

#[derive(Debug)]
pub(super) enum Step {
    /// The type has no place for it.
    Missing(Shape),
    Number {
        stored: Shape,
        held: Shape,
    },
    Entity,
    Name(crate::state::Domain),
    /// Characters of this size, for text, a name or a choice.
    Chars(usize, Shape),
    /// A `bool` and the contents.
    Optional(Box<Node>),
    /// An option without the `bool`. These bytes stand for none.
    Sentinel(Box<Node>, Option<Vec<u8>>),
    Array {
        item: Box<Node>,
        stride: usize,
        count: usize,
    },
    List {
        item: Box<Node>,
        stride: usize,
        room: usize,
        blank: &'static [u8],
    },
    Record(Vec<Node>),
    /// For each variant, the offset of its `bool` and its contents.
    Choice(Vec<(Option<usize>, Node)>),
}

impl Codec {
    /// Fails if a member of the type is not in the shape, or cannot hold what is there.
    pub fn new(of: PlainType, shape: &Shape) -> Result<Self, Misfit> {
        let mut lacking = [None, None];
        let root = Pairing { lacking: &mut lacking }.node(of.name(), 0, of, shape)?;
        Ok(Self { root, of, wants_finite: true, lacking })
    }

    pub(super) fn own(of: PlainType) -> Self {
        let mut lacking = [None, None];
        let root = Pairing { lacking: &mut lacking }.node("", 0, of, of.shape());
        Self { root: root.expect("a type fits its own shape"), of, wants_finite: false, lacking }
    }

    /// Fails if the type lacks any member of the shape, and so cannot replace a value.
    pub fn check_complete(&self) -> Result<(), Misfit> {
        Self::check(&self.lacking[0])
    }

    /// Fails if the type lacks a member that is not optional, and so cannot make a value.
    pub(super) fn check_sufficient(&self) -> Result<(), Misfit> {
        Self::check(&self.lacking[1])
    }

    fn check(lacking: &Option<String>) -> Result<(), Misfit> {
        lacking.as_ref().map_or(Ok(()), |path| Err(Misfit(format!("the struct lacks `{path}`"))))
    }
}

struct Pairing<'a> {
    lacking: &'a mut [Option<String>; 2],
}

impl Pairing<'_> {
    fn node(
        &mut self,
        path: &str,
        offset: usize,
        of: PlainType,
        shape: &Shape,
    ) -> Result<Node, Misfit> {
        let (form, contents) = (of.form(), of.form().contents_offset());
        let number = |held| Step::Number { stored: shape.clone(), held };
        let is_number = matches!(
            shape,
            Shape::Bool | Shape::Unsigned(_) | Shape::Signed(_) | Shape::F32 | Shape::F64
        );
        let step = match (form, shape) {
            (Form::Number(held), _) if is_number => number(held.clone()),
            (Form::Ticks, _) if is_number => number(Shape::Unsigned(4)),
            (Form::Id, Shape::Unsigned(8)) => number(Shape::Unsigned(8)),
            (Form::Id, Shape::Entity) => Step::Entity,
            (Form::Name(domain), Shape::Symbol(name)) if domain.name() == name => {
                Step::Name(*domain)
            }
            (Form::Chars(_), Shape::Text | Shape::Symbol(_) | Shape::Choice(_)) => {
                Step::Chars(of.size(), shape.clone())
            }
            (&Form::Array(item, count), Shape::Array(wanted, each)) if count == *wanted => {
                let (stride, count) = (item.size(), count as usize);
                Step::Array { item: self.node(path, 0, item, each)?.into(), stride, count }
            }
            (&Form::List(item, room), Shape::List(_) | Shape::Symbols(_)) => {
                let each = match shape {
                    Shape::Symbols(domain) => &Shape::Symbol(domain.clone()),
                    Shape::List(each) => each,
                    _ => shape,
                };
                let (stride, room, blank) = (item.size(), room as usize, item.blank());
                Step::List {
                    item: self.node(path, contents, item, each)?.into(),
                    stride,
                    room,
                    blank,
                }
            }
            (&Form::Optional(inner), Shape::Optional(each)) => {
                Step::Optional(self.node(path, contents, inner, each)?.into())
            }
            (Form::Struct { members, .. }, Shape::Record(fields)) => {
                check_known(path, members, fields)?;
                Step::Record(
                    fields
                        .iter()
                        .map(|it| self.field(path, members, it))
                        .collect::<Result<_, _>>()?,
                )
            }
            (Form::Struct { members, .. }, Shape::Choice(variants))
                if members.len() != 1 || check_known(path, members, variants).is_ok() =>
            {
                check_known(path, members, variants)?;
                Step::Choice(
                    variants
                        .iter()
                        .map(|it| self.variant(path, members, it))
                        .collect::<Result<_, _>>()?,
                )
            }
            (_, Shape::Optional(each)) => {
                let none = match form {
                    Form::Id | Form::Name(_) => Some(vec![u8::MAX; of.size()]),
                    Form::Chars(_) => Some(vec![0]),
                    _ => None,
                };
                Step::Sentinel(self.node(path, 0, of, each)?.into(), none)
            }
            (Form::Struct { members, .. }, _) if members.len() == 1 => {
                return self.node(path, offset + members[0].offset, members[0].of, shape);
            }
            _ => {
                return Err(Misfit(format!("`{path}` is {}, and should be {shape}", of.shape())));
            }
        };
        Ok(Node { path: path.to_owned(), offset, step })
    }

    fn field(
        &mut self,
        path: &str,
        members: &[PlainMember],
        field: &Member,
    ) -> Result<Node, Misfit> {
        let path = join(path, &field.name);
        if let Some(member) = find(members, field) {
            return self.node(&path, member.offset, member.of, &field.shape);
        }
        let needs = match &field.shape {
            Shape::Record(fields) if fields.is_empty() => 0,
            Shape::Optional(_) => 1,
            _ => 2,
        };
        self.lacking[..needs].iter_mut().for_each(|first| _ = first.get_or_insert(path.clone()));
        Ok(Node { path, offset: 0, step: Step::Missing(field.shape.clone()) })
    }

    fn variant(
        &mut self,
        path: &str,
        members: &[PlainMember],
        variant: &Member,
    ) -> Result<(Option<usize>, Node), Misfit> {
        let (path, member) = (join(path, &variant.name), find(members, variant));
        let missing = |path| Node { path, offset: 0, step: Step::Missing(variant.shape.clone()) };
        let Some(&PlainMember { offset, of, .. }) = member else {
            self.lacking[0].get_or_insert(path.clone());
            return Ok((None, missing(path)));
        };
        let contents = match *of.form() {
            Form::Optional(inner) => {
                self.node(&path, offset + of.form().contents_offset(), inner, &variant.shape)?
            }
            Form::Number(Shape::Bool) if variant.shape == Shape::Record(Vec::new()) => {
                missing(path)
            }
            _ => return Err(Misfit(format!("the variant `{path}` should be an option"))),
        };
        Ok((Some(offset), contents))
    }
}

fn find<'a>(members: &'a [PlainMember], other: &Member) -> Option<&'a PlainMember> {
    let exact = members.iter().find(|it| it.name == other.name);
    exact.or_else(|| members.iter().find(|it| is_named(it, other)))
}

/// C cannot name a member `0` or `template`, so an underscore at either end is passed over. A
/// variant may be written in lower case, with underscores between its words.
fn is_named(member: &PlainMember, other: &Member) -> bool {
    let letters = |name: &str| name.replace('_', "").to_ascii_lowercase();
    let is_variant = other.name.starts_with(|first: char| first.is_ascii_uppercase());
    member.name == other.name
        || member.name.trim_matches('_') == other.name
        || (is_variant && letters(&member.name) == letters(&other.name))
}

fn check_known(path: &str, members: &[PlainMember], all: &[Member]) -> Result<(), Misfit> {
    let Some(spare) = members.iter().find(|it| !all.iter().any(|other| is_named(it, other))) else {
        return Ok(());
    };
    let (name, known) = (&spare.name, Shape::Record(all.to_vec()));
    Err(Misfit(format!("`{path}` has no member `{name}`: it is {known}")))
}

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

/// A number of any width, on its way from one to another.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    pub(super) fn width(shape: &Shape) -> usize {
        match *shape {
            Shape::Unsigned(bytes) | Shape::Signed(bytes) => bytes.into(),
            Shape::F32 => 4,
            Shape::F64 => 8,
            _ => 1,
        }
    }

    #[inline]
    pub(super) fn from_bits(bits: u64, shape: &Shape) -> Self {
        match *shape {
            Shape::F32 => Self::Real(f32::from_bits(bits as u32).into()),
            Shape::F64 => Self::Real(f64::from_bits(bits)),
            Shape::Signed(bytes) => {
                let unused = 64 - 8 * u32::from(bytes);
                Self::Whole((((bits << unused) as i64) >> unused).into())
            }
            Shape::Bool => Self::Whole((bits != 0).into()),
            _ => Self::Whole(bits.into()),
        }
    }

    /// `None` if it is out of range, or has a fraction that would be lost.
    #[inline]
    pub(super) fn to_bits(self, shape: &Shape) -> Option<u64> {
        let (whole, real) = match self {
            Self::Whole(whole) => (Some(whole), whole as f64),
            Self::Real(real) => ((real.fract() == 0.0).then_some(real as i128), real),
        };
        let bits = 8 * Self::width(shape) as u32;
        let fitting = match shape {
            Shape::F32 => return Some((real as f32).to_bits().into()),
            Shape::F64 => return Some(real.to_bits()),
            Shape::Bool => whole.map(|it| (it != 0).into()),
            Shape::Signed(_) => whole.filter(|it| matches!(it >> (bits - 1), 0 | -1)),
            _ => whole.filter(|it| it >> bits == 0),
        };
        fitting.map(|it| it as u64 & u64::MAX >> (64 - bits))
    }
}
