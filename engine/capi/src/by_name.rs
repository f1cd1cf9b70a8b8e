//! What serial code sends, reads and asks by name.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use phalanx_core::hosted::{Given, Plain, TypeInfo};
use phalanx_core::{ObjectId, Ticks};
use serde_json::json;

use crate::arguments::{array, put};
use crate::boundary::{Failure, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::content::PhxContent;
use crate::handles::Handle;
use crate::json;
use crate::names::{self, PhxName};
use crate::objects::{PhxId, existing};
use crate::sim::PhxSim;
use crate::text::PhxText;
use crate::types::PhxType;
use crate::values::{PhxValue, Room};

/// Sends a message to each of some objects. Those that are gone or do not hear it are left out.
///
/// # Safety
/// `objects` has `count` items, and `message` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_send(
    sim: PhxSim,
    objects: *const PhxId,
    count: usize,
    message: Option<&PhxValue>,
) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| unsafe {
        let objects: Vec<_> =
            array(objects, count)?.iter().filter_map(|&id| ObjectId::from_bits(id)).collect();
        PhxValue::given(message, |message| {
            sim.change(|sim, _| Ok(sim.send_given(&objects, message)?))
        })
    })
}

/// Has an effect applied after a delay, or with 0 at once.
///
/// # Safety
/// `effect` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_defer(
    sim: PhxSim,
    delay: u32,
    effect: Option<&PhxValue>,
) -> PhxStatus {
    let defer = |effect: Given<'_>| sim.change(|sim, _| Ok(sim.defer_given(Ticks(delay), effect)?));
    // SAFETY: by the contract.
    guard(|| unsafe { PhxValue::given(effect, defer) })
}

/// Reports an event about an object.
///
/// # Safety
/// `event` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_report(
    sim: PhxSim,
    subject: PhxId,
    event: Option<&PhxValue>,
) -> PhxStatus {
    let report = |event: Given<'_>| {
        sim.change(|sim, _| Ok(sim.report_given(existing(sim, subject)?, event)?))
    };
    // SAFETY: by the contract.
    guard(|| unsafe { PhxValue::given(event, report) })
}

/// Sends a broadcast to its subscribers, as if an object had announced it.
///
/// # Safety
/// `event` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_announce(
    sim: PhxSim,
    sender: PhxId,
    event: Option<&PhxValue>,
) -> PhxStatus {
    let announce = |event: Given<'_>| {
        sim.change(|sim, _| Ok(sim.announce_given(existing(sim, sender)?, event)?))
    };
    // SAFETY: by the contract.
    guard(|| unsafe { PhxValue::given(event, announce) })
}

/// Asks a question, such as `Offers`. It writes at most `capacity` answers, each as a value of
/// `answer_type`, and sets `count` to how many there are. Asking never changes a result.
///
/// # Safety
/// `answers` has room for `capacity` values, and `question` and `count` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_ask(
    sim: PhxSim,
    question: Option<&PhxValue>,
    answer_type: PhxType,
    answers: *mut c_void,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| unsafe {
        let mut room = Room::new(answer_type, answers, capacity)?;
        PhxValue::given(question, |question| {
            sim.change(|sim, _| Ok(sim.ask(question, &mut |it, symbols| room.push(it, symbols))?))
        })?;
        put(count, || room.finish())
    })
}

/// Like `phx_sim_ask`, with the answers as a JSON array.
///
/// # Safety
/// `question` and `answers` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_ask_json(
    sim: PhxSim,
    question: Option<&PhxValue>,
    answers: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    let ask = |question: Given<'_>| {
        let mut all = Vec::new();
        sim.change(|sim, _| {
            Ok(sim.ask(question, &mut |it, symbols| all.push(json::of(it.value(symbols))))?)
        })?;
        Ok(json::buffer(all))
    };
    // SAFETY: by the contract.
    guard(|| put(answers, || unsafe { PhxValue::given(question, ask) }))
}

/// Fills a struct from an object's part of the same name. Unless `tag` is null, it is filled from the
/// state of the module with that tag instead. The struct may have any of the members.
///
/// # Safety
/// `tag` is valid, and `value` has room for the type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_get(
    sim: PhxSim,
    object: PhxId,
    tag: PhxText,
    value_type: PhxType,
    value: *mut c_void,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let (tag, mut room) = unsafe { (tag.optional()?, Room::new(value_type, value, 1)?) };
        let of = room.of();
        sim.look(|sim, _| {
            Ok(sim.read_named(existing(sim, object)?, tag, of, room.next().unwrap_or_default())?)
        })
    })
}

/// All the parts and module states of an object, as a JSON object.
///
/// # Safety
/// `state` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_get_json(
    sim: PhxSim,
    object: PhxId,
    state: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    let inspect =
        || sim.look(|sim, _| Ok(json::buffer(sim.inspect(existing(sim, object)?).map(json::of))));
    guard(|| put(state, inspect))
}

/// Fills a struct from the world module of the same name, if that exists.
///
/// # Safety
/// `state` has room for the type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_module(
    sim: PhxSim,
    state_type: PhxType,
    state: *mut c_void,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let mut room = unsafe { Room::new(state_type, state, 1) }?;
        let of = room.of();
        sim.look(|sim, _| Ok(sim.read_module(of, room.next().unwrap_or_default())?))
    })
}

/// Replaces the state of one of the game's own world modules, which is created if need be.
///
/// # Safety
/// `state` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_set_module(sim: PhxSim, state: Option<&PhxValue>) -> PhxStatus {
    let set = |state: Given<'_>| {
        let Given::Plain(of, bytes) = state else {
            return Err(Failure::argument("the state of a world module is given as its struct"));
        };
        sim.change(|sim, _| {
            let state = Plain::new(of, bytes, sim.content().symbols())?;
            Ok(sim.plain_module_mut(of).map(|module| *module = state)?)
        })
    };
    // SAFETY: by the contract.
    guard(|| unsafe { PhxValue::given(state, set) })
}

/// Like `phx_content_find`, for the simulation's content.
///
/// # Safety
/// `domain`, `name` and `found` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_find_name(
    sim: PhxSim,
    domain: PhxText,
    name: PhxText,
    found: Option<&mut MaybeUninit<PhxName>>,
) -> PhxStatus {
    guard(|| {
        put(found, || {
            // SAFETY: by the contract.
            sim.look(|sim, _| unsafe { names::find(sim.content().symbols(), domain, name) })
        })
    })
}

/// Like `phx_content_name`, for the simulation's content.
///
/// # Safety
/// `domain` and `found` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_name(
    sim: PhxSim,
    domain: PhxText,
    name: PhxName,
    found: Option<&mut MaybeUninit<PhxText>>,
) -> PhxStatus {
    guard(|| {
        put(found, || {
            // SAFETY: by the contract.
            sim.look(|sim, _| unsafe { names::text(sim.content().symbols(), domain, name) })
        })
    })
}

/// All that can be reached by name, as a JSON array. Each item has a `role`, a `name` and `fields`,
/// and a question also has its `answer` and a `doc`.
///
/// # Safety
/// `types` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_types(
    content: PhxContent,
    types: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    let describe = |it: TypeInfo| {
        let (role, answer) = (format!("{:?}", it.role), it.answer.map(|it| it.to_string()));
        json!({"role": role, "name": it.name, "fields": it.shape.to_string(), "answer": answer, "doc": it.doc})
    };
    guard(|| {
        put(types, || {
            Ok(json::buffer(Vec::from_iter(
                content.get()?.compiled.types().into_iter().map(describe),
            )))
        })
    })
}
