//! Orders, by the names of their types and fields.

use std::mem::MaybeUninit;

use phalanx_core::hosted::Given;
use phalanx_core::{Command, Content, NamedOrder, ObjectId, Tick};
use phalanx_ecs::state::Value;

use crate::arguments::{array, put, put_all};
use crate::boundary::{Failure, Outcome, PHX_ERROR_ORDER, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::content::PhxContent;
use crate::context::number_of;
use crate::extensible::{extensible, read};
use crate::handles::Handle;
use crate::objects::{PhxId, existing, no_such};
use crate::sim::PhxSim;
use crate::teams::{self, PhxTeam};
use crate::text::PhxText;
use crate::types::*;
use crate::values::PhxValue;

/// One field of an order. Its type says which of the last four members is read.
#[repr(C)]
pub struct PhxArgument {
    /// Its name, such as `to`. It is null if the order is just this value.
    pub name: PhxText,
    /// Its type, or 0 for a variant with no value.
    pub value_type: PhxType,
    /// If the field is one of several things, which: a `Cast`'s `target` may be a `Point`.
    pub variant: PhxText,
    /// A `PHX_TYPE_F32`, `PHX_TYPE_VEC2` or `PHX_TYPE_VEC3`.
    pub numbers: [f32; 3],
    /// An integer, a count of ticks or a boolean.
    pub integer: i64,
    /// A `PHX_TYPE_ID`.
    pub object: PhxId,
    /// A `PHX_TYPE_TEXT`, such as the name of a template.
    pub text: PhxText,
}

/// An order, with who gives it to whom and when.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxCommand {
    /// Its sizeof.
    pub size: u32,
    /// The tick to hold it until. The default is the next.
    pub tick: u32,
    /// The name of the order, such as `Move`.
    pub order: PhxText,
    /// Its fields.
    pub arguments: *const PhxArgument,
    /// How many there are.
    pub argument_count: usize,
    /// Whom it is for.
    pub objects: *const PhxId,
    /// How many they are.
    pub object_count: usize,
    /// Who gives it, whom other players' objects refuse. 0 is a script, which may command any.
    pub player: PhxTeam,
    /// Whether it waits its turn, instead of replacing what the objects are doing.
    pub queued: bool,
    /// The order as a struct or as JSON, in place of `order` and its arguments, or null.
    pub value: *const PhxValue,
    /// A place for the number that its events will carry, or null.
    pub number: *mut u32,
}

extensible!(
    PhxCommand: tick, order, arguments, argument_count, objects, object_count, player, queued, value, number
);

/// Gives an order. An object that cannot carry it out says so in a `refused` event.
///
/// # Safety
/// `command` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_order(sim: PhxSim, command: *const PhxCommand) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let written = unsafe { read(command) }?;
        sim.change(|sim, _| {
            // SAFETY: the contract covers the pointers in the struct.
            let mut command = unsafe { written.to_command(Some(sim.content())) }?;
            if written.player != 0 {
                command = command.by(teams::find(sim.teams(), written.player)?);
            }
            let number = number_of(&sim.next_order_id()) as u32;
            sim.order_named(command)?;
            // SAFETY: as above.
            unsafe {
                put_all(written.number, (!written.number.is_null()).into(), [number].into_iter())
            }
            .map(drop)
        })
    })
}

/// In an effect: makes the order that an object left pending in this tick its current one.
/// `is_accepted` is false if a later order has replaced it.
///
/// # Safety
/// `is_accepted` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_accept_order(
    sim: PhxSim,
    object: PhxId,
    is_accepted: Option<&mut MaybeUninit<bool>>,
) -> PhxStatus {
    guard(|| put(is_accepted, || sim.change(|sim, _| Ok(sim.accept_order(existing(sim, object)?)))))
}

/// Reports that an order which an object had taken cannot be carried out after all.
///
/// # Safety
/// `reason` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_refuse(sim: PhxSim, object: PhxId, reason: PhxText) -> PhxStatus {
    guard(|| {
        sim.change(|sim, _| {
            // SAFETY: by the contract.
            Ok(sim.refuse(existing(sim, object)?, unsafe { reason.required("reason") }?)?)
        })
    })
}

