//! How a hook sees the world as it was when the tick began.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use phalanx_core::hosted::Plain;
use phalanx_core::math::{IVec2, Vec2};
use phalanx_core::{Heading, Health, ObjectId, Position};

use super::PhxContext;
use crate::arguments::{array, array_mut, put, put_all};
use crate::boundary::{Failure, PhxStatus};
use crate::extensible::{Extensible, extensible, fill, read};
use crate::names::{self, PhxName};
use crate::objects::{self, PhxArea, PhxId, bits, no_such};
use crate::teams::PhxTeam;
use crate::text::PhxText;
use crate::types::{self, PhxType};
use crate::values::{PhxValue, Room};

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
    /// Its template.
    pub template_index: PhxName,
    /// The unit vector that it faced along.
    pub heading: [f32; 2],
    /// The radius of its bounding circle.
    pub radius: f32,
}

extensible!(PhxSeen: position, health, team, is_alive, template_index, heading, radius);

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
    context.act(row, |cx, _| {
        // SAFETY: by the contract.
        put(count, || unsafe { objects::search(cx.world(), read(area)?, ids, capacity) })
    })
}

/// For each row that is due, writes the nearest living enemy that its team sees within a range of its
/// position, or `PHX_NO_OBJECT`. One call for a chunk is quicker than a search for each row.
///
/// # Safety
/// `positions` has three floats for each row of the chunk, and `enemies` has room for an id for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_nearest_enemies(
    context: PhxContext,
    positions: *const f32,
    range: f32,
    enemies: *mut PhxId,
) -> PhxStatus {
    context.with(|frame| {
        let (rows, due) = frame.shown();
        let (own, cx) = frame.any_row();
        let (world, teams) = (cx.world(), &own.read(cx).unwrap_or_default()[rows.clone()]);
        // SAFETY: by the contract, and a position is three floats.
        let (positions, enemies) = unsafe {
            (
                array(positions.cast::<Position>(), rows.len())?,
                array_mut(enemies.cast::<MaybeUninit<PhxId>>(), rows.len())?,
            )
        };
        for row in due.iter().map(|&row| usize::from(row)) {
            objects::check_circle(positions[row].xy(), range)?;
            enemies[row].write(bits(
                world.nearest_enemy(teams[row], positions[row].xy(), range).map(|it| it.id()),
            ));
        }
        Ok(())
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
    context.act(row, |cx, _| {
        let found = ObjectId::from_bits(object).and_then(|id| cx.world().object(id));
        let found = found.ok_or_else(|| no_such(object))?;
        let described = PhxSeen {
            size: PhxSeen::SIZE,
            position: found.position().into(),
            health: found.get::<Health>().map_or(0.0, |health| health.current),
            team: found.team().index() as PhxTeam,
            is_alive: found.is_alive(),
            template_index: found.template().id().index() as PhxName,
            heading: found.get::<Heading>().copied().unwrap_or_default().0.into(),
            radius: found.template().radius(),
        };
        // SAFETY: by the contract.
        unsafe { fill(seen, described) }
    })
}

/// Writes the x, y and z of each of some objects, and whether it is there. One that is not gets zeros.
///
/// # Safety
/// `objects` has `count` items, `positions` room for three floats for each, and `are_there` for one
/// `bool`. The three do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_positions(
    context: PhxContext,
    objects: *const PhxId,
    count: usize,
    positions: *mut f32,
    are_there: *mut bool,
) -> PhxStatus {
    context.look(|world| {
        let (positions, are_there) =
            (positions.cast::<MaybeUninit<[f32; 3]>>(), are_there.cast::<MaybeUninit<bool>>());
        // SAFETY: by the contract.
        let (objects, positions, are_there) = unsafe {
            (array(objects, count)?, array_mut(positions, count)?, array_mut(are_there, count)?)
        };
        for ((&id, position), is_there) in objects.iter().zip(positions).zip(are_there) {
            let found = ObjectId::from_bits(id).and_then(|id| world.object(id));
            position.write(found.map_or([0.0; 3], |it| it.position().into()));
            is_there.write(found.is_some());
        }
        Ok(())
    })
}

/// For each of some points, writes the x and y of a push away from the objects within `radius`: the
/// sum of `(point - position) * ((radius * radius - distance * distance) * strength)`, each term
/// truncated. It is vector code, for the positions of a chunk.
///
/// # Safety
/// `points` has three floats for each of `count`, and `pushes` has room for two integers for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_repulsions(
    context: PhxContext,
    points: *const f32,
    count: usize,
    radius: f32,
    strength: f32,
    pushes: *mut i32,
) -> PhxStatus {
    context.look(|world| {
        objects::check_circle(Vec2::splat(strength), radius)?;
        // SAFETY: by the contract. A position is three floats and a push two integers, and the pushes
        // are written before they are borrowed.
        let (points, pushes) = unsafe {
            put_all(pushes.cast::<IVec2>(), count, std::iter::repeat_n(IVec2::ZERO, count))?;
            (array(points.cast::<Position>(), count)?, array_mut(pushes.cast(), count)?)
        };
        world.repulsions(points, radius, strength, pushes);
        Ok(())
    })
}

/// Fills a struct from another object's published part of the same name. An object that is gone or
/// lacks the part is `PHX_ERROR_NOT_FOUND`.
///
/// # Safety
/// `value` has room for the type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_get(
    context: PhxContext,
    object: PhxId,
    value_type: PhxType,
    value: *mut c_void,
) -> PhxStatus {
    context.look(|world| {
        let name = types::named(value_type)?.name();
        let found = ObjectId::from_bits(object).and_then(|id| world.object(id));
        let part =
            found.ok_or_else(|| no_such(object))?.part_named(name).map_err(Failure::argument)?;
        let part =
            part.ok_or_else(|| Failure::not_found(format_args!("`{name}` on object {object}")))?;
        // SAFETY: by the contract.
        let mut room = unsafe { Room::new(value_type, value, 1) }?;
        room.push(part, world.content().symbols());
        room.finish().map(drop)
    })
}

/// Points to the state of one of the game's world modules, or to null if that does not exist yet. It
/// can be read until the hook returns.
///
/// # Safety
/// `state` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_module(
    context: PhxContext,
    state_type: PhxType,
    state: Option<&mut MaybeUninit<*const c_void>>,
) -> PhxStatus {
    context.look(|world| {
        let of = types::named(state_type)?;
        let found = world.plain_module(of)?.map(Plain::bytes);
        put(state, || Ok(found.map_or(std::ptr::null(), |it| it.as_ptr().cast())))
    })
}

/// Like `phx_sim_ask`, for a question that hooks can ask.
///
/// # Safety
/// `answers` has room for `capacity` values, and `question` and `count` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_ask(
    context: PhxContext,
    question: Option<&PhxValue>,
    answer_type: PhxType,
    answers: *mut c_void,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    context.look(|world| unsafe {
        let mut room = Room::new(answer_type, answers, capacity)?;
        PhxValue::given(question, |it| {
            Ok(world.ask(it, &mut |answer, symbols| room.push(answer, symbols))?)
        })?;
        put(count, || room.finish())
    })
}

/// Like `phx_content_name`.
///
/// # Safety
/// `domain` and `found` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_context_name(
    context: PhxContext,
    domain: PhxText,
    name: PhxName,
    found: Option<&mut MaybeUninit<PhxText>>,
) -> PhxStatus {
    context.look(|world| {
        // SAFETY: by the contract.
        put(found, || unsafe { names::text(world.content().symbols(), domain, name) })
    })
}
