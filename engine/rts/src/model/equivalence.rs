//! Which templates count as one another.

use phalanx_core::Content;
use phalanx_core::prelude::*;

/// Reskins and build variations stand for their originals, and the other way round.
pub(crate) fn are_equivalent(content: &Content, a: TemplateId, b: TemplateId) -> bool {
    let varies_to = |a, b| content.template(a).is_some_and(|a| a.variations().contains(&b));
    let original = |id| {
        let name = content.name(id);
        let reskin = content.library().template(name).filter(|source| source.is_reskin());
        reskin.and_then(|source| source.parent()).unwrap_or(name)
    };
    a == b || varies_to(a, b) || varies_to(b, a) || original(a) == original(b)
}
