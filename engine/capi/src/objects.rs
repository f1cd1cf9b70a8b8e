//! Making, changing and finding objects.

use std::mem::MaybeUninit;

use phalanx_core::math::Vec2;
use phalanx_core::{
    Content, Flags, Heading, Health, Hit, ObjectId, Position, Seen, Simulation, Spawn, Status,
    Team, Teams, TemplateId, View, damage, status,
};
use phalanx_rts::scenario::Labels;

use crate::arguments::{put, put_all};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::extensible::{Extensible, extensible, fill, read, read_all};
use crate::names::{self, PhxName};
use crate::sim::PhxSim;
use crate::teams::{self, PhxTeam};
use crate::text::PhxText;
use crate::values::PhxValue;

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
/// In a snapshot: it is hidden from its enemies, unless it is also detected.
pub const PHX_MARK_CLOAKED: u8 = 16;
/// In a snapshot: its cloak has been seen through.
pub const PHX_MARK_DETECTED: u8 = 32;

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
    /// A message that it hears right after it is created, or null.
    pub message: *const PhxValue,
    /// From a hook: a place for the ticket that `Spawned` will carry, or null.
    pub ticket: *mut u64,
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
    /// Unless it is null, only those with this `KindOf` flag count.
    pub kind: *const PhxName,
    /// Unless it is null, this object does not count.
    pub except: *const PhxId,
    /// Unless 0, only those that this team sees count.
    pub seen_by: PhxTeam,
    /// Whether the radius is measured to the edge of each object, and not to its centre.
    pub is_touching: bool,
}

extensible!(PhxSpawn: team, template_name, position, heading, message, ticket);
extensible!(PhxObject: team, marks, template_name, label, position, heading, health, max_health);
extensible!(PhxArea: center, radius, enemies_of, allies_of, with_dead, only_nearest, kind, except, seen_by, is_touching);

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
        let made = sim.change(|sim, _| {
            let checked = spawns.iter().map(|each| {
                // SAFETY: the contract covers the text in each struct.
                let (template, team) = unsafe { each.resolve(sim.content(), sim.teams()) }?;
                Ok(Spawn::new(template, each.position.into())
                    .facing(each.heading.into())
                    .team(team))
            });
            let made = sim.spawn_all(checked.collect::<Outcome<Vec<_>>>()?)?;
            for (id, each) in made.iter().zip(&spawns).filter(|(_, each)| !each.message.is_null()) {
                // SAFETY: the contract covers the message of each struct.
                unsafe {
                    PhxValue::given(each.message.as_ref(), |it| Ok(sim.send_given(&[*id], it)?))
                }?;
            }
            Ok(made)
        })?;
        let capacity = if ids.is_null() { 0 } else { count };
        // SAFETY: by the contract.
        unsafe { put_all(ids, capacity, made.into_iter().map(ObjectId::to_bits)) }.map(drop)
    })
}

