//! Describes the game's types, so that the library can hash, save and convert them.

use std::mem::MaybeUninit;
use std::sync::OnceLock;

use phalanx_core::hosted::{Form, Misfit, PlainMember, PlainType, intern};
use phalanx_ecs::state::{Domain, Shape};

use crate::arguments::{array, put};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::text::PhxText;

/// One of the `PHX_TYPE_` numbers, or a number from a `phx_type_` function. Such a type lasts as long
/// as the program, and equal descriptions give equal numbers.
pub type PhxType = u32;

/// A `float`.
pub const PHX_TYPE_F32: PhxType = 1;
/// A `float[2]`.
pub const PHX_TYPE_VEC2: PhxType = 2;
/// A `float[3]`.
pub const PHX_TYPE_VEC3: PhxType = 3;
/// An `int32_t`.
pub const PHX_TYPE_I32: PhxType = 4;
/// A `uint32_t`.
pub const PHX_TYPE_U32: PhxType = 5;
/// A `uint32_t` that counts ticks. Content gives it in milliseconds.
pub const PHX_TYPE_TICKS: PhxType = 6;
/// A `bool`.
pub const PHX_TYPE_BOOL: PhxType = 7;
/// A `PhxId`. It cannot be a parameter.
pub const PHX_TYPE_ID: PhxType = 8;
/// A `PhxText`, as a parameter or a `PhxArgument`. Anywhere else, text is from `phx_type_chars`.
pub const PHX_TYPE_TEXT: PhxType = 9;
/// An `int8_t`.
pub const PHX_TYPE_I8: PhxType = 10;
/// A `uint8_t` or a `PhxTeam`.
pub const PHX_TYPE_U8: PhxType = 11;
/// An `int16_t`.
pub const PHX_TYPE_I16: PhxType = 12;
/// A `uint16_t`.
pub const PHX_TYPE_U16: PhxType = 13;
/// An `int64_t`.
pub const PHX_TYPE_I64: PhxType = 14;
/// A `uint64_t`.
pub const PHX_TYPE_U64: PhxType = 15;
/// A `double`.
pub const PHX_TYPE_F64: PhxType = 16;

/// The number of the first type that is described.
const DESCRIBED: PhxType = 256;

/// A member of a struct.
#[repr(C)]
pub struct PhxField {
    /// Its key in content, or its name in saves and reports.
    pub name: PhxText,
    /// Its type.
    pub field_type: PhxType,
    /// Its offsetof.
    pub offset: usize,
}

/// Describes a struct. Its name is what the library knows it by: one named `Move` can be given as
/// that order. Bytes that no field covers are kept at zero.
///
/// # Safety
/// `fields` has `count` valid items, and `name` and `described` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_type_struct(
    name: PhxText,
    size: usize,
    fields: *const PhxField,
    count: usize,
    described: Option<&mut MaybeUninit<PhxType>>,
) -> PhxStatus {
    describe(described, || {
        // SAFETY: by the contract.
        let (name, members) =
            unsafe { (name.required("struct's name")?, members(fields, count, plain)?) };
        Ok(Form::Struct { name: name.to_owned(), size, members })
    })
}

/// Describes a `PhxName` of a domain such as `template` or `Modifier`.
///
/// # Safety
/// `domain` and `described` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_type_name(
    domain: PhxText,
    described: Option<&mut MaybeUninit<PhxType>>,
) -> PhxStatus {
    describe(described, || {
        // SAFETY: by the contract.
        Ok(Form::Name(Domain::new(intern(unsafe { domain.required("domain") }?))))
    })
}

/// Describes a `char[size]` that holds UTF-8 text and a zero after it.
///
/// # Safety
/// `described` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_type_chars(
    size: u32,
    described: Option<&mut MaybeUninit<PhxType>>,
) -> PhxStatus {
    describe(described, || Ok(Form::Chars(size)))
}

/// Describes an `Item[count]`.
///
/// # Safety
/// `described` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_type_array(
    item: PhxType,
    count: u32,
    described: Option<&mut MaybeUninit<PhxType>>,
) -> PhxStatus {
    describe(described, || Ok(Form::Array(plain(item)?, count)))
}

