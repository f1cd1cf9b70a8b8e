//! Searches by area. No result depends on the order in which the grid holds its entries.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Seen, View};
use crate::base::math::{IVec2, Vec2, Vec3};
use crate::base::{Id, Kind, ObjectId, Relation, Status, Team, status};
use crate::grid::{Found, Probe, Tag};

/// A filter that the probe has no room for. A flag comes with whether it is wanted.
#[derive(Clone, Copy)]
enum Test {
    Kind(Id<Kind>, bool),
    Status(Id<Status>, bool),
    NotOfSide(u8),
}

/// Plain values, unlike a `SmallVec`, stay in registers while a search is narrowed down.
#[derive(Clone, Default)]
struct Tests {
    first: Option<Test>,
    second: Option<Test>,
    others: Option<Box<[Test]>>,
}

impl Tests {
    #[inline(always)]
    fn push(&mut self, test: Test) {
        if let Some(oldest) = std::mem::replace(&mut self.second, self.first.replace(test)) {
            self.others = Some(appended(self.others.take(), oldest));
        }
    }

    #[inline]
    fn all(&self, passes: impl Fn(&Test) -> bool) -> bool {
        self.first.iter().chain(&self.second).chain(self.others.iter().flatten()).all(passes)
    }
}

#[cold]
fn appended(tests: Option<Box<[Test]>>, test: Test) -> Box<[Test]> {
    tests.into_iter().flatten().chain([test]).collect()
}

/// A search around a point, to narrow down and then run.
///
/// Teams, the first 12 kinds and 9 statuses from `DEAD` on are tested by vector code. Objects whose
/// templates [leave the grid](crate::Setup::leave_grid) are never found, and nor are those that
/// are [enclosed](status::ENCLOSED).
#[derive(Clone)]
#[must_use]
pub struct Nearby<'a> {
    world: View<'a>,
    probe: Probe,
    tests: Tests,
    /// A point and a distance from it, in three dimensions.
    sphere: Option<(Vec3, f32)>,
}

/// An object that a search has found, before anything more is looked up.
#[derive(Clone, Copy)]
pub struct Neighbor<'a> {
    world: View<'a>,
    found: Found,
}

impl<'a> Neighbor<'a> {
    /// From the search's centre to the object's.
    #[inline]
    pub fn offset(&self) -> Vec2 {
        self.found.offset
    }

    /// The radius of its bounding circle.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.found.radius
    }

    /// The [index](phalanx_ecs::Entity::index) of its id.
    #[inline]
    pub fn index(&self) -> u32 {
        self.found.slot
    }

    /// Whether it is of a team's alliance.
    #[inline]
    pub fn is_ally_of(&self, team: Team) -> bool {
        self.found.tag.side() == self.world.teams().side(team)
    }

    /// Whether it is an enemy of a team.
    #[inline]
    pub fn is_enemy_of(&self, team: Team) -> bool {
        Relation::of_sides(self.world.teams().side(team), self.found.tag.side()) == Relation::Enemy
    }

    /// Whether it has a status.
    #[inline]
    pub fn has(&self, status: Id<Status>) -> bool {
        Tag::status(status)
            .map_or_else(|| self.seen().has(status), |bit| self.found.tag.0 & bit != 0)
    }

    /// The object.
    #[inline(always)]
    pub fn seen(&self) -> Seen<'a> {
        self.world.in_slot(self.found.slot).expect("the grid holds only published objects")
    }

    #[inline]
    pub(crate) fn tag(&self) -> Tag {
        self.found.tag
    }
}

impl<'a> Nearby<'a> {
    #[inline]
    pub(crate) fn new(world: View<'a>, center: Vec2, radius: f32) -> Self {
        Self { world, probe: Probe::new(center, radius), tests: Tests::default(), sphere: None }
    }

    #[inline]
    pub(crate) fn sphere(world: View<'a>, center: Vec3, radius: f32) -> Self {
        let mut search = Self::new(world, center.truncate(), radius * 1.001 + 1e-3);
        (search.sphere, search.probe.to_spheres) = (Some((center, radius)), true);
        search.touching()
    }

    /// Measures the radius to the edge of each object's bounding circle, not to its centre.
    #[inline(always)]
    pub fn touching(mut self) -> Self {
        self.probe.to_edges = true;
        self
    }

    /// Keeps the team's own objects and those of its allies.
    #[inline(always)]
    pub fn allies_of(mut self, team: Team) -> Self {
        self.probe.require(Tag::SIDE, self.world.teams().side(team).into());
        self
    }

