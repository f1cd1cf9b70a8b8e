//! How a game brings saves of its earlier versions up to date, where matching by name will not do.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_ecs::State;

use super::{Save, SaveError, Series, Translation};
use crate::base::ObjectId;
use crate::object::{Content, Registry};
use crate::sim::Simulation;

/// What is left to do once a save has been loaded.
pub(super) type Conversion = Box<dyn FnOnce(&mut Simulation)>;

/// Reads a column, given its place for the report and the object of each row.
type ReadRetired = dyn Fn(&str, &Series, &[ObjectId], &mut Translation<'_>) -> Result<Conversion, SaveError>
    + Send
    + Sync;

#[derive(Clone, Default)]
pub(super) struct Migrations {
    retired: BTreeMap<&'static str, Arc<ReadRetired>>,
    by_version: BTreeMap<(&'static str, u32), fn(&mut Simulation)>,
}

impl Registry {
    /// Takes over a part that saves may have and their templates no longer do. `convert` is called
    /// with each object's value, once the rest is loaded, and the part does not count as dropped.
    pub fn retired_part<T: State>(
        &mut self,
        name: &'static str,
        convert: fn(&mut Simulation, ObjectId, T),
    ) -> &mut Self {
        let read: Arc<ReadRetired> = Arc::new(move |place, series, ids, translation| {
            let values: Vec<T> = translation.read(place, series, &T::shape(), None, State::read)?;
            if values.len() != ids.len() {
                return Err(SaveError::Damaged(format!("{place} does not fit its type")));
            }
            let mut pairs: Vec<_> = ids.iter().copied().zip(values).collect();
            pairs.sort_by_key(|&(id, _)| id);
            Ok(Box::new(move |sim| pairs.into_iter().for_each(|(id, it)| convert(sim, id, it))))
        });
        self.extensions.entry::<Migrations>().retired.insert(name, read);
        self
    }

    /// Has a function called after loading a save whose [rules](Self::rules) of this name are
    /// older than `version`. Those of lower versions are called first.
    pub fn migration(
        &mut self,
        rules: &'static str,
        version: u32,
        migrate: fn(&mut Simulation),
    ) -> &mut Self {
        self.extensions.entry::<Migrations>().by_version.insert((rules, version), migrate);
        self
    }
}

impl Migrations {
    pub(super) fn retired<'a>(content: &'a Content, part: &str) -> Option<&'a ReadRetired> {
        content.registry.extensions.get::<Self>()?.retired.get(part).map(|read| &**read)
    }

    pub(super) fn due(content: &Content, save: &Save) -> Vec<Conversion> {
        let all =
            content.registry.extensions.get::<Self>().into_iter().flat_map(|it| &it.by_version);
        let is_due =
            |rules, version| save.edition().rules().get(rules).is_some_and(|&it| it < version);
        let due = all.filter(|&(&(rules, version), _)| is_due(rules, version));
        due.map(|(_, &migrate)| Box::new(migrate) as Conversion).collect()
    }
}
