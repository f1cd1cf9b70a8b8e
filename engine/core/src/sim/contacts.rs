//! Finds what the objects that have just moved are touching.

use phalanx_ecs::CHUNK_ROWS;
use smallvec::SmallVec;

use crate::base::math::{Vec2, Vec3, circle_crossing};
use crate::base::{ObjectId, Position, kind, status};
use crate::grid::{Lookout, Mark, Tag};
use crate::mail::{Address, Stamp};
use crate::object::{Contact, Nearby, Neighbor, Visit, columns};

/// An object that touches more than this many, with their centres within a cell of its own, is at a
/// pile. The contacts of a pile would be the square of its size.
const PILE: usize = 64;
/// It is part of the pile if more than this many there are like it. Otherwise it finds all contacts.
const ALIKE: usize = 16;
/// In a pile, it finds this many contacts with each sort of object.
const PER_SORT: usize = 2;
/// A move of more cells than this is a jump, which touches nothing on its way.
const LONGEST_STEP: f32 = 128.0;

/// The way that an object has come in this tick.
#[derive(Clone, Copy)]
struct Way {
    to: Vec3,
    /// It is zero for a jump, and for a step so short that its end stands for all of it.
    step: Vec3,
}

impl Way {
    #[inline]
    fn new(from: Vec3, to: Vec3, radius: f32, cell: f32) -> Self {
        let (step, longest) = (to - from, LONGEST_STEP * cell);
        let square = step.truncate().length_squared();
        let is_long = square > radius * radius && square <= longest * longest;
        Self { to, step: if is_long { step } else { Vec3::ZERO } }
    }

    /// The circle that holds an object of a radius all the way.
    #[inline]
    fn circle(self, radius: f32) -> (Vec2, f32) {
        let half = self.step.truncate() / 2.0;
        (self.to.truncate() - half, radius + if half == Vec2::ZERO { 0.0 } else { half.length() })
    }

    /// Where it was while it touched what the search of that circle has found, if it ever did.
    #[inline]
    fn meeting(self, radius: f32, other: &Neighbor<'_>) -> Option<Vec3> {
        if self.step == Vec3::ZERO {
            return Some(self.to);
        }
        let step = self.step.truncate();
        let from = -other.offset() - step / 2.0;
        let (enters, leaves) = circle_crossing(from, step, radius + other.radius())?;
        match () {
            () if enters <= 1.0 && leaves >= 1.0 => Some(self.to),
            // What it only draws away from was a contact of the tick before.
            () if enters + leaves <= 0.0 || enters > 1.0 => None,
            () => Some(self.to - self.step * (1.0 - (enters + leaves) / 2.0)),
        }
    }
}

