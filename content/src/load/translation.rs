//! Turns the tree of a descriptor file into the entries that INI would give.
//!
//! An object written inside another becomes a definition of its own, named after its place, so
//! every shape is compiled once however often it is instanced.

use std::collections::BTreeMap;
use std::slice;
use std::sync::Arc;

use crate::descriptor::{Form, Format, Node};
use crate::diagnostics::{Diagnostic, Diagnostics, Source};
use crate::dialect::{Dialect, Header, Interfaces};
use crate::limits;
use crate::text::{Document, Entry, Spelling, is_separator};

/// The keys of a child that say how it hangs from its parent.
const MOUNTING: [&str; 6] = ["Tag", "Descriptor", "Position", "Rotation", "Scale", "Arguments"];

pub(super) fn read(
    source: Arc<Source>,
    format: Option<Format>,
    dialect: &Dialect,
) -> Result<(Vec<Entry>, Diagnostics), Diagnostic> {
    let document = Document::new(source)?;
    let format = format.ok_or_else(|| {
        Diagnostic::error("this program cannot read descriptors in Lua")
            .in_file(document.name())
            .help("a game adds that with `phalanx::script::register`")
    })?;
    let file = document.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = file.rsplitn(3, '.').last().unwrap_or_default();
    Ok(translate(&format(&document)?, stem, dialect))
}

fn translate(root: &Node, stem: &str, dialect: &Dialect) -> (Vec<Entry>, Diagnostics) {
    let mut file = Translator {
        dialect,
        definitions: Vec::new(),
        diagnostics: Diagnostics::default(),
        begun: 0,
        current: 0,
    };
    let stem = matches!(root.form, Form::Record(_)).then_some(stem);
    for node in items(root) {
        let outcome = file.definition(node, stem);
        file.note(outcome);
    }
    (file.definitions, file.diagnostics)
}

type Translated<T> = Result<T, Diagnostic>;

/// The fields of a record, with their keys spelt as in INI.
struct Fields<'n> {
    node: &'n Node,
    rest: Vec<(String, &'n Node)>,
}

impl<'n> Fields<'n> {
    fn of(node: &'n Node, what: &str) -> Translated<Self> {
        let Form::Record(fields) = &node.form else {
            return Err(error(node, format!("expected {what}, with keys and values")));
        };
        // Editors read that key, to offer completions.
        let own = fields.iter().filter(|(key, _)| key != "$schema");
        let spelt = own.map(|(key, value)| Ok((pascal_case(word(key, value)?), value)));
        Ok(Self { node, rest: spelt.collect::<Translated<_>>()? })
    }

    /// Takes out a field that must be one word.
    fn take(&mut self, key: &str) -> Translated<Option<&'n str>> {
        let found = self.rest.extract_if(.., |(each, _)| each == key).last();
        found.map(|(_, node)| name(node)).transpose()
    }
}

struct Translator<'a> {
    dialect: &'a Dialect,
    definitions: Vec<Entry>,
    diagnostics: Diagnostics,
    /// How many definitions have been begun, and the number of the innermost that is unfinished.
    begun: u32,
    current: u32,
}

