//! `State` for the standard types. `usize` is left out, since its width depends on the machine.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{Member, ReadError, Shape, Sink, Source, State};
use crate::Entity;

/// Implements `State` for a type that is one number.
macro_rules! number {
    ($($ty:ident: $shape:expr, $to_bits:expr, $from_bits:expr;)*) => {$(
        impl State for $ty {
            const NAME: &'static str = stringify!($ty);

            fn shape() -> Shape {
                $shape
            }

            #[inline]
            fn write(&self, sink: &mut impl Sink) {
                sink.number($to_bits(*self).into(), size_of::<Self>());
            }

            #[inline]
            fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
                $from_bits(source.number(size_of::<Self>())?).ok_or(ReadError::Invalid(Self::NAME))
            }
        }
    )*};
}

number! {
    bool: Shape::Bool, u8::from, |bits| (bits < 2).then_some(bits == 1);
    u8: Shape::Unsigned(1), u8::from, |bits| Some(bits as u8);
    u16: Shape::Unsigned(2), u16::from, |bits| Some(bits as u16);
    u32: Shape::Unsigned(4), u32::from, |bits| Some(bits as u32);
    u64: Shape::Unsigned(8), u64::from, Some;
    i8: Shape::Signed(1), i8::cast_unsigned, |bits| Some(bits as i8);
    i16: Shape::Signed(2), i16::cast_unsigned, |bits| Some(bits as i16);
    i32: Shape::Signed(4), i32::cast_unsigned, |bits| Some(bits as i32);
    i64: Shape::Signed(8), i64::cast_unsigned, |bits| Some(bits as i64);
    f32: Shape::F32, f32::to_bits, |bits| Some(f32::from_bits(bits as u32));
    f64: Shape::F64, f64::to_bits, |bits| Some(f64::from_bits(bits));
}

impl State for String {
    const NAME: &'static str = "String";

    fn shape() -> Shape {
        Shape::Text
    }

    fn write(&self, sink: &mut impl Sink) {
        sink.text(self);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        source.text().map(str::to_owned)
    }
}

impl<T: State> State for Option<T> {
    const NAME: &'static str = "Option";

    fn shape() -> Shape {
        Shape::Optional(Box::new(T::shape()))
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        self.is_some().write(sink);
        if let Some(value) = self {
            value.write(sink);
        }
    }

    #[inline]
    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        bool::read(source)?.then(|| T::read(source)).transpose()
    }
}

macro_rules! pointer {
    ($($pointer:ty),*) => {$(
        impl<T: State> State for $pointer {
            const NAME: &'static str = T::NAME;

            fn shape() -> Shape {
                T::shape()
            }

            fn write(&self, sink: &mut impl Sink) {
                T::write(self, sink);
            }

            fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
                T::read(source).map(Self::new)
            }
        }
    )*};
}

// State cannot change behind a shared reference, so sharing it is as good as copying it.
pointer!(Box<T>, std::sync::Arc<T>);

impl<T: State, const N: usize> State for [T; N] {
    const NAME: &'static str = "Array";

    fn shape() -> Shape {
        Shape::Array(N as u32, Box::new(T::shape()))
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        self.iter().for_each(|item| item.write(sink));
    }

    #[inline]
    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let items = std::array::from_fn::<_, N, _>(|_| T::read(source));
        match items.iter().find_map(|item| item.as_ref().err()) {
            Some(error) => Err(error.clone()),
            None => Ok(items.map(|item| item.unwrap_or_else(|_| unreachable!("checked above")))),
        }
    }
}

macro_rules! list {
    ($($list:ident $(: $bound:ident)?, $add:ident);*) => {$(
        impl<T: State $(+ $bound)?> State for $list<T> {
            const NAME: &'static str = stringify!($list);

            fn shape() -> Shape {
                Shape::List(Box::new(T::shape()))
            }

            fn write(&self, sink: &mut impl Sink) {
                sink.list(self.iter(), T::write);
            }

            fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
                let mut list = Self::new();
                for _ in 0..source.count()? {
                    list.$add(source.item(T::read)?);
                }
                Ok(list)
            }
        }
    )*};
}

// Plain loops compile to far less code than `collect`, and every state type repeats it.
list!(Vec, push; VecDeque, push_back; BTreeSet: Ord, insert);

impl<K: State + Ord, V: State> State for BTreeMap<K, V> {
    const NAME: &'static str = "BTreeMap";

    fn shape() -> Shape {
        <Vec<(K, V)>>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        sink.list(self.iter(), |(key, value), sink| {
            key.write(sink);
            value.write(sink);
        });
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let mut map = Self::new();
        for _ in 0..source.count()? {
            let (key, value) = source.item(<(K, V)>::read)?;
            map.insert(key, value);
        }
        Ok(map)
    }
}

macro_rules! tuple {
    ($($member:ident $position:tt),*) => {
        #[allow(unused, reason = "the empty tuple uses nothing")]
        impl<$($member: State),*> State for ($($member,)*) {
            const NAME: &'static str = "Tuple";

            fn shape() -> Shape {
                Shape::Record(vec![$(Member::new(stringify!($position), $member::shape())),*])
            }

            #[inline]
            fn write(&self, sink: &mut impl Sink) {
                $(self.$position.write(sink);)*
            }

            #[inline]
            fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
                Ok(($($member::read(source)?,)*))
            }
        }
    };
}

crate::for_each_tuple!(tuple);

#[cfg(feature = "glam")]
macro_rules! vector {
    ($($vector:ident $array:ty),*) => {$(
        impl State for glam::$vector {
            const NAME: &'static str = stringify!($vector);

            fn shape() -> Shape {
                <$array>::shape()
            }

            #[inline]
            fn write(&self, sink: &mut impl Sink) {
                self.to_array().write(sink);
            }

            #[inline]
            fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
                State::read(source).map(Self::from_array)
            }
        }
    )*};
}

#[cfg(feature = "glam")]
vector!(Vec2 [f32; 2], Vec3 [f32; 3], IVec2 [i32; 2]);

impl State for Entity {
    const NAME: &'static str = "Entity";

    fn shape() -> Shape {
        Shape::Entity
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        self.to_bits().write(sink);
    }

    #[inline]
    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        Self::from_bits(u64::read(source)?).ok_or(ReadError::Invalid("entity"))
    }
}
