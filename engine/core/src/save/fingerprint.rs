//! Hashes the logic in content, definition by definition, and the outline of the code.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use phalanx_content::{Entry, Key};
use phalanx_ecs::State;
use phalanx_ecs::state::{Hasher, Shape, Sink};

use crate::base::{Code, Edition};
use crate::mail::Category;
use crate::object::{Class, Content, Template};
use crate::sim::{WorldModuleTypes, stored_bytes};

impl Content {
    /// The versions of its rules and the fingerprint of its logic, worked out on first use.
    pub fn edition(&self) -> &Arc<Edition> {
        self.edition.get_or_init(|| Arc::new(self.work_out_edition()))
    }

    fn work_out_edition(&self) -> Edition {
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
        let mut rules = self.registry.versions.clone();
        let used = self.templates.iter().flat_map(|template| &template.slots);
        for class in used.filter_map(|slot| self.class(&slot.class)) {
            rules.extend(class.own_rules.map(|version| (class.name().to_owned(), version)));
        }
        Edition { rules, definitions, code: Some(self.outline_code()) }
    }

    fn outline_code(&self) -> Code {
        let mut code = Code::default();
        for class in self.registry.classes() {
            let all =
                if class.own_rules.is_some() { &mut code.optional } else { &mut code.required };
            all.insert(format!("the class {}", class.name()), self.hash_class(class));
        }
        for kind in self.message_kinds() {
            let acts_alone = matches!(kind.category, Category::Order | Category::Effect);
            let all = if acts_alone { &mut code.required } else { &mut code.optional };
            all.insert(format!("the {}", kind.title()), self.hash_shape(&kind.shape()));
        }
        for kind in WorldModuleTypes::of(self).unique() {
            let name = format!("the world module {}", kind.name());
            code.optional.insert(name, self.hash_shape(&kind.shape()));
        }
        let mut parts = BTreeMap::new();
        for template in &self.templates {
            let columns = template.layout.columns().iter().zip(&template.state_types);
            let unkeyed = columns.filter(|(column, _)| column.key().is_none());
            parts.extend(unkeyed.map(|(_, part)| (part.name(), part)));
            let named = template.columns().zip(&template.state_types);
            for (name, state) in named.filter(|(_, state)| state.key().plain.is_some()) {
                code.optional
                    .insert(format!("the state of {name}"), self.hash_shape(&state.shape()));
            }
        }
        for (name, part) in parts {
            code.optional.insert(format!("the part {name}"), self.hash_shape(&part.shape()));
        }
        code
    }

    fn hash_class(&self, class: &Class) -> u64 {
        let hasher = &mut Hasher::new(&self.symbols);
        hasher.text(&class.built_as);
        (class.interfaces().bits(), self.hash_shape(&(class.state)())).write(hasher);
        let heard: BTreeSet<_> =
            class.messages.iter().map(|it| (it.title(), self.hash_shape(&it.shape()))).collect();
        heard.write(hasher);
        hasher.finish()
    }

    fn hash_shape(&self, shape: &Shape) -> u64 {
        let hasher = &mut Hasher::new(&self.symbols);
        stored_bytes(shape).write(hasher);
        hasher.finish()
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
