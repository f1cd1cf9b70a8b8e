//! Messages on their way: small envelopes to sort, and the messages themselves in typed bins.

use std::any::Any;

use phalanx_ecs::{CHUNK_ROWS, State};

use super::{KindId, MessageKind};

/// Where a message stands among others, whichever thread sent it.
///
/// One object's messages of one pass all come from one lane, so that lane's counter orders them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    pub(crate) pass: u32,
    pub(crate) sender: u32,
    pub(crate) count: u32,
}

/// A row, as long as rows do not move, and perhaps just one of its modules.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub(crate) place: u32,
    pub(crate) slot: u16,
}

impl Address {
    pub(crate) const ALL_SLOTS: u16 = u16::MAX;

    #[inline]
    pub(crate) fn new(chunk: u32, row: usize) -> Self {
        Self { place: chunk * CHUNK_ROWS as u32 + (row % CHUNK_ROWS) as u32, slot: Self::ALL_SLOTS }
    }

    #[inline]
    pub(crate) fn chunk(self) -> u32 {
        self.place / CHUNK_ROWS as u32
    }

    #[inline]
    pub(crate) fn row(self) -> usize {
        self.place as usize % CHUNK_ROWS
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Envelope<To> {
    pub(crate) to: To,
    pub(crate) stamp: Stamp,
    pub(crate) kind: KindId,
    /// The message's position in its bin.
    pub(crate) item: u32,
}

/// Messages of one type.
pub(crate) trait Bin: Any + Send + Sync {
    fn get(&self, item: u32) -> &dyn Any;
    /// Copies a message in, over an old one or else at the end, and returns its position.
    fn put(&mut self, message: &dyn Any, over: Option<u32>) -> u32;
    fn clear(&mut self);
    fn count(&self) -> u32;
    /// A new bin for the same type.
    fn empty(&self) -> Box<dyn Bin>;
}

impl<M: State> Bin for Vec<M> {
    fn get(&self, item: u32) -> &dyn Any {
        &self[item as usize]
    }

    fn put(&mut self, message: &dyn Any, over: Option<u32>) -> u32 {
        let message: &M = message.downcast_ref().expect("a message goes in its own kind's bin");
        let message = message.clone();
        let Some(item) = over else {
            self.push(message);
            return self.len() as u32 - 1;
        };
        self[item as usize] = message;
        item
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn count(&self) -> u32 {
        self.len() as u32
    }

    fn empty(&self) -> Box<dyn Bin> {
        Box::new(Self::new())
    }
}

/// A bin for each kind.
#[derive(Default)]
pub(crate) struct Bins(Vec<Box<dyn Bin>>);

impl Clone for Bins {
    fn clone(&self) -> Self {
        let duplicate = |bin: &dyn Bin| {
            let mut copy = bin.empty();
            for item in 0..bin.count() {
                copy.put(bin.get(item), None);
            }
            copy
        };
        Self(self.0.iter().map(|bin| duplicate(&**bin)).collect())
    }
}

impl Bins {
    pub(crate) fn new(kinds: &[MessageKind]) -> Self {
        Self(kinds.iter().map(|kind| (kind.new_bin)()).collect())
    }

    #[inline]
    pub(crate) fn get(&self, kind: KindId, item: u32) -> &dyn Any {
        Bin::get(&*self.0[kind.index()], item)
    }

    #[inline]
    pub(crate) fn put(&mut self, kind: KindId, message: &dyn Any, over: Option<u32>) -> u32 {
        self.0[kind.index()].put(message, over)
    }

    #[inline]
    pub(crate) fn push<M: State>(&mut self, kind: KindId, message: M) -> u32 {
        let bin: &mut dyn Any = &mut *self.0[kind.index()];
        let bin: &mut Vec<M> = bin.downcast_mut().expect("the kind was looked up by the type");
        bin.push(message);
        bin.len() as u32 - 1
    }

    pub(crate) fn clear(&mut self) {
        self.0.iter_mut().for_each(|bin| bin.clear());
    }
}

/// Messages of any kinds, each addressed to a `To`.
pub(crate) struct Outbox<To> {
    pub(crate) envelopes: Vec<Envelope<To>>,
    pub(crate) bins: Bins,
}

impl<To> Default for Outbox<To> {
    fn default() -> Self {
        Self { envelopes: Vec::new(), bins: Bins::default() }
    }
}

impl<To> Outbox<To> {
    pub(crate) fn new(kinds: &[MessageKind]) -> Self {
        Self { envelopes: Vec::new(), bins: Bins::new(kinds) }
    }

    #[inline]
    pub(crate) fn push<M: State>(&mut self, to: To, stamp: Stamp, kind: KindId, message: M) {
        let item = self.bins.push(kind, message);
        self.envelopes.push(Envelope { to, stamp, kind, item });
    }

    #[inline]
    pub(crate) fn push_any(&mut self, to: To, stamp: Stamp, kind: KindId, message: &dyn Any) {
        let item = self.bins.put(kind, message, None);
        self.envelopes.push(Envelope { to, stamp, kind, item });
    }

    #[inline]
    pub(crate) fn open<Other>(&self, envelope: &Envelope<Other>) -> &dyn Any {
        self.bins.get(envelope.kind, envelope.item)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.envelopes.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        if !self.is_empty() {
            self.envelopes.clear();
            self.bins.clear();
        }
    }
}

impl Outbox<Address> {
    /// Puts the envelopes in the order of their chunks.
    pub(crate) fn sort_by_chunk(&mut self, space: &mut MailSpace) {
        let envelopes = &mut self.envelopes;
        if envelopes.is_sorted_by_key(|it| it.to.chunk()) {
            return;
        }
        let chunks = envelopes.iter().fold(0, |most, it| it.to.chunk().max(most)) as usize + 1;
        if chunks > 16 * envelopes.len() {
            return envelopes.sort_unstable_by_key(|it| it.to.chunk());
        }
        let MailSpace { starts, unsorted } = space;
        starts.clear();
        starts.resize(chunks, 0);
        envelopes.iter().for_each(|it| starts[it.to.chunk() as usize] += 1);
        starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        unsorted.clear();
        // Growing only with the outbox, it allocates nothing in a steady battle.
        unsorted.reserve_exact(envelopes.capacity());
        unsorted.extend_from_slice(envelopes);
        for envelope in &*unsorted {
            let next = &mut starts[envelope.to.chunk() as usize];
            envelopes[*next as usize] = *envelope;
            *next += 1;
        }
    }
}

/// Room for [`Outbox::sort_by_chunk`] to work in.
#[derive(Default)]
pub(crate) struct MailSpace {
    starts: Vec<u32>,
    unsorted: Vec<Envelope<Address>>,
}
