//! The module that stands for a C class. It lends C copies, and checks what comes back.

use std::panic::resume_unwind;
use std::sync::Arc;

use phalanx_core::Class;
use phalanx_core::prelude::*;
use phalanx_ecs::state::Shape;

use super::context::{self, Rows};
use super::fields::{Block, Type};
use super::params::Params as Parameters;
use super::{CheckedClass, PhxChunk, PhxHook};
use crate::float_mode::StandardMode;
use crate::objects::{NO_OBJECT, marks};

/// Its state has room for `N` words.
pub(super) struct Foreign<const N: usize> {
    plan: Arc<CheckedClass>,
    params: Parameters,
    filter: DieFilter,
}

#[derive(State, Clone)]
pub(super) struct Words<const N: usize>([u32; N]);

impl<const N: usize> Default for Words<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

type Own<'a> = (&'a mut Position, &'a mut Heading, &'a Team, &'a Flags<Status>, Option<&'a Health>);

/// The slices of [`Own`].
type Columns<'a> =
    (&'a mut [Position], &'a mut [Heading], &'a [Team], &'a [Flags<Status>], Option<&'a [Health]>);

/// What a hook is called about.
struct HookCause<'a> {
    hook: PhxHook,
    tick: Tick,
    ids: &'a [ObjectId],
    hit: Option<&'a Hit>,
}

impl<const N: usize> Foreign<N> {
    pub(super) fn class(name: &str, plan: Arc<CheckedClass>) -> Class {
        let mut class = Class::builder::<Self>(name).create();
        if plan.update.is_some() {
            class = class.update_chunk();
        }
        if plan.damaged.is_some() {
            class = class.damage();
        }
        if plan.die.is_some() {
            class = class.die();
        }
        let class = class.parsed_by(move |entries, class, reader| {
            let mut params = plan.default_params.clone();
            entries.iter().for_each(|entry| params.read(&plan.params, entry, class, reader));
            Self { plan: Arc::clone(&plan), params, filter: DieFilter::blank() }
        });
        class.build()
    }

    fn call_for_one(
        &self,
        (hook, hit): (PhxHook, Option<&Hit>),
        state: &mut Words<N>,
        (position, heading, team, status, health): Own<'_>,
        cx: &mut Context<'_>,
    ) {
        use std::slice::{from_mut, from_ref};
        let (team, status, health) = (from_ref(team), from_ref(status), health.map(from_ref));
        let columns = (from_mut(position), from_mut(heading), team, status, health);
        let cause = HookCause { hook, tick: cx.tick(), ids: &[cx.id()], hit };
        self.call(&cause, from_mut(state), columns, &mut |_, work| work(cx));
    }

    fn call(
        &self,
        on: &HookCause<'_>,
        states: &mut [Words<N>],
        own: Columns<'_>,
        rows: &mut Rows<'_>,
    ) {
        let Some(hook) = on.hook else { return };
        let (positions, headings, teams, statuses, health) = own;
        let (structure, count) = (&self.plan.state, on.ids.len());
        let place = |row| row * structure.size..(row + 1) * structure.size;
        let mut structs = Block::new(count * structure.size);
        for (row, state) in states.iter().enumerate() {
            structure.unpack(&state.0, &mut structs.bytes_mut()[place(row)]);
        }
        let mut points: Vec<_> = positions.iter().map(|at| at.0.to_array()).collect();
        let mut directions: Vec<_> = headings.iter().map(|heading| heading.0.to_array()).collect();
        let ids: Vec<_> = on.ids.iter().map(|id| id.to_bits()).collect();
        let teams: Vec<_> = teams.iter().map(|team| team.index() as u8).collect();
        let marks: Vec<_> = statuses.iter().map(marks).collect();
        let health = health.map(|all| all.iter().map(|each| each.current).collect::<Vec<_>>());

        let code = context::lend(count, rows, |context| {
            let chunk = PhxChunk {
                size: size_of::<PhxChunk>() as u32,
                tick: on.tick.0,
                context,
                user: self.plan.user.0,
                params: self.params.as_ptr(),
                count,
                states: structs.bytes_mut().as_mut_ptr().cast(),
                positions: points.as_mut_ptr().cast(),
                headings: directions.as_mut_ptr().cast(),
                ids: ids.as_ptr(),
                teams: teams.as_ptr(),
                marks: marks.as_ptr(),
                health: health.as_ref().map_or(std::ptr::null(), Vec::as_ptr),
                source: on.hit.and_then(|hit| hit.source).map_or(NO_OBJECT, ObjectId::to_bits),
                amount: on.hit.map_or(0.0, |hit| hit.amount),
            };
            // SAFETY: the game gave it as a hook, and all of the chunk outlasts the call.
            unsafe { hook(&raw const chunk) }
        });
        StandardMode::reassert();
        if code != 0 {
            stop(format!("its hook returned {code}"));
        }

        for row in 0..count {
            let (at, heading) = (Vec3::from(points[row]), Vec2::from(directions[row]));
            let fault = structure.pack(&structs.bytes()[place(row)], &mut states[row].0).err();
            let astray = (!at.is_finite() || !heading.is_finite()).then_some("position or heading");
            if let Some(name) = fault.or(astray) {
                // Entered, so that the error names this object.
                rows(row, &mut |_| {});
                stop(format!("its hook left no number in `{name}`"));
            }
            (positions[row].0, headings[row].0) = (at, heading);
        }
    }
}

/// The engine turns this into an error. Unlike a panic, it prints nothing.
fn stop(reason: String) -> ! {
    resume_unwind(Box::new(reason))
}

impl<const N: usize> Module for Foreign<N> {
    type State = Words<N>;
    type Own<'a> = Own<'a>;

    fn state_shape(&self) -> Option<Shape> {
        Some(self.plan.state.shape(N))
    }
}

impl<const N: usize> Create for Foreign<N> {
    fn create(&self, state: &mut Words<N>, own: Own<'_>, cx: &mut Context<'_>) {
        for ((field, _), word) in self.plan.state.pieces().zip(&mut state.0) {
            *word = if field.kind == Type::Id { u32::MAX } else { 0 };
        }
        self.call_for_one((self.plan.create, None), state, own, cx);
    }
}

impl<const N: usize> UpdateChunk for Foreign<N> {
    fn update_chunk(&self, states: &mut [Words<N>], own: Columns<'_>, cx: &mut ChunkContext) {
        let (hook, tick) = (self.plan.update, cx.world().tick());
        let cause = HookCause { hook, tick, ids: cx.ids(), hit: None };
        self.call(&cause, states, own, &mut |row, work| work(cx.row(row)));
    }
}

impl<const N: usize> Damage for Foreign<N> {
    fn damaged(&self, state: &mut Words<N>, own: Own<'_>, wound: &Wound, cx: &mut Context<'_>) {
        self.call_for_one((self.plan.damaged, Some(&wound.hit)), state, own, cx);
    }
}

impl<const N: usize> Die for Foreign<N> {
    fn filter(&self) -> &DieFilter {
        &self.filter
    }

    fn die(&self, state: &mut Words<N>, own: Own<'_>, hit: &Hit, cx: &mut Context<'_>) {
        self.call_for_one((self.plan.die, Some(hit)), state, own, cx);
    }
}
