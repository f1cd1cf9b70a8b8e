//! The view's module classes, by name.

use std::collections::BTreeMap;

use phalanx_content::{Dialect, Key, ModuleSource, Params, Reader, Repeat};

use super::column::{AnyColumn, Column};
use super::{Setup, ViewModule};

/// The classes that a [`Stage`](super::Stage) knows.
///
/// A module is the view's if its class is here, whichever key declares it: `TransitionDamageFX` is
/// a `Behavior`, but only shows something.
#[derive(Clone)]
pub struct Classes(BTreeMap<String, Class>);

#[derive(Clone, Copy)]
pub(super) struct Class {
    keys: fn() -> Vec<Key>,
    pub(super) check: fn(&ModuleSource, &mut Reader<'_>),
    pub(super) build: fn(&ModuleSource, &mut Setup<'_>) -> Box<dyn AnyColumn>,
}

impl Classes {
    pub(super) fn empty() -> Self {
        Self(BTreeMap::new())
    }

    /// Adds a class, or replaces the one with that name.
    pub fn add<M: ViewModule>(&mut self, name: &str) -> &mut Self {
        let class = Class {
            keys: M::Params::keys,
            check: |source, reader| {
                drop(reader.read::<M::Params>(source.entries(), source.class()))
            },
            build: |source, setup| {
                let params = setup.read(source.entries(), source.class());
                Column::boxed(M::new(params, setup))
            },
        };
        self.0.insert(name.to_owned(), class);
        self
    }

    /// The name and the keys of each class.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Vec<Key>)> {
        self.0.iter().map(|(name, class)| (name.as_str(), (class.keys)()))
    }

    pub(super) fn get(&self, name: &str) -> Option<Class> {
        self.0.get(name).copied()
    }

    /// Adds the view's blocks to a dialect.
    pub(super) fn extend(&self, mut dialect: Dialect) -> Dialect {
        dialect.definition("ParticleSystem", Repeat::Patch).definition("FXList", Repeat::Replace);
        for (name, keys) in self.iter() {
            for key in keys.iter().filter(|key| !key.children.is_empty()) {
                dialect.block(name, key.name);
            }
        }
        dialect
    }
}
