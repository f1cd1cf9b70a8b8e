//! Values whose types only content knows.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use phalanx_content::{Field, Problem, Reader, Words, parse_f32};
use phalanx_ecs::State;
use phalanx_ecs::state::{ReadError, Shape, Sink, Source};

use crate::base::math::Vec3;

use crate::base::ObjectId;
use crate::base::units::Coordinates;

/// Text that is cheap to clone.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text(Arc<str>);

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl State for Text {
    const NAME: &'static str = String::NAME;

    fn shape() -> Shape {
        Shape::Text
    }

    fn write(&self, sink: &mut impl Sink) {
        sink.text(self);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        source.text().map(Self::from)
    }
}

impl Field for Text {
    fn read(&mut self, words: &mut Words<'_>, _: &mut Reader<'_>) -> Result<(), Problem> {
        *self = words.string()?.into();
        Ok(())
    }
}

/// An argument, or a piece of a script's state. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// No value.
    #[default]
    Nil,
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number. It must not be NaN.
    Number(f64),
    /// A name or other text.
    Text(Text),
    /// An object, which may be gone.
    Object(ObjectId),
    /// A place.
    Point(Vec3),
    /// Values in order.
    List(Arc<[Value]>),
    /// Keys and their values.
    Table(Arc<[(Value, Value)]>),
}

impl Value {
    /// How deeply lists and tables may nest. A save with a deeper value does not load.
    pub const DEPTH: usize = 200;

    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The number as the nearest finite `f32`, if it is one.
    pub fn amount(&self) -> Option<f32> {
        self.number().map(|number| (number as f32).clamp(f32::MIN, f32::MAX))
    }

    /// The object, if it is one.
    pub fn object(&self) -> Option<ObjectId> {
        if let Self::Object(id) = *self { Some(id) } else { None }
    }

    /// The objects in a list, or the object that it is.
    pub fn objects(&self) -> impl DoubleEndedIterator<Item = ObjectId> {
        let items = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        items.iter().filter_map(Self::object)
    }

    /// The place, if it is one or is a table with an `x`, a `y` and perhaps a `z`.
    pub fn point(&self) -> Option<Vec3> {
        let Self::Table(entries) = self else {
            return if let Self::Point(point) = *self { Some(point) } else { None };
        };
        let axis = |name: &str| {
            let is_named = |key: &Self| matches!(key, Self::Text(text) if &**text == name);
            entries.iter().find(|(key, _)| is_named(key))?.1.amount()
        };
        Some(Vec3::new(axis("x")?, axis("y")?, axis("z").unwrap_or(0.0)))
    }

    pub(super) fn of_word(word: &str) -> Self {
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        match (word.parse(), word.parse::<f64>()) {
            (Ok(number), _) => Self::Integer(number),
            (_, Ok(number)) if number.is_finite() => Self::Number(number),
            _ if is("Yes") || is("No") => Self::Bool(is("Yes")),
            _ if is("None") => Self::Nil,
            _ => Self::Text(word.into()),
        }
    }

    fn tokens(&self, visit: &mut impl FnMut(Token)) {
        visit(match self {
            Self::Nil => Token::Nil,
            &Self::Bool(value) => Token::Bool(value),
            &Self::Integer(value) => Token::Integer(value),
            &Self::Number(value) => Token::Number(value),
            Self::Text(text) => Token::Text(text.clone()),
            &Self::Object(id) => Token::Object(id),
            &Self::Point(point) => Token::Point(point),
            Self::List(items) => Token::List(items.len() as u32),
            Self::Table(entries) => Token::Table(entries.len() as u32),
        });
        match self {
            Self::List(items) => items.iter().for_each(|item| item.tokens(visit)),
            Self::Table(entries) => {
                entries
                    .iter()
                    .flat_map(|(key, value)| [key, value])
                    .for_each(|item| item.tokens(visit));
            }
            _ => {}
        }
    }

    fn from_tokens(tokens: &mut std::vec::IntoIter<Token>, depth: usize) -> Option<Self> {
        let token = tokens.next().filter(|_| depth <= Self::DEPTH)?;
        let mut next = || Self::from_tokens(tokens, depth + 1);
        Some(match token {
            Token::Nil => Self::Nil,
            Token::Bool(value) => Self::Bool(value),
            Token::Integer(value) => Self::Integer(value),
            Token::Number(value) => Self::Number(Some(value).filter(|value| !value.is_nan())?),
            Token::Text(text) => Self::Text(text),
            Token::Object(id) => Self::Object(id),
            Token::Point(point) => Self::Point(Some(point).filter(|point| point.is_finite())?),
            Token::List(count) => Self::List((0..count).map(|_| next()).collect::<Option<_>>()?),
            Token::Table(count) => {
                Self::Table((0..count).map(|_| next().zip(next())).collect::<Option<_>>()?)
            }
        })
    }
}

impl From<ObjectId> for Value {
    fn from(id: ObjectId) -> Self {
        Self::Object(id)
    }
}

impl From<Vec3> for Value {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        if number.is_nan() { Self::Nil } else { Self::Number(number.into()) }
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// The rest of the line: `X:1 Y:2`, one number or word, `"quoted text"`, or a list of several.
impl Field for Value {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        if matches!(words.rest().as_bytes(), [b'X'..=b'Z' | b'x'..=b'z', b':', ..]) {
            *self = Self::Point(reader.value::<Coordinates>(words)?.0);
            return Ok(());
        }
        let mut items = Vec::new();
        while let Some(word) = words.peek().filter(|word| !word.starts_with("//")) {
            let text = words.string()?;
            items.push(if word.starts_with('"') {
                Self::Text(text.into())
            } else {
                let value = Self::of_word(text);
                if matches!(value, Self::Text(_)) && resembles_number(text) {
                    let message =
                        format!("`{text}` is read as text; write a plain number, or use quotes");
                    reader.report(Problem::ambiguous(message).about(text));
                }
                value
            });
        }
        *self = if items.len() > 1 {
            Self::List(items.into())
        } else {
            items.pop().unwrap_or_default()
        };
        Ok(())
    }
}

/// Whether a word looks like a mistyped number, such as `1,200` or `5ms`. A name that starts with
/// a digit does not.
fn resembles_number(word: &str) -> bool {
    parse_f32(word).is_ok() && word.chars().filter(|each| each.is_alphabetic()).count() <= 2
}

/// A shape cannot contain itself, so a value is stored flat: each list is followed by its items.
#[derive(State, Clone)]
enum Token {
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(Text),
    Object(ObjectId),
    Point(Vec3),
    List(u32),
    Table(u32),
}

impl State for Value {
    const NAME: &'static str = "Value";

    fn shape() -> Shape {
        <Vec<Token>>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        let mut count = 0_u32;
        self.tokens(&mut |_| count += 1);
        count.write(sink);
        self.tokens(&mut |token| token.write(sink));
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let mut tokens = <Vec<Token>>::read(source)?.into_iter();
        let value = Self::from_tokens(&mut tokens, 0).filter(|_| tokens.len() == 0);
        value.ok_or(ReadError::Invalid("value"))
    }
}
