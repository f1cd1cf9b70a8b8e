//! What a hook in C can do beyond its own row.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use phalanx_core::{Context, Health, ObjectId};

use crate::arguments::{put, put_all};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::extensible::{Extensible, extensible, fill, read};
use crate::handles::{fresh_number, stale};
use crate::objects::{self, PhxArea, PhxId, PhxSpawn, no_such};
use crate::teams::{self, PhxTeam};
use crate::text::PhxText;

/// A hook's way to see the world as it was when the tick began, and to act as one of its rows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxContext {
    id: u64,
}

/// Another object, as it was when the tick began.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSeen {
    /// Its sizeof.
    pub size: u32,
    /// Where it was.
    pub position: [f32; 3],
    /// Its health, or 0 without a body.
    pub health: f32,
    /// Its owner.
    pub team: PhxTeam,
    /// Whether it had not died.
    pub is_alive: bool,
}

extensible!(PhxSeen: position, health, team, is_alive);

/// Does some work with the context of a row.
pub(super) type Rows<'a> = dyn FnMut(usize, &mut dyn FnMut(&mut Context<'_>)) + 'a;

#[derive(Clone, Copy)]
struct LentContext {
    id: u64,
    count: usize,
    /// A `&mut Rows` on the stack of [`lend`].
    rows: NonNull<()>,
}

thread_local! {
    static LENT_CONTEXT: Cell<Option<LentContext>> = const { Cell::new(None) };
}

/// Makes a context valid on this thread for one call of a hook, which cannot unwind.
pub(super) fn lend(
    count: usize,
    mut rows: &mut Rows<'_>,
    hook: impl FnOnce(PhxContext) -> i32,
) -> i32 {
    let id = fresh_number();
    let outer = LENT_CONTEXT.replace(Some(LentContext {
        id,
        count,
        rows: NonNull::from(&mut rows).cast(),
    }));
    let code = hook(PhxContext { id });
    LENT_CONTEXT.set(outer);
    code
}

impl PhxContext {
    fn act(self, row: usize, work: impl FnOnce(&mut Context<'_>) -> Outcome) -> PhxStatus {
        guard(|| {
            let lent = LENT_CONTEXT.get().filter(|lent| lent.id == self.id);
            let LentContext { count, rows, .. } = lent.ok_or_else(|| stale("PhxContext"))?;
            if row >= count {
                return Err(Failure::not_found(format_args!("row {row}")));
            }
            // SAFETY: `lend` is further up this thread's stack and has set the reference aside.
            // The work calls no C, so there is one use at a time.
            let rows = unsafe { rows.cast::<&mut Rows<'_>>().as_mut() };
            let (mut work, mut outcome) = (Some(work), Ok(()));
            rows(row, &mut |cx| outcome = work.take().map_or(Ok(()), |work| work(cx)));
            outcome
        })
    }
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
    context.act(row, |cx| put(bits, || Ok(cx.random().bits())))
}

/// Like `phx_sim_find`. The row's own object can be among those found.
///
/// # Safety
/// `ids` has room for `capacity` items, and `area` and `count` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_find(
    context: PhxContext,
    row: usize,
    area: *const PhxArea,
    ids: *mut PhxId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    context.act(row, |cx| {
        // SAFETY: by the contract.
        let found = objects::search(cx.world(), unsafe { read(area) }?)?;
        // SAFETY: by the contract.
        put(count, || unsafe { put_all(ids, capacity, found.into_iter()) })
    })
}

/// Fills in another object. One that is gone is `PHX_ERROR_NOT_FOUND`.
///
/// # Safety
/// `seen` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_look(
    context: PhxContext,
    row: usize,
    object: PhxId,
    seen: *mut PhxSeen,
) -> PhxStatus {
    context.act(row, |cx| {
        let found = ObjectId::from_bits(object).and_then(|id| cx.world().object(id));
        let found = found.ok_or_else(|| no_such(object))?;
        let described = PhxSeen {
            size: PhxSeen::SIZE,
            position: found.position().into(),
            health: found.get::<Health>().map_or(0.0, |health| health.current),
            team: found.team().index() as PhxTeam,
            is_alive: found.is_alive(),
        };
        // SAFETY: by the contract.
        unsafe { fill(seen, described) }
    })
}

/// Hits an object later in the tick, for which the row gets the credit. A null type is `UNRESISTABLE`.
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
    context.act(row, |cx| {
        // SAFETY: by the contract.
        let hit = unsafe { objects::hit(amount, damage_type, cx.content()) }?;
        let hit = hit.by(Some(cx.id()), cx.team());
        cx.send(ObjectId::from_bits(target).ok_or_else(|| no_such(target))?, hit);
        Ok(())
    })
}

/// Asks for a new object, which exists by the end of the tick.
///
/// # Safety
/// `spawn` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_spawn(
    context: PhxContext,
    row: usize,
    spawn: *const PhxSpawn,
) -> PhxStatus {
    context.act(row, |cx| {
        // SAFETY: by the contract.
        let spawn = unsafe { read(spawn) }?;
        // SAFETY: the contract covers the text in the struct.
        let template = unsafe { spawn.template_name.find(cx.content()) }?;
        let team = teams::find(cx.world().teams(), spawn.team)?;
        _ = cx.spawn(template, spawn.position.into()).facing(spawn.heading.into()).team(team);
        Ok(())
    })
}

/// Removes the row's object at the end of the tick, without a death.
#[unsafe(no_mangle)]
pub extern "C" fn phx_context_remove(context: PhxContext, row: usize) -> PhxStatus {
    context.act(row, |cx| {
        cx.remove();
        Ok(())
    })
}
