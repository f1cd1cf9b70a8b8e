//! Finds what the objects that have just moved are touching.

use phalanx_ecs::CHUNK_ROWS;
use smallvec::SmallVec;

use crate::base::{ObjectId, Position, kind, status};
use crate::grid::Tag;
use crate::mail::{Address, Stamp};
use crate::object::{Contact, Neighbor, Visit, columns};

/// An object that touches more than this many, with their centres within a cell of its own, is in a
/// pile. It finds no contacts, since those of a pile would be the square of its size.
const PILE: usize = 64;

impl Visit<'_> {
    /// Compares each moved row's new position with where the others were when the tick began.
    pub(crate) fn find_contacts(&mut self) {
        let (world, template) = (self.cx.world(), self.cx.template());
        let listens = template.contacts.0;
        let anyone = |bit| listens & bit != 0 || world.grid().has_any(bit);
        let Some(frozen) =
            self.scene.frozen.get(self.number as usize).filter(|_| anyone(Tag::COLLIDES))
        else {
            return;
        };
        let with_allies = anyone(Tag::COLLIDES_WITH_ALLIES);
        let intangible = 1 << status::DEAD.index() | 1 << status::NO_COLLISIONS.index();

        let (cell, mut touched) = (world.content().scale().cell, SmallVec::<[_; PILE]>::new());
        let mut moved = [0u8; CHUNK_ROWS + 1];
        let mut count = 0;
        for (row, (live, mark)) in
            self.column(columns::POSITION).iter().zip(&frozen.marks).enumerate()
        {
            moved[count] = row as u8;
            count += usize::from(live.0.cmpne(mark.position.0).any());
        }
        for row in moved[..count].iter().map(|&row| usize::from(row)) {
            if self.column(columns::STATUS)[row].low() & intangible != 0
                || self.column(columns::KINDS)[row].has(kind::NO_COLLIDE)
            {
                continue;
            }
            let (position, mark) = (self.column(columns::POSITION)[row], &frozen.marks[row]);
            let mut search = world.near(position.xy(), template.radius()).touching().living();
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
            for neighbor in touched.iter().filter(|_| is_free) {
                self.touch(row, position, mark.tag, neighbor);
            }
            touched.clear();
        }
    }

    #[inline(never)]
    fn touch(&mut self, row: usize, position: Position, tag: Tag, neighbor: &Neighbor<'_>) {
        let allies = tag.side() == neighbor.tag().side();
        let needed = if allies { Tag::COLLIDES_WITH_ALLIES } else { Tag::COLLIDES };
        let id = self.chunk.entities()[row];
        if (tag.0 | neighbor.tag().0) & needed == 0 || neighbor.index() == id.index() {
            return;
        }
        let other = neighbor.seen();
        let (mine, theirs) = (self.cx.template().geometry(), other.template().geometry());
        if (mine.center(position.0).z - other.center().z).abs()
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
