//! What happened in the latest tick.

use std::mem::MaybeUninit;

use phalanx_core::event::Record;
use phalanx_ecs::state::Value;

use crate::arguments::{put, put_all};
use crate::boundary::{PhxStatus, guard};
use crate::handles::Handle;
use crate::objects::{NO_OBJECT, PhxId};
use crate::sim::PhxSim;
use crate::text::{PhxText, Texts};

/// Something that happened to an object. Its texts last as long as the simulation.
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
