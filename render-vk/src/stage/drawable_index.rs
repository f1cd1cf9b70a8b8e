//! Finds a drawable by its object's id.

use phalanx_snapshot::column::Id;

use super::Drawable;

/// Objects in higher slots are drawn, but lose their modules' states when their rows move. The
/// limit keeps a made-up id from taking gigabytes.
const MOST_SLOTS: usize = 1 << 24;

/// What is known of each slot. Entries go stale, so whoever reads one checks the id that it leads to.
#[derive(Default)]
pub(super) struct DrawableIndex {
    entries: Vec<Entry>,
    /// The number of the current frame.
    frame: u32,
    /// Whether there has been a frame since the last cut.
    is_running: bool,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    row: u32,
    /// The last frame that showed it in detail.
    frame: u32,
    /// Its place among that frame's drawables.
    place: u32,
}

impl DrawableIndex {
    pub(super) fn cut(&mut self) {
        self.entries.clear();
        (self.frame, self.is_running) = (1, false);
    }

    pub(super) fn next_frame(&mut self) {
        (self.frame, self.is_running) = (self.frame.wrapping_add(1), true);
    }

    /// Its row among `ids`, which are those of its batch when it was last [moved](Self::moved).
    #[inline]
    pub(super) fn row(&self, id: Id, ids: &[Id]) -> Option<u32> {
        let row = self.entries.get(id.slot())?.row;
        (ids.get(row as usize) == Some(&id)).then_some(row)
    }

    #[inline]
    pub(super) fn moved(&mut self, id: Id, row: u32, is_new: bool) {
        if id.slot() >= self.entries.len() && id.slot() < MOST_SLOTS {
            self.entries.resize(id.slot() + 1, Entry::default());
        }
        if let Some(entry) = self.entries.get_mut(id.slot()) {
            entry.row = row;
            // Nothing of an object that is born in view has been missed.
            if is_new && self.is_running {
                entry.frame = self.frame;
            }
        }
    }

    /// Notes that this frame shows it, and tells whether the last one did too.
    #[inline]
    pub(super) fn mark_drawn(&mut self, id: Id, place: usize) -> bool {
        self.entries.get_mut(id.slot()).is_some_and(|entry| {
            entry.place = place as u32;
            std::mem::replace(&mut entry.frame, self.frame).wrapping_add(1) == self.frame
        })
    }

    #[inline]
    pub(super) fn drawn<'a>(&self, id: Id, drawn: &'a [Drawable]) -> Option<&'a Drawable> {
        drawn.get(self.entries.get(id.slot())?.place as usize).filter(|drawable| drawable.id == id)
    }
}
