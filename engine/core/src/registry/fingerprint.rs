//! Hashes the logic in content, definition by definition.

use std::collections::BTreeMap;

use phalanx_content::{Entry, Key};
use phalanx_ecs::State;
use phalanx_ecs::state::{Hasher, Sink};

use super::Content;
use crate::save::Edition;
use crate::{Class, Template};

impl Content {
    pub(super) fn work_out_edition(&self) -> Edition {
        let mut definitions = BTreeMap::new();
        let mut add = |keyword: &str, name: &str, write: &dyn Fn(&mut Hasher<'_>)| {
            let mut hasher = Hasher::new(&self.symbols);
            write(&mut hasher);
            definitions.insert(format!("{keyword} {name}").trim_end().to_owned(), hasher.finish());
        };
        add("Scale", "", &|hasher| (self.scale.ticks_per_second, self.scale.cell).write(hasher));
        for (keyword, name) in self.registry.defined.keys() {
            add(keyword, name, &|_| {});
        }
        for (keyword, kind) in &self.registry.definition_kinds {
            let keys = (kind.keys)();
            for block in self.library.definitions(keyword) {
                add(keyword, block.name(), &|hasher| write_logic(block.entries(), &keys, hasher));
            }
        }
        for template in &self.templates {
            add("Object", template.name(), &|hasher| self.write_template(template, hasher));
        }
        for (path, file) in self.library.attachments() {
            add("File", path, &|hasher| file.text().lines().for_each(|line| hasher.text(line)));
        }
        let rules = self.registry.versions.clone();
        Edition { rules, definitions }
    }

    fn write_template(&self, template: &Template, hasher: &mut Hasher<'_>) {
        if let Some(source) = self.library.template(template.name()) {
            write_logic(source.entries(), &self.template_keys, hasher);
        }
        for module in template.modules().iter().filter(|module| module.is_simulated()) {
            hasher.text(module.class());
            hasher.text(module.tag());
            if let Some(source) = module.source() {
                let keys = self.class(module.class()).map_or(&[][..], Class::keys);
                write_logic(source.entries(), keys, hasher);
            }
        }
    }
}

/// Writes the lines that logic reads. Where no keys are known, that may be any of them.
fn write_logic(entries: &[Entry], keys: &[Key], hasher: &mut Hasher<'_>) {
    let read_by_logic = |entry: &Entry| {
        let logic = |key: &&Key| key.name == entry.key() && key.used && !key.art;
        keys.iter().find(logic).map(|key| &key.children[..]).or(keys.is_empty().then_some(&[]))
    };
    let mut lines: Vec<_> =
        entries.iter().filter_map(|entry| Some((entry, read_by_logic(entry)?))).collect();
    // Only the order among lines of one key has a meaning.
    lines.sort_by_key(|(entry, _)| entry.key());
    hasher.list(lines.into_iter(), |(entry, inner_keys), hasher| {
        hasher.text(entry.key());
        entry.words().take_while(|word| !word.starts_with("//")).for_each(|word| hasher.text(word));
        write_logic(entry.children().unwrap_or_default(), inner_keys, hasher);
    });
}
