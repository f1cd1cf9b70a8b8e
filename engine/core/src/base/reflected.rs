//! Values whose type the code at hand does not know, on their way to and from another language.

use std::any::Any;

use phalanx_ecs::State;
use phalanx_ecs::plain::{Misfit, PlainType, TypeKey};
use phalanx_ecs::state::{Adaptation, Shape, Source, Symbols, Value};

/// A value of any type of state, to be read by names.
#[derive(Clone, Copy)]
pub struct Reflected<'a>(Held<'a>);

#[derive(Clone, Copy)]
enum Held<'a> {
    Typed(&'a dyn Any, &'static Reflection),
    Plain(PlainType, &'a [u8]),
}

struct Reflection {
    key: TypeKey,
    name: &'static str,
    shape: fn() -> Shape,
    write: fn(&dyn Any, &mut Vec<u8>),
}

impl Reflection {
    const fn of<T: State>() -> Self {
        let write = |value: &dyn Any, bytes: &mut Vec<u8>| {
            value.downcast_ref::<T>().iter().for_each(|value| value.write(bytes));
        };
        Self { key: TypeKey::of::<T>(), name: T::NAME, shape: T::shape, write }
    }

    fn bytes(&self, value: &dyn Any) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(64);
        (self.write)(value, &mut bytes);
        bytes
    }
}

impl<'a> Reflected<'a> {
    /// Hides the type of a value.
    #[inline]
    pub fn of<T: State>(value: &'a T) -> Self {
        Self(Held::Typed(value, &const { Reflection::of::<T>() }))
    }

    #[inline]
    pub(crate) fn plain(of: PlainType, bytes: &'a [u8]) -> Self {
        Self(Held::Plain(of, bytes))
    }

    /// The name of its type.
    #[inline]
    pub fn name(self) -> &'static str {
        match self.0 {
            Held::Typed(_, reflection) => reflection.name,
            Held::Plain(of, _) => of.name(),
        }
    }

    /// Its memory, if it is of this very type.
    #[inline]
    pub fn as_plain(self, wanted: PlainType) -> Option<&'a [u8]> {
        match self.0 {
            Held::Plain(of, bytes) if of == wanted => Some(bytes),
            _ => None,
        }
    }

    /// Fills the members that a plain type has in common with it.
    ///
    /// # Panics
    /// If `out` is not of that type's size.
    pub fn copy_to(self, to: PlainType, out: &mut [u8], symbols: &Symbols) -> Result<(), Misfit> {
        let (codec, bytes) = match self.0 {
            Held::Plain(of, bytes) if of == to => {
                out.copy_from_slice(bytes);
                return Ok(());
            }
            Held::Plain(of, value) => {
                let mut bytes = Vec::new();
                of.write(value, &mut bytes);
                (to.codec(of.key(), || of.shape().clone())?, bytes)
            }
            Held::Typed(value, it) => (to.codec(it.key, it.shape)?, it.bytes(value)),
        };
        codec.decode(&mut Source::new(&bytes, symbols), out)
    }

    /// Its fields by name.
    pub fn value(self, symbols: &Symbols) -> Value {
        match self.0 {
            Held::Typed(value, it) => Value::of_bytes(&(it.shape)(), &it.bytes(value), symbols),
            Held::Plain(of, bytes) => of.value(bytes, symbols),
        }
    }
}

/// A value from another language, for the registered type of its name.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// The memory of a struct. It need not be [tidy](PlainType::tidy).
    Plain(PlainType, &'a [u8]),
    /// A name, and fields as [`Value::to_shape`] takes them.
    Named(&'a str, &'a Value),
}

