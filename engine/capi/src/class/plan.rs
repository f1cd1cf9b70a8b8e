//! A class once it is checked.

use phalanx_core::Stage;
use phalanx_core::hosted::{Form, PlainType, Schedule};
use phalanx_ecs::state::Shape;

use super::chunk::PhxHook;
use super::description::*;
use super::params::{Keys, Parameters};
use crate::arguments::{User, array};
use crate::boundary::{Failure, Outcome};
use crate::types::{self, PHX_TYPE_BOOL, PHX_TYPE_ID};

pub(super) struct Plan {
    pub(super) name: String,
    /// Of its pointers, only the hooks and `user` are still good.
    pub(super) hooks: PhxClass,
    pub(super) schedule: Schedule,
    pub(super) keys: Keys,
    pub(super) default_params: Parameters,
    pub(super) state: PlainType,
    pub(super) needs_tidying: bool,
    pub(super) parts: Vec<PartUse>,
    pub(super) hears: Vec<Handler>,
    pub(super) obeys: Vec<Handler>,
    pub(super) vetoes: Vec<Handler>,
}

// SAFETY: `user` is only handed back, on any thread as the header says. No other pointer is read.
unsafe impl Send for Plan {}
// SAFETY: as above.
unsafe impl Sync for Plan {}

#[derive(Clone, Copy)]
pub(super) struct PartUse {
    pub(super) of: PlainType,
    pub(super) is_written: bool,
    pub(super) is_optional: bool,
    pub(super) needs_tidying: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Handler {
    /// A veto of every order has none.
    pub(super) of: Option<PlainType>,
    pub(super) hook: PhxHook,
    pub(super) user: User,
}

impl Plan {
    /// # Safety
    /// The class's pointers are valid, and its hooks can be called for as long as the plan lasts.
    pub(super) unsafe fn new(class: &PhxClass) -> Outcome<Self> {
        let part = |it: &PhxPartUse| {
            let PhxPartUse { is_written, is_optional, .. } = *it;
            let of = types::named(it.value_type)?;
            Ok(PartUse { of, is_written, is_optional, needs_tidying: needs_tidying(of) })
        };
        // SAFETY: by the contract.
        let plan = unsafe {
            let name = class.name.required("class's name")?.to_owned();
            let keys = Keys::new(class.params_size, class.params, class.param_count)?;
            let members = types::members(class.state, class.state_count, state_member)?;
            let state = PlainType::new(Form::Struct {
                name: name.clone(),
                size: class.state_size,
                members,
            })?;
            Self {
                hooks: *class,
                schedule: schedule(class)?,
                default_params: keys.defaults(class.default_params)?,
                keys,
                state,
                needs_tidying: needs_tidying(state),
                name,
                parts: array(class.parts, class.part_count)?
                    .iter()
                    .map(part)
                    .collect::<Outcome<_>>()?,
                hears: handlers(array(class.hears, class.hear_count)?, false)?,
                obeys: handlers(array(class.obeys, class.obey_count)?, false)?,
                vetoes: handlers(array(class.vetoes, class.veto_count)?, true)?,
            }
        };
        check_distinct(plan.parts.iter().map(|it| it.of))?;
        Ok(plan)
    }

    #[inline]
    pub(super) fn has(&self, flag: u32) -> bool {
        self.hooks.flags & flag != 0
    }
}

/// Saves and reports have the ids and the `bool`s of a class's state as numbers.
fn state_member(code: u32) -> Outcome<PlainType> {
    let of = types::plain(code)?;
    Ok(match code {
        PHX_TYPE_ID => of.stored_as(Shape::Unsigned(8))?,
        PHX_TYPE_BOOL => of.stored_as(Shape::Unsigned(4))?,
        _ => of,
    })
}

fn handlers(all: &[PhxHandler], may_take_all: bool) -> Outcome<Vec<Handler>> {
    let checked = |it: &PhxHandler| {
        let of = (it.value_type != 0 || !may_take_all)
            .then(|| types::named(it.value_type))
            .transpose()?;
        it.hook.ok_or_else(|| Failure::argument("a handler has no hook"))?;
        Ok(Handler { of, hook: it.hook, user: User(it.user) })
    };
    let all = all.iter().map(checked).collect::<Outcome<Vec<_>>>()?;
    check_distinct(all.iter().filter_map(|it| it.of)).map(|()| all)
}

fn check_distinct(types: impl Iterator<Item = PlainType>) -> Outcome {
    let mut names: Vec<_> = types.map(PlainType::name).collect();
    names.sort_unstable();
    let twice = names.windows(2).find(|pair| pair[0] == pair[1]);
    twice.map_or(Ok(()), |pair| {
        Err(Failure::argument(format_args!("`{}` is listed twice", pair[0])))
    })
}

fn schedule(class: &PhxClass) -> Outcome<Schedule> {
    let has = |flag| class.flags & flag != 0;
    let base = match class.stage & 3 {
        PHX_STAGE_AI => Stage::Ai,
        PHX_STAGE_PHYSICS => Stage::Physics,
        PHX_STAGE_WEAPONS => Stage::Weapons,
        PHX_STAGE_ORDINARY | 4.. => Stage::Ordinary,
    };
    let stage = match class.stage & !3 {
        0 => base,
        PHX_STAGE_BEFORE => Stage::before(base),
        PHX_STAGE_AFTER => Stage::after(base),
        _ => return Err(Failure::argument(format_args!("{} is no PHX_STAGE_", class.stage))),
    };
    if class.flags >= 2 * PHX_CLASS_IGNORES_ALLIES {
        return Err(Failure::argument("a flag is no PHX_CLASS_"));
    }
    if has(PHX_CLASS_STARTS_ASLEEP) && !has(PHX_CLASS_SLEEPS) {
        return Err(Failure::argument("only a class with PHX_CLASS_SLEEPS can start asleep"));
    }
    Ok(Schedule {
        stage,
        sleeps: has(PHX_CLASS_SLEEPS),
        starts_asleep: has(PHX_CLASS_STARTS_ASLEEP),
        while_dead: has(PHX_CLASS_WHILE_DEAD),
        while_disabled: has(PHX_CLASS_WHILE_DISABLED),
    })
}

/// Integers and ids with no padding between them are valid whatever a hook has written.
fn needs_tidying(of: PlainType) -> bool {
    match of.form() {
        Form::Number(Shape::Signed(_) | Shape::Unsigned(_)) | Form::Ticks | Form::Id => false,
        Form::Array(item, _) => needs_tidying(*item),
        Form::Struct { size, members, .. } => {
            members.iter().map(|it| it.of.size()).sum::<usize>() != *size
                || members.iter().any(|it| needs_tidying(it.of))
        }
        _ => true,
    }
}
