//! The structure of a state type.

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

/// A field of a record, or a variant of a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Names that it had in earlier versions.
    pub formerly: Vec<String>,
    /// What it holds.
    pub shape: Shape,
}

impl Member {
    /// A member that never had another name.
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        Self { name: name.into(), formerly: Vec::new(), shape }
    }

    /// Adds an earlier name.
    pub fn formerly(mut self, name: impl Into<String>) -> Self {
        self.formerly.push(name.into());
        self
    }
}
