//! A hook's hold on its own rows, for a class that learns only at run time which parts it uses.

use std::any::{Any, TypeId};

use phalanx_ecs::plain::{Misfit, PlainType};
use phalanx_ecs::state::Source;
use phalanx_ecs::{ChunkMut, Column, Query};

use crate::base::{Given, ObjectId, Part, Position, Reflected, Team};
use crate::object::{Context, PartColumn, PartUse, Parts, Template, columns, part_bit};

/// All rows of the chunk that a hook runs on. It is the `Own` of a [`Hosted`](super::Hosted) class.
///
/// A hook may change only the rows that it is called for, which is [`Context::row`] unless it is
/// given a list.
pub struct OwnRows<'a>(pub(super) ChunkMut<'a>);

/// A part of one template, or the state of one of its modules.
#[derive(Clone, Copy)]
pub struct OwnColumn {
    pub(super) part: PartColumn,
    pub(super) plain: Option<PlainType>,
}

impl OwnColumn {
    /// Its type, if that is plain.
    pub fn plain(self) -> Option<PlainType> {
        self.plain
    }
}

impl Template {
    /// The part with a name, whether its type is Rust's or plain.
    pub fn part_named(&self, name: &str) -> Option<OwnColumn> {
        let part = *self.parts.iter().find(|part| part.name == name)?;
        Some(OwnColumn { part, plain: self.layout.columns()[part.column].plain() })
    }
}

impl Parts for OwnRows<'_> {
    type Query = ();
    type Item<'a> = OwnRows<'a>;
    const IS_WHOLE_CHUNK: bool = true;

    fn from_row<'a>(_: <() as Query>::Item<'a>) -> OwnRows<'a> {
        unreachable!("it is made from the chunk")
    }

    #[inline]
    fn from_chunk(chunk: ChunkMut<'_>) -> Option<OwnRows<'_>> {
        Some(OwnRows(chunk))
    }

    fn list(_: bool, _: &mut Vec<PartUse>) {}
}

impl OwnRows<'_> {
    /// The object in each row.
    #[inline]
    pub fn ids(&self) -> &[ObjectId] {
        self.0.entities()
    }

    /// The same rows, for as long as this is borrowed.
    #[inline]
    pub fn reborrow(&mut self) -> OwnRows<'_> {
        OwnRows(self.0.reborrow())
    }

    /// A part of each row, if the template has it.
    #[inline]
    pub fn read<P: Part>(&self, cx: &Context<'_>) -> Option<&[P]> {
        self.0.read(column_of(cx)?)
    }

    /// Like [`read`](Self::read), to change. It never gives the team, and gives the position only
    /// to a class that [moves](crate::ClassBuilder::moves).
    #[inline]
    pub fn write<P: Part>(&mut self, cx: &Context<'_>) -> Option<&mut [P]> {
        let column = column_of(cx)?;
        let bits = if P::PUBLISHED { cx.template().published_bit::<P>() } else { 0 };
        may_write(TypeId::of::<P>(), bits, cx).then(|| self.0.column(column))?
    }

    /// The rows of a plain column. If they are changed, that must be [noted](Self::note_written),
    /// and they must be left [tidy](PlainType::tidy).
    #[inline]
    pub fn bytes(&mut self, column: OwnColumn) -> Option<&mut [u8]> {
        self.0.bytes(column.part.column)
    }

    /// Has other objects see the changes to a plain column from the next tick on.
    #[inline]
    pub fn note_written(&self, column: OwnColumn, cx: &Context<'_>) {
        may_write(TypeId::of::<PlainType>(), column.part.published.map_or(0, part_bit), cx);
    }

    /// One row of any column.
    pub fn get(&mut self, column: OwnColumn, row: usize) -> Option<Reflected<'_>> {
        match (column.part.typed, column.plain) {
            (Some(typed), _) => (typed.reflect)(&self.0, column.part.column, row),
            (None, of) => {
                let (of, bytes) = (of?, self.bytes(column)?);
                Some(Reflected::plain(of, bytes.get(row * of.size()..(row + 1) * of.size())?))
            }
        }
    }

    /// Replaces one row of a part whose type is Rust's. The value must have all its fields.
    pub fn set(
        &mut self,
        column: OwnColumn,
        row: usize,
        value: Given<'_>,
        cx: &Context<'_>,
    ) -> Result<(), Misfit> {
        let bits = column.part.published.map_or(0, part_bit);
        let typed = column.part.typed.filter(|it| may_write(it.key.rust, bits, cx));
        let typed = typed.ok_or_else(|| Misfit(format!("`{}` cannot be set", column.part.name)))?;
        if let Given::Plain(of, _) = value {
            of.codec(typed.key, typed.shape)?.check_complete()?;
        }
        let (mut bytes, symbols) = (Vec::with_capacity(64), cx.content().symbols());
        value.encode(typed.key, &typed.shape, symbols, &mut bytes)?;
        Ok((typed.store)(&mut self.0, column.part.column, row, &mut Source::new(&bytes, symbols))?)
    }
}

/// For a part that every template has, this comes down to a constant.
#[inline(always)]
fn column_of<P: Part>(cx: &Context<'_>) -> Option<Column<P>> {
    let fixed = |column: &dyn Any| column.downcast_ref().copied();
    fixed(&columns::POSITION)
        .or(fixed(&columns::HEADING))
        .or(fixed(&columns::TEAM))
        .or(fixed(&columns::STATUS))
        .or_else(|| cx.template().layout.find())
}

/// If so, it marks the published parts that the class has not declared as written.
#[inline]
fn may_write(part: TypeId, bits: u64, cx: &Context<'_>) -> bool {
    let declared = cx.template().slots.get(usize::from(cx.slot)).map_or(0, |slot| slot.writes);
    if bits & !declared == 0 {
        return true;
    }
    let is_allowed = ![TypeId::of::<Team>(), TypeId::of::<Position>()].contains(&part);
    if is_allowed {
        cx.world().mark_written(cx.id(), bits);
    }
    is_allowed
}
