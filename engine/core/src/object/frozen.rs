//! Copies of published columns, kept chunk by chunk so that only written ones are copied again.

use std::any::{Any, TypeId};
use std::ops::Range;

use phalanx_ecs::{Column, Table};

use super::{PartMask, Template, columns, part_bit};
use crate::base::{Part, Position, Teams};
use crate::grid::{GridChunk, Mark, make_room};

type AnyVec = Box<dyn Any + Send + Sync>;

/// A published part of a template.
#[derive(Clone, Copy)]
pub(crate) struct Published {
    pub(crate) id: TypeId,
    column: usize,
    new: fn() -> AnyVec,
    copy: fn(&Table, usize, Range<usize>, &mut dyn Any),
}

impl Published {
    pub(crate) fn of<P: Part>(column: Column<P>) -> Self {
        Self {
            id: TypeId::of::<P>(),
            column: column.index(),
            new: || Box::<Vec<P>>::default(),
            copy: |table, column, rows, copy| {
                let both = table.column(Column::<P>::at(column)).zip(copy.downcast_mut::<Vec<P>>());
                let (live, copy) = both.expect("both were made for this part");
                make_room(copy, rows.len());
                live[rows].clone_into(copy);
            },
        }
    }
}

/// One chunk's copies, with a `Vec` for each published part. Positions are only in the marks.
pub(crate) type FrozenChunk = GridChunk<Vec<AnyVec>>;

impl FrozenChunk {
    #[inline]
    pub(crate) fn part<P: Part>(&self, index: usize) -> Option<&[P]> {
        self.extra.get(index)?.downcast_ref::<Vec<P>>().map(Vec::as_slice)
    }

    /// Copies the parts in `dirty`, and tells whether any mark changed.
    pub(crate) fn refresh(
        &mut self,
        template: &Template,
        table: &Table,
        rows: Range<usize>,
        dirty: PartMask,
        teams: &Teams,
    ) -> bool {
        if self.extra.is_empty() {
            self.extra.extend(template.published.iter().map(|part| (part.new)()));
        }
        for (index, (part, copy)) in
            template.published.iter().zip(&mut self.extra).enumerate().skip(1)
        {
            if dirty & part_bit(index) != 0 {
                (part.copy)(table, part.column, rows.clone(), &mut **copy);
            }
        }

        make_room(&mut self.marks, rows.len());
        self.marks.resize(rows.len(), Mark::default());
        let mut changed = false;
        if dirty & part_bit(columns::POSITION.index()) != 0 {
            for (mark, &live) in self.marks.iter_mut().zip(slice(table, columns::POSITION, &rows)) {
                changed |= bits(mark.position) != bits(live);
                mark.position = live;
            }
        }
        let tagged = [columns::TEAM.index(), columns::KINDS.index(), columns::STATUS.index()];
        if tagged.iter().any(|&part| dirty & part_bit(part) != 0) {
            let flags = slice(table, columns::KINDS, &rows).iter().zip(slice(
                table,
                columns::STATUS,
                &rows,
            ));
            let live = slice(table, columns::TEAM, &rows).iter().zip(flags);
            let listens = template.contacts;
            for (mark, (&team, (kinds, status))) in self.marks.iter_mut().zip(live) {
                let tag = listens.with(teams.side(team), kinds, status);
                changed |= tag != mark.tag;
                mark.tag = tag;
            }
        }
        changed
    }
}

/// Tells the two zeros apart, since a search's offsets would show a stale one.
#[inline]
fn bits(position: Position) -> [u32; 2] {
    position.xy().to_array().map(f32::to_bits)
}

fn slice<'t, P: Part>(table: &'t Table, column: Column<P>, rows: &Range<usize>) -> &'t [P] {
    &table.column(column).expect("every table starts with the same columns")[rows.clone()]
}
