//! What a hook does to its own object.

use std::mem::MaybeUninit;

use phalanx_core::hosted::{Given, OwnRows};
use phalanx_core::math::Vec2;
use phalanx_core::{Condition, Context, Flags, Kind, Name, ObjectId, Part, Status, Ticks};
use phalanx_ecs::State;
use phalanx_ecs::state::Source;
use phalanx_rts::{Engagement, Errand, Goal, MissionId, Motion, Progress};

use super::{PhxContext, number_of, sleep};
use crate::arguments::{array, put};
use crate::boundary::{Failure, Outcome, PhxStatus};
use crate::names::{self, PhxName};
use crate::objects::PhxId;
use crate::random::PhxRandom;
use crate::text::PhxText;
use crate::values::PhxValue;

/// The mission is under way.
pub const PHX_MISSION_UNDERWAY: u32 = 0;
/// It is done.
pub const PHX_MISSION_DONE: u32 = 1;
/// It has failed.
pub const PHX_MISSION_FAILED: u32 = 2;
/// It was ended, or an order or another mission has replaced it.
pub const PHX_MISSION_OVER: u32 = 3;

/// The row's part, which the class need not have listed.
fn part<'o, P: Part>(own: &'o mut OwnRows<'_>, cx: &Context<'_>) -> Outcome<&'o mut P> {
    let found = own.write(cx).and_then(|all| all.get_mut(cx.row()));
    found.ok_or_else(|| {
        Failure::not_found(format_args!("part `{}` in {}", P::NAME, cx.template().name()))
    })
}

fn mission_id(number: u32, cx: &Context<'_>) -> MissionId {
    MissionId::read(&mut Source::new(&number.to_le_bytes(), cx.content().symbols()))
        .unwrap_or_default()
}

/// 64 random bits, keyed by the seed, the tick, the object, the module and the call.
///
/// # Safety
/// `bits` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_random(
    context: PhxContext,
    row: usize,
    bits: Option<&mut MaybeUninit<u64>>,
) -> PhxStatus {
    context.act(row, |cx, _| put(bits, || Ok(cx.random().bits())))
}

/// A stream of random numbers, keyed in the same way.
///
/// # Safety
/// `stream` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_random_stream(
    context: PhxContext,
    row: usize,
    stream: Option<&mut MaybeUninit<PhxRandom>>,
) -> PhxStatus {
    context.act(row, |cx, _| put(stream, || Ok(PhxRandom::of(cx.random()))))
}

/// Sets in how many ticks this module of the row next updates. 0 wakes it, and it may be
/// `PHX_FOREVER`. Within `update`, the chunk's `sleeps` count instead.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_sleep(context: PhxContext, row: usize, ticks: u32) -> PhxStatus {
    context.act(row, |cx, _| {
        cx.sleep(sleep(ticks));
        Ok(())
    })
}

/// How long to put off the first turn of work that recurs with a period, so that a crowd shares the
/// ticks out.
///
/// # Safety
/// `ticks` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_stagger(
    context: PhxContext,
    row: usize,
    period: u32,
    ticks: Option<&mut MaybeUninit<u32>>,
) -> PhxStatus {
    context.act(row, |cx, _| put(ticks, || Ok(cx.stagger(Ticks(period)).0)))
}

/// Wakes the row's modules that watch a part.
///
/// # Safety
/// `part` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_signal(
    context: PhxContext,
    row: usize,
    part: PhxText,
) -> PhxStatus {
    context.act(row, |cx, _| {
        // SAFETY: by the contract.
        let name = unsafe { part.required("part's name") }?;
        let column = cx
            .template()
            .part_named(name)
            .ok_or_else(|| Failure::not_found(format_args!("part `{name}`")));
        column.map(|column| cx.signal_column(column))
    })
}

/// Removes the row's object at the end of the tick, without a death.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_remove(context: PhxContext, row: usize) -> PhxStatus {
    context.act(row, |cx, _| {
        cx.remove();
        Ok(())
    })
}

/// Kills the row's object, later in the tick.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_kill(context: PhxContext, row: usize) -> PhxStatus {
    context.act(row, |cx, _| {
        cx.kill();
        Ok(())
    })
}

/// Ends the order that the row's object has begun, so that a queued one can start. Unless `failure`
/// is null, the order fails for that reason.
///
/// # Safety
/// `failure` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_finish_order(
    context: PhxContext,
    row: usize,
    failure: PhxText,
) -> PhxStatus {
    context.act(row, |cx, _| {
        // SAFETY: by the contract.
        match unsafe { failure.optional() }? {
            Some(reason) => cx.fail_order(reason),
            None => cx.finish_order(),
        }
        Ok(())
    })
}

