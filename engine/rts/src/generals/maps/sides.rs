//! The chunk `SidesList`. A match has its own players, so little of it matters.

use super::chunks::{Chunk, Read};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sides {
    pub(super) count: usize,
    pub(super) has_scripts: bool,
}

impl Sides {
    pub(super) fn read(mut chunk: Chunk<'_>) -> Read<Self> {
        let mut sides = Self { count: chunk.count(6)?, has_scripts: false };
        for _ in 0..sides.count {
            chunk.properties()?;
            for _ in 0..chunk.count(25)? {
                skip_building(&mut chunk)?;
            }
        }
        for _ in 0..if chunk.version >= 2 { chunk.count(2)? } else { 0 } {
            chunk.properties()?;
        }
        while let Some(child) = chunk.child()? {
            sides.has_scripts |= child.name == "PlayerScriptsList" && holds_scripts(child);
        }
        Ok(sides)
    }
}

/// An entry of a side's build list.
fn skip_building(chunk: &mut Chunk<'_>) -> Read<()> {
    chunk.text()?;
    chunk.text()?;
    chunk.take(4 * 4 + 1 + 4)?;
    if chunk.version >= 3 {
        chunk.text()?;
        chunk.take(4 + 3)?;
    }
    Ok(())
}

/// Every side has a list, even with nothing in it. Scripts are not run, so their form is no error.
fn holds_scripts(mut lists: Chunk<'_>) -> bool {
    loop {
        match lists.child() {
            Ok(Some(list)) if list.is_empty() => {}
            Ok(None) => return false,
            _ => return true,
        }
    }
}