/// Describes a `struct { uint32_t count; Item items[room]; }`. Only `count` items are stored.
///
/// # Safety
/// `described` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_type_list(
    item: PhxType,
    room: u32,
    described: Option<&mut MaybeUninit<PhxType>>,
) -> PhxStatus {
    describe(described, || Ok(Form::List(plain(item)?, room)))
}

/// Describes a `struct { bool is_present; Value value; }`.
///
/// # Safety
/// `described` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_type_optional(
    value: PhxType,
    described: Option<&mut MaybeUninit<PhxType>>,
) -> PhxStatus {
    describe(described, || Ok(Form::Optional(plain(value)?)))
}

fn describe(
    out: Option<&mut MaybeUninit<PhxType>>,
    form: impl FnOnce() -> Outcome<Form>,
) -> PhxStatus {
    guard(|| put(out, || Ok(DESCRIBED + PlainType::new(form()?)?.index())))
}

#[inline]
pub(crate) fn plain(code: PhxType) -> Outcome<PlainType> {
    code.checked_sub(DESCRIBED).and_then(PlainType::from_index).map_or_else(|| built_in(code), Ok)
}

/// Like [`plain`], for a type that goes by its name.
#[inline]
pub(crate) fn named(code: PhxType) -> Outcome<PlainType> {
    let of = plain(code)?;
    if of.name().is_empty() { Err(Failure::argument("the type is not a struct")) } else { Ok(of) }
}

fn built_in(code: PhxType) -> Outcome<PlainType> {
    static KNOWN: [OnceLock<PlainType>; 17] = [const { OnceLock::new() }; _];
    if let Some(&known) = KNOWN.get(code as usize).and_then(|it| it.get()) {
        return Ok(known);
    }
    let form = match code {
        PHX_TYPE_VEC2 => Form::Array(built_in(PHX_TYPE_F32)?, 2),
        PHX_TYPE_VEC3 => Form::Array(built_in(PHX_TYPE_F32)?, 3),
        PHX_TYPE_TICKS => Form::Ticks,
        PHX_TYPE_ID => Form::Id,
        PHX_TYPE_BOOL => Form::Number(Shape::Bool),
        PHX_TYPE_F32 => Form::Number(Shape::F32),
        PHX_TYPE_F64 => Form::Number(Shape::F64),
        PHX_TYPE_I8 => Form::Number(Shape::Signed(1)),
        PHX_TYPE_I16 => Form::Number(Shape::Signed(2)),
        PHX_TYPE_I32 => Form::Number(Shape::Signed(4)),
        PHX_TYPE_I64 => Form::Number(Shape::Signed(8)),
        PHX_TYPE_U8 => Form::Number(Shape::Unsigned(1)),
        PHX_TYPE_U16 => Form::Number(Shape::Unsigned(2)),
        PHX_TYPE_U32 => Form::Number(Shape::Unsigned(4)),
        PHX_TYPE_U64 => Form::Number(Shape::Unsigned(8)),
        PHX_TYPE_TEXT => {
            return Err(Failure::argument(
                "a pointer to text cannot be stored: use `phx_type_chars`",
            ));
        }
        _ => return Err(Failure::argument(format_args!("{code} is no PhxType"))),
    };
    let new = PlainType::new(form)?;
    Ok(*KNOWN[code as usize].get_or_init(|| new))
}

/// # Safety
/// `fields` has `count` valid items.
pub(crate) unsafe fn members(
    fields: *const PhxField,
    count: usize,
    type_of: impl Fn(PhxType) -> Outcome<PlainType>,
) -> Outcome<Vec<PlainMember>> {
    let member = |field: &PhxField| {
        // SAFETY: by the contract.
        let name = unsafe { field.name.required("field's name") }?;
        let of =
            type_of(field.field_type).map_err(|it| it.about(format_args!("the field `{name}`")))?;
        Ok(PlainMember { name: name.to_owned(), offset: field.offset, of })
    };
    // SAFETY: by the contract.
    unsafe { array(fields, count) }?.iter().map(member).collect()
}

impl From<Misfit> for Failure {
    fn from(misfit: Misfit) -> Self {
        Self::argument(misfit)
    }
}
