//! Turns stored state into what today's type reads, going by names.
//!
//! A value that does not fit gives way at the nearest place that can do without it: an option
//! becomes `None`, a list or a set loses the item, and a field takes its default.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{Member, ReadError, Shape, Sink, Source, State, Symbols, Value};

/// What happened to a field of stored state. A path is names joined by dots, and is empty for the
/// value as a whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Adaptation {
    /// What was stored here has no place in the type, or names something that is gone.
    Dropped(String),
    /// Nothing that fits was stored here.
    Defaulted(String),
}

/// Adapts values that were stored with one set of symbols, for reading with another.
pub struct Adapter<'a> {
    from: &'a Symbols,
    to: &'a Symbols,
    path: Vec<String>,
    /// Whether the value was given rather than stored. It may then leave out options, and spell
    /// things as JSON would.
    is_given: bool,
    adaptations: BTreeSet<Adaptation>,
}

impl<'a> Adapter<'a> {
    /// An adapter that has done nothing yet.
    pub fn new(from: &'a Symbols, to: &'a Symbols) -> Self {
        Self { from, to, path: Vec::new(), is_given: false, adaptations: BTreeSet::new() }
    }

    /// Whether bytes of the `stored` shape already mean the same in `shape`.
    pub fn is_alike(&self, stored: &Shape, shape: &Shape) -> bool {
        use Shape::{Array, Choice, List, Optional, Record, Symbol};
        match (stored, shape) {
            (Symbol(domain) | Shape::Symbols(domain), _) => {
                stored == shape && self.from.hold_in(self.to, domain)
            }
            (Optional(old), Optional(new)) | (List(old), List(new)) => self.is_alike(old, new),
            (Array(had, old), Array(has, new)) => had == has && self.is_alike(old, new),
            (Record(old), Record(new)) | (Choice(old), Choice(new)) => {
                let alike = |(old, new): (&Member, &Member)| {
                    old.name == new.name && self.is_alike(&old.shape, &new.shape)
                };
                old.len() == new.len() && old.iter().zip(new).all(alike)
            }
            _ => stored == shape,
        }
    }

