//! One template under construction: a copy of its base, to which its blocks are applied in turn.

use std::sync::Arc;

use super::template::{Declaration, ModuleSource, TemplateSource};
use crate::diagnostics::{Diagnostic, Diagnostics, Location, Problem};
use crate::dialect::{Category, Dialect, Displacement, Interfaces, MisplacedKey, Protection};
use crate::limits;
use crate::text::{Entry, leftover};

/// What the modules of a block do to those already there, beyond replacing one of the same tag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// They displace default modules by interface, and an exclusive module displaces any other.
    Object,
    /// A `Draw` displaces every earlier block's.
    Reskin,
    /// Nothing.
    Child,
}

/// A template, with what its children need to know.
pub(super) struct Finished {
    pub(super) template: TemplateSource,
    pub(super) ancestors: usize,
    summary: u32,
    /// The tags that `RemoveModule` and `ReplaceModule` have named, and where.
    taken: Vec<(String, Location)>,
}

/// A module, and the block that it came from: 0 if inherited, then counting from 1.
struct Slot {
    module: ModuleSource,
    block: usize,
}

/// What the block around a module declaration asks for.
#[derive(Clone, Copy)]
enum Wrapper<'a> {
    None,
    Add,
    Replace { tag: &'a str },
    Protect(&'static Protection),
}

pub(super) struct TemplateBuilder<'a> {
    name: Arc<str>,
    ancestors: usize,
    summary: u32,
    entries: Vec<Entry>,
    slots: Vec<Slot>,
    declared: Vec<ModuleSource>,
    taken: Vec<(String, Location)>,
    /// The block being applied, and its rule.
    block: usize,
    rule: Rule,
    dialect: &'a Dialect,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> TemplateBuilder<'a> {
    pub(super) fn new(
        name: &str,
        base: Option<&Finished>,
        dialect: &'a Dialect,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let inherited = base.iter().flat_map(|base| base.template.modules());
        Self {
            name: name.into(),
            ancestors: base.map_or(0, |base| base.ancestors + 1),
            summary: base.map(|base| base.summary).unwrap_or_default(),
            entries: base.map(|base| base.template.entries.clone()).unwrap_or_default(),
            slots: inherited.map(|module| Slot { module: module.clone(), block: 0 }).collect(),
            declared: Vec::new(),
            taken: base.map(|base| base.taken.clone()).unwrap_or_default(),
            block: 0,
            rule: Rule::Object,
            dialect,
            diagnostics,
        }
    }

    pub(super) fn apply(&mut self, entries: &[Entry], rule: Rule) {
        self.block += 1;
        self.rule = rule;
        self.apply_all(entries, Wrapper::None);
    }

    pub(super) fn finish(
        mut self,
        location: Location,
        parent: Option<Arc<str>>,
        is_reskin: bool,
    ) -> Finished {
        for key in &self.dialect.inheritance().replaced_together {
            keep_latest(&mut self.entries, key);
        }
        let Self { name, ancestors, summary, entries, slots, declared, taken, .. } = self;
        let modules = slots.into_iter().map(|slot| slot.module).collect();
        let template =
            TemplateSource { name, location, parent, is_reskin, entries, modules, declared };
        Finished { template, ancestors, summary, taken }
    }

    fn apply_all(&mut self, entries: &[Entry], wrapper: Wrapper<'_>) {
        for entry in entries {
            if let Some(category) = Category::of_key(entry.key()) {
                self.declare(entry, category, wrapper);
                continue;
            }
            let inside = entry.children().unwrap_or_default();
            match entry.key() {
                "AddModule" => self.apply_all(inside, Wrapper::Add),
                "ReplaceModule" => self.replace(entry),
                "RemoveModule" => {
                    if let Some(tag) = self.existing_tag(entry) {
                        self.slots.retain(|slot| slot.module.tag() != tag);
                    }
                }
                _ => self.apply_other(entry),
            }
        }
    }

    /// Applies a line that has no meaning in the plain dialect.
    fn apply_other(&mut self, entry: &Entry) {
        let rules = self.dialect.inheritance();
        let (key, inside) = (entry.key(), entry.children().unwrap_or_default());
        if let Some(default) = rules.default {
            if let Some(protection) = default.protections.iter().find(|each| each.key == key) {
                return self.apply_all(inside, Wrapper::Protect(protection));
            }
            self.summary = (default.summarize)(self.summary, entry);
        }
        let applies = |rule: &&MisplacedKey| {
            rule.written_in == key && inside.iter().any(|line| line.key() == rule.key)
        };
        match rules.misplaced.iter().find(applies) {
            Some(rule) => self.entries.extend(split_block(entry, rule)),
            None => self.entries.push(entry.clone()),
        }
    }

    fn replace(&mut self, entry: &Entry) {
        let inside = entry.children().unwrap_or_default();
        let Some(tag) = self.existing_tag(entry) else {
            return self.apply_all(inside, Wrapper::Add);
        };
        // The first module inside takes the place of the old one, and any others are added.
        match inside.iter().position(|entry| Category::of_key(entry.key()).is_some()) {
            Some(first) => {
                self.apply_all(&inside[..=first], Wrapper::Replace { tag });
                self.apply_all(&inside[first + 1..], Wrapper::Add);
            }
            None => {
                self.slots.retain(|slot| slot.module.tag() != tag);
                self.apply_all(inside, Wrapper::Add);
            }
        }
    }

    /// The tag that `RemoveModule` or `ReplaceModule` names, if a module has it.
    fn existing_tag<'e>(&mut self, entry: &'e Entry) -> Option<&'e str> {
        self.check_leftover(entry, 1);
        let problem = match entry.words().word("a module tag") {
            Ok(tag) if self.position(tag).is_some() => {
                self.taken.push((tag.to_owned(), entry.location()));
                return Some(tag);
            }
            Ok(tag) => Problem::warning(format!("`{}` has no module tagged `{tag}`", self.name))
                .suggest(tag, self.slots.iter().map(|slot| slot.module.tag())),
            Err(problem) => problem,
        };
        let taken = self.taken.iter().rfind(|(tag, _)| entry.words().next() == Some(tag));
        let help =
            taken.map(|(_, place)| format!("that module was removed or replaced at {place}"));
        self.diagnostics
            .push(help.into_iter().fold(problem.at(entry.location()), Diagnostic::help));
        None
    }

    fn check_leftover(&mut self, entry: &Entry, words: usize) {
        let problem = leftover::check_after(entry, words);
        self.diagnostics.extend(problem.map(|problem| problem.at(entry.location())));
    }

    fn position(&self, tag: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.module.tag() == tag)
    }

    fn declare(&mut self, entry: &Entry, category: Category, wrapper: Wrapper<'_>) {
        let Some(module) = self.read_module(entry, category, wrapper) else { return };
        self.declared.push(module.clone());

        let target = match wrapper {
            Wrapper::Replace { tag } => self.position(tag),
            _ => None,
        };
        let same_tag = self.position(module.tag()).filter(|&index| Some(index) != target);
        let is_patchable = |&index: &usize| self.slots[index].block < self.block;
        let target = target.or(same_tag.filter(is_patchable));
        if let Some(index) = same_tag
            && (same_tag != target || matches!(wrapper, Wrapper::Add))
        {
            let message = format!("the tag `{}` is used twice in `{}`", module.tag(), self.name);
            let warning = Problem::warning(message).about(module.tag()).at(entry.location());
            let first = self.slots[index].module.location();
            self.diagnostics.push(warning.help(format!("its first use is at {first}")));
        }

        let slot = Slot { module: module.clone(), block: self.block };
        match target {
            Some(index) => self.slots[index] = slot,
            None if self.slots.len() < limits::MODULES => self.slots.push(slot),
            None => {
                let most = limits::MODULES;
                let message = format!("`{}` has more than the limit of {most} modules", self.name);
                let last = self.slots[most - 1].module.location().clone();
                return self.diagnostics.push(Diagnostic::error(message).at(last));
            }
        }
        self.displace(&module);
    }

    fn displace(&mut self, new: &ModuleSource) {
        let is_displaced = |Slot { module: old, block }: &Slot| match self.rule {
            Rule::Object => {
                (*block == 0 && displaces_default(new, old, self.summary))
                    || (new.0.roles.is_exclusive
                        && old.0.roles.is_exclusive
                        && !Arc::ptr_eq(&new.0, &old.0))
            }
            Rule::Reskin => {
                *block < self.block && [new.category(), old.category()] == [Category::Draw; 2]
            }
            Rule::Child => false,
        };
        self.slots.retain(|slot| !is_displaced(slot));
    }

    fn read_module(
        &mut self,
        entry: &Entry,
        category: Category,
        wrapper: Wrapper<'_>,
    ) -> Option<ModuleSource> {
        let (key, location) = (entry.key(), entry.location());
        let mut words = entry.words();
        let (Some(class), Some(tag)) = (words.next(), words.next()) else {
            let error = Diagnostic::error(format!("`{key}` needs a class and then a tag"));
            let example = format!("for example, `{key} = SomeClass ModuleTag_01`");
            self.diagnostics.push(error.at(location).help(example));
            return None;
        };
        self.check_leftover(entry, 2);
        let interfaces = self.dialect.interfaces(class).unwrap_or(category.interfaces());
        let roles = self.dialect.class_info(class, interfaces);
        let is_body = roles.interfaces.contains(Interfaces::BODY);
        if is_body != (category == Category::Body) {
            let verb = if is_body { "is" } else { "is not" };
            let message = format!("`{class}` {verb} a body, so `{key}` should not declare it");
            self.diagnostics.push(Problem::warning(message).about(key).at(entry.location()));
        }
        Some(ModuleSource(Arc::new(Declaration {
            category,
            class: class.into(),
            tag: tag.into(),
            origin: Arc::clone(&self.name),
            location,
            block: entry.clone(),
            roles,
            protection: match wrapper {
                Wrapper::Protect(protection) => Some(protection),
                _ => None,
            },
        })))
    }
}

