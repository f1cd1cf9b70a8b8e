//! `explain`: a template after inheritance, and where each part of it came from.

use phalanx_content::{Entry, Key, Location, ModuleSource, TemplateSource};
use phalanx_core::{Content, Flags, Health, Kind, ModuleInfo, Registry};
use serde::Serialize;

use crate::console::CommandResult;
use crate::failure::Failure;
use crate::load::{self, Folders};
use crate::page::{Align, Page};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The name of a template
    name: String,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Serialize)]
pub(crate) struct Explanation {
    name: String,
    #[serde(flatten)]
    place: Place,
    parent: Option<String>,
    kind_of: Vec<String>,
    max_health: Option<f32>,
    values: Vec<Value>,
    /// The logic modules that content declares.
    modules: Vec<Module>,
    /// The logic modules that code attaches.
    implicit_modules: Vec<Module>,
    draw_modules: Vec<Module>,
    columns: Vec<String>,
}

#[derive(Serialize)]
struct Place {
    file: Option<String>,
    line: Option<u32>,
}

/// A line of content, with the lines inside it.
#[derive(Serialize)]
struct Value {
    key: String,
    value: String,
    used: bool,
    #[serde(flatten)]
    place: Place,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    values: Vec<Value>,
}

#[derive(Serialize)]
struct Module {
    class: String,
    tag: String,
    simulated: bool,
    #[serde(flatten)]
    place: Place,
    /// The template that declares it.
    origin: Option<String>,
    values: Vec<Value>,
}

pub(crate) fn explain(options: &Options, registry: &Registry) -> Result<Explanation, Failure> {
    let content = &*options.folders.load(&[], registry)?;
    let template = load::template(content, &options.name)?;
    let source = content.library().template(template.name());
    let kinds = template.part::<Flags<Kind>>().into_iter().flat_map(Flags::iter);
    let mut kind_of: Vec<_> = kinds.map(|kind| content.name(kind).to_owned()).collect();
    kind_of.sort();

    let entries = source.map_or(&[][..], TemplateSource::entries);
    let standing = entries.iter().enumerate().filter(|&(index, entry)| {
        !entries[index + 1..].iter().any(|later| overrides(later, entry))
    });
    let logic = template.modules().iter().map(|module| Module::logic(module, content));
    let (modules, implicit_modules) = logic.partition(|module| module.origin.is_some());
    let declared = source.into_iter().flat_map(TemplateSource::modules);
    let drawn = declared.filter(|module| !module.category().is_logic());
    Ok(Explanation {
        name: template.name().to_owned(),
        place: Place::of(template.location()),
        parent: source.and_then(TemplateSource::parent).map(str::to_owned),
        kind_of,
        max_health: template.part::<Health>().map(|health| health.max),
        values: standing.map(|(_, entry)| Value::of(entry, content.template_keys())).collect(),
        modules,
        implicit_modules,
        draw_modules: drawn.map(Module::drawn).collect(),
        columns: template.columns().map(str::to_owned).collect(),
    })
}

/// Whether a line of a template leaves nothing of an earlier one.
fn overrides(later: &Entry, earlier: &Entry) -> bool {
    let same_set = || later.words().next() == earlier.words().next();
    later.key() == earlier.key()
        && match later.key() {
            "KindOf" => !later.text().starts_with(['+', '-']),
            "Locomotor" => same_set(),
            _ => later.children().is_none(),
        }
}

impl Place {
    fn of(location: Option<&Location>) -> Self {
        Self { file: location.map(|at| at.file().to_owned()), line: location.map(Location::line) }
    }

    fn text(&self) -> String {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}"),
            _ => "from code".to_owned(),
        }
    }
}

impl Value {
    fn of(entry: &Entry, keys: &[Key]) -> Self {
        let key = keys.iter().find(|key| key.used && key.name == entry.key());
        let inner = key.map_or(&[][..], |key| &key.children);
        Self {
            key: entry.key().to_owned(),
            value: entry.text().to_owned(),
            used: key.is_some(),
            place: Place::of(Some(&entry.location())),
            values: Self::all(entry.children().unwrap_or_default(), inner),
        }
    }

    fn all(entries: &[Entry], keys: &[Key]) -> Vec<Self> {
        entries.iter().map(|entry| Self::of(entry, keys)).collect()
    }
}

impl Module {
    fn logic(module: &ModuleInfo, content: &Content) -> Self {
        let source = module.source();
        let keys = content.class(module.class()).map_or(&[][..], |class| class.keys());
        Self {
            class: module.class().to_owned(),
            tag: module.tag().to_owned(),
            simulated: !content.is_inert(module),
            place: Place::of(source.map(ModuleSource::location)),
            origin: source.map(|source| source.origin().to_owned()),
            values: Value::all(source.map_or(&[], ModuleSource::entries), keys),
        }
    }

    fn drawn(source: &ModuleSource) -> Self {
        Self {
            class: source.class().to_owned(),
            tag: source.tag().to_owned(),
            simulated: false,
            place: Place::of(Some(source.location())),
            origin: Some(source.origin().to_owned()),
            values: Vec::new(),
        }
    }

    fn row(&self, template: &str) -> [String; 2] {
        let origin = self.origin.as_ref().filter(|&origin| origin != template);
        let origin = origin.map(|origin| format!(", from {origin}")).unwrap_or_default();
        [format!("{} {}", self.class, self.tag), self.place.text() + &origin]
    }
}

impl CommandResult for Explanation {
    fn describe(&self, page: &mut Page) {
        let or_none = |text: Option<String>| text.unwrap_or_else(|| "none".to_owned());
        page.heading(&self.name);
        page.facts([
            ("Defined", self.place.text()),
            ("Parent", or_none(self.parent.clone())),
            ("Kinds", or_none(Some(self.kind_of.join(" ")).filter(|kinds| !kinds.is_empty()))),
            ("Health", or_none(self.max_health.map(|health| health.to_string()))),
        ]);
        section(page, "Values", rows(&self.values, ""));

        let logic = || self.modules.iter().chain(&self.implicit_modules);
        let row = |module: &Module| module.row(&self.name);
        let in_full = |module| std::iter::once(row(module)).chain(rows(&module.values, "  "));
        section(page, "Modules", logic().filter(|each| each.simulated).flat_map(in_full).collect());
        section(page, "Not simulated", logic().filter(|each| !each.simulated).map(row).collect());
        section(page, "For the renderer", self.draw_modules.iter().map(row).collect());
        page.heading("Columns");
        page.list(&self.columns);
    }
}

fn section(page: &mut Page, heading: &str, rows: Vec<[String; 2]>) {
    if !rows.is_empty() {
        page.heading(heading);
        page.rows([Align::Left; 2], rows);
    }
}

/// Each value beside its place, with those that nothing reads last.
fn rows(values: &[Value], indent: &str) -> Vec<[String; 2]> {
    let (used, unused): (Vec<_>, Vec<_>) = values.iter().partition(|value| value.used);
    let mut all = Vec::new();
    for Value { key, value, place, values, .. } in used {
        let equals = if value.is_empty() { "" } else { " = " };
        all.push([format!("{indent}{key}{equals}{value}"), place.text()]);
        all.extend(rows(values, &format!("{indent}  ")));
    }
    let mention = |value: &Value| [format!("{indent}{} (unused)", value.key), value.place.text()];
    all.extend(unused.into_iter().map(mention));
    all
}
