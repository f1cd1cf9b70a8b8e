//! How a hook affects other objects and the world.

use std::mem::MaybeUninit;

use phalanx_core::hosted::Given;
use phalanx_core::{Context, Id, Modify, ObjectId, Ticks};

use super::{PHX_FOREVER, PhxContext, number_of};
use crate::boundary::{Failure, Outcome, PhxStatus};
use crate::extensible::read;
use crate::names::{self, PhxName};
use crate::objects::{self, PhxId, PhxSpawn, no_such};
use crate::text::PhxText;
use crate::values::PhxValue;

fn id(bits: PhxId) -> Outcome<ObjectId> {
    ObjectId::from_bits(bits).ok_or_else(|| no_such(bits))
}

impl PhxContext {
    /// # Safety
    /// `value` is valid.
    #[inline]
    unsafe fn give(
        self,
        row: usize,
        value: Option<&PhxValue>,
        work: impl FnOnce(&mut Context<'_>, Given<'_>) -> Outcome,
    ) -> PhxStatus {
        // SAFETY: by the contract.
        self.act(row, |cx, _| unsafe { PhxValue::given(value, |given| work(cx, given)) })
    }
}

/// Sends a message to an object, later in this tick or after a delay. It is dropped if the object is
/// gone or does not hear it.
///
/// # Safety
/// `message` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_send(
    context: PhxContext,
    row: usize,
    target: PhxId,
    delay: u32,
    message: Option<&PhxValue>,
) -> PhxStatus {
    // SAFETY: by the contract.
    unsafe {
        context.give(row, message, |cx, it| Ok(cx.send_given(Ticks(delay), id(target)?, it)?))
    }
}

/// Gives an order to any object, as a script would. With `is_queued` it waits for those that the
/// object has. Unless it is null, `number` gets what the `order_ended` event will carry.
///
/// # Safety
/// `order` and `number` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_order(
    context: PhxContext,
    row: usize,
    target: PhxId,
    is_queued: bool,
    order: Option<&PhxValue>,
    number: Option<&mut MaybeUninit<u32>>,
) -> PhxStatus {
    let give = |cx: &mut Context<'_>, order: Given<'_>| {
        let given = cx.order_given(id(target)?, order, is_queued)?;
        number.map(|it| it.write(number_of(&given) as u32));
        Ok(())
    };
    // SAFETY: by the contract.
    unsafe { context.give(row, order, give) }
}

/// Has an effect applied to the whole world, after this tick's messages or after a delay.
///
/// # Safety
/// `effect` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_defer(
    context: PhxContext,
    row: usize,
    delay: u32,
    effect: Option<&PhxValue>,
) -> PhxStatus {
    // SAFETY: by the contract.
    unsafe { context.give(row, effect, |cx, it| Ok(cx.defer_given(Ticks(delay), it)?)) }
}

/// Reports an event whose subject is the row's object.
///
/// # Safety
/// `event` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_report(
    context: PhxContext,
    row: usize,
    event: Option<&PhxValue>,
) -> PhxStatus {
    // SAFETY: by the contract.
    unsafe { context.give(row, event, |cx, it| Ok(cx.report_given(it)?)) }
}

/// Sends a broadcast to the modules that have subscribed to it.
///
/// # Safety
/// `event` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_announce(
    context: PhxContext,
    row: usize,
    event: Option<&PhxValue>,
) -> PhxStatus {
    // SAFETY: by the contract.
    unsafe { context.give(row, event, |cx, it| Ok(cx.announce_given(it)?)) }
}

/// Has this module of the row hear a broadcast, or no longer, from the end of this tick on. `sender`
/// is one object, or `PHX_NO_OBJECT` for all.
///
/// # Safety
/// `broadcast` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_subscribe(
    context: PhxContext,
    row: usize,
    broadcast: PhxText,
    sender: PhxId,
    is_wanted: bool,
) -> PhxStatus {
    context.act(row, |cx, _| {
        // SAFETY: by the contract.
        let name = unsafe { broadcast.required("broadcast's name") }?;
        Ok(cx.subscribe_named(name, ObjectId::from_bits(sender), is_wanted)?)
    })
}

/// Hits an object later in the tick, for which the row gets the credit. A null type is `UNRESISTABLE`.
/// For any other hit, send the message `Hit`.
///
/// # Safety
/// `damage_type` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_hit(
    context: PhxContext,
    row: usize,
    target: PhxId,
    amount: f32,
    damage_type: PhxText,
) -> PhxStatus {
    context.act(row, |cx, _| {
        // SAFETY: by the contract.
        let hit = unsafe { objects::hit(amount, damage_type, cx.content()) }?;
        let hit = hit.by(Some(cx.id()), cx.team());
        id(target).map(|target| cx.send(target, hit))
    })
}

/// Gives a living object a stack of a `Modifier`, after this tick's messages. It lasts so many ticks,
/// or `PHX_FOREVER`, or with 0 as long as the modifier says. The usual strength is 1.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_modify(
    context: PhxContext,
    row: usize,
    target: PhxId,
    modifier: PhxName,
    lasts: u32,
    strength: f32,
) -> PhxStatus {
    context.act(row, |cx, _| {
        if !strength.is_finite() {
            return Err(Failure::argument("the strength is not finite"));
        }
        let stack =
            Modify::new(names::id(cx.content().symbols(), modifier)?).with_strength(strength);
        let stack = match lasts {
            0 => stack,
            PHX_FOREVER => stack.for_good(),
            _ => stack.lasting(Ticks(lasts)),
        };
        id(target).map(|target| cx.modify(target, stack))
    })
}

/// Takes all stacks of a `Modifier` from an object, after this tick's messages.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_unmodify(
    context: PhxContext,
    row: usize,
    target: PhxId,
    modifier: PhxName,
) -> PhxStatus {
    context.act(row, |cx, _| {
        let modifier = names::id(cx.content().symbols(), modifier)?;
        id(target).map(|target| cx.unmodify(target, modifier))
    })
}

/// Has the view play a `Cue` at the row's object. `PHX_NO_NAME` plays nothing.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_play(context: PhxContext, row: usize, cue: PhxName) -> PhxStatus {
    context.act(row, |cx, _| {
        let cue: Option<Id<_>> = (cue != names::PHX_NO_NAME)
            .then(|| names::id(cx.content().symbols(), cue))
            .transpose()?;
        cx.play(cue);
        Ok(())
    })
}

/// Asks for a new object, which exists by the end of the tick. A module that hears `Spawned` learns
/// its id.
///
/// # Safety
/// `spawn` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_spawn(
    context: PhxContext,
    row: usize,
    spawn: *const PhxSpawn,
) -> PhxStatus {
    context.act(row, |cx, _| {
        // SAFETY: by the contract.
        let spawn = unsafe { read(spawn) }?;
        // SAFETY: the contract covers the pointers in the struct.
        let ((template, team), message, ticket) = unsafe {
            (
                spawn.resolve(cx.content(), cx.world().teams())?,
                spawn.message.as_ref(),
                spawn.ticket.cast::<MaybeUninit<u64>>().as_mut(),
            )
        };
        let request =
            cx.spawn(template, spawn.position.into()).facing(spawn.heading.into()).team(team);
        let request = match message {
            // SAFETY: as above.
            Some(_) => unsafe { PhxValue::given(message, |it| Ok(request.with_given(it)?)) }?,
            None => request,
        };
        ticket.map(|it| it.write(number_of(&request.ticket())));
        Ok(())
    })
}
