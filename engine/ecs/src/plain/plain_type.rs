//! The table of plain types.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Codec, Form, Misfit};
use crate::state::{Shape, Sink, Source, Symbols, Value};

/// How deep types may nest.
const MAX_DEPTH: usize = 16;
/// The masks cover at least so many bytes, so that they are applied by vector code.
const MASKED_AT_ONCE: usize = 256;

static TYPES: [OnceLock<PlainType>; PlainType::MOST] = [const { OnceLock::new() }; _];

/// A type that is described at run time. Equal descriptions give the same type, which lasts as long
/// as the program.
#[derive(Clone, Copy)]
pub struct PlainType(&'static Description);

/// Tells any two types of state apart, whether they are Rust's or plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeKey {
    /// The Rust type, or the one that stands for plain types.
    pub rust: TypeId,
    /// The plain type, if it is one.
    pub plain: Option<PlainType>,
}

impl TypeKey {
    /// That of a Rust type.
    pub const fn of<T: ?Sized + 'static>() -> Self {
        Self { rust: TypeId::of::<T>(), plain: None }
    }
}

struct Description {
    index: u32,
    form: Form,
    shape: Shape,
    size: usize,
    align: usize,
    depth: usize,
    blank: Vec<u8>,
    masks: Option<Masks>,
    own: OnceLock<Codec>,
    codecs: CodecList,
}

/// For a type of numbers and ids alone, what tidies several values in a row.
struct Masks {
    /// The bits that belong to a member.
    kept: Vec<u8>,
    /// For each word, the bits of a float's magnitude. It is empty without floats.
    floats: Vec<u32>,
}

/// It only grows, and so is read without a lock.
#[derive(Default)]
struct CodecList(OnceLock<Box<CodecEntry>>);

type CodecEntry = (TypeKey, Result<Codec, Misfit>, CodecList);

impl PlainType {
    /// How many types a program may describe.
    pub const MOST: usize = 4096;
    /// The most bytes that one value may take.
    pub const LARGEST: usize = 1 << 24;

    /// The type with a form.
    pub fn new(form: Form) -> Result<Self, Misfit> {
        let form = form.checked()?;
        Self::find_or_add(form.shape(), form)
    }

    /// The same in memory, but hashed and saved in another shape that it fits.
    pub fn stored_as(self, shape: Shape) -> Result<Self, Misfit> {
        Codec::new(self, &shape)?.check_complete()?;
        Self::find_or_add(shape, self.form().clone())
    }

    /// The type that has an [`index`](Self::index).
    #[inline]
    pub fn from_index(index: u32) -> Option<Self> {
        TYPES.get(index as usize)?.get().copied()
    }

    /// Types are numbered from 0 as they are described, so this differs between programs.
    pub fn index(self) -> u32 {
        self.0.index
    }

    /// The name of a struct. It is empty for any other form.
    #[inline]
    pub fn name(self) -> &'static str {
        if let Form::Struct { name, .. } = self.form() { name } else { "" }
    }

    /// What it is made of.
    #[inline]
    pub fn form(self) -> &'static Form {
        &self.0.form
    }

    /// The names and types of what it is stored as.
    pub fn shape(self) -> &'static Shape {
        &self.0.shape
    }

    /// How many bytes a value takes.
    #[inline]
    pub fn size(self) -> usize {
        self.0.size
    }

    /// The alignment of its most strictly aligned member.
    pub fn align(self) -> usize {
        self.0.align
    }

    /// The value in which ids are none, and all else is zero.
    #[inline]
    pub fn blank(self) -> &'static [u8] {
        &self.0.blank
    }

    /// Its key among all types of state.
    pub const fn key(self) -> TypeKey {
        TypeKey { rust: TypeId::of::<Self>(), plain: Some(self) }
    }

    /// The codec between it and another type, whose shape is asked for only once.
    #[inline]
    pub fn codec(
        self,
        other: TypeKey,
        shape: impl Fn() -> Shape,
    ) -> Result<&'static Codec, Misfit> {
        let mut list = &self.0.codecs;
        loop {
            let make = || Box::new((other, Codec::new(self, &shape()), CodecList::default()));
            match &**list.0.get_or_init(make) {
                (key, codec, _) if *key == other => return codec.as_ref().map_err(Misfit::clone),
                (.., rest) => list = rest,
            }
        }
    }

    /// Hashes or stores a value that is [tidy](Self::tidy).
    pub fn write(self, value: &[u8], sink: &mut impl Sink) {
        self.own().write(value, sink, None);
    }

    /// Reads back what was [written](Self::write).
    pub fn read(self, source: &mut Source<'_>, value: &mut [u8]) -> Result<(), Misfit> {
        self.own().decode(source, value)
    }

    /// A value by the names of its members.
    pub fn value(self, value: &[u8], symbols: &Symbols) -> Value {
        let mut bytes = Vec::new();
        self.write(value, &mut bytes);
        Value::of_bytes(self.shape(), &bytes, symbols)
    }

    /// Makes values that foreign code has written just what a save of them would give back: it
    /// clears the bytes that are not stored. It fails with the position of the first that cannot be
    /// stored, or that holds a NaN, whose bits would depend on the CPU.
    #[inline]
    pub fn tidy(self, values: &mut [u8], symbols: &Symbols) -> Result<(), (usize, Misfit)> {
        if self.size() == 0 || self.0.masks.as_ref().is_some_and(|masks| masks.apply(values)) {
            return Ok(());
        }
        self.tidy_each(values, symbols)
    }

    fn tidy_each(self, values: &mut [u8], symbols: &Symbols) -> Result<(), (usize, Misfit)> {
        let mut bytes = Vec::new();
        values.chunks_exact_mut(self.size()).enumerate().try_for_each(|(position, value)| {
            bytes.clear();
            let written = self.own().write(value, &mut bytes, Some(symbols)).map_or(Ok(()), Err);
            let read = written.and_then(|()| self.read(&mut Source::new(&bytes, symbols), value));
            read.map_err(|misfit| (position, misfit))
        })
    }

    fn own(self) -> &'static Codec {
        self.0.own.get_or_init(|| Codec::own(self))
    }

    fn find_or_add(shape: Shape, form: Form) -> Result<Self, Misfit> {
        static ADDING: Mutex<()> = Mutex::new(());
        let _turn = ADDING.lock().unwrap_or_else(PoisonError::into_inner);
        let all = TYPES.iter().map_while(OnceLock::get);
        if let Some(&known) = all.clone().find(|it| *it.form() == form && *it.shape() == shape) {
            return Ok(known);
        }
        let ((size, align), index) = (form.extent(), all.count());
        let depth = 1 + form.contents().iter().map(|(_, it)| it.0.depth).max().unwrap_or(0);
        let fault = match () {
            () if size > Self::LARGEST => format!("a type has more than {} bytes", Self::LARGEST),
            () if depth > MAX_DEPTH => format!("types are nested more than {MAX_DEPTH} deep"),
            () if index == Self::MOST => format!("there are more than {} types", Self::MOST),
            () => {
                let (blank, masks) = (blank(&form, size), Masks::of(&form, size));
                let (index, own, codecs) = (index as u32, OnceLock::new(), CodecList::default());
                let description = Description {
                    index,
                    form,
                    shape,
                    size,
                    align,
                    depth,
                    blank,
                    masks,
                    own,
                    codecs,
                };
                return Ok(
                    *TYPES[index as usize].get_or_init(|| Self(Box::leak(description.into())))
                );
            }
        };
        Err(Misfit(fault))
    }
}

