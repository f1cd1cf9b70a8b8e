//! From layers of text to templates.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::check::{check, in_order};
use phalanx_content::{
    Diagnostic, Diagnostics, Key, Layer, Library, ModuleSource, Params, Reader, TemplateSource,
};
use phalanx_jobs::{Executor, Serial};

use crate::base::Name;
use crate::base::{Flags, Geometry, Id, Kind, NameTable};
use crate::mail::{Category, KindId};
use crate::object::{
    Compilation, Content, Definitions, KindIds, Registry, Setup, Sources, Template, TemplateId,
};

/// The keys of `Object` that the engine itself reads.
#[derive(Params)]
struct Basics {
    /// The `KindOf` flags that its objects start with.
    kind_of: Flags<Kind>,
    #[param(flatten)]
    geometry: Geometry,
    /// Spawning it gives one of these instead.
    build_variations: Vec<Option<TemplateId>>,
}

impl Registry {
    /// Reads layers of content, lowest first, and compiles them, all on the calling thread.
    ///
    /// This reports every problem rather than failing at the first: see [`Content::diagnostics`].
    /// A simulation refuses content that has errors.
    pub fn load(&self, layers: &[Layer]) -> Arc<Content> {
        self.load_on(&Serial, layers)
    }

    /// Like [`load`](Self::load), but parses the files in parallel. The content is the same on
    /// every executor.
    pub fn load_on(&self, executor: &dyn Executor, layers: &[Layer]) -> Arc<Content> {
        Arc::new(compile(self, executor, layers))
    }
}

/// Tells the dialect of the keys that the engine itself reads.
pub(crate) fn register(registry: &mut Registry) {
    for key in Basics::keys() {
        registry.dialect.object_keys(key.name);
    }
    registry.dialect.flag_lists("*KindOf");
}

fn compile(registry: &Registry, executor: &dyn Executor, layers: &[Layer]) -> Content {
    let mut diagnostics = Diagnostics::default();
    check(registry, &mut diagnostics);
    let kinds = kind_ids(registry);
    let rules = in_order(&registry.template_rules, "template rule", &mut diagnostics);
    let dispatchers = in_order(&registry.dispatchers, "dispatcher", &mut diagnostics).into_iter();
    let dispatchers =
        dispatchers.filter_map(|&each| Some((*kinds.messages.get(each.message.id.rust)?, each)));
    let dispatchers: Vec<_> = dispatchers.collect();
    let library = Library::load_on(executor, layers, &registry.dialect, &mut diagnostics);
    let mut name_table =
        registry.declared_names.name_table(registry.scale, &library, &mut diagnostics);

    name_table.aliases.clone_from(&registry.aliases);
    // Every name has its id before anything is read, so the order of blocks cannot matter.
    let written = library.templates().iter().map(TemplateSource::name);
    let names: BTreeSet<&str> =
        written.chain(registry.templates.keys().map(String::as_str)).collect();
    for name in &names {
        name_table.symbols.intern(Template::DOMAIN, name);
    }
    let definitions = read_definitions(registry, &library, &mut name_table, &mut diagnostics);

    let facet_keys = registry.key_readers.iter().flat_map(|reader| (reader.keys)());
    let template_keys: Vec<Key> = Basics::keys().into_iter().chain(facet_keys).collect();
    let known =
        template_keys.iter().map(|key| key.name).chain(registry.dialect.known_object_keys());
    let known: BTreeSet<&str> = known.collect();

    let mut templates = Vec::with_capacity(names.len());
    for (index, name) in (0..).zip(names) {
        let source = library.template(name);
        let (name_table, diagnostics) = (&mut name_table, &mut diagnostics);
        let shared = Compilation {
            dispatchers: &dispatchers,
            registry,
            sources: &library,
            definitions: &definitions,
            name_table,
            diagnostics,
        };
        let mut setup = Setup::new(shared, name, source.map(|source| source.location().clone()));
        read_template(registry, source, &known, &mut setup);
        registry
            .templates
            .get(name)
            .into_iter()
            .chain(rules.iter().copied())
            .for_each(|rule| rule(&mut setup));
        registry.last_rules.iter().for_each(|rule| rule(&mut setup));
        templates.push(setup.finish(Id::from_index(index)));
    }

    let NameTable { symbols, scale, .. } = name_table;
    let mut content = Content {
        kinds,
        registry: registry.clone(),
        library,
        diagnostics,
        symbols,
        scale,
        definitions,
        template_keys,
        templates,
        edition: Default::default(),
    };
    let found: Vec<_> =
        registry.content_checks.values().flat_map(|check| check(&content)).collect();
    content.diagnostics.extend(found);
    content
}

