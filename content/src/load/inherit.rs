//! Builds each template on its parent, wherever the two are written.

use super::block::{Block, Named};
use super::template::TemplateSource;
use super::template_builder::{Finished, Rule, TemplateBuilder};
use crate::diagnostics::{Diagnostic, Diagnostics, SuggestionLimit};
use crate::dialect::Dialect;
use crate::limits;

/// A template's blocks, and its parent.
struct Node<'a> {
    name: &'a str,
    blocks: Vec<&'a Block>,
    /// The block that decides the parent: the last that names one, or else the first.
    header: &'a Block,
    /// The parent that `header` names, if it exists.
    parent: Option<usize>,
}

/// The templates, sorted by name. One whose ancestry is broken inherits nothing.
pub(super) fn resolve(
    named: Named<'_>,
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> Vec<TemplateSource> {
    if let Some(blocks) = named.values().nth(limits::TEMPLATES) {
        let error =
            Diagnostic::error(format!("there are more than {} templates", limits::TEMPLATES));
        diagnostics.push(error.at(blocks[0].entry.location()));
        return Vec::new();
    }
    let nodes = link(named, diagnostics);
    let default = dialect.inheritance().default.map(|default| default.name);
    let default = nodes.iter().position(|node| Some(node.name) == default);
    let base_of = |index: usize| nodes[index].parent.or(default.filter(|&other| other != index));

    let mut finished: Vec<Option<Finished>> = nodes.iter().map(|_| None).collect();
    let mut allowance = Some(limits::INHERITED);
    for index in parents_first(&nodes, base_of, diagnostics) {
        let node = &nodes[index];
        let base = base_of(index).and_then(|base| finished[base].as_ref());
        let base = base.filter(|base| within_limits(node, base, &mut allowance, diagnostics));
        finished[index] = Some(build(node, base, dialect, diagnostics));
    }
    finished.into_iter().flatten().map(|each| each.template).collect()
}

/// Finds the parent of each reskin and child.
fn link<'a>(named: Named<'a>, diagnostics: &mut Diagnostics) -> Vec<Node<'a>> {
    let names: Vec<&str> = named.keys().copied().collect();
    let mut suggestions = SuggestionLimit::default();
    let mut find_parent = |name: &str, header: &Block| {
        let keyword = header.entry.key();
        let diagnostic = match header.entry.words().nth(1) {
            _ if keyword == "Object" => return None,
            None => Diagnostic::error(format!("`{keyword} {name}` needs the name of a parent")),
            Some(parent) => match names.binary_search(&parent) {
                Ok(index) => return Some(index),
                Err(_) => Diagnostic::warning(format!("unknown parent template `{parent}`"))
                    .suggest(
                        parent,
                        suggestions.candidates(names.iter().filter(|&&other| other != name)),
                    )
                    .help(format!("`{name}` is read as a plain `Object`")),
            },
        };
        diagnostics.push(diagnostic.at(header.entry.location()));
        None
    };
    let nodes = named.into_iter().map(|(name, blocks)| {
        let header =
            *blocks.iter().rfind(|block| block.entry.key() != "Object").unwrap_or(&blocks[0]);
        Node { name, parent: find_parent(name, header), header, blocks }
    });
    nodes.collect()
}

/// Orders the nodes so that each follows its base, except for one in each cycle.
fn parents_first(
    nodes: &[Node<'_>],
    base_of: impl Fn(usize) -> Option<usize>,
    diagnostics: &mut Diagnostics,
) -> Vec<usize> {
    let mut is_seen = vec![false; nodes.len()];
    let mut order = Vec::with_capacity(nodes.len());
    for start in 0..nodes.len() {
        let placed = order.len();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| !is_seen[index]) {
            is_seen[index] = true;
            order.push(index);
            next = base_of(index);
        }
        let ancestors = &mut order[placed..];
        if let Some(again) = ancestors.iter().position(|&index| Some(index) == next) {
            diagnostics.push(cycle(nodes, &ancestors[again..]));
        }
        ancestors.reverse();
    }
    order
}

fn cycle(nodes: &[Node<'_>], members: &[usize]) -> Diagnostic {
    const SHOWN: usize = 8;
    let first = &nodes[members[0]];
    let mut names: Vec<&str> = members.iter().take(SHOWN).map(|&index| nodes[index].name).collect();
    names.extend((members.len() > SHOWN).then_some("..."));
    names.push(first.name);
    Diagnostic::error(format!("inheritance cycle: {}", names.join(" -> ")))
        .at(first.header.entry.location())
}

/// Whether `node` may inherit from `base`. `allowance` is `None` once it is spent.
fn within_limits(
    node: &Node<'_>,
    base: &Finished,
    allowance: &mut Option<usize>,
    diagnostics: &mut Diagnostics,
) -> bool {
    let Some(left) = *allowance else { return false };
    *allowance = left.checked_sub(base.template.entries.len() + base.template.modules.len());
    let message = if allowance.is_none() {
        format!("templates inherit more than the limit of {} lines in all", limits::INHERITED)
    } else if base.ancestors >= limits::INHERITANCE_DEPTH {
        format!("inheritance goes deeper than the limit of {}", limits::INHERITANCE_DEPTH)
    } else {
        return true;
    };
    diagnostics.push(Diagnostic::error(message).at(node.header.entry.location()));
    false
}

fn build(
    node: &Node<'_>,
    base: Option<&Finished>,
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> Finished {
    let first = node.blocks[0];
    let mut builder = TemplateBuilder::new(node.name, base, dialect, diagnostics);
    for block in &node.blocks {
        let rule = match block.entry.key() {
            key if dialect.is_reskin(key) && node.parent.is_some() => Rule::Reskin,
            _ if node.parent.is_none() && block.layer == first.layer => Rule::Object,
            _ => Rule::Child,
        };
        builder.apply(block.entries(), rule);
    }
    let parent = node.parent.and(base).map(|base| base.template.name.clone());
    let is_reskin = parent.is_some() && dialect.is_reskin(node.header.entry.key());
    builder.finish(first.entry.location(), parent, is_reskin)
}