/// Whether a new module takes the place of one from the default template. The template is judged by
/// its lines so far, so later ones do not bring a module back.
fn displaces_default(new: &ModuleSource, old: &ModuleSource, summary: u32) -> bool {
    let case = Displacement {
        new_class: new.class(),
        old_class: old.class(),
        old_tag: old.tag(),
        summary,
    };
    new.0.roles.interfaces.intersects(old.0.roles.interfaces)
        && old.0.protection.is_none_or(|protection| (protection.allows)(&case))
}

/// The block without its misplaced lines, and a new block that has them.
fn split_block(block: &Entry, rule: &MisplacedKey) -> [Entry; 2] {
    let lines = || block.children().unwrap_or_default().iter().cloned();
    let kept = lines().filter(|line| line.key() != rule.key);
    let moved = lines().filter(|line| [rule.key, rule.shared].contains(&line.key()));
    [block.with_children(kept), block.with_children(moved).renamed(rule.belongs_in)]
}

/// Of the entries with this key, keeps only those of the last definition that has any.
fn keep_latest(entries: &mut Vec<Entry>, key: &str) {
    if let Some(latest) = entries.iter().rfind(|entry| entry.key() == key).cloned() {
        entries.retain(|entry| entry.key() != key || entry.is_beside(&latest));
    }
}
