//! What a hook in C can do beyond its own row.

mod acting;
mod looking;
mod sending;

use std::ops::Range;
use std::ptr::NonNull;

use phalanx_core::hosted::OwnRows;
use phalanx_core::{ChunkContext, Context, Sleep, Ticks, View, Zone};
use phalanx_ecs::State;

use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::handles::stale;
use crate::lending::{Loan, borrow, lend};

/// A sleep that lasts until something wakes the module.
pub const PHX_FOREVER: u32 = 0xffff_ffff;

/// A hook's way to see the world as it was when the tick began, and to act as one of its rows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxContext {
    id: u64,
}

/// What a context stands for.
pub(crate) struct Frame<'f, 'c, 'a> {
    own: OwnRows<'f>,
    rows: Rows<'f, 'c, 'a>,
    zones: Vec<Zone<'a>>,
}

enum Rows<'f, 'c, 'a> {
    One(&'f mut Context<'a>),
    /// With the rows that are due, and how many random streams each row has had.
    Chunk(&'f mut ChunkContext<'c, 'a>, &'f [u8], &'f mut [u32]),
}

thread_local! {
    static LENT: Loan<Frame<'static, 'static, 'static>> = const { Loan::new() };
}

#[inline]
pub(crate) fn sleep(ticks: u32) -> Sleep {
    if ticks == PHX_FOREVER { Sleep::Forever } else { Sleep::For(Ticks(ticks)) }
}

/// The number that an id of an order, a mission or a spawn is stored as.
pub(crate) fn number_of(value: &impl State) -> u64 {
    let mut bytes = Vec::new();
    value.write(&mut bytes);
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl<'f, 'c, 'a> Frame<'f, 'c, 'a> {
    #[inline]
    pub(crate) fn for_one(own: OwnRows<'f>, cx: &'f mut Context<'a>) -> Self {
        Self { own, rows: Rows::One(cx), zones: Vec::new() }
    }

    pub(crate) fn for_chunk(
        own: OwnRows<'f>,
        cx: &'f mut ChunkContext<'c, 'a>,
        due: &'f [u8],
        draws: &'f mut [u32],
    ) -> Self {
        let mut frame = Self { own, rows: Rows::Chunk(cx, due, draws), zones: Vec::new() };
        frame.blame(due.first().map_or(0, |&row| row.into()));
        frame
    }

    #[inline]
    pub(crate) fn any_row(&mut self) -> (&mut OwnRows<'f>, &Context<'a>) {
        match &self.rows {
            Rows::One(cx) => (&mut self.own, cx),
            Rows::Chunk(cx, ..) => (&mut self.own, cx.any_row()),
        }
    }

    /// The chunk's rows that the hook has, and those among them that are due.
    fn shown(&self) -> (Range<usize>, &'f [u8]) {
        match &self.rows {
            Rows::One(cx) => (cx.row()..cx.row() + 1, &[0]),
            Rows::Chunk(cx, due, _) => (0..cx.ids().len(), due),
        }
    }

    /// Has an error name the object in a row.
    pub(crate) fn blame(&mut self, row: usize) {
        self.enter(row, |_, _| Ok(())).ok();
    }

    #[inline]
    fn enter(
        &mut self,
        row: usize,
        work: impl FnOnce(&mut Context<'a>, &mut OwnRows<'f>) -> Outcome,
    ) -> Outcome {
        let is_due = |due: &[u8]| {
            u8::try_from(row).is_ok_and(|row| {
                due.get(usize::from(row)) == Some(&row) || due.binary_search(&row).is_ok()
            })
        };
        match &mut self.rows {
            Rows::One(cx) if row == 0 => work(cx, &mut self.own),
            Rows::Chunk(cx, due, draws) if is_due(due) => {
                cx.resume(row, &mut draws[row], |cx| work(cx, &mut self.own))
            }
            _ => Err(Failure::not_found(format_args!("row {row} that is due"))),
        }
    }
}

impl Drop for Frame<'_, '_, '_> {
    /// Zones that the hook has left open end with it, the innermost first.
    #[inline]
    fn drop(&mut self) {
        while self.zones.pop().is_some() {}
    }
}

impl PhxContext {
    #[inline]
    pub(crate) fn lend<R>(frame: &mut Frame<'_, '_, '_>, call: impl FnOnce(Self) -> R) -> R {
        lend(&LENT, NonNull::from(frame).cast(), |id| call(Self { id }))
    }

    #[inline]
    fn with(self, work: impl FnOnce(&mut Frame<'_, '_, '_>) -> Outcome) -> PhxStatus {
        guard(|| {
            // SAFETY: the work returns nothing of the frame, and can name none of its lifetimes.
            unsafe { borrow(&LENT, self.id, |it| work(it)) }
                .unwrap_or_else(|_| Err(stale("PhxContext")))
        })
    }

    /// Does some work as one of the rows.
    #[inline]
    pub(crate) fn act(
        self,
        row: usize,
        work: impl FnOnce(&mut Context<'_>, &mut OwnRows<'_>) -> Outcome,
    ) -> PhxStatus {
        self.with(|frame| frame.enter(row, work))
    }

    /// Does some work that is the same for all rows.
    #[inline]
    fn look(self, work: impl FnOnce(View<'_>) -> Outcome) -> PhxStatus {
        self.with(|frame| work(frame.any_row().1.world()))
    }
}
