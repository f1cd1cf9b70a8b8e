//! One module of one template, and its state for each drawable.

use std::collections::VecDeque;
use std::mem;

use phalanx_snapshot::Cue;

use super::{Context, Drawable, Pass, Spot, ViewModule};
use crate::model::ModelId;

/// A row that holds another object than it did.
#[derive(Clone, Copy)]
pub(super) struct RowChange {
    pub(super) to: u32,
    /// `None` for a new object.
    pub(super) from: Option<u32>,
}

/// A [`Column`] of any class. A frame makes one call for all of its rows.
pub(super) trait AnyColumn: Send {
    fn pass(&self) -> Pass;

    fn distant(&self) -> Option<ModelId>;

    fn frame(&mut self, drawables: &mut [Drawable], cx: &mut Context<'_>);

    fn cue(&mut self, cue: &Cue, spot: &mut Spot, drawable: &Drawable, cx: &mut Context<'_>);

    /// Ends these drawables. Orphans end oldest first.
    fn end(&mut self, drawables: &[Drawable], cx: &mut Context<'_>);

    /// Makes these drawables the youngest orphans.
    fn orphan(&mut self, drawables: &[Drawable]);

    fn rearrange(&mut self, len: usize, changes: &[RowChange]);

    fn clear(&mut self);
}

pub(super) struct Column<M: ViewModule> {
    module: M,
    /// The state of each drawable, in the order of the batch's rows.
    states: Vec<M::State>,
    /// The states of the drawables whose objects are gone, oldest first.
    orphans: VecDeque<M::State>,
    moving: Vec<M::State>,
}

impl<M: ViewModule> Column<M> {
    pub(super) fn boxed(module: M) -> Box<dyn AnyColumn> {
        let (states, orphans, moving) = Default::default();
        Box::new(Self { module, states, orphans, moving })
    }

    #[inline]
    fn of(&mut self, drawable: &Drawable) -> (&M, &mut M::State) {
        let state = match drawable.orphaned {
            None => &mut self.states[drawable.row],
            Some(_) => &mut self.orphans[drawable.row],
        };
        (&self.module, state)
    }
}

impl<M: ViewModule> AnyColumn for Column<M> {
    fn pass(&self) -> Pass {
        M::PASS
    }

    fn distant(&self) -> Option<ModelId> {
        self.module.distant()
    }

    fn frame(&mut self, drawables: &mut [Drawable], cx: &mut Context<'_>) {
        for drawable in drawables {
            let (module, state) = self.of(drawable);
            module.frame(state, drawable, cx);
        }
    }

    fn cue(&mut self, cue: &Cue, spot: &mut Spot, drawable: &Drawable, cx: &mut Context<'_>) {
        let (module, state) = self.of(drawable);
        module.cue(state, cue, spot, drawable, cx);
    }

    fn end(&mut self, drawables: &[Drawable], cx: &mut Context<'_>) {
        for drawable in drawables {
            let state = match drawable.orphaned {
                None => mem::take(&mut self.states[drawable.row]),
                Some(_) => self.orphans.pop_front().unwrap_or_default(),
            };
            self.module.leave(state, drawable, cx);
        }
    }

    fn orphan(&mut self, drawables: &[Drawable]) {
        self.orphans.extend(drawables.iter().map(|each| mem::take(&mut self.states[each.row])));
    }

    fn rearrange(&mut self, len: usize, changes: &[RowChange]) {
        let Self { states, moving, .. } = self;
        let mut take = |from: u32| mem::take(&mut states[from as usize]);
        moving.extend(changes.iter().map(|change| change.from.map(&mut take).unwrap_or_default()));
        states.resize_with(len, Default::default);
        for (change, state) in changes.iter().zip(moving.drain(..)) {
            states[change.to as usize] = state;
        }
    }

    fn clear(&mut self) {
        self.states.clear();
        self.orphans.clear();
    }
}
