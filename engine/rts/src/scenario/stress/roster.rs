//! Which of some content's templates fight a mass battle.

use std::collections::BTreeSet;
use std::sync::Arc;

use phalanx_content::Problem;
use phalanx_core::Content;
use phalanx_core::prelude::*;

use crate::model::{Arsenal, Drive, HasAi, Price, firing_distance, kind, serial};

/// Content whose buttons make so many fighters is apt to have props and parts among its others.
const LARGE: usize = 12;

/// What one object of a template costs, in money and in all other resources together.
pub fn unit_price(template: &Template) -> u64 {
    let amounts = template.facet::<Price>().map(Price::listed).unwrap_or_default();
    amounts.iter().map(|(_, amount)| amount.max(0) as u64).sum()
}

/// The template that stands for one with build variations.
pub(super) fn played_by<'a>(template: &'a Template, content: &'a Content) -> &'a Template {
    template.variations().first().and_then(|&id| content.template(id)).unwrap_or(template)
}

pub(super) fn is_mobile(template: &Template) -> bool {
    template.facet::<HasAi>().is_some()
        && template.facet::<Drive>().is_some_and(|it| it.healthy.speed > 0.0)
}

/// The armed, mobile templates. As long as others remain, it leaves out what flies and what cannot fire
/// at the ground. Of large content it takes only what a button makes.
pub(super) fn of(content: &Content) -> Result<Vec<&Template>, Problem> {
    let arsenal = |it: &Template| played_by(it, content).facet::<Arc<Arsenal>>().cloned();
    let is_fit = |it: &&Template| {
        let it = played_by(it, content);
        is_mobile(it)
            && it.part::<Health>().is_some()
            && firing_distance(it, it).is_some()
            && ![kind::PROJECTILE, kind::DRONE, kind::UNATTACKABLE]
                .into_iter()
                .any(|kind| serial::is_kind(it, kind))
    };
    let mut all: Vec<_> = content.templates().iter().filter(is_fit).collect();
    prefer(&mut all, 1, |it| {
        played_by(it, content).facet::<Drive>().is_some_and(|it| it.cruise_height == 0.0)
    });
    prefer(&mut all, 1, |it| arsenal(it).is_some_and(|it| it.hurts_the_ground()));
    let buttons = content.library().definitions("CommandButton").iter().flat_map(|it| it.entries());
    let made: BTreeSet<_> =
        buttons.filter(|it| it.key() == "Object").flat_map(|it| it.words()).collect();
    prefer(&mut all, LARGE, |it| made.contains(it.name()));
    if all.is_empty() {
        return Err(Problem::error(
            "the content has no template with a weapon, a locomotor, a body and an AI to fight a battle with",
        ));
    }
    Ok(all)
}

/// Keeps those that pass a test, if at least so many do.
fn prefer(all: &mut Vec<&Template>, least: usize, passes: impl Fn(&Template) -> bool) {
    if all.iter().filter(|it| passes(it)).count() >= least {
        all.retain(|it| passes(it));
    }
}

pub(super) fn named<'a, 'n>(
    names: impl Iterator<Item = &'n str>,
    content: &'a Content,
) -> Result<Vec<&'a Template>, Problem> {
    let find = |name| {
        let unknown = || {
            Problem::error(format!("unknown template `{name}`"))
                .suggest(name, content.names::<Template>())
        };
        let template =
            content.find(name).and_then(|id| content.template(id)).ok_or_else(unknown)?;
        let stuck =
            || Problem::error(format!("`{name}` cannot move, so it cannot march to a battle"));
        is_mobile(played_by(template, content)).then_some(template).ok_or_else(stuck)
    };
    names.map(find).collect()
}
