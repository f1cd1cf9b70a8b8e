//! Making, changing and finding objects.

use std::mem::MaybeUninit;

use phalanx_core::math::Vec2;
use phalanx_core::{
    Flags, Heading, Health, Hit, ObjectId, Position, Spawn, Status, Team, View, damage, status,
};
use phalanx_rts::scenario::Labels;

use crate::arguments::{put, put_all};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::extensible::{Extensible, extensible, fill, read, read_all};
use crate::handles::Handle;
use crate::sim::PhxSim;
use crate::teams::{self, PhxTeam};
use crate::text::PhxText;

/// An object's id, as in the command's JSON. It holds across saves, and is never given again.
pub type PhxId = u64;

pub(crate) const NO_OBJECT: PhxId = u64::MAX;

/// In a snapshot: it must not be shown.
pub const PHX_MARK_HIDDEN: u8 = 1;
/// It has died.
pub const PHX_MARK_DEAD: u8 = 2;
/// It does not work for now.
pub const PHX_MARK_DISABLED: u8 = 4;
/// It is not finished.
pub const PHX_MARK_UNDER_CONSTRUCTION: u8 = 8;

/// A new object.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSpawn {
    /// Its sizeof.
    pub size: u32,
    /// The owner.
    pub team: PhxTeam,
    /// The name of its template.
    pub template_name: PhxText,
    /// Where it starts. z is up.
    pub position: [f32; 3],
    /// The direction that it faces. The default is +x.
    pub heading: [f32; 2],
}

/// An object as it is now.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxObject {
    /// Its sizeof.
    pub size: u32,
    /// The owner.
    pub team: PhxTeam,
    /// `PHX_MARK_` bits.
    pub marks: u8,
    /// The name of its template, which lasts as long as the simulation.
    pub template_name: PhxText,
    /// Likewise its label in the scenario, or null.
    pub label: PhxText,
    /// Where it is.
    pub position: [f32; 3],
    /// The unit vector that it faces along.
    pub heading: [f32; 2],
    /// What is left of `max_health`.
    pub health: f32,
    /// It is 0 without a body.
    pub max_health: f32,
}

/// A circle on the ground, and which objects in it count.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxArea {
    /// Its sizeof.
    pub size: u32,
    /// Its centre.
    pub center: [f32; 2],
    /// Its radius.
    pub radius: f32,
    /// Unless 0, only the enemies of this team count.
    pub enemies_of: PhxTeam,
    /// Unless 0, only the allies of this team count.
    pub allies_of: PhxTeam,
    /// Whether corpses count.
    pub with_dead: bool,
    /// Whether only the nearest counts.
    pub only_nearest: bool,
}

extensible!(PhxSpawn: team, template_name, position, heading);
extensible!(PhxObject: team, marks, template_name, label, position, heading, health, max_health);
extensible!(PhxArea: center, radius, enemies_of, allies_of, with_dead, only_nearest);

/// Makes objects, all or none. Many in one call are much faster. `ids` may be null.
///
/// # Safety
/// `spawns` has `count` valid items, and `ids` is null or has room for as many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_spawn(
    sim: PhxSim,
    spawns: *const PhxSpawn,
    count: usize,
    ids: *mut PhxId,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let spawns = unsafe { read_all(spawns, count) }?;
        let made = sim.with(|game| {
            let sim = &mut game.sim;
            let spawns = spawns.iter().map(|each| {
                // SAFETY: the contract covers the text in each struct.
                let template = unsafe { each.template_name.find(sim.content()) }?;
                let spawn = Spawn::new(template, each.position.into()).facing(each.heading.into());
                Ok(spawn.team(teams::find(sim.teams(), each.team)?))
            });
            let spawns = spawns.collect::<Outcome<Vec<_>>>()?;
            Ok(sim.spawn_all(spawns)?)
        })?;
        let capacity = if ids.is_null() { 0 } else { count };
        // SAFETY: by the contract.
        unsafe { put_all(ids, capacity, made.into_iter().map(ObjectId::to_bits)) }.map(drop)
    })
}

/// Removes an object without a death.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_remove(sim: PhxSim, object: PhxId) -> PhxStatus {
    guard(|| sim.with(|game| Ok(game.sim.remove(existing(&game.sim, object)?)?)))
}

/// Hits an object at once. A null type is `UNRESISTABLE`, and `HEALING` heals.
///
/// # Safety
/// `damage_type` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_hit(
    sim: PhxSim,
    object: PhxId,
    amount: f32,
    damage_type: PhxText,
) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let sim = &mut game.sim;
            let target = existing(sim, object)?;
            // SAFETY: by the contract.
            let hit = unsafe { hit(amount, damage_type, sim.content()) }?;
            Ok(sim.send([target], hit)?)
        })
    })
}