/// Sets or clears one of the row's flags, whose domain is `Status`, `KindOf` or `Condition`. For a
/// condition, the template needs the part of that name.
///
/// # Safety
/// `domain` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_set_flag(
    context: PhxContext,
    row: usize,
    domain: PhxText,
    flag: PhxName,
    is_on: bool,
) -> PhxStatus {
    fn set<N: Name>(
        flag: PhxName,
        is_on: bool,
        cx: &Context<'_>,
        own: &mut OwnRows<'_>,
    ) -> Outcome {
        let flag = names::id::<N>(cx.content().symbols(), flag)?;
        part::<Flags<N>>(own, cx).map(|flags| flags.set(flag, is_on))
    }
    // SAFETY: by the contract.
    context.act(row, |cx, own| match unsafe { domain.required("domain") }? {
        "Status" => set::<Status>(flag, is_on, cx, own),
        "KindOf" => set::<Kind>(flag, is_on, cx, own),
        "Condition" => set::<Condition>(flag, is_on, cx, own),
        other => Err(Failure::not_found(format_args!("flag of the domain `{other}`"))),
    })
}

/// Has the row's locomotor find its way to the x and y at `to`, or with null stop. It is for a
/// template that has no AI. One with an AI takes a mission or an order instead.
///
/// # Safety
/// `to` is null or has two floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_steer(
    context: PhxContext,
    row: usize,
    to: *const f32,
) -> PhxStatus {
    context.act(row, |cx, own| {
        // SAFETY: by the contract.
        let to =
            (!to.is_null()).then(|| unsafe { array(to, 2) }).transpose()?.map(Vec2::from_slice);
        if to.is_some_and(|to| !to.is_finite()) {
            return Err(Failure::argument("the goal is not finite"));
        }
        part::<Motion>(own, cx)?.steer(to.map(|to| Goal { to, crowd: 0.0 }));
        cx.signal::<Motion>();
        Ok(())
    })
}

/// Has the row's weapons fire at a victim while it is in range, or with `PHX_NO_OBJECT` hold fire. It
/// too is for a template that has no AI.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_engage(context: PhxContext, row: usize, victim: PhxId) -> PhxStatus {
    context.act(row, |cx, own| {
        let engagement = part::<Engagement>(own, cx)?;
        match ObjectId::from_bits(victim) {
            Some(victim) => engagement.engage(victim, true, false),
            None => engagement.disengage(),
        }
        cx.signal::<Engagement>();
        Ok(())
    })
}

/// Gives the row's AI a `Mission`, in place of whatever it is doing. `number` tells it from the
/// missions of other modules, and is never 0.
///
/// # Safety
/// `mission` and `number` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_begin_mission(
    context: PhxContext,
    row: usize,
    mission: Option<&PhxValue>,
    number: Option<&mut MaybeUninit<u32>>,
) -> PhxStatus {
    context.act(row, |cx, own| {
        // SAFETY: by the contract.
        let mission = unsafe {
            PhxValue::given(mission, |it: Given<'_>| Ok(it.to_state(cx.content().symbols())?))
        }?;
        put(number, || Ok(number_of(&part::<Errand>(own, cx)?.begin(mission, cx)) as u32))
    })
}

/// Gives the AI back and finishes the current order, unless the mission is over already.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_end_mission(
    context: PhxContext,
    row: usize,
    number: u32,
) -> PhxStatus {
    context.act(row, |cx, own| {
        part::<Errand>(own, cx).map(|errand| errand.end(mission_id(number, cx), cx))
    })
}

/// The `PHX_MISSION_` number of a mission, and whether the AI has no mission, no order and no fight.
/// Either place may be null.
///
/// # Safety
/// `progress` and `is_idle` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_mission(
    context: PhxContext,
    row: usize,
    number: u32,
    progress: Option<&mut MaybeUninit<u32>>,
    is_idle: Option<&mut MaybeUninit<bool>>,
) -> PhxStatus {
    context.act(row, |cx, own| {
        let errand = part::<Errand>(own, cx)?;
        let code = match errand.progress(mission_id(number, cx)) {
            Progress::Underway => PHX_MISSION_UNDERWAY,
            Progress::Done => PHX_MISSION_DONE,
            Progress::Failed => PHX_MISSION_FAILED,
            Progress::Over => PHX_MISSION_OVER,
        };
        progress.map(|it| it.write(code));
        is_idle.map(|it| it.write(errand.is_idle()));
        Ok(())
    })
}

/// Begins a span of the hook that profiles and Tracy show under a name. With a null name it ends the
/// latest. Any that are left end with the hook.
///
/// # Safety
/// `name` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_zone(context: PhxContext, name: PhxText) -> PhxStatus {
    context.with(|frame| {
        // SAFETY: by the contract.
        match unsafe { name.optional() }?.map(|name| frame.any_row().1.zone(name)) {
            Some(zone) => frame.zones.push(zone),
            None => drop(frame.zones.pop().ok_or_else(|| Failure::not_found("zone to end"))?),
        }
        Ok(())
    })
}

/// Adds to a counter, which profiles show under this name.
///
/// # Safety
/// `name` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_count(
    context: PhxContext,
    name: PhxText,
    amount: u64,
) -> PhxStatus {
    context.with(|frame| {
        // SAFETY: by the contract.
        unsafe { name.required("name") }.map(|name| frame.any_row().1.count(name, amount))
    })
}
