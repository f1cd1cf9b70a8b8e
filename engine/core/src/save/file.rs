//! A save, and its blocks.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{self, Path, PathBuf};

use phalanx_ecs::State;
use phalanx_ecs::state::{Sink, Symbols};

use super::atomic;
use super::blocks::{END, Format, Reader, Tag, Writer, decode};
use super::{FileKind, Header, Notes, SaveError, Series, is_same_file};
use crate::base::{Edition, ObjectId, Tick};

pub(super) const FORMAT: Format = Format { name: "save", signature: *b"\x89PHXS\r\n\x1a" };
const NAMES: Tag = *b"NAME";
const WORLD: Tag = *b"WRLD";
const MODULE: Tag = *b"MODU";
const MAIL: Tag = *b"MAIL";
const FREE: Tag = *b"FREE";
const TABLE: Tag = *b"TABL";
const COLUMN: Tag = *b"COLU";

/// The whole state of a simulation, by names, in a form that outlasts changes to code and content.
///
/// [`Simulation::save`](crate::Simulation::save) makes one, and
/// [`Simulation::load`](crate::Simulation::load) takes it. Equal simulations give equal bytes.
#[derive(Clone)]
pub struct Save {
    pub(crate) header: Header,
    /// The file that it was opened from.
    pub(crate) source: Option<PathBuf>,
    /// The files that hold what its simulation dropped on loading.
    pub(crate) fuller_saves: Vec<PathBuf>,
    pub(crate) symbols: Symbols,
    /// The engine's own state, with one value in each.
    pub(crate) world: Vec<Series>,
    /// The state of the world modules, with one value in each series.
    pub(crate) modules: Vec<Series>,
    /// One series for each type of message, order or effect that waits.
    pub(crate) mail: Vec<Series>,
    pub(crate) free: Vec<ObjectId>,
    /// The objects of each template, sorted by the template's name.
    pub(crate) tables: Vec<StoredTable>,
}

/// The objects of one template, in id order.
#[derive(Clone)]
pub(crate) struct StoredTable {
    pub(crate) template: String,
    pub(crate) ids: Vec<ObjectId>,
    pub(crate) columns: Vec<Series>,
}

impl Save {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let save = Self::read(BufReader::new(File::open(&path)?))?;
        Ok(Self { source: Some(path::absolute(path)?), ..save })
    }

    /// Reads all of a stream or a slice, and checks it. Memory use follows what is really there.
    pub fn read(input: impl Read) -> Result<Self, SaveError> {
        let mut reader = Reader::new(FORMAT, input)?;
        let mut opening = |tag| reader.next(&[tag])?.ok_or(SaveError::Truncated);
        let header = decode(&opening(Header::TAG)?.1, Header::read)?;
        let symbols = decode(&opening(NAMES)?.1, Symbols::read)?;
        let (source, fuller_saves, world, modules, mail, free, tables) = Default::default();
        let mut save =
            Self { header, source, fuller_saves, symbols, world, modules, mail, free, tables };
        while let Some((tag, payload)) = reader.next(&[WORLD, MODULE, MAIL, FREE, TABLE, COLUMN])? {
            match tag {
                WORLD => save.world.push(Series::from_bytes(payload)?),
                MODULE => save.modules.push(Series::from_bytes(payload)?),
                MAIL => save.mail.push(Series::from_bytes(payload)?),
                FREE => save.free = decode(&payload, State::read)?,
                TABLE => save.add_table(decode(&payload, State::read)?)?,
                _ => save.add_column(Series::from_bytes(payload)?)?,
            }
        }
        Ok(save)
    }

    /// Writes a file, or replaces one all at once: a kill or a full disk leaves the old one whole.
    ///
    /// It refuses to replace a write-protected file, a file that is not a save, and the save that
    /// its simulation was [loaded](crate::Simulation::load) from if something was dropped then.
    pub fn store(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        FileKind::SAVE.check(path)?;
        if self.fuller_saves.iter().any(|fuller| is_same_file(fuller, path)) {
            let objection = "it holds state that was dropped on loading; save under another name";
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, objection));
        }
        atomic::replace_file(path, |out| self.write(out))
    }

    /// What [`write`](Self::write) writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("a vector takes any bytes");
        bytes
    }

    /// Writes it to a stream.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut writer = Writer::new(FORMAT, out)?;
        writer.block(Header::TAG, &[&self.header.to_bytes()])?;
        writer.block(NAMES, &[&encoded(|bytes| self.symbols.write(bytes))])?;
        for (tag, all) in [(WORLD, &self.world), (MODULE, &self.modules), (MAIL, &self.mail)] {
            all.iter().try_for_each(|series| writer.block(tag, &[series.bytes()]))?;
        }
        writer.block(FREE, &[&encoded(|bytes| self.free.write(bytes))])?;
        for StoredTable { template, ids, columns } in &self.tables {
            let pieces = [encoded(|bytes| bytes.text(template)), encoded(|bytes| ids.write(bytes))];
            writer.block(TABLE, &[&pieces[0], &pieces[1]])?;
            columns.iter().try_for_each(|column| writer.block(COLUMN, &[column.bytes()]))?;
        }
        writer.block(END, &[])
    }

    /// The tick that comes next.
    pub fn tick(&self) -> Tick {
        self.header.tick
    }

    /// The rules and the content that it was made with.
    pub fn edition(&self) -> &Edition {
        &self.header.edition
    }

    /// What the game has noted in it.
    pub fn notes(&self) -> &Notes {
        &self.header.notes
    }

    /// The notes, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.header.notes
    }

    fn add_table(&mut self, (template, ids): (String, Vec<ObjectId>)) -> Result<(), SaveError> {
        if self.tables.last().is_some_and(|last| last.template >= template) || !ids.is_sorted() {
            return Err(SaveError::Damaged(format!("the objects of {template} are out of order")));
        }
        self.tables.push(StoredTable { template, ids, columns: Vec::new() });
        Ok(())
    }

    fn add_column(&mut self, column: Series) -> Result<(), SaveError> {
        let rows = column.len()?;
        let Some(table) = self.tables.last_mut().filter(|table| table.ids.len() == rows) else {
            return Err(SaveError::Damaged(format!("{} does not match its objects", column.name)));
        };
        table.columns.push(column);
        Ok(())
    }
}

impl std::fmt::Debug for Save {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Save").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

fn encoded(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes);
    bytes
}
