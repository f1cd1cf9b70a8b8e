//! Descriptors as the table that a Lua file returns.

use std::collections::BTreeMap;

use phalanx_content::descriptor::{Allowance, Form, Node};
use phalanx_content::{Diagnostic, Document, Location, limits};
use phalanx_core::descriptor::Value;

use crate::convert::Copier;
use crate::limits::INSTRUCTIONS;
use crate::machine::Script;

pub(crate) fn read(document: &Document) -> Result<Node, Diagnostic> {
    let result = Script::new(document).call(INSTRUCTIONS, |machine| {
        machine.load(|[result, _]| Copier::new(limits::DESCRIPTOR_VALUES).copy(result))
    });
    match result.map_err(|fault| fault.diagnose(document))? {
        table @ (Value::List(_) | Value::Table(_)) => {
            Reader::new(document).node(&table, 0, 0).map(|(node, _)| node)
        }
        _ => Err(Diagnostic::error("this file must return a table").at(document.line(usize::MAX))),
    }
}

/// A table does not remember where it was written, so its place is guessed: the first mention of
/// its name, class or key from the place of the table around it.
struct Reader<'a> {
    document: &'a Document,
    mentions: BTreeMap<&'a str, Vec<usize>>,
    allowance: Allowance,
}

impl<'a> Reader<'a> {
    fn new(document: &'a Document) -> Self {
        let mut mentions = BTreeMap::<_, Vec<_>>::new();
        let code = document.text().lines().filter_map(|line| line.split("--").next());
        for word in
            code.flat_map(|line| line.split(|each: char| !each.is_alphanumeric() && each != '_'))
        {
            mentions
                .entry(word)
                .or_default()
                .push(word.as_ptr().addr() - document.text().as_ptr().addr());
        }
        Self { document, mentions, allowance: Allowance::default() }
    }

    /// The node for a value that is written at `from` or after it, and where it seems to be.
    fn node(
        &mut self,
        value: &Value,
        from: usize,
        depth: usize,
    ) -> Result<(Node, usize), Diagnostic> {
        let at = title(value).map_or(from, |title| self.find(title, from));
        let location = self.locate(at);
        self.allowance.spend(0, depth).map_err(|error| error.at(location.clone()))?;
        let form = match value {
            Value::List(items) => {
                let mut next = at;
                let nodes = items.iter().map(|item| {
                    let (node, at) = self.node(item, next, depth + 1)?;
                    next = at + usize::from(title(item).is_some());
                    Ok(node)
                });
                Form::List(nodes.collect::<Result<_, Diagnostic>>()?)
            }
            Value::Table(entries) => {
                let fields = entries.iter().map(|(key, value)| {
                    let Value::Text(key) = key else {
                        let error =
                            Diagnostic::error("a table must be a list, or have only names as keys");
                        return Err(error.at(location.clone()));
                    };
                    let line_start = at
                        - self
                            .document
                            .text()
                            .as_bytes()
                            .iter()
                            .take(at)
                            .rev()
                            .take(200)
                            .take_while(|&&byte| byte != b'\n')
                            .count();
                    Ok((
                        (**key).to_owned(),
                        self.node(value, self.find(key, line_start), depth + 1)?.0,
                    ))
                });
                Form::Record(fields.collect::<Result<_, _>>()?)
            }
            Value::Text(text) => Form::Text((**text).to_owned()),
            Value::Integer(number) => Form::Text(number.to_string()),
            Value::Number(number) => Form::Text(number.to_string()),
            &Value::Bool(is_true) => Form::Text(if is_true { "Yes" } else { "No" }.to_owned()),
            Value::Nil | Value::Object(_) | Value::Point(_) => Form::Text("None".to_owned()),
        };
        Ok((Node { location, form }, at))
    }

    /// A helper above may have made the table, so the search wraps round.
    fn find(&self, word: &str, from: usize) -> usize {
        let places = self.mentions.get(word).map_or(&[][..], Vec::as_slice);
        let next = places.get(places.partition_point(|&at| at < from));
        next.or(places.first()).copied().unwrap_or(from)
    }

    fn locate(&self, at: usize) -> Location {
        self.document.line(self.document.locate(at..at).line() as usize)
    }
}

fn title(value: &Value) -> Option<&str> {
    let Value::Table(entries) = value else { return None };
    // The keys are sorted, so a name comes before a type.
    entries.iter().find_map(|entry| match entry {
        (Value::Text(key), Value::Text(title))
            if matches!(&**key, "Name" | "Type" | "name" | "type") =>
        {
            Some(&**title)
        }
        _ => None,
    })
}