    /// Turns a list of values of the `stored` shape into a list of values of `shape`.
    ///
    /// `default` is the bytes of a value that supplies missing fields, and stands in for a value
    /// that does not fit. Without one, such a value is left out. A missing field for which there
    /// is no default is zero, empty, or the first of its variants.
    pub fn adapt<'b>(
        &mut self,
        list: &'b [u8],
        stored: &Shape,
        shape: &Shape,
        default: Option<&[u8]>,
    ) -> Result<Cow<'b, [u8]>, ReadError> {
        if self.is_alike(stored, shape) {
            return Ok(list.into());
        }
        let default = default.map(|bytes| Value::read(shape, &mut Source::new(bytes, self.to)));
        let (default, mut source) = (default.transpose()?, Source::new(list, self.from));
        let mut failure = Ok(());
        let values = (0..source.count()?).map_while(|_| {
            source.item(|source| Value::read(stored, source)).map_err(|why| failure = Err(why)).ok()
        });
        let mut out = Vec::new();
        write_some(values, &mut out, |value, out| match &default {
            Some(default) => self.fit_or_default(Some(&value), shape, Some(default), out),
            None => self.fit_or_drop(&value, shape, out),
        });
        failure.map(|()| out.into())
    }

    /// What it has had to do.
    pub fn finish(self) -> BTreeSet<Adaptation> {
        self.adaptations
    }

    /// Writes a value in a shape. If it does not fit, what is left in `out` is of no use.
    fn fit(
        &mut self,
        value: &Value,
        shape: &Shape,
        default: Option<&Value>,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        match (shape, value) {
            (Shape::Optional(_), Value::None) => out.push(0),
            (Shape::Optional(inner), value) => {
                let value = match (&**inner, value) {
                    (Shape::Optional(_), Value::Variant(name, some)) if name == "Some" => some,
                    _ => value,
                };
                let flag = out.len();
                out.push(1);
                out[flag] = self.fit_or_drop(value, inner, out).is_some().into();
            }
            (Shape::List(item), Value::List(items)) => {
                write_some(items.iter(), out, |value, out| self.fit_or_drop(value, item, out));
            }
            (Shape::Symbols(domain), Value::List(names)) => {
                let item = Shape::Symbol(domain.clone());
                write_some(names.iter(), out, |name, out| self.fit_or_drop(name, &item, out));
            }
            (&Shape::Array(count, ref item), Value::List(items)) => {
                if items.len() > count as usize {
                    self.note(Adaptation::Dropped);
                }
                for index in 0..count as usize {
                    let default = match default {
                        Some(Value::List(defaults)) => defaults.get(index),
                        _ => None,
                    };
                    self.fit_or_default(items.get(index), item, default, out)?;
                }
            }
            // A tuple of one is stored as its field alone, and may have gained others since.
            (Shape::Record(members), _)
                if members.first().is_some_and(|it| it.name == "0")
                    && value.field("0").is_none()
                    && *value != Value::Record(Vec::new()) =>
            {
                self.fit_fields(&[("0".to_owned(), value.clone())], members, default, out)?;
            }
            (Shape::Record(members), Value::Record(fields)) => {
                self.fit_fields(fields, members, default, out)?;
            }
            (Shape::Choice(members), Value::Variant(name, contents)) => {
                let index = successor(members, name)?;
                out.push(index as u8);
                let Member { name, shape, .. } = &members[index];
                self.inside(name, |this| this.fit(contents, shape, None, out))?;
            }
            _ => match respelled(value, shape).filter(|_| self.is_given) {
                Some(value) => self.fit(&value, shape, default, out)?,
                None => write_plain(value, shape, self.to, out)?,
            },
        }
        Some(())
    }

    fn fit_fields(
        &mut self,
        fields: &[(String, Value)],
        members: &[Member],
        default: Option<&Value>,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        for (name, _) in fields.iter().filter(|(name, _)| successor(members, name).is_none()) {
            self.inside(name, |this| this.note(Adaptation::Dropped));
        }
        (0..).zip(members).try_for_each(|(index, member)| {
            let field = fields.iter().find(|(name, _)| successor(members, name) == Some(index));
            let default = default.and_then(|record| record.field(&member.name));
            self.inside(&member.name, |this| {
                this.fit_or_default(field.map(|(_, value)| value), &member.shape, default, out)
            })
        })
    }

    fn fit_or_drop(&mut self, value: &Value, shape: &Shape, out: &mut Vec<u8>) -> Option<()> {
        let start = out.len();
        self.fit(value, shape, None, out).or_else(|| {
            out.truncate(start);
            self.note(Adaptation::Dropped);
            None
        })
    }

    /// Fails only for a value that does not fit and has no default.
    fn fit_or_default(
        &mut self,
        value: Option<&Value>,
        shape: &Shape,
        default: Option<&Value>,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let start = out.len();
        if value.and_then(|value| self.fit(value, shape, default, out)).is_some() {
            return Some(());
        }
        out.truncate(start);
        match (default, value) {
            (Some(default), _) => self.fit(default, shape, None, out)?,
            (None, None) => write_zero(shape, out),
            (None, Some(_)) => return None,
        }
        // A cache has nothing to lose.
        if out.len() > start && (!self.is_given || !matches!(shape, Shape::Optional(_))) {
            self.note(Adaptation::Defaulted);
        }
        Some(())
    }

    fn inside<R>(&mut self, name: &str, work: impl FnOnce(&mut Self) -> R) -> R {
        self.path.push(name.to_owned());
        let outcome = work(self);
        self.path.pop();
        outcome
    }

    fn note(&mut self, adaptation: fn(String) -> Adaptation) {
        if self.path.last().is_none_or(|name| name != Member::PADDING) {
            self.adaptations.insert(adaptation(self.path.join(".")));
        }
    }
}

impl Value {
    /// The bytes of this value in a shape, or the first field that is missing, spare or unfit.
    /// An option may be left out. As JSON has neither, an entity may be given as its bits, and a
    /// variant as its name or as a record with one field.
    pub fn to_shape(&self, shape: &Shape, symbols: &Symbols) -> Result<Vec<u8>, Adaptation> {
        let (mut adapter, mut bytes) = (Adapter::new(symbols, symbols), Vec::new());
        adapter.is_given = true;
        adapter.fit_or_drop(self, shape, &mut bytes);
        adapter.finish().pop_first().map_or(Ok(bytes), Err)
    }
}

