//! What people are shown in place of the names and amounts of content.

use phalanx_content::{Entry, Problem};
use phalanx_core::{Content, Id, Resource};
use phalanx_rts::{Item, Science, SpecialPower, resource};

use crate::failure::Failure;
use crate::page::grouped;

/// What Generals puts in front of its powers' names.
const POWER_PREFIXES: [&str; 3] = ["Superweapon", "SpecialPower", "SpecialAbility"];

pub(super) fn of_item(item: Item, content: &Content) -> String {
    match item {
        Item::Unit(id) | Item::Structure(id) => {
            let name = content.name(id);
            shown(name, content.library().template(name).map(|it| it.entries()))
        }
        Item::Upgrade(id) => of_definition("Upgrade", content.name(id), content),
    }
}

pub(super) fn of_science(science: Id<Science>, content: &Content) -> String {
    of_definition("Science", content.name(science), content)
}

pub(super) fn of_power(power: Id<SpecialPower>, content: &Content) -> String {
    let name = content.name(power);
    let rest =
        POWER_PREFIXES.iter().find_map(|it| name.split_once(it).filter(|it| !it.1.is_empty()));
    spaced(rest.map_or(name, |it| it.1))
}

/// The team that `--player` names, among some with their players' names.
pub(super) fn find_player<'a, T>(
    name: &str,
    players: impl Iterator<Item = (T, &'a str)>,
) -> Result<T, Failure> {
    let (teams, names): (Vec<_>, Vec<_>) = players.unzip();
    let found = teams.into_iter().zip(&names).find(|(_, each)| **each == name);
    found.map(|(team, _)| team).ok_or_else(|| {
        Failure::Problem(
            Problem::error(format!("unknown player `{name}`")).suggest(name, names.iter().copied()),
        )
    })
}

fn of_definition(keyword: &str, name: &str, content: &Content) -> String {
    shown(name, content.library().definition(keyword, name).map(|it| it.entries()))
}

/// A `DisplayName` is text, or in Generals a label such as `OBJECT:Ranger` in a file that we lack.
fn shown(name: &str, entries: Option<&[Entry]>) -> String {
    let entry = entries.into_iter().flatten().rfind(|it| it.key() == "DisplayName");
    let mut words = entry.map(Entry::words);
    let words: Vec<_> = std::iter::from_fn(|| words.as_mut()?.word("").ok()).collect();
    match words[..] {
        [] => spaced(name),
        [label] => spaced(label.rsplit(':').next().filter(|it| !it.is_empty()).unwrap_or(name)),
        _ => words.join(" "),
    }
}

/// `GLAScudStorm2` is `GLA Scud Storm 2`.
fn spaced(name: &str) -> String {
    let (letters, mut text): (Vec<_>, _) = (name.chars().collect(), String::new());
    for (index, &letter) in letters.iter().enumerate() {
        let (before, after) = (index.checked_sub(1).map(|it| letters[it]), letters.get(index + 1));
        let starts_word = before.is_some_and(|before| {
            (before.is_lowercase() && (letter.is_uppercase() || letter.is_numeric()))
                || (before.is_alphanumeric()
                    && letter.is_uppercase()
                    && after.is_some_and(|it| it.is_lowercase()))
        });
        text.extend(starts_word.then_some(' '));
        text.push(if letter == '_' { ' ' } else { letter });
    }
    text
}

/// Such as `$1,200  30 wood`.
pub(super) fn of_amounts(
    amounts: impl Iterator<Item = (Id<Resource>, i64)>,
    content: &Content,
) -> String {
    let each = amounts.map(|(each, amount)| match each == resource::MONEY {
        true => format!("${}", grouped(amount)),
        false => format!("{} {}", grouped(amount), content.name(each).to_lowercase()),
    });
    each.collect::<Vec<_>>().join("  ")
}

#[cfg(test)]
mod tests {
    use phalanx_content::Layer;

    use super::*;

    #[test]
    fn a_display_name_is_text_a_label_or_made_from_the_name() {
        let ini = "Object A\nDisplayName = Old mill\nEnd\nObject B\nDisplayName = OBJECT:GLAScudStorm2\nEnd\nObject Nuke_WarFactory\nEnd";
        let content = phalanx_rts::registry().load(&[Layer::memory("pack", [("a.ini", ini)])]);
        let shown = |name| of_item(Item::Unit(content.find(name).unwrap()), &content);
        assert_eq!(
            ["A", "B", "Nuke_WarFactory"].map(shown),
            ["Old mill", "GLA Scud Storm 2", "Nuke War Factory"]
        );
    }
}