impl Visit<'_> {
    /// Compares the way of each moved row with where the others were when the tick began.
    ///
    /// `starts` has the positions before the sweep, if something else has moved a row in this tick.
    /// That is a jump.
    pub(crate) fn find_contacts(&mut self, starts: Option<&[Position]>) {
        let (world, template) = (self.cx.world(), self.cx.template());
        let listens = template.contacts.0;
        let anyone = |bit| listens & bit != 0 || world.grid().has_any(bit);
        let Some(frozen) =
            self.scene.frozen.get(self.number as usize).filter(|_| anyone(Tag::COLLIDES))
        else {
            return;
        };
        let with_allies = anyone(Tag::COLLIDES_WITH_ALLIES);

        let (cell, radius) = (world.content().scale().cell, template.radius());
        let positions = self.read(columns::POSITION);
        let way_of = |to: Position, row: usize| {
            let from = starts.map_or(frozen.marks[row].position, |starts| starts[row]);
            Way::new(from.0, to.0, radius, cell)
        };
        let mut rows = [0u8; CHUNK_ROWS + 1];
        let count = self.list_movers(&frozen.marks, &mut rows);
        if count == 0 {
            return;
        }
        let (lookouts, teams) =
            (&mut [Lookout::default(); CHUNK_ROWS][..count], self.read(columns::TEAM));
        for (lookout, row) in lookouts.iter_mut().zip(rows.iter().map(|&row| usize::from(row))) {
            (lookout.center, lookout.reach) = way_of(positions[row], row).circle(radius);
            (lookout.side, lookout.may_meet) = (world.teams().side(teams[row]), with_allies);
        }
        if !with_allies {
            world.grid().look_for_strangers(lookouts);
        }

        let mut touched = SmallVec::<[_; PILE]>::new();
        for (&row, &Lookout { center, reach, .. }) in
            rows.iter().zip(&*lookouts).filter(|it| it.1.may_meet)
        {
            let row = usize::from(row);
            let (way, mark) = (way_of(self.read(columns::POSITION)[row], row), &frozen.marks[row]);
            let mut search = world.near(center, reach).touching().living();
            search = search.kind(kind::NO_COLLIDE, false).status(status::NO_COLLISIONS, false);
            if !with_allies {
                search = search.strangers_to(self.column(columns::TEAM)[row]);
            }
            if listens == 0 {
                search = search.tagged(Tag::COLLIDES, true);
            }
            let mut piled = 0;
            let is_free = search.all(|&neighbor| {
                touched.push(neighbor);
                piled += usize::from(neighbor.offset().length_squared() <= cell * cell);
                piled <= PILE
            });
            if is_free {
                touched.iter().for_each(|neighbor| self.touch(row, way, mark.tag, neighbor));
            } else {
                self.touch_pile(row, way, mark.tag, &search);
            }
            touched.clear();
        }
    }

    /// Lists the rows that have moved and make contacts, and gives their number.
    fn list_movers(&self, marks: &[Mark], rows: &mut [u8; CHUNK_ROWS + 1]) -> usize {
        const INTANGIBLE: u64 = 1 << status::DEAD.index() | 1 << status::NO_COLLISIONS.index();
        let (statuses, kinds) = (self.read(columns::STATUS), self.read(columns::KINDS));
        let (mut moved, mut kept) = (0, 0);
        if statuses.iter().all(|status| status.low() & INTANGIBLE != 0) {
            return 0;
        }
        for (row, (Position(live), mark)) in
            self.read(columns::POSITION).iter().zip(marks).enumerate()
        {
            let Position(old) = mark.position;
            rows[moved] = row as u8;
            moved += usize::from((live.x != old.x) | (live.y != old.y) | (live.z != old.z));
        }
        for position in 0..moved {
            let row = usize::from(rows[position]);
            rows[kept] = row as u8;
            kept += usize::from(
                (statuses[row].low() & INTANGIBLE == 0) & !kinds[row].has(kind::NO_COLLIDE),
            );
        }
        kept
    }

    #[cold]
    fn touch_pile(&mut self, row: usize, way: Way, tag: Tag, search: &Nearby<'_>) {
        let world = self.cx.world();
        let alike = world.near(way.to.truncate(), world.content().scale().cell).alike(tag);
        if alike.sample().nth(ALIKE).is_none() {
            search.all(|neighbor| {
                self.touch(row, way, tag, neighbor);
                true
            });
            return;
        }
        let own = self.chunk.entities()[row].index();
        let others: SmallVec<[_; PILE]> = search.sample().filter(|it| it.index() != own).collect();
        // Each starts somewhere else in each tick, so that the contacts are spread over the sample.
        let turn = own.wrapping_add(world.tick().0.wrapping_mul(PER_SORT as u32)) as usize;
        for sort in others.chunk_by(|a, b| a.tag() == b.tag()) {
            let (later, first) = sort.split_at(turn % sort.len());
            for neighbor in first.iter().chain(later).take(PER_SORT) {
                self.touch(row, way, tag, neighbor);
            }
        }
    }

    #[inline(never)]
    fn touch(&mut self, row: usize, way: Way, tag: Tag, neighbor: &Neighbor<'_>) {
        let allies = tag.side() == neighbor.tag().side();
        let needed = if allies { Tag::COLLIDES_WITH_ALLIES } else { Tag::COLLIDES };
        let id = self.chunk.entities()[row];
        if (tag.0 | neighbor.tag().0) & needed == 0 || neighbor.index() == id.index() {
            return;
        }
        let Some(position) = way.meeting(self.cx.template().radius(), neighbor) else { return };
        let other = neighbor.seen();
        let (mine, theirs) = (self.cx.template().geometry(), other.template().geometry());
        if (mine.center(position).z - other.center().z).abs()
            > mine.half_height() + theirs.half_height()
        {
            return;
        }
        let world = self.cx.world();
        let Some(kind) = world.content().message_kind::<Contact>() else { return };
        // The stamp names the other party, so a contact that both have found shows as a duplicate.
        let mut tell = |to: Address, other: ObjectId| {
            let stamp = Stamp { pass: world.pass() + 1, sender: other.index(), count: 0 };
            if self.cx.lane.take_room() {
                self.cx.lane.mail.push(to, stamp, kind, Contact { other });
            }
        };
        if tag.0 & needed != 0 {
            tell(Address::new(self.number, row), other.id());
        }
        if let Some(to) = world.address(other.id(), kind).filter(|_| neighbor.tag().0 & needed != 0)
        {
            tell(to, id);
        }
    }
}
