//! Copies of published columns, kept chunk by chunk so that only written ones are copied again.

use std::any::TypeId;
use std::ops::Range;

use phalanx_ecs::plain::PlainType;
use phalanx_ecs::{AnyBox, Column, Table};

use super::{PartMask, Template, columns, part_bit};
use crate::base::{Flags, Part, Position, Status, Teams};
use crate::grid::{GridChunk, Mark, make_room};

/// A published part of a template.
#[derive(Clone, Copy)]
pub(crate) struct Published {
    pub(crate) id: TypeId,
    column: usize,
    new: fn() -> AnyBox,
    copy: fn(&Table, usize, Range<usize>, &mut AnyBox),
}

impl Published {
    pub(crate) fn of<P: Part>(column: Column<P>) -> Self {
        Self {
            id: TypeId::of::<P>(),
            column: column.index(),
            new: || AnyBox::new(Vec::<P>::new()),
            copy: |table, column, rows, copy| {
                let both = table.column(Column::<P>::at(column)).zip(copy.get_mut::<Vec<P>>());
                let (live, copy) = both.expect("both were made for this part");
                make_room(copy, rows.len());
                live[rows].clone_into(copy);
            },
        }
    }

    pub(crate) fn plain(column: usize) -> Self {
        Self {
            id: TypeId::of::<PlainType>(),
            column,
            new: || AnyBox::new(Vec::<u8>::new()),
            copy: |table, column, rows, copy| {
                let both = table.bytes(column).zip(copy.get_mut::<Vec<u8>>());
                let (live, copy) = both.expect("both were made for this part");
                let size = table.layout().columns()[column].element_size();
                live[rows.start * size..rows.end * size].clone_into(copy);
            },
        }
    }
}

/// One chunk's copies, with a `Vec` for each published part. Positions are only in the marks.
pub(crate) type FrozenChunk = GridChunk<Vec<AnyBox>>;

impl FrozenChunk {
    #[inline]
    pub(crate) fn part<P: Part>(&self, index: usize) -> Option<&[P]> {
        self.extra.get(index)?.get::<Vec<P>>().map(Vec::as_slice)
    }

    /// Copies the parts in `dirty`, and tells how many marks come before the first that the grid must
    /// take note of.
    pub(crate) fn refresh(
        &mut self,
        template: &Template,
        table: &Table,
        rows: Range<usize>,
        mut dirty: PartMask,
        teams: &Teams,
    ) -> usize {
        if self.extra.is_empty() {
            self.extra.extend(template.published.iter().map(|part| (part.new)()));
        }
        let status = part_bit(columns::STATUS.index());
        let tagged = part_bit(columns::TEAM.index()) | part_bit(columns::KINDS.index()) | status;
        let mut unchanged = rows.len();
        if dirty & tagged == status {
            unchanged = self.refresh_statuses(slice(table, columns::STATUS, &rows));
            dirty &= !status;
        }
        for (index, (part, copy)) in
            template.published.iter().zip(&mut self.extra).enumerate().skip(1)
        {
            if dirty & part_bit(index) != 0 {
                (part.copy)(table, part.column, rows.clone(), copy);
            }
        }

        make_room(&mut self.marks, rows.len());
        self.marks.resize(rows.len(), Mark::default());
        if dirty & part_bit(columns::POSITION.index()) != 0 {
            let live = slice(table, columns::POSITION, &rows);
            let moved = self
                .marks
                .iter()
                .zip(live)
                .position(|(mark, &live)| bits(mark.position) != bits(live));
            unchanged = moved.map_or(unchanged, |row| row.min(unchanged));
            self.marks.iter_mut().zip(live).for_each(|(mark, &live)| mark.position = live);
        }
        if dirty & tagged != 0 {
            let flags = slice(table, columns::KINDS, &rows).iter().zip(slice(
                table,
                columns::STATUS,
                &rows,
            ));
            let live = slice(table, columns::TEAM, &rows).iter().zip(flags);
            let listens = template.contacts;
            for (row, (mark, (&team, (kinds, status)))) in
                self.marks.iter_mut().zip(live).enumerate()
            {
                let tag = listens.with(teams.side(team), kinds, status);
                unchanged = unchanged.min(if tag == mark.tag { usize::MAX } else { row });
                mark.tag = tag;
            }
        }
        unchanged
    }

    /// Most modules may write statuses and few do, so this copies only those that differ.
    fn refresh_statuses(&mut self, live: &[Flags<Status>]) -> usize {
        let copies = self.extra[columns::STATUS.index()].get_mut::<Vec<Flags<Status>>>();
        let (copies, mut unchanged) = (copies.map_or(&mut [][..], Vec::as_mut_slice), live.len());
        for (row, (copy, live)) in copies.iter_mut().zip(live).enumerate() {
            if !copy.is_same_as(live) {
                copy.clone_from(live);
                let tag = self.marks[row].tag.with_statuses(live);
                if std::mem::replace(&mut self.marks[row].tag, tag) != tag {
                    unchanged = unchanged.min(row);
                }
            }
        }
        unchanged
    }
}

/// Tells the two zeros apart, since a search's offsets would show a stale one.
#[inline]
fn bits(Position(at): Position) -> u64 {
    u64::from(at.x.to_bits()) | u64::from(at.y.to_bits()) << 32
}

fn slice<'t, P: Part>(table: &'t Table, column: Column<P>, rows: &Range<usize>) -> &'t [P] {
    &table.column(column).expect("every table starts with the same columns")[rows.clone()]
}
