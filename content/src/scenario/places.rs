//! Finds where a value is written in a scenario file, which serde does not remember.

use std::sync::Arc;

use crate::descriptor::{Form, Node, ron_tree};
use crate::diagnostics::Source;
use crate::{Document, Location};

/// One step from a value to a value inside it.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Field(&'static str),
    Item(usize),
}

/// Every value of a file, with its place.
pub(super) struct Places(Node);

impl Places {
    /// The text must have been read as a scenario, so that it is no deeper than a scenario's types.
    pub(super) fn of(source: &Arc<Source>) -> Option<Self> {
        ron_tree::read_within(&Document::of_any_size(Arc::clone(source)), None).ok().map(Self)
    }

    /// The place of the value at the end of `path`, or as far along it as the file goes.
    pub(super) fn locate(&self, path: &[Step]) -> Location {
        let mut node = &self.0;
        for &step in path {
            let inner = match (step, &node.form) {
                (Step::Field(name), Form::Record(fields)) => {
                    fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
                }
                (Step::Item(index), Form::List(items)) => items.get(index),
                _ => None,
            };
            let Some(inner) = inner else { break };
            node = inner;
        }
        node.location.clone()
    }
}