/// Gives an object to another team.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_change_team(sim: PhxSim, object: PhxId, team: PhxTeam) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let sim = &mut game.sim;
            Ok(sim.change_team(existing(sim, object)?, teams::find(sim.teams(), team)?)?)
        })
    })
}

/// Fills in an object. One that is gone is `PHX_ERROR_NOT_FOUND`.
///
/// # Safety
/// `object` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_object(
    sim: PhxSim,
    id: PhxId,
    object: *mut PhxObject,
) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let (sim, texts) = (&game.sim, &mut game.texts);
            let id = existing(sim, id)?;
            let health = sim.get::<Health>(id);
            let found = PhxObject {
                size: PhxObject::SIZE,
                team: sim.get::<Team>(id).map_or(0, |team| team.index() as PhxTeam),
                marks: sim.get(id).map_or(0, marks),
                template_name: texts.keep(sim.template_of(id).map_or("", |it| it.name())),
                label: Labels::of(sim, id).map_or(PhxText::NULL, |label| texts.keep(label)),
                position: sim.get::<Position>(id).map_or([0.0; 3], |at| at.0.into()),
                heading: sim.get::<Heading>(id).map_or([1.0, 0.0], |heading| heading.0.into()),
                health: health.map_or(0.0, |health| health.current),
                max_health: health.map_or(0.0, |health| health.max),
            };
            // SAFETY: by the contract.
            unsafe { fill(object, found) }
        })
    })
}

/// All the state of an object by field name, as text for people.
///
/// # Safety
/// `text` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_inspect(
    sim: PhxSim,
    object: PhxId,
    text: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    guard(|| {
        let state = sim.with(|game| Ok(game.sim.inspect(existing(&game.sim, object)?)))?;
        put(text, || Ok(PhxBuffer::of(state.map(|state| state.to_string()).unwrap_or_default())))
    })
}

/// Finds the objects in an area, or with a null one all objects, in id order. It writes at most
/// `capacity` ids, and sets `count` to how many there are.
///
/// # Safety
/// `ids` has room for `capacity` items, and `area` and `count` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_find(
    sim: PhxSim,
    area: *const PhxArea,
    ids: *mut PhxId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let area = (!area.is_null()).then(|| unsafe { read(area) }).transpose()?;
        let found = sim.with(|game| match area {
            Some(area) => search(game.sim.view(), area),
            None => Ok(game.sim.objects().map(ObjectId::to_bits).collect()),
        })?;
        // SAFETY: by the contract.
        put(count, || unsafe { put_all(ids, capacity, found.into_iter()) })
    })
}

pub(crate) fn search(world: View<'_>, area: PhxArea) -> Outcome<Vec<PhxId>> {
    let center = Vec2::from(area.center);
    if !center.is_finite() || area.radius.is_nan() || area.radius < 0.0 {
        return Err(Failure::argument("an area's centre is not finite, or its radius is below 0"));
    }
    let mut near = world.near(center, area.radius);
    if area.enemies_of != 0 {
        near = near.enemies_of(teams::find(world.teams(), area.enemies_of)?);
    }
    if area.allies_of != 0 {
        near = near.allies_of(teams::find(world.teams(), area.allies_of)?);
    }
    if !area.with_dead {
        near = near.living();
    }
    Ok(match area.only_nearest {
        true => near.nearest(|_| true).iter().map(|seen| seen.id().to_bits()).collect(),
        false => near.iter().map(|seen| seen.id().to_bits()).collect(),
    })
}

/// # Safety
/// `kind` is valid.
pub(crate) unsafe fn hit(
    amount: f32,
    kind: PhxText,
    content: &phalanx_core::Content,
) -> Outcome<Hit> {
    // SAFETY: by the contract.
    let kind = unsafe {
        if kind.optional()?.is_some() { kind.find(content)? } else { damage::UNRESISTABLE }
    };
    match amount.is_finite() && amount >= 0.0 {
        true => Ok(Hit::new(amount, kind)),
        false => Err(Failure::argument("the amount of a hit is not a finite number from 0 up")),
    }
}

pub(crate) fn marks(flags: &Flags<Status>) -> u8 {
    let all = [
        (status::DEAD, PHX_MARK_DEAD),
        (status::DISABLED, PHX_MARK_DISABLED),
        (status::UNDER_CONSTRUCTION, PHX_MARK_UNDER_CONSTRUCTION),
    ];
    all.into_iter().filter(|&(status, _)| flags.has(status)).map(|(_, mark)| mark).sum()
}

pub(crate) fn no_such(id: PhxId) -> Failure {
    Failure::not_found(format_args!("object {id}"))
}

fn existing(sim: &phalanx_core::Simulation, id: PhxId) -> Outcome<ObjectId> {
    ObjectId::from_bits(id).filter(|&id| sim.template_of(id).is_some()).ok_or_else(|| no_such(id))
}
