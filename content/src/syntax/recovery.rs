//! Judges lines that the grammar alone would misread.
//!
//! A missing `End` rarely unbalances a file: the next block's opener passes for a key, and its
//! `End` closes the wrong block. An unknown nested block does the reverse. These rules tell both
//! from the untidy but valid layout of real content.

use super::line::Line;
use super::scope::Scope;
use crate::dialect::{Dialect, Header};

/// Whether the line has just the shape of a definition's first line.
pub(super) fn is_header(line: &Line<'_>, after: &[Line<'_>], dialect: &Dialect) -> bool {
    let words = match dialect.kind(line.key()).map(|kind| kind.header) {
        Some(Header::Nameless) => 0,
        Some(Header::Name) => 1,
        Some(Header::NameAndParent) => 2,
        Some(Header::Values) | None => return false,
    };
    // A header may have an `=`, but so rarely that it takes a body below to believe it.
    line.words().count() == words && (!line.has_equals() || has_body(line, after))
}

/// Whether the line cannot belong to `scope`, which must therefore have lost its `End`.
pub(super) fn interrupts(
    line: &Line<'_>,
    after: &[Line<'_>],
    scope: &Scope<'_>,
    dialect: &Dialect,
) -> bool {
    starts_outer_block(line, scope, dialect)
        || (is_out_of_place(line, after, scope, dialect) && is_header(line, after, dialect))
}

fn starts_outer_block(line: &Line<'_>, scope: &Scope<'_>, dialect: &Dialect) -> bool {
    let key = line.key();
    let could_open = || match dialect.opens_with_words(key) {
        // A class we do not know may have any key, even `Body`.
        true => !scope.is_unknown || line.indent <= scope.opener.indent,
        false => line.text.len() == key.len(),
    };
    could_open() && scope.chain().skip(1).any(|outer| outer.opens(key))
}

/// Whether the line, if it has the shape of a header, cannot be a key of `scope` instead.
fn is_out_of_place(
    line: &Line<'_>,
    after: &[Line<'_>],
    scope: &Scope<'_>,
    dialect: &Dialect,
) -> bool {
    let key = line.key();
    let is_outdented = || line.indent <= scope.definition().indent;
    let is_suspect = match scope.outer {
        None if line.has_equals() => is_outdented(),
        None => key == scope.key() || dialect.is_template(key) || is_outdented(),
        // Modules have keys that name definitions, so only a template is sure to be new.
        Some(_) => dialect.is_template(key) && is_outdented(),
    };
    // Numbered slots below it tell a definition from a reference to one.
    let has_slots = || after.first().is_some_and(|next| next.key().parse::<u8>().is_ok());
    is_suspect && (!dialect.is_reference(scope.key(), key) || has_slots())
}

/// Whether a line that is not known to open a block evidently does.
pub(super) fn opens_unknown_block(
    line: &Line<'_>,
    after: &[Line<'_>],
    scope: &Scope<'_>,
    dialect: &Dialect,
) -> bool {
    if scope.is_unknown {
        let is_flat = line.indent <= scope.opener.indent;
        let may_be_empty = line.is_bare();
        return (is_flat && may_be_empty)
            || ((may_be_empty || has_body(line, after)) && has_own_end(line, after, scope));
    }
    if dialect.is_template(scope.key()) {
        return has_own_end(line, after, scope) && !dialect.is_object_key(line.key());
    }
    has_body(line, after) && line.is_bare() && has_own_end(line, after, scope)
}

fn has_body(line: &Line<'_>, after: &[Line<'_>]) -> bool {
    after.first().is_some_and(|next| next.indent > line.indent)
}

/// Whether an `End` lines up under the line, and `scope` goes on after that `End`.
fn has_own_end(line: &Line<'_>, after: &[Line<'_>], scope: &Scope<'_>) -> bool {
    let margin = scope.opener.indent;
    let mut rest = after.iter().skip_while(|inner| inner.indent > line.indent);
    line.indent > margin
        && rest.next().is_some_and(|end| end.is_end() && end.indent == line.indent)
        && rest
            .next()
            .is_some_and(|next| next.indent > margin || (next.is_end() && next.indent == margin))
}

/// Whether `next` is more of the list of flags that `line` starts.
pub(super) fn continues_list(
    line: &Line<'_>,
    next: &Line<'_>,
    scope: &Scope<'_>,
    dialect: &Dialect,
) -> bool {
    if next.has_equals() || next.is_end() || scope.opens(next.key()) {
        return false;
    }
    let is_flag = |word: &str| {
        word.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'+' | b'-'))
    };
    let is_all_flags =
        is_flag(next.key()) && next.words().all(is_flag) && !dialect.is_upper_case_key(next.key());
    let hangs_below = next.indent > line.indent
        && dialect.is_template(scope.key())
        && !dialect.is_object_key(next.key());
    is_all_flags || hangs_below
}

/// How many lines belong to a definition of unknown grammar that starts at `line`.
pub(super) fn extent(line: &Line<'_>, after: &[Line<'_>], dialect: &Dialect) -> usize {
    let is_indented = has_body(line, after);
    for (count, next) in after.iter().enumerate().filter(|(_, next)| next.indent <= line.indent) {
        if is_header(next, &after[count + 1..], dialect) {
            return count;
        }
        if is_indented && next.is_end() {
            return count + 1;
        }
    }
    after.len()
}