/// Removes an object without a death.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_remove(sim: PhxSim, object: PhxId) -> PhxStatus {
    guard(|| sim.change(|sim, _| Ok(sim.remove(existing(sim, object)?)?)))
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
        sim.change(|sim, _| {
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
        sim.change(|sim, _| {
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
        sim.look(|sim, keep| {
            let id = existing(sim, id)?;
            let health = sim.get::<Health>(id);
            let found = PhxObject {
                size: PhxObject::SIZE,
                team: sim.get::<Team>(id).map_or(0, |team| team.index() as PhxTeam),
                marks: sim.get(id).map_or(0, marks),
                template_name: keep(sim.template_of(id).map_or("", |it| it.name())),
                label: Labels::of(sim, id).map_or(PhxText::NULL, keep),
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
        let state = sim.look(|sim, _| Ok(sim.inspect(existing(sim, object)?)))?;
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
        put(count, || {
            // SAFETY: by the contract.
            sim.change(|sim, _| unsafe {
                match area {
                    Some(area) => search(sim.view(), area, ids, capacity),
                    None => put_all(ids, capacity, sim.objects().map(ObjectId::to_bits)),
                }
            })
        })
    })
}

/// Gives an object a stack of a `Modifier`, as the order `Modify` would, or takes all its stacks away.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_modify(
    sim: PhxSim,
    object: PhxId,
    modifier: PhxName,
    is_given: bool,
) -> PhxStatus {
    guard(|| {
        sim.change(|sim, _| {
            let (id, modifier) =
                (existing(sim, object)?, names::id(sim.content().symbols(), modifier)?);
            Ok(if is_given { sim.modify(id, modifier) } else { sim.unmodify(id, modifier) }?)
        })
    })
}

impl PhxSpawn {
    /// # Safety
    /// Its text is valid.
    pub(crate) unsafe fn resolve(
        &self,
        content: &Content,
        teams: &Teams,
    ) -> Outcome<(TemplateId, Team)> {
        // SAFETY: by the contract.
        Ok((unsafe { self.template_name.find(content) }?, teams::find(teams, self.team)?))
    }
}

#[inline]
pub(crate) fn check_circle(center: Vec2, radius: f32) -> Outcome {
    match center.is_finite() && radius >= 0.0 {
        true => Ok(()),
        false => Err(Failure::argument("an area's centre is not finite, or its radius is below 0")),
    }
}

/// Writes as many ids as there is room for, and counts all of them.
///
/// # Safety
/// The area's pointers are valid, and `ids` has room for `capacity` items.
pub(crate) unsafe fn search(
    world: View<'_>,
    area: PhxArea,
    ids: *mut PhxId,
    capacity: usize,
) -> Outcome<usize> {
    check_circle(area.center.into(), area.radius)?;
    let mut near = world.near(area.center.into(), area.radius);
    if area.enemies_of != 0 {
        near = near.enemies_of(teams::find(world.teams(), area.enemies_of)?);
    }
    if area.allies_of != 0 {
        near = near.allies_of(teams::find(world.teams(), area.allies_of)?);
    }
    if !area.with_dead {
        near = near.living();
    }
    if area.is_touching {
        near = near.touching();
    }
    // SAFETY: by the contract.
    let (kind, except) = unsafe { (area.kind.as_ref(), area.except.as_ref()) };
    if let Some(&kind) = kind {
        near = near.kind(names::id(world.content().symbols(), kind)?, true);
    }
    if let Some(id) =
        except.and_then(|&id| ObjectId::from_bits(id)).filter(|&id| world.object(id).is_some())
    {
        near = near.except(id);
    }
    let watcher =
        (area.seen_by != 0).then(|| teams::find(world.teams(), area.seen_by)).transpose()?;
    let is_seen = |it: &Seen<'_>| watcher.is_none_or(|team| world.sees(team, it));
    // SAFETY: by the contract.
    unsafe {
        match (area.only_nearest, watcher) {
            (true, _) => {
                put_all(ids, capacity, near.nearest(is_seen).iter().map(|it| it.id().to_bits()))
            }
            (false, Some(_)) => {
                put_all(ids, capacity, near.iter().filter(is_seen).map(|it| it.id().to_bits()))
            }
            (false, None) => put_all(ids, capacity, near.ids().map(ObjectId::to_bits)),
        }
    }
}

/// # Safety
/// `kind` is valid.
pub(crate) unsafe fn hit(amount: f32, kind: PhxText, content: &Content) -> Outcome<Hit> {
    // SAFETY: by the contract.
    let kind = unsafe {
        if kind.optional()?.is_some() { kind.find(content)? } else { damage::UNRESISTABLE }
    };
    match amount.is_finite() && amount >= 0.0 {
        true => Ok(Hit::new(amount, kind)),
        false => Err(Failure::argument("the amount of a hit is not a finite number from 0 up")),
    }
}

#[inline]
pub(crate) fn bits(id: Option<ObjectId>) -> PhxId {
    id.map_or(NO_OBJECT, ObjectId::to_bits)
}

#[inline]
pub(crate) fn marks(flags: &Flags<Status>) -> u8 {
    let all = [
        (status::DEAD, PHX_MARK_DEAD),
        (status::DISABLED, PHX_MARK_DISABLED),
        (status::UNDER_CONSTRUCTION, PHX_MARK_UNDER_CONSTRUCTION),
    ];
    all.into_iter().fold(0, |marks, (status, mark)| marks | (mark * u8::from(flags.has(status))))
}

pub(crate) fn no_such(id: PhxId) -> Failure {
    Failure::not_found(format_args!("object {id}"))
}

pub(crate) fn existing(sim: &Simulation, id: PhxId) -> Outcome<ObjectId> {
    ObjectId::from_bits(id).filter(|&id| sim.template_of(id).is_some()).ok_or_else(|| no_such(id))
}