    /// Keeps enemies and neutrals.
    #[inline(always)]
    pub fn strangers_to(mut self, team: Team) -> Self {
        let side = self.world.teams().side(team);
        if !self.probe.exclude_side(side) {
            self.tests.push(Test::NotOfSide(side));
        }
        self
    }

    /// Keeps enemies. The neutral team has none.
    #[inline(always)]
    pub fn enemies_of(mut self, team: Team) -> Self {
        if self.world.teams().side(team) == 0 {
            self.probe.match_nothing();
        }
        self.strangers_to(team).tagged(Tag::NEUTRAL, false)
    }

    /// Leaves out an object that exists, such as the one that searches. A later call takes the place of this.
    #[inline(always)]
    pub fn except(mut self, object: ObjectId) -> Self {
        self.probe.spared = object.index();
        self
    }

    /// Keeps those that have not died.
    #[inline(always)]
    pub fn living(self) -> Self {
        self.status(status::DEAD, false)
    }

    /// Keeps those that have a `KindOf` flag, or those that lack it.
    #[inline(always)]
    pub fn kind(self, kind: Id<Kind>, wanted: bool) -> Self {
        self.flag(Tag::kind(kind), wanted, Test::Kind(kind, wanted))
    }

    /// Keeps those that have a status, or those that lack it.
    #[inline(always)]
    pub fn status(self, status: Id<Status>, wanted: bool) -> Self {
        self.flag(Tag::status(status), wanted, Test::Status(status, wanted))
    }

