//! Which templates count as one another.

use phalanx_core::Content;
use phalanx_core::prelude::*;

/// Reskins and build variations stand for their originals, and the other way round.
pub(crate) fn are_equivalent(content: &Content, a: TemplateId, b: TemplateId) -> bool {
    let Some((first, second)) = content.template(a).zip(content.template(b)) else { return a == b };
    first.original() == second.original()
        || first.variations().contains(&b)
        || second.variations().contains(&a)
}
