//! What happened in the latest tick.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use phalanx_core::event::Record;
use phalanx_ecs::state::Value;

use crate::arguments::{put, put_all};
use crate::boundary::{PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::json;
use crate::names::PhxName;
use crate::objects::{NO_OBJECT, PhxId};
use crate::sim::{PhxSim, SimData};
use crate::teams::PhxTeam;
use crate::text::{PhxText, Texts};
use crate::types::{self, PhxType};
use crate::values::Room;

/// A summary of something that happened to an object. Its texts last as long as the simulation.
#[repr(C)]
pub struct PhxEvent {
    /// What happened, as in the command's `--events`: `fired`, `damaged`, `died` and so on.
    pub kind: PhxText,
    /// The subject, which may be gone.
    pub object: PhxId,
    /// The name of its template.
    pub template_name: PhxText,
    /// The event's first object, such as the source of a hit, or `PHX_NO_OBJECT`.
    pub other: PhxId,
    /// Its first text, such as a weapon, a damage type or a reason, or an empty one.
    pub detail: PhxText,
    /// Its first number, such as the amount of a hit, or 0.
    pub amount: f32,
    /// Where the subject was.
    pub position: [f32; 3],
    /// When it happened.
    pub tick: u32,
}

/// Whom an event happened to.
#[repr(C)]
pub struct PhxSubject {
    /// The object, which may be gone.
    pub object: PhxId,
    /// Its template.
    pub template_index: PhxName,
    /// When it happened.
    pub tick: u32,
    /// Where the object was.
    pub position: [f32; 3],
    /// Its owner.
    pub team: PhxTeam,
}

/// The events of the latest tick in a fixed order, if the settings ask for events. It writes at most
/// `capacity`, and sets `count` to how many there are. The next change or tick discards them.
///
/// # Safety
/// `events` has room for `capacity` items, and `count` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_events(
    sim: PhxSim,
    events: *mut PhxEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let (sim, texts) = (&game.sim, &mut game.texts);
            let describe = |it: Record<'_>| describe(&it, sim.content().name(it.template), texts);
            // SAFETY: by the contract.
            unsafe { put_all(events, capacity, sim.events().take(capacity).map(describe)) }?;
            put(count, || Ok(sim.events().count()))
        })
    })
}

/// Starts or stops keeping the events of one name, whatever the settings said.
///
/// # Safety
/// `name` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_keep_events(
    sim: PhxSim,
    name: PhxText,
    is_kept: bool,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        sim.with(|game| Ok(game.sim.record_named(unsafe { name.required("name") }?, is_kept)?))
    })
}

/// How many events of a name there have ever been, kept or not.
///
/// # Safety
/// `name` and `count` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_count_events(
    sim: PhxSim,
    name: PhxText,
    count: Option<&mut MaybeUninit<u64>>,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        put(count, || sim.look(|sim, _| Ok(sim.count_named(unsafe { name.required("name") }?)?)))
    })
}

/// Like `phx_sim_events`, for those with the name of a struct, and with all of their fields that the
/// struct has. `subjects` may be null.
///
/// # Safety
/// `values` and `subjects` have room for `capacity` items, and `count` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_read_events(
    sim: PhxSim,
    value_type: PhxType,
    values: *mut c_void,
    subjects: *mut PhxSubject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    guard(|| {
        sim.with(|SimData { sim, .. }| {
            let name = types::named(value_type)?.name();
            sim.count_named(name)?;
            // SAFETY: by the contract.
            let mut room = unsafe { Room::new(value_type, values, capacity) }?;
            let all = sim.events().filter(|it| it.name() == name).map(|it| {
                room.push(it.reflect(), sim.content().symbols());
                PhxSubject {
                    object: it.object.to_bits(),
                    template_index: it.template.index() as PhxName,
                    tick: it.tick.0,
                    position: it.position.into(),
                    team: it.team.index() as PhxTeam,
                }
            });
            // SAFETY: by the contract.
            unsafe { put_all(subjects, if subjects.is_null() { 0 } else { capacity }, all) }?;
            put(count, || room.finish())
        })
    })
}

/// Like `phx_sim_events`, as a JSON array. Each item has the `event`'s name, its `object`, `template`,
/// `team`, `position` and `tick`, and all of its `fields`.
///
/// # Safety
/// `events` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_events_json(
    sim: PhxSim,
    events: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    let list = |SimData { sim, .. }: &mut SimData| {
        Ok(json::buffer(Vec::from_iter(
            sim.events().map(|it| json::of(it.described(sim.content()))),
        )))
    };
    guard(|| put(events, || sim.with(list)))
}

fn describe(record: &Record<'_>, template: &str, texts: &mut Texts) -> PhxEvent {
    let values = match record.value() {
        Value::Record(fields) => fields.into_iter().map(|(_, value)| value).collect(),
        value => vec![value],
    };
    let (mut other, mut detail, mut amount) = (NO_OBJECT, "", 0.0);
    for value in values.iter().rev() {
        match *value {
            Value::Entity(id) => other = id.to_bits(),
            Value::Text(ref text) => detail = text,
            Value::F32(number) => amount = number,
            Value::Integer(number) => amount = number as f32,
            _ => {}
        }
    }
    PhxEvent {
        kind: texts.keep(record.name()),
        object: record.object.to_bits(),
        template_name: texts.keep(template),
        other,
        detail: texts.keep(detail),
        amount,
        position: record.position.into(),
        tick: record.tick.0,
    }
}