    /// The accepted object whose centre is nearest, or the one with the lowest id among equals.
    #[inline]
    pub fn nearest(&self, accept: impl Fn(&Seen<'a>) -> bool) -> Option<Seen<'a>> {
        let nearest = self.world.in_slot(self.world.grid().nearest(&self.probe)?)?;
        if self.passes(&nearest) && accept(&nearest) {
            Some(nearest)
        } else {
            self.next_nearest(accept)
        }
    }

    /// The objects, in id order.
    pub fn iter(&self) -> impl Iterator<Item = Seen<'a>> + use<'a> {
        let world = self.world;
        self.sorted_slots().into_iter().filter_map(move |slot| world.in_slot(slot))
    }

    /// The ids of the objects, in order. It is quicker than [`iter`](Self::iter).
    pub fn ids(&self) -> impl Iterator<Item = ObjectId> + use<'a> {
        let world = self.world;
        self.sorted_slots().into_iter().filter_map(move |slot| world.id_in_slot(slot))
    }

    fn sorted_slots(&self) -> SmallVec<[u32; 64]> {
        let mut slots = SmallVec::new();
        self.world.grid().collect(&self.probe, &mut |found, _| slots.extend_from_slice(found));
        if !self.is_settled_by_probe() {
            slots.retain(|&mut slot| self.world.in_slot(slot).is_some_and(|it| self.passes(&it)));
        }
        slots.sort_unstable();
        slots
    }

    /// How many of the objects are accepted.
    #[inline]
    pub fn count(&self, accept: impl Fn(&Neighbor<'a>) -> bool) -> usize {
        let mut count = 0;
        self.each(|neighbor| count += usize::from(accept(neighbor)));
        count
    }

    /// Whether so many of the objects are accepted. It stops as soon as they are.
    #[inline]
    pub fn at_least(&self, mut wanted: usize, accept: impl Fn(&Seen<'a>) -> bool) -> bool {
        let count_down = |neighbor: &Neighbor<'a>| {
            wanted -= usize::from(wanted > 0 && accept(&neighbor.seen()));
            wanted > 0
        };
        self.all(count_down);
        wanted == 0
    }

    /// Whether any of the objects is accepted.
    #[inline]
    pub fn any(&self, accept: impl Fn(&Seen<'a>) -> bool) -> bool {
        self.at_least(1, accept)
    }

    /// The wrapping sum of a vector for each object. It is in integers, which add up in any order.
    #[inline]
    pub fn sum(&self, term: impl Fn(&Neighbor<'a>) -> IVec2) -> IVec2 {
        let mut sum = IVec2::ZERO;
        self.each(|neighbor| sum = sum.wrapping_add(term(neighbor)));
        sum
    }

    /// Like [`sum`](Self::sum), but gives up as soon as it has found more than `most` objects. That
    /// keeps a pile of objects that all search from costing the square of its size. A
    /// [`sample`](Self::sample) then still gives an answer.
    #[inline]
    pub fn sum_of_few(&self, most: usize, term: impl Fn(&Neighbor<'a>) -> IVec2) -> Option<IVec2> {
        let (mut sum, mut count) = (IVec2::ZERO, 0);
        let are_few = self.all(|neighbor| {
            (sum, count) = (sum.wrapping_add(term(neighbor)), count + 1);
            count <= most
        });
        are_few.then_some(sum)
    }

    /// The objects in id order, or `None` as soon as it has found more than `most`.
    #[inline]
    pub fn few(&self, most: usize) -> Option<impl Iterator<Item = Neighbor<'a>> + use<'a>> {
        let mut found = SmallVec::<[Neighbor<'a>; 16]>::new();
        let are_few = self.all(|&neighbor| {
            found.push(neighbor);
            found.len() <= most
        });
        are_few.then(|| {
            found.sort_unstable_by_key(Neighbor::index);
            found.into_iter()
        })
    }

    /// Some of the objects, for a search in a pile: up to 32 from near the centre, for each
    /// combination of the alliance, kinds and statuses that vector code tests. So one mine among a
    /// thousand soldiers is in it.
    ///
    /// Searches from about the same place share the work. Which objects they get, and in what order,
    /// depends on nothing but the world.
    pub fn sample(&self) -> impl Iterator<Item = Neighbor<'a>> {
        let (world, settled) = (self.world, self.is_settled_by_probe());
        let found = world.grid().sample(&self.probe, world.content().scale().cell / 4.0);
        let all = found.map(move |found| Neighbor { world, found });
        all.filter(move |neighbor| settled || self.passes(&neighbor.seen()))
    }

    /// A push away from the objects, as vector code: the wrapping sum, over those at a distance `d`
    /// within a reach `r`, of `(centre - position) * ((r * r - d * d) * strength)`.
    ///
    /// Each coordinate of each term is truncated to an integer, or is left out if it does not fit.
    #[inline]
    pub fn repulsion(&self, strength: f32) -> IVec2 {
        if self.is_settled_by_probe() {
            return self.world.grid().repulsion(&self.probe, strength);
        }
        self.sum(|neighbor| neighbor.found.repulsion(&self.probe, strength))
    }

    /// Visits the objects in no particular order.
    #[inline]
    fn each(&self, mut visit: impl FnMut(&Neighbor<'a>)) {
        self.all(|neighbor| {
            visit(neighbor);
            true
        });
    }

    /// Tests the objects in no particular order, and stops at the first that fails.
    #[inline]
    pub(crate) fn all(&self, mut test: impl FnMut(&Neighbor<'a>) -> bool) -> bool {
        let settled = self.is_settled_by_probe();
        let outcome = self.world.grid().each(&self.probe, |found| {
            let neighbor = Neighbor { world: self.world, found };
            let fails = (settled || self.passes(&neighbor.seen())) && !test(&neighbor);
            if fails { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        outcome.is_continue()
    }

    #[inline(always)]
    pub(crate) fn tagged(mut self, bit: u32, wanted: bool) -> Self {
        self.probe.require(bit, if wanted { bit } else { 0 });
        self
    }

    /// Keeps those that have this very tag.
    pub(crate) fn alike(mut self, tag: Tag) -> Self {
        self.probe.require(u32::MAX, tag.0);
        self
    }

    #[inline(always)]
    fn flag(mut self, bit: Option<u32>, wanted: bool, test: Test) -> Self {
        match bit {
            Some(bit) => return self.tagged(bit, wanted),
            None => self.tests.push(test),
        }
        self
    }

    #[inline]
    fn is_settled_by_probe(&self) -> bool {
        self.tests.first.is_none() && self.sphere.is_none()
    }

    #[inline(always)]
    fn passes(&self, object: &Seen<'_>) -> bool {
        self.sphere.is_none_or(|(center, radius)| object.gap_to(center) <= radius)
            && (self.tests.first.is_none() || self.passes_tests(object))
    }

    fn passes_tests(&self, object: &Seen<'_>) -> bool {
        self.tests.all(|&test| match test {
            Test::Kind(kind, wanted) => object.is(kind) == wanted,
            Test::Status(status, wanted) => object.has(status) == wanted,
            Test::NotOfSide(side) => object.tag().side() != side,
        })
    }

    /// The slow path, for when the very nearest is not accepted.
    #[cold]
    fn next_nearest(&self, accept: impl Fn(&Seen<'a>) -> bool) -> Option<Seen<'a>> {
        let mut best = ((u32::MAX, u32::MAX), None);
        self.world.grid().collect(&self.probe, &mut |slots, squares| {
            // Floats that are not negative are ordered like their bits.
            for rank in squares.iter().copied().zip(slots.iter().copied()) {
                if rank < best.0
                    && let Some(object) = self.world.in_slot(rank.1)
                    && self.passes(&object)
                    && accept(&object)
                {
                    best = (rank, Some(object));
                }
            }
        });
        best.1
    }
}
