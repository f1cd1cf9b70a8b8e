//! Lends rows to a hook in C, and checks what comes back.
//!
//! The state, the game's own parts and the positions are lent in place. The rest is copied, for the
//! rows that are due.

use std::ffi::c_void;
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::{Arc, OnceLock};

use phalanx_core::hosted::{Form, Given, OwnColumn, OwnRows, PlainType};
use phalanx_core::prelude::*;
use phalanx_ecs::CHUNK_ROWS;
use phalanx_snapshot::bytemuck::{cast_slice, cast_slice_mut};
use smallvec::SmallVec;

use super::chunk::{PhxAnswer, PhxChunk, PhxHit, PhxHook};
use super::description::PHX_CLASS_STATIONARY;
use super::params::Parameters;
use super::plan::{PartUse, Plan};
use crate::callbacks::{accept, check, stop};
use crate::context::{Frame, PhxContext, sleep};
use crate::objects::{bits, marks};
use crate::teams::PhxTeam;
use crate::text::PhxText;

/// One template's module.
pub(super) struct Installed {
    pub(super) plan: Arc<Plan>,
    pub(super) params: Parameters,
    pub(super) state: Option<OwnColumn>,
    /// A later module may add an optional part, so they are looked up at the first call.
    pub(super) parts: OnceLock<Box<[Option<OwnColumn>]>>,
}

/// What a hook is called about.
pub(super) struct Cause<'a> {
    pub(super) hook: PhxHook,
    pub(super) user: *mut c_void,
    pub(super) source: Option<ObjectId>,
    pub(super) hit: Option<&'a PhxHit>,
    pub(super) message: *const c_void,
    pub(super) order: PhxText,
    pub(super) issuer: PhxTeam,
}

impl Cause<'_> {
    #[inline]
    pub(super) fn of(hook: PhxHook) -> Self {
        Self {
            hook,
            user: null_mut(),
            source: None,
            hit: None,
            message: null(),
            order: PhxText::NULL,
            issuer: 0,
        }
    }
}

/// The rows of a chunk that a hook is shown, and those among them that are due.
struct Shown<'a> {
    rows: Range<usize>,
    due: &'a [u8],
}

impl Shown<'_> {
    /// Gives `each` the rows that are due, in as few runs as is quick to find.
    #[inline(always)]
    fn runs(&self, mut each: impl FnMut(Range<usize>)) {
        if self.due.len() == self.rows.len() {
            return each(0..self.rows.len());
        }
        self.due.iter().for_each(|&row| each(usize::from(row)..usize::from(row) + 1));
    }

    #[inline(always)]
    fn copy<P, T>(&self, column: &[P], out: &mut [T], convert: impl Fn(&P) -> T) {
        let column = &column[self.rows.clone()];
        self.runs(|run| {
            out[run.clone()].iter_mut().zip(&column[run]).for_each(|(out, it)| *out = convert(it))
        });
    }
}

/// A struct for each row, for a column that cannot be lent in place.
type Copies = SmallVec<[(usize, Vec<u128>); 1]>;

impl Installed {
    #[inline]
    pub(super) fn call_for_one(
        &self,
        cause: &Cause<'_>,
        own: OwnRows<'_>,
        cx: &mut Context<'_>,
    ) -> PhxAnswer {
        let shown = Shown { rows: cx.row()..cx.row() + 1, due: &[0] };
        self.call::<1>(cause, &mut Frame::for_one(own, cx), &shown, null_mut())
    }

    pub(super) fn update(
        &self,
        own: OwnRows<'_>,
        due: &[u8],
        sleeps: &mut [Sleep],
        cx: &mut ChunkContext<'_, '_>,
    ) {
        let (shown, mut ticks) = (Shown { rows: 0..cx.ids().len(), due }, [0; CHUNK_ROWS]);
        let wanted = if sleeps.is_empty() { null_mut() } else { ticks.as_mut_ptr() };
        let mut draws = [0; CHUNK_ROWS];
        let frame = &mut Frame::for_chunk(own, cx, due, &mut draws);
        self.call::<CHUNK_ROWS>(&Cause::of(self.plan.hooks.update), frame, &shown, wanted);
        sleeps.iter_mut().zip(due).for_each(|(out, &row)| *out = sleep(ticks[usize::from(row)]));
    }

