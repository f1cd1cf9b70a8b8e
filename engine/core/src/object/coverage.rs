//! How much of some content is simulated.

use std::collections::BTreeMap;

use phalanx_content::{Entry, Key};

use super::Content;

/// How much of the logic that content declares is simulated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// Logic modules as they are written, before inheritance.
    pub declared: usize,
    /// How many of those have a registered class.
    pub simulated: usize,
    /// How many others are only [shown](crate::Registry::shown), by the view.
    pub shown: usize,
    /// How often each of the other classes is declared.
    pub inert: BTreeMap<String, usize>,
    /// The lines that would change play and are ignored, by `Block.Key`.
    pub ignored_keys: BTreeMap<String, usize>,
    /// The lines that are ignored since they are only seen or heard, or do nothing at all.
    pub cosmetic_keys: BTreeMap<String, usize>,
}

impl Content {
    /// Counts the logic modules that are simulated and those that are not, and the ignored keys.
    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        let declared = self.library.templates().iter().flat_map(|template| template.declared());
        for module in declared.filter(|module| module.category().is_logic()) {
            coverage.declared += 1;
            match self.class(module.class()) {
                Some(class) => {
                    coverage.simulated += 1;
                    coverage.count_ignored(class.name(), module.entries(), class.keys());
                }
                None if self.registry.shown.contains(module.class()) => coverage.shown += 1,
                None => *coverage.inert.entry(module.class().to_owned()).or_default() += 1,
            }
        }
        for (keyword, kind) in &self.registry.definition_kinds {
            let keys = (kind.keys)();
            for block in self.library.definitions(keyword) {
                coverage.count_ignored(keyword, block.entries(), &keys);
            }
        }
        for template in self.library.templates() {
            coverage.count_ignored("Object", template.entries(), &self.template_keys);
        }
        coverage
    }
}

impl Coverage {
    fn count_ignored(&mut self, block: &str, entries: &[Entry], keys: &[Key]) {
        for entry in entries {
            let Some(key) = keys.iter().find(|key| key.name == entry.key()) else { continue };
            if key.used {
                self.count_ignored(key.name, entry.children().unwrap_or_default(), &key.children);
            } else {
                let counts = if key.art { &mut self.cosmetic_keys } else { &mut self.ignored_keys };
                *counts.entry(format!("{block}.{}", key.name)).or_default() += 1;
            }
        }
    }
}