fn blank(form: &Form, size: usize) -> Vec<u8> {
    match form {
        Form::Id => vec![u8::MAX; size],
        Form::Array(item, count) => item.blank().repeat(*count as usize),
        Form::Struct { members, .. } => {
            let mut bytes = vec![0; size];
            members.iter().for_each(|it| bytes[it.offset..it.end()].copy_from_slice(it.of.blank()));
            bytes
        }
        _ => vec![0; size],
    }
}

impl Masks {
    fn of(form: &Form, size: usize) -> Option<Self> {
        let mut masks = Self { kept: vec![0; size], floats: vec![0; size / 4] };
        masks.mark(form, 0, size)?;
        if masks.floats.iter().all(|&it| it == 0) {
            masks.floats.clear();
        } else if !size.is_multiple_of(4) {
            return None;
        }
        let times = MASKED_AT_ONCE.div_ceil(size.max(1));
        Some(Self { kept: masks.kept.repeat(times), floats: masks.floats.repeat(times) })
    }

    fn mark(&mut self, form: &Form, at: usize, size: usize) -> Option<()> {
        match form {
            Form::Number(Shape::F64) => return None,
            Form::Number(Shape::Bool) => self.kept[at] = 1,
            Form::Number(_) | Form::Ticks | Form::Id => {
                self.kept[at..at + size].fill(u8::MAX);
                if *form == Form::Number(Shape::F32) {
                    *self.floats.get_mut(at / 4).filter(|_| at.is_multiple_of(4))? = u32::MAX >> 1;
                }
            }
            Form::Array(item, _) => (at..at + size)
                .step_by(item.size())
                .try_for_each(|at| self.mark(item.form(), at, item.size()))?,
            Form::Struct { members, .. } => members
                .iter()
                .try_for_each(|it| self.mark(it.of.form(), at + it.offset, it.of.size()))?,
            _ => return None,
        }
        Some(())
    }

    /// Tells whether all floats are numbers.
    #[inline]
    fn apply(&self, values: &mut [u8]) -> bool {
        let mut has_nan = false;
        for run in values.chunks_mut(self.kept.len()) {
            run.iter_mut().zip(&self.kept).for_each(|(byte, kept)| *byte &= kept);
            for (word, mask) in run.as_chunks().0.iter().zip(&self.floats) {
                has_nan |= u32::from_le_bytes(*word) & mask > f32::INFINITY.to_bits();
            }
        }
        !has_nan
    }
}

impl PartialEq for PlainType {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for PlainType {}

impl fmt::Debug for PlainType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.form().fmt(f)
    }
}

/// A name that is only known at run time, for where a constant is expected. Each different text is
/// kept once, for as long as the program runs.
pub fn intern(text: &str) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    texts.get(text).copied().unwrap_or_else(|| {
        let kept: &'static str = Box::leak(text.into());
        texts.insert(kept);
        kept
    })
}