    #[inline]
    fn call<const N: usize>(
        &self,
        cause: &Cause<'_>,
        frame: &mut Frame<'_, '_, '_>,
        shown: &Shown<'_>,
        sleeps: *mut u32,
    ) -> PhxAnswer {
        let (mut answer, first) = (PhxAnswer::NONE, shown.rows.start);
        let Some(hook) = cause.hook else { return answer };
        let (own, cx) = frame.any_row();
        // These are set only when needed, and in place, since clearing or moving them takes a while.
        let (mut healths, mut places, mut facings);
        let (mut ids, mut marked) = ([0; N], [0; N]);
        shown.copy(own.ids(), &mut ids, |id| id.to_bits());
        shown.copy(own.read(cx).unwrap_or_default(), &mut marked, marks);
        let mut health = null();
        if let Some(all) = own.read::<Health>(cx) {
            healths = [0.0; N];
            shown.copy(all, &mut healths, |it| it.current);
            health = healths.as_ptr();
        }
        let teams = own.read::<Team>(cx).map_or(null(), |all| all[first..].as_ptr().cast());

        let mut still = None;
        if self.plan.has(PHX_CLASS_STATIONARY) {
            places = [Position(Vec3::ZERO); N];
            facings = [Heading(Vec2::ZERO); N];
            still = Some((&mut places, &mut facings));
        }
        let (positions, headings) = match &mut still {
            Some((positions, headings)) => {
                shown.copy(own.read(cx).unwrap_or_default(), *positions, Position::clone);
                shown.copy(own.read(cx).unwrap_or_default(), *headings, Heading::clone);
                (positions.as_mut_ptr(), headings.as_mut_ptr())
            }
            None => (start(own.write(cx), first), start(own.write(cx), first)),
        };

        let (mut copies, mut parts) = (Copies::new(), SmallVec::<[*mut c_void; 4]>::new());
        for (index, (part, column)) in self.parts(cx).enumerate() {
            parts.push(column.map_or(null_mut(), |column| {
                lend_part((index, part.of), column, shown, &mut copies, own, cx)
            }));
        }
        let states = match self.state {
            Some(column) => start(own.bytes(column), first * self.plan.state.size()).cast(),
            None => scratch(usize::MAX, self.plan.state.size() * shown.rows.len(), &mut copies)
                .as_mut_ptr()
                .cast(),
        };

        let tick = cx.tick().0;
        check(PhxContext::lend(frame, |context| {
            let chunk = PhxChunk {
                size: size_of::<PhxChunk>() as u32,
                tick,
                context,
                user: self.plan.hooks.user,
                params: self.params.as_ptr(),
                count: shown.rows.len(),
                states,
                positions: positions.cast(),
                headings: headings.cast(),
                ids: ids.as_ptr(),
                teams,
                marks: marked.as_ptr(),
                health,
                source: bits(cause.source),
                amount: cause.hit.map_or(0.0, |hit| hit.amount),
                due: shown.due.as_ptr(),
                due_count: shown.due.len(),
                sleeps,
                parts: parts.as_ptr(),
                message: cause.message,
                hit: cause.hit.map_or(null(), std::ptr::from_ref),
                answer: &raw mut answer,
                order: cause.order,
                issuer: cause.issuer,
                handler_user: cause.user,
            };
            // SAFETY: the game gave it as a hook, and all of the chunk outlasts the call. No function
            // of a context borrows the columns that are lent in place.
            unsafe { hook(&raw const chunk) }
        }));

        let still = still.as_ref().map(|(positions, headings)| (&positions[..], &headings[..]));
        if let Err((row, fault)) = self.take_back(frame, shown, &copies, still) {
            frame.blame(row);
            stop(format_args!("its hook left {fault}"));
        }
        answer
    }

    #[inline]
    fn parts<'s>(
        &'s self,
        cx: &Context<'_>,
    ) -> impl Iterator<Item = (&'s PartUse, Option<OwnColumn>)> + use<'s> {
        let find = |part: &PartUse| cx.template().part_named(part.of.name());
        self.plan.parts.iter().zip(
            self.parts.get_or_init(|| self.plan.parts.iter().map(find).collect()).iter().copied(),
        )
    }

    /// Fails with a row of those shown, and what is wrong with it.
    #[inline]
    fn take_back(
        &self,
        frame: &mut Frame<'_, '_, '_>,
        shown: &Shown<'_>,
        copies: &Copies,
        still: Option<(&[Position], &[Heading])>,
    ) -> Result<(), (usize, String)> {
        let (own, cx) = frame.any_row();
        let mut outcome = match still {
            Some((positions, headings)) => check_still(own, cx, shown, positions, headings),
            None => check_finite(own, cx, shown),
        };
        let mut tidy = |own: &mut OwnRows<'_>, column: OwnColumn, of: PlainType| {
            let bytes = &mut own.bytes(column).unwrap_or_default()[shown.rows.start * of.size()..];
            shown.runs(|run| {
                let values = &mut bytes[run.start * of.size()..run.end * of.size()];
                if let Err((place, misfit)) = of.tidy(values, cx.content().symbols()) {
                    outcome = Err((run.start + place, misfit.0));
                }
            });
        };
        if let Some(column) = self.state.filter(|_| self.plan.needs_tidying) {
            tidy(own, column, self.plan.state);
        }
        for (index, (part, column)) in self.parts(cx).enumerate().filter(|(_, it)| it.0.is_written)
        {
            match (column, copies.iter().find(|it| it.0 == index)) {
                (None, _) => {}
                (Some(column), None) => {
                    own.note_written(column, cx);
                    if part.needs_tidying {
                        tidy(own, column, part.of);
                    }
                }
                (Some(column), Some((_, copy))) => {
                    shown.due.iter().map(|&row| usize::from(row)).for_each(|row| {
                        let value = &cast_slice(copy)[row * part.of.size()..][..part.of.size()];
                        accept(own.set(
                            column,
                            shown.rows.start + row,
                            Given::Plain(part.of, value),
                            cx,
                        ));
                    })
                }
            }
        }
        outcome
    }
}