/// An order as bytes for a network. They leave out its player and its tick. For one that is a
/// struct, use `phx_content_pack`.
///
/// # Safety
/// `command` and `bytes` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_command_pack(
    command: *const PhxCommand,
    bytes: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let command = unsafe { read(command)?.to_command(None) }?;
        put(bytes, || Ok(PhxBuffer::of(command.to_bytes())))
    })
}

/// Like `phx_command_pack`, for any order.
///
/// # Safety
/// `command` and `bytes` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_pack(
    content: PhxContent,
    command: *const PhxCommand,
    bytes: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let command = unsafe { read(command)?.to_command(Some(&content.get()?.compiled)) }?;
        put(bytes, || Ok(PhxBuffer::of(command.to_bytes())))
    })
}

/// Gives a player's order from its bytes, which need not be trusted, for the next tick.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_order_from(
    sim: PhxSim,
    player: PhxTeam,
    bytes: *const u8,
    length: usize,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let bytes = unsafe { array(bytes, length) }?;
        sim.change(|sim, _| Ok(sim.order_from(teams::find(sim.teams(), player)?, bytes)?))
    })
}

impl PhxCommand {
    /// # Safety
    /// Its pointers are valid, and so are those of its arguments.
    pub(crate) unsafe fn to_command(
        self,
        content: Option<&Content>,
    ) -> Outcome<Command<NamedOrder>> {
        // SAFETY: by the contract.
        let (arguments, objects) = unsafe {
            (array(self.arguments, self.argument_count)?, array(self.objects, self.object_count)?)
        };
        let named = |given: Given<'_>| match (given, content) {
            (Given::Named(name, fields), _) => {
                Ok(NamedOrder { name: name.to_owned(), fields: fields.clone() })
            }
            (_, Some(content)) => {
                content.named_order(given).map_err(|it| Failure::new(PHX_ERROR_ORDER, it))
            }
            (_, None) => {
                Err(Failure::argument("an order that is a struct is packed by `phx_content_pack`"))
            }
        };
        // SAFETY: by the contract.
        let order = unsafe {
            if let value @ Some(_) = self.value.as_ref() {
                PhxValue::given(value, named)?
            } else {
                let field =
                    |it: &PhxArgument| Ok((it.name.required("field's name")?.into(), it.value()?));
                let fields = match arguments {
                    [only] if only.name.optional()?.is_none() => only.value()?,
                    _ => Value::Record(arguments.iter().map(field).collect::<Outcome<_>>()?),
                };
                NamedOrder { name: self.order.required("order's name")?.to_owned(), fields }
            }
        };
        let objects = objects.iter().filter_map(|&id| ObjectId::from_bits(id));
        Ok(Command::new(objects, order).queued(self.queued).at(Tick(self.tick)))
    }
}

impl PhxArgument {
    /// # Safety
    /// `variant` is valid, and so is `text` if the type is text.
    unsafe fn value(&self) -> Outcome<Value> {
        let vector = |count| Value::List(self.numbers.map(Value::F32)[..count].to_vec());
        // SAFETY: by the contract.
        let variant = unsafe { self.variant.optional() }?;
        let value = match (self.value_type, variant) {
            (0, Some(_)) => Value::Record(Vec::new()),
            (0, None) => return Err(Failure::argument("an argument has no type")),
            (PHX_TYPE_F32, _) => Value::F32(self.numbers[0]),
            (PHX_TYPE_VEC2, _) => vector(2),
            (PHX_TYPE_VEC3, _) => vector(3),
            (PHX_TYPE_I32 | PHX_TYPE_U32 | PHX_TYPE_TICKS | PHX_TYPE_I8..=PHX_TYPE_U64, _) => {
                Value::Integer(self.integer.into())
            }
            (PHX_TYPE_BOOL, _) => Value::Bool(self.integer != 0),
            (PHX_TYPE_ID, _) => {
                Value::Entity(ObjectId::from_bits(self.object).ok_or_else(|| no_such(self.object))?)
            }
            (PHX_TYPE_TEXT, _) => {
                // SAFETY: by the contract.
                Value::Text(unsafe { self.text.required("argument's text") }?.to_owned())
            }
            (code, _) => {
                return Err(Failure::argument(format_args!("{code} is no PhxType of an argument")));
            }
        };
        Ok(match variant {
            Some(name) => Value::Variant(name.to_owned(), Box::new(value)),
            None => value,
        })
    }
}
