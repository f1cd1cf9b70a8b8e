//! Orders, by the names of their types and fields.

use std::mem::MaybeUninit;

use phalanx_core::{Command, NamedOrder, ObjectId, Tick};
use phalanx_ecs::state::Value;

use crate::arguments::{array, put};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::class::fields::{PhxType, Type};
use crate::extensible::{extensible, read};
use crate::handles::Handle;
use crate::objects::{PhxId, no_such};
use crate::sim::PhxSim;
use crate::teams::{self, PhxTeam};
use crate::text::PhxText;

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
}

extensible!(
    PhxCommand: tick, order, arguments, argument_count, objects, object_count, player, queued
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
        // SAFETY: the contract covers the pointers in the struct.
        let mut command = unsafe { written.to_command() }?;
        sim.with(|game| {
            if written.player != 0 {
                command = command.by(teams::find(game.sim.teams(), written.player)?);
            }
            Ok(game.sim.order_named(command)?)
        })
    })
}

/// An order as bytes for a network. They leave out its player and its tick.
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
        let command = unsafe { read(command)?.to_command() }?;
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
        sim.with(|game| Ok(game.sim.order_from(teams::find(game.sim.teams(), player)?, bytes)?))
    })
}

impl PhxCommand {
    /// # Safety
    /// Its pointers are valid, and so are those of its arguments.
    unsafe fn to_command(self) -> Outcome<Command<NamedOrder>> {
        // SAFETY: by the contract.
        let (arguments, objects) = unsafe {
            (array(self.arguments, self.argument_count)?, array(self.objects, self.object_count)?)
        };
        // SAFETY: by the contract.
        let order = unsafe {
            let field =
                |it: &PhxArgument| Ok((it.name.required("field's name")?.into(), it.value()?));
            let fields = match arguments {
                [only] if only.name.optional()?.is_none() => only.value()?,
                _ => Value::Record(arguments.iter().map(field).collect::<Outcome<_>>()?),
            };
            NamedOrder { name: self.order.required("order's name")?.to_owned(), fields }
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
            (code, _) => match Type::of(code)? {
                Type::F32 => Value::F32(self.numbers[0]),
                Type::Vec2 => vector(2),
                Type::Vec3 => vector(3),
                Type::I32 | Type::U32 | Type::Ticks => Value::Integer(self.integer.into()),
                Type::Bool => Value::Bool(self.integer != 0),
                Type::Id => Value::Entity(
                    ObjectId::from_bits(self.object).ok_or_else(|| no_such(self.object))?,
                ),
                Type::Text => {
                    // SAFETY: by the contract.
                    Value::Text(unsafe { self.text.required("argument's text") }?.to_owned())
                }
            },
        };
        Ok(match variant {
            Some(name) => Value::Variant(name.to_owned(), Box::new(value)),
            None => value,
        })
    }
}