/// What a language without entities, variants or integers means by a value.
fn respelled(value: &Value, shape: &Shape) -> Option<Value> {
    let variant = |name: &String, contents| Value::Variant(name.clone(), Box::new(contents));
    match (shape, value) {
        (Shape::Entity, &Value::Integer(bits)) => {
            crate::Entity::from_bits(bits.try_into().ok()?).map(Value::Entity)
        }
        (Shape::Entity | Shape::Unsigned(_) | Shape::Signed(_), &Value::F64(number)) => {
            (number.fract() == 0.0).then_some(Value::Integer(number as i128))
        }
        (Shape::Choice(_), Value::Text(name)) => Some(variant(name, Value::Record(Vec::new()))),
        (Shape::Choice(_), Value::Record(fields)) if fields.len() == 1 => {
            Some(variant(&fields[0].0, fields[0].1.clone()))
        }
        _ => None,
    }
}

/// The position of the member that has a name, or else of the one that used to.
fn successor(members: &[Member], name: &str) -> Option<usize> {
    let formerly = || members.iter().position(|member| member.names().any(|each| each == name));
    members.iter().position(|member| member.name == name).or_else(formerly)
}

/// Writes a list of the items for which `write` succeeds. It must write nothing for the others.
fn write_some<T>(
    items: impl Iterator<Item = T>,
    out: &mut Vec<u8>,
    mut write: impl FnMut(T, &mut Vec<u8>) -> Option<()>,
) {
    let (start, mut count) = (out.len(), 0_u32);
    count.write(out);
    for item in items {
        let (before, mut fits) = (out.len(), false);
        out.item(|out| fits = write(item, out).is_some());
        if fits { count += 1 } else { out.truncate(before) }
    }
    out[start..][..4].copy_from_slice(&count.to_le_bytes());
}

/// Writes a value that has no parts. A number may change its width, and an integer become a float.
fn write_plain(value: &Value, shape: &Shape, symbols: &Symbols, out: &mut Vec<u8>) -> Option<()> {
    match (shape, value) {
        (Shape::Bool, Value::Bool(value)) => value.write(out),
        (&Shape::Unsigned(bytes), &Value::Integer(value)) if value >> (8 * bytes) == 0 => {
            out.number(value as u64, bytes.into());
        }
        (&Shape::Signed(bytes), &Value::Integer(value))
            if matches!(value >> (8 * bytes - 1), 0 | -1) =>
        {
            out.number(value as u64, bytes.into());
        }
        (Shape::F32, Value::F32(value)) => value.write(out),
        (Shape::F32, &Value::F64(value)) => (value as f32).write(out),
        (Shape::F32, &Value::Integer(value)) => (value as f32).write(out),
        (Shape::F64, Value::F64(value)) => value.write(out),
        (Shape::F64, &Value::F32(value)) => f64::from(value).write(out),
        (Shape::F64, &Value::Integer(value)) => (value as f64).write(out),
        (Shape::Text, Value::Text(text)) => text.write(out),
        (Shape::Entity, Value::Entity(entity)) => entity.write(out),
        (Shape::Symbol(domain), Value::Text(name)) => symbols.find_in(domain, name)?.write(out),
        _ => return None,
    }
    Some(())
}

fn write_zero(shape: &Shape, out: &mut Vec<u8>) {
    match shape {
        Shape::Bool | Shape::Optional(_) => out.push(0),
        &(Shape::Unsigned(bytes) | Shape::Signed(bytes)) => out.number(0, bytes.into()),
        Shape::F32 | Shape::Text | Shape::Symbol(_) | Shape::Symbols(_) | Shape::List(_) => {
            0_u32.write(out);
        }
        Shape::F64 => 0_u64.write(out),
        // The last slot, which no world reaches.
        Shape::Entity => u64::from(u32::MAX).write(out),
        Shape::Array(count, item) => (0..*count).for_each(|_| write_zero(item, out)),
        Shape::Record(members) => members.iter().for_each(|each| write_zero(&each.shape, out)),
        Shape::Choice(members) => {
            out.push(0);
            members.iter().take(1).for_each(|first| write_zero(&first.shape, out));
        }
    }
}