fn kind_ids(registry: &Registry) -> KindIds {
    let mut ids = KindIds::default();
    for (index, kind) in (0..).zip(&registry.messages) {
        if let Some(plain) = kind.id.plain.map(|of| of.index() as usize) {
            ids.plain.resize(ids.plain.len().max(plain + 1), Default::default());
            ids.plain[plain].push(KindId(index));
            continue;
        }
        let category = match kind.category {
            Category::Effect => &mut ids.effects,
            Category::Event => &mut ids.events,
            Category::Message | Category::Order => &mut ids.messages,
        };
        category.insert(kind.id.rust, KindId(index));
    }
    ids
}

fn read_definitions(
    registry: &Registry,
    library: &Library,
    name_table: &mut NameTable,
    diagnostics: &mut Diagnostics,
) -> Definitions {
    let mut all = Vec::new();
    for (&keyword, kind) in &registry.definition_kinds {
        let mut sources = Sources { keyword, library, names: Vec::new() };
        if let Some(domain) = kind.domain {
            // Those from code come first, since small ids make the cheapest flags.
            let defined = registry.defined.keys().filter(|(each, _)| *each == keyword);
            let written = library.definitions(keyword).iter().map(|block| block.name());
            for name in defined.map(|(_, name)| name.as_str()).chain(written) {
                name_table.symbols.intern(domain, name);
            }
            name_table.defined.push((domain, name_table.symbols.names(domain).len() as u32));
            let from_code = |name: &str| registry.defined.get(&(keyword, name.to_owned())).cloned();
            let names = name_table.symbols.names(domain);
            sources.names = names.map(|name| (name.to_owned(), from_code(name))).collect();
        }
        all.push((kind.read, sources));
    }
    let mut definitions = Definitions::default();
    let mut reader = Reader::new(diagnostics, name_table);
    all.into_iter().for_each(|(read, sources)| read(sources, &mut reader, &mut definitions));
    registry.amendments.values().for_each(|amend| amend(&mut definitions));
    definitions
}

fn read_template<'a>(
    registry: &'a Registry,
    source: Option<&TemplateSource>,
    known_keys: &BTreeSet<&str>,
    setup: &mut Setup<'a>,
) {
    let entries = source.map_or(&[][..], TemplateSource::entries);
    for entry in entries.iter().filter(|entry| !known_keys.contains(entry.key())) {
        let warning = Diagnostic::warning(format!("unknown key `{}` in Object", entry.key()));
        setup.diagnose(warning.suggest(entry.key(), known_keys).at(entry.location()));
    }
    let basics = setup.read::<Basics>(entries);
    setup.set_part(basics.kind_of);
    setup.set_geometry(basics.geometry);
    setup.variations = basics.build_variations.into_iter().flatten().collect();
    setup.reskin_of = source.filter(|it| it.is_reskin()).and_then(|it| setup.find(it.parent()?));
    registry.key_readers.iter().for_each(|reader| (reader.read)(setup, entries));

    // A template keeps one exclusive module, also when a child adds one under a new tag.
    let modules = source.map_or(&[][..], TemplateSource::modules);
    let is_exclusive = |module: &ModuleSource| {
        registry.dialect.reserved_class(module.class()).is_some_and(|class| class.is_exclusive)
    };
    let last_exclusive = modules.iter().rposition(is_exclusive);
    for (index, module) in modules.iter().enumerate() {
        if last_exclusive.is_some_and(|last| index < last) && is_exclusive(module) {
            continue;
        }
        let class = registry.classes.get(module.class());
        if class.is_none() {
            check_inert(registry, module, setup);
        }
        if module.category().is_logic() {
            setup.declare(class, module);
        }
    }
}

/// A reserved class that is not simulated is left to the coverage summary, but its triggers
/// still count.
fn check_inert(registry: &Registry, module: &ModuleSource, setup: &mut Setup<'_>) {
    let class = module.class();
    let is_for_view = !module.category().is_logic() && registry.dialect.knows_class(class);
    if registry.dialect.reserved_class(class).is_none() && !is_for_view {
        let names =
            registry.classes.keys().map(|name| &**name).chain(registry.dialect.reserved_classes());
        let warning = Diagnostic::warning(format!("unknown module class `{class}`"));
        setup.diagnose(warning.suggest(class, names).at(module.location().clone()));
    } else if module.category().is_logic() {
        registry.inert_readers.iter().for_each(|read| read(setup, module.entries()));
    }
}
