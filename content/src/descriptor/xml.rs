//! Reads XML. An element is a record of its attributes and elements, or else its text.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::tree::{Allowance, Form, Node};
use crate::diagnostics::{Diagnostic, Location};
use crate::text::Document;

/// The elements that are lists. The name of an element inside one is its `Type`.
const LISTS: [&str; 3] = ["Descriptors", "Components", "Children"];

struct Element {
    name: String,
    location: Location,
    fields: Vec<(String, Node)>,
    text: String,
}

pub(super) fn read(document: &Document) -> Result<Node, Diagnostic> {
    let mut reader = Reader::from_str(document.text());
    reader.config_mut().expand_empty_elements = true;
    let mut allowance = Allowance::default();
    let (mut open, mut root) = (Vec::<Element>::new(), None);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let at = reader.error_position() as usize;
            Diagnostic::error(error.to_string()).at(document.locate(at..at + 1))
        })?;
        let location = document.locate(start..reader.buffer_position() as usize);
        let fail = |message: &str| Diagnostic::error(message).at(location.clone());
        let text = match event {
            Event::Start(_) if root.is_some() => {
                let error = fail("a file has one outermost element");
                return Err(error.help("put several definitions inside `<Descriptors>`"));
            }
            Event::Start(tag) => {
                let element = Element::open(&tag, location.clone(), document)?;
                for _ in 0..=element.fields.len() {
                    allowance.spend(0, open.len()).map_err(|error| error.at(location.clone()))?;
                }
                open.push(element);
                continue;
            }
            Event::End(_) => {
                let element = open.pop().ok_or_else(|| fail("this closes nothing"))?;
                match open.last_mut() {
                    Some(outer) => outer.fields.push(element.close(outer.is_list())?),
                    None => root = Some(element.close(true)?.1),
                }
                continue;
            }
            Event::Text(text) => text.xml10_content().into_owned(),
            Event::CData(text) => text.xml10_content().into_owned(),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.xml10_content());
                escape::unescape(&reference).map_err(|error| fail(&error.to_string()))?.into_owned()
            }
            Event::DocType(_) => return Err(fail("a descriptor cannot have a DOCTYPE")),
            Event::Eof => match open.pop() {
                Some(Element { name, location, .. }) => {
                    return Err(
                        Diagnostic::error(format!("`<{name}>` is never closed")).at(location)
                    );
                }
                None => return root.ok_or_else(|| fail("the file has no element")),
            },
            _ => continue,
        };
        match open.last_mut() {
            Some(element) => element.text += &text,
            None if text.trim().is_empty() => {}
            None => return Err(fail("this text is outside any element")),
        }
    }
}

impl Element {
    fn open(
        tag: &BytesStart<'_>,
        location: Location,
        document: &Document,
    ) -> Result<Self, Diagnostic> {
        let fail = |message: String| Diagnostic::error(message).at(location.clone());
        let mut fields = Vec::new();
        // Checking for repeats would take quadratic time, and a repeated key has a meaning.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| fail(error.to_string()))?;
            let key = attribute.key.0;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let form = Form::Text(value.map_err(|error| fail(error.to_string()))?.into_owned());
            // The reader lends slices of the text.
            let start = key.as_ptr().addr().saturating_sub(document.text().as_ptr().addr());
            let span = start..start + key.len() + attribute.value.len() + r#"="""#.len();
            // Those name namespaces and schemas, for editors.
            if !key.starts_with("xmlns") && !key.starts_with("xsi:") {
                fields.push((key.to_owned(), Node { location: document.locate(span), form }));
            }
        }
        Ok(Self { name: tag.name().0.to_owned(), location, fields, text: String::new() })
    }

    fn is_list(&self) -> bool {
        LISTS.iter().any(|name| name.eq_ignore_ascii_case(&self.name))
    }

    fn close(self, is_typed: bool) -> Result<(String, Node), Diagnostic> {
        let is_list = self.is_list();
        let Self { name, location, mut fields, text } = self;
        let form = match text.trim() {
            "" if is_list => Form::List(fields.into_iter().map(|(_, node)| node).collect()),
            "" => {
                if is_typed {
                    let class = Node { location: location.clone(), form: Form::Text(name.clone()) };
                    fields.insert(0, ("Type".to_owned(), class));
                }
                Form::Record(fields)
            }
            text if fields.is_empty() && !is_list => Form::Text(text.to_owned()),
            _ => {
                let message = format!("`<{name}>` cannot have text beside attributes or elements");
                return Err(Diagnostic::error(message).at(location));
            }
        };
        Ok((name, Node { location, form }))
    }
}