impl<'a> Given<'a> {
    /// The name of the type that it is meant to be.
    #[inline]
    pub fn name(self) -> &'a str {
        match self {
            Self::Plain(of, _) => of.name(),
            Self::Named(name, _) => name,
        }
    }

    /// It as a Rust type, whose name it must have.
    pub fn to_state<T: State>(self, symbols: &Symbols) -> Result<T, ByNameError> {
        let mut bytes = Vec::with_capacity(64);
        let encoded = match self.name() == T::NAME {
            true => self.encode(TypeKey::of::<T>(), &T::shape, symbols, &mut bytes),
            false => Err(Misfit(format!("it should be a `{}`", T::NAME))),
        };
        let read = encoded.and_then(|()| Ok(T::read(&mut Source::new(&bytes, symbols))?));
        read.map_err(|misfit| ByNameError::unfit(self.name(), misfit))
    }

    /// Appends it as a type would write it. Only options may be left out, and every number must be
    /// finite.
    pub(crate) fn encode(
        self,
        key: TypeKey,
        shape: &dyn Fn() -> Shape,
        symbols: &Symbols,
        out: &mut Vec<u8>,
    ) -> Result<(), Misfit> {
        match self {
            Self::Plain(of, bytes) if bytes.len() == of.size() => {
                of.codec(key, shape)?.encode(bytes, symbols, out)
            }
            Self::Plain(of, _) => Err(Misfit(format!("is not {} bytes long", of.size()))),
            Self::Named(_, fields) => {
                let shape = shape();
                let bytes = fields.to_shape(&shape, symbols).map_err(|adaptation| {
                    unfit_field("", fields, &shape, symbols).unwrap_or_else(|| describe(adaptation))
                })?;
                // Checked in its own shape, since narrowing a number can make it infinite.
                if !is_finite(&Value::read(&shape, &mut Source::new(&bytes, symbols))?) {
                    return Err(Misfit("has a number that is not finite".to_owned()));
                }
                out.extend(bytes);
                Ok(())
            }
        }
    }
}

/// Why something that is asked for by name cannot be done. The simulation is then unchanged.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ByNameError {
    /// Nothing of this sort has the name.
    #[error("there is no {what} `{name}`")]
    Unknown {
        /// The sort, such as `message`.
        what: &'static str,
        /// The name.
        name: String,
    },
    /// The value is not of the type with its name.
    #[error("`{name}` does not fit: {misfit}")]
    Unfit {
        /// The type's name.
        name: String,
        /// What is wrong.
        misfit: Misfit,
    },
    /// The simulation has refused, or has stopped.
    #[error(transparent)]
    Simulation(#[from] super::Error),
}

impl ByNameError {
    #[cold]
    pub(crate) fn unknown(what: &'static str, name: &str) -> Self {
        Self::Unknown { what, name: name.to_owned() }
    }

    #[cold]
    pub(crate) fn unfit(name: &str, misfit: impl Into<Misfit>) -> Self {
        Self::Unfit { name: name.to_owned(), misfit: misfit.into() }
    }
}

/// The innermost field that is there, and whose value does not fit.
#[cold]
fn unfit_field(path: &str, value: &Value, shape: &Shape, symbols: &Symbols) -> Option<Misfit> {
    value.to_shape(shape, symbols).err()?;
    let whose = if path.is_empty() { "its value".to_owned() } else { format!("`{path}`") };
    match (shape, value) {
        (Shape::Optional(inner), _) => unfit_field(path, value, inner, symbols),
        (Shape::Record(members), Value::Record(_)) => members.iter().find_map(|member| {
            let inner = format!("{path}.{}", member.name);
            let (inner, value) = (inner.trim_start_matches('.'), value.field(&member.name)?);
            unfit_field(inner, value, &member.shape, symbols)
        }),
        (Shape::Symbol(domain), Value::Text(name)) => {
            Some(Misfit(format!("{whose} is the unknown {domain} `{name:.80}`")))
        }
        _ => Some(Misfit(format!("{whose} is {:.80}, and should be {shape}", value.to_string()))),
    }
}

fn describe(adaptation: Adaptation) -> Misfit {
    Misfit(match adaptation {
        Adaptation::Defaulted(path) => format!("lacks `{path}`"),
        Adaptation::Dropped(path) if path.is_empty() => {
            "has a value of the wrong type, or an unknown name".to_owned()
        }
        Adaptation::Dropped(path) => format!("has no place for what is given as `{path}`"),
    })
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::F32(number) => number.is_finite(),
        Value::F64(number) => number.is_finite(),
        Value::List(items) => items.iter().all(is_finite),
        Value::Record(fields) => fields.iter().all(|(_, value)| is_finite(value)),
        Value::Variant(_, contents) => is_finite(contents),
        _ => true,
    }
}
