//! A type of part, for code that knows only its name.

use phalanx_ecs::plain::TypeKey;
use phalanx_ecs::state::{ReadError, Shape, Source};
use phalanx_ecs::{ChunkMut, Column};

use super::{Seen, Setup};
use crate::base::{Part, Reflected};

type SetPart = Box<dyn FnOnce(&mut Setup<'_>)>;

/// The operations of one Rust type of part.
pub(crate) struct PartType {
    pub(crate) key: TypeKey,
    pub(crate) name: &'static str,
    pub(crate) shape: fn() -> Shape,
    /// Adds it to a template that lacks it.
    pub(crate) require: fn(&mut Setup<'_>),
    /// Reads a value, and gives what has a template start with it.
    pub(crate) start: fn(&mut Source<'_>) -> Result<SetPart, ReadError>,
    /// It is given a column and a row.
    pub(crate) reflect: for<'c> fn(&'c ChunkMut<'_>, usize, usize) -> Option<Reflected<'c>>,
    pub(crate) store: fn(&mut ChunkMut<'_>, usize, usize, &mut Source<'_>) -> Result<(), ReadError>,
    pub(crate) seen: for<'a> fn(&Seen<'a>) -> Option<Reflected<'a>>,
}

impl PartType {
    pub(crate) const fn of<P: Part>() -> &'static Self {
        &const {
            Self {
                key: TypeKey::of::<P>(),
                name: P::NAME,
                shape: P::shape,
                require: |setup| Setup::require_part::<P>(setup),
                start: |source| {
                    P::read(source)
                        .map(|part| Box::new(|it: &mut Setup<'_>| it.set_part(part)) as SetPart)
                },
                reflect: |chunk, column, row| {
                    chunk.read(Column::<P>::at(column))?.get(row).map(Reflected::of)
                },
                store: |chunk, column, row, source| {
                    let cell = chunk.column(Column::at(column)).and_then(|all| all.get_mut(row));
                    *cell.ok_or(ReadError::Invalid("row"))? = P::read(source)?;
                    Ok(())
                },
                seen: |object| object.published::<P>().map(Reflected::of),
            }
        }
    }
}

/// One of a template's parts.
#[derive(Clone, Copy)]
pub(crate) struct PartColumn {
    pub(crate) name: &'static str,
    pub(crate) column: usize,
    /// Its place among the published parts, if it is one.
    pub(crate) published: Option<usize>,
    /// A plain part has none.
    pub(crate) typed: Option<&'static PartType>,
}