impl Translator<'_> {
    fn definition(&mut self, node: &Node, stem: Option<&str>) -> Translated<()> {
        let mut fields = Fields::of(node, "a definition")?;
        let keyword = fields.take("Type")?.unwrap_or("Object");
        let Some(kind) = self.dialect.kind(keyword) else {
            let warning = Diagnostic::warning(format!("unknown block `{keyword}` is skipped"));
            return Err(warning
                .suggest(keyword, self.dialect.keywords())
                .at(node.location.clone()));
        };
        let name = match (kind.header, fields.take("Name")?.or(stem)) {
            _ if kind.repeat.is_none() => return Ok(()),
            (Header::Nameless, _) => "",
            (_, Some(name)) => word(name, node)?,
            (_, None) => return Err(error(node, format!("this `{keyword}` needs a `Name`"))),
        };
        self.define(keyword, name, fields)
    }

    fn define(&mut self, keyword: &str, name: &str, mut fields: Fields<'_>) -> Translated<()> {
        let is_template = self.dialect.is_template(keyword);
        let parent = if is_template { fields.take("Inherits")? } else { None };
        let header = match parent {
            Some(parent) if keyword == "Object" => format!("ChildObject {name} {parent}"),
            _ => format!("{keyword} {name} {}", parent.unwrap_or_default()),
        };
        self.begun += 1;
        let outer = std::mem::replace(&mut self.current, self.begun);
        let (mut entries, mut tags) = (Vec::new(), Tags::default());
        for (key, value) in &fields.rest {
            let module = match key.as_str() {
                "Components" if is_template => Self::component,
                "Children" if is_template => Self::child,
                _ => {
                    let outcome = self.lines([keyword; 2], name, key, value, &mut entries);
                    self.note(outcome);
                    continue;
                }
            };
            for node in items(value) {
                let outcome = module(self, node, name, &mut tags);
                entries.extend(self.note(outcome));
            }
        }
        self.definitions.push(self.entry(fields.node, header, Some(entries)));
        self.current = outer;
        Ok(())
    }

    fn component(&mut self, node: &Node, owner: &str, tags: &mut Tags) -> Translated<Entry> {
        let (class, fields) = match node.form {
            Form::Text(_) => (name(node)?, Fields { node, rest: Vec::new() }),
            _ => {
                let mut fields = Fields::of(node, "a component")?;
                let class = fields.take("Type")?;
                (class.ok_or_else(|| error(node, "this component needs a `Type`"))?, fields)
            }
        };
        self.module(class, fields, owner, tags)
    }

    /// A child is a `Child` module that names a descriptor.
    fn child(&mut self, node: &Node, owner: &str, tags: &mut Tags) -> Translated<Entry> {
        if let Form::Text(_) = node.form {
            let rest = vec![("Descriptor".to_owned(), node)];
            return self.module("Child", Fields { node, rest }, owner, tags);
        }
        let mut own = Fields::of(node, "a child")?;
        own.take("Type")?;
        let rest = own.rest.extract_if(.., |(key, _)| MOUNTING.contains(&key.as_str())).collect();
        let mut mounting = Fields { node, rest };
        if mounting.rest.iter().any(|(key, _)| key == "Descriptor") {
            mounting.rest.append(&mut own.rest);
            return self.module("Child", mounting, owner, tags);
        }
        let tag = tags.pick(mounting.take("Tag")?, "Child");
        let place = format!("{owner}.{tag}");
        // Without a pose, the view would show neither its tilt nor its scale.
        let pose = Node { location: node.location.clone(), form: Form::Text("Pose".to_owned()) };
        own.rest.push(("Components".to_owned(), &pose));
        let descriptor = self.inline(own, &place)?;
        let mut entries = self.block(["Behavior", "Child"], &place, &mounting);
        entries.push(descriptor);
        Ok(self.entry(node, format!("Behavior Child {tag}"), Some(entries)))
    }

    fn module(
        &mut self,
        class: &str,
        mut fields: Fields<'_>,
        owner: &str,
        tags: &mut Tags,
    ) -> Translated<Entry> {
        let roles = self.dialect.interfaces(class).unwrap_or_default();
        let category = match () {
            () if roles.contains(Interfaces::BODY) => "Body",
            () if roles.contains(Interfaces::DRAW) => "Draw",
            () if roles.contains(Interfaces::CLIENT_UPDATE) => "ClientUpdate",
            () => "Behavior",
        };
        let tag = tags.pick(fields.take("Tag")?, class);
        let entries = self.block([category, class], &format!("{owner}.{tag}"), &fields);
        Ok(self.entry(fields.node, format!("{category} {class} {tag}"), Some(entries)))
    }

    /// Defines an object that is written in place, and gives the line that names it.
    fn inline(&mut self, mut fields: Fields<'_>, place: &str) -> Translated<Entry> {
        let node = fields.node;
        fields.take("Type")?;
        let name = word(fields.take("Name")?.unwrap_or(place), node)?;
        self.define("Object", name, fields)?;
        Ok(self.entry(node, format!("Descriptor {name}"), None))
    }

    fn block(&mut self, within: [&str; 2], place: &str, fields: &Fields<'_>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (key, value) in &fields.rest {
            let outcome = self.lines(within, place, key, value, &mut entries);
            self.note(outcome);
        }
        entries
    }

    /// Adds the lines for one field. `within` is the key of the block, and its class or else that
    /// key again.
    fn lines(
        &mut self,
        within: [&str; 2],
        place: &str,
        key: &str,
        value: &Node,
        out: &mut Vec<Entry>,
    ) -> Translated<()> {
        let opens = self.dialect.blocks_inside(within[0], Some(within[1])).contains(key);
        let is_text = |node: &Node| matches!(node.form, Form::Text(_));
        match &value.form {
            Form::List(items) if opens || !items.iter().all(is_text) => {
                items.iter().try_for_each(|item| self.lines(within, place, key, item, out))?;
            }
            Form::Record(_) if key == "Descriptor" => {
                out.push(self.inline(Fields::of(value, "an object")?, place)?);
            }
            _ if opens => {
                let mut fields = Fields::of(value, "a block")?;
                let heading = fields.rest.extract_if(.., |(key, _)| key == "Name").last();
                let heading = heading.map(|(_, node)| words(node)).unwrap_or_default();
                let entries = self.block([key; 2], place, &fields);
                out.push(self.entry(value, format!("{key} {heading}"), Some(entries)));
            }
            Form::Record(fields)
                if matches!(key, "Parameters" | "Arguments") || !is_labelled(fields) =>
            {
                for (name, node) in fields {
                    let line = format!("{key} {} {}", word(name, node)?, words(node));
                    out.push(self.entry(node, line, None));
                }
            }
            _ => out.push(self.entry(value, format!("{key} {}", words(value)), None)),
        }
        Ok(())
    }

    fn entry(&self, node: &Node, line: String, children: Option<Vec<Entry>>) -> Entry {
        let line = Spelling::Translated(Arc::new(line.trim_end().to_owned()));
        Entry::new(node.location.clone(), line, self.current, children.map(Arc::from))
    }

    fn note<T>(&mut self, outcome: Translated<T>) -> Option<T> {
        outcome.map_err(|problem| self.diagnostics.push(problem)).ok()
    }
}

