//! Definitions other than templates: weapons, upgrades and whatever a game adds.

use std::any::{Any, TypeId};
use std::sync::Arc;

use phalanx_content::{Key, Library, Params, Reader};
use phalanx_ecs::state::Domain;
use phalanx_ecs::{AnyBox, TypeMap};

use crate::base::{Definition, Id};

/// A definition that code supplies.
pub(crate) type Defined = Arc<dyn Any + Send + Sync>;

/// One name's block in content, or else its value from code.
pub(crate) struct Sources<'a> {
    pub(crate) keyword: &'static str,
    pub(crate) library: &'a Library,
    pub(crate) names: Vec<(String, Option<Defined>)>,
}

/// How to read one kind of block.
#[derive(Clone, Copy)]
pub(crate) struct DefinitionKind {
    /// The kind of name that its blocks have. A nameless block has none.
    pub(crate) domain: Option<Domain>,
    pub(crate) keys: fn() -> Vec<Key>,
    pub(crate) read: fn(Sources<'_>, &mut Reader<'_>, &mut Definitions),
}

impl DefinitionKind {
    pub(crate) fn named<D: Definition>() -> Self {
        let read = |sources: Sources<'_>, reader: &mut Reader<'_>, all: &mut Definitions| {
            let Sources { keyword, library, names } = sources;
            let read_one = |(name, defined): (String, Option<Defined>)| {
                let Some(block) = library.definition(keyword, &name) else {
                    let defined = defined.and_then(|any| any.downcast().ok());
                    return defined.unwrap_or_else(|| Arc::new(D::blank()));
                };
                Arc::new(reader.read::<D>(block.entries(), keyword))
            };
            all.add(names.into_iter().map(read_one).collect::<Vec<Arc<D>>>());
        };
        Self { domain: Some(D::DOMAIN), keys: D::keys, read }
    }

    pub(crate) fn nameless<G: Params + Send + Sync + 'static>() -> Self {
        let read = |sources: Sources<'_>, reader: &mut Reader<'_>, all: &mut Definitions| {
            let block = sources.library.definitions(sources.keyword).first();
            let entries = block.map_or(&[][..], |block| block.entries());
            all.add(Arc::new(reader.read::<G>(entries, sources.keyword)));
        };
        Self { domain: None, keys: G::keys, read }
    }
}

/// For each named kind a `Vec<Arc<D>>` by id, and for each nameless one an `Arc<G>`.
#[derive(Default)]
pub(crate) struct Definitions(TypeMap<AnyBox>);

impl Definitions {
    #[inline]
    pub(crate) fn get<D: Definition>(&self, id: Id<D>) -> Option<&Arc<D>> {
        self.find::<Vec<Arc<D>>>()?.get(id.index())
    }

    #[inline]
    pub(crate) fn globals<G: 'static>(&self) -> Option<&Arc<G>> {
        self.find()
    }

    pub(crate) fn all<D: Definition>(&self) -> &[Arc<D>] {
        self.find::<Vec<Arc<D>>>().map_or(&[], Vec::as_slice)
    }

    /// Replaces each definition of a kind with what `amend` makes of it.
    pub(crate) fn amend<D: Definition + Clone, G: 'static>(
        &mut self,
        amend: fn(&G, Id<D>, D) -> D,
    ) {
        let Some(globals) = self.globals::<G>().cloned() else { return };
        let all =
            self.0.get_mut(TypeId::of::<Vec<Arc<D>>>()).and_then(AnyBox::get_mut::<Vec<Arc<D>>>);
        for (index, each) in (0..).zip(all.into_iter().flatten()) {
            *each = Arc::new(amend(&globals, Id::from_index(index), D::clone(each)));
        }
    }

    fn add<T: Send + Sync + 'static>(&mut self, store: T) {
        if self.find::<T>().is_none() {
            self.0.insert(TypeId::of::<T>(), AnyBox::new(store));
        }
    }

    #[inline]
    fn find<T: 'static>(&self) -> Option<&T> {
        self.0.get(TypeId::of::<T>())?.get()
    }
}