#[inline]
fn start<T>(column: Option<&mut [T]>, first: usize) -> *mut T {
    column.map_or(null_mut(), |all| all[first..].as_mut_ptr())
}

#[inline]
fn scratch(key: usize, bytes: usize, copies: &mut Copies) -> &mut [u8] {
    copies.push((key, vec![0; bytes.div_ceil(size_of::<u128>())]));
    copies.last_mut().map_or(&mut [], |(_, copy)| cast_slice_mut(copy))
}

#[inline]
fn lend_part(
    (index, of): (usize, PlainType),
    column: OwnColumn,
    shown: &Shown<'_>,
    copies: &mut Copies,
    own: &mut OwnRows<'_>,
    cx: &Context<'_>,
) -> *mut c_void {
    if column.plain() == Some(of) {
        return start(own.bytes(column), shown.rows.start * of.size()).cast();
    }
    let copy = scratch(index, of.size() * shown.rows.len(), copies);
    let has_members = matches!(of.form(), Form::Struct { members, .. } if !members.is_empty());
    for row in shown.due.iter().map(|&row| usize::from(row)).filter(|_| has_members) {
        let (value, place) =
            (own.get(column, shown.rows.start + row), &mut copy[row * of.size()..][..of.size()]);
        value
            .map_or(Ok(()), |it| it.copy_to(of, place, cx.content().symbols()))
            .unwrap_or_else(|it| stop(it));
    }
    copy.as_mut_ptr().cast()
}

#[inline]
fn check_still(
    own: &OwnRows<'_>,
    cx: &Context<'_>,
    shown: &Shown<'_>,
    positions: &[Position],
    headings: &[Heading],
) -> Result<(), (usize, String)> {
    let (at, facing) =
        (own.read::<Position>(cx).unwrap_or_default(), own.read::<Heading>(cx).unwrap_or_default());
    let has_moved = |&row: &usize| {
        (at[shown.rows.start + row], facing[shown.rows.start + row])
            != (positions[row], headings[row])
    };
    let moved = shown.due.iter().map(|&row| usize::from(row)).find(has_moved);
    moved.map_or(Ok(()), |row| {
        Err((row, "a new position or heading, though its class is stationary".into()))
    })
}

/// What is not finite is reset, since the rest of the pass would trip over it.
#[inline]
fn check_finite(
    own: &mut OwnRows<'_>,
    cx: &Context<'_>,
    shown: &Shown<'_>,
) -> Result<(), (usize, String)> {
    /// # Safety
    /// `P` is made of floats alone.
    #[inline(always)]
    unsafe fn reset<P: Default>(column: Option<&mut [P]>, shown: &Shown<'_>) -> Option<usize> {
        let are_finite = |values: &[P]| {
            let count = size_of_val(values) / size_of::<f32>();
            // SAFETY: by the contract.
            let floats =
                unsafe { std::slice::from_raw_parts(values.as_ptr().cast::<f32>(), count) };
            // Without an early end, this is vector code.
            floats.iter().fold(0, |all, it| all | u32::from(!it.is_finite())) == 0
        };
        let (column, mut first) = (&mut column?[shown.rows.clone()], None);
        shown.runs(|run| {
            if !are_finite(&column[run.clone()]) {
                for row in run {
                    if !are_finite(&column[row..=row]) {
                        (column[row], first) = (P::default(), first.or(Some(row)));
                    }
                }
            }
        });
        first
    }
    // SAFETY: both are transparent wrappers of vectors that have no padding.
    let (position, heading) = unsafe {
        (reset::<Position>(own.write(cx), shown), reset::<Heading>(own.write(cx), shown))
    };
    position
        .or(heading)
        .map_or(Ok(()), |row| Err((row, "no number in `position or heading`".into())))
}