/// How often each class has given its name to a module of one object.
#[derive(Default)]
struct Tags(BTreeMap<String, u32>);

impl Tags {
    fn pick(&mut self, given: Option<&str>, class: &str) -> String {
        if let Some(tag) = given {
            return tag.to_owned();
        }
        let count = self.0.entry(class.to_owned()).or_default();
        *count += 1;
        if *count == 1 { class.to_owned() } else { format!("{class}{count}") }
    }
}

/// The items of a list. Anything else stands for a list of one.
fn items(node: &Node) -> &[Node] {
    match &node.form {
        Form::List(items) => items,
        _ => slice::from_ref(node),
    }
}

/// Whether the fields are the parts of a vector or a colour.
fn is_labelled(fields: &[(String, Node)]) -> bool {
    let is_label = |key: &str| key.len() == 1 && "xyzrgbaXYZRGBA".contains(key);
    !fields.is_empty() && fields.iter().all(|(key, _)| is_label(key))
}

fn words(node: &Node) -> String {
    let parts: Vec<String> = match &node.form {
        Form::Text(text) => return text.clone(),
        Form::List(items) => items.iter().map(words).collect(),
        Form::Record(fields) => {
            // INI has its labels in a fixed order, and a table has none.
            let mut fields: Vec<_> =
                fields.iter().map(|(key, node)| (pascal_case(key), node)).collect();
            fields.sort_by_key(|(key, _)| "XYZRGBA".find(key.as_str()));
            fields.into_iter().map(|(key, node)| format!("{key}:{}", words(node))).collect()
        }
    };
    parts.join(" ")
}

fn name(node: &Node) -> Translated<&str> {
    match &node.form {
        Form::Text(text) => word(text, node),
        _ => Err(error(node, "expected a name")),
    }
}

fn word<'t>(text: &'t str, node: &Node) -> Translated<&'t str> {
    let most = limits::DESCRIPTOR_NAME;
    if text.len() > most {
        Err(error(node, format!("this name is longer than the limit of {most} bytes")))
    } else if text.trim_matches('_').is_empty()
        || text.bytes().any(|byte| is_separator(byte) || byte == b';')
    {
        Err(error(node, format!("`{text}` is not one word")))
    } else {
        Ok(text)
    }
}

/// `arc_height` and `arcHeight` both mean `ArcHeight`. A key with a capital first stays as it is.
fn pascal_case(key: &str) -> String {
    if !key.starts_with(|first: char| first.is_ascii_lowercase()) {
        return key.to_owned();
    }
    let capitalized = key.split('_').map(|part| {
        let mut part = part.to_owned();
        part.get_mut(..1).map(str::make_ascii_uppercase);
        part
    });
    capitalized.collect()
}

fn error(node: &Node, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).at(node.location.clone())
}
