//! Checks where a scenario's map comes from, and the starts that its players take.

use std::collections::BTreeMap;

use phalanx_content::Problem;
use phalanx_content::ron_file::Step::Field;
use phalanx_core::Template;

use super::Checker;
use crate::map::MapLayout;
use crate::model::Faction;
use crate::players::NamedStrategy;
use crate::scenario::file::{Map, Player};

impl Checker<'_> {
    pub(super) fn map_source(&mut self, map: &Map) {
        let sources = [
            ("file", map.file.is_some()),
            ("generate", map.generate.is_some()),
            ("heightmap", map.heightmap.is_some()),
        ];
        let mut given = sources.into_iter().filter(|&(_, is_given)| is_given).map(|(name, _)| name);
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => {
                let message = format!("a map cannot have both `{first}` and `{second}`");
                self.report(second, Problem::error(message));
            }
            (Some(field @ ("file" | "generate")), _) if map.size != Map::default().size => {
                let message = format!("`size` has no effect, since `{field}` decides it");
                self.report("size", Problem::warning(message));
            }
            _ => {}
        }
        if let Some(supply) = map.generate.as_ref().and_then(|it| it.supply.as_ref()) {
            self.inside(Field("generate"), |it| {
                it.defined::<Template>("supply", "template", supply);
            });
        }
    }

    pub(super) fn starts(&mut self, players: &[Player], layout: Option<&MapLayout>) {
        let numbers: Vec<_> = layout.iter().flat_map(|it| &it.starts).map(|it| it.number).collect();
        let mut taken = BTreeMap::new();
        self.each("players", players, |checker, Player { name, start, .. }| {
            let Some(start) = *start else { return };
            let message = match taken.insert(start, name) {
                Some(other) => format!("`{other}` has start {start} too"),
                None if numbers.is_empty() => "the map has no starts".to_owned(),
                None if numbers.contains(&start) => return,
                None => format!("the map has no start {start}; its starts are {numbers:?}"),
            };
            checker.report("start", Problem::error(message));
        });
        let mut free = numbers.len().saturating_sub(taken.len());
        self.each("players", players, |checker, Player { name, faction, start, .. }| {
            if faction.is_none() || start.is_some() {
            } else if numbers.is_empty() {
                let message =
                    format!("the map has no starts, so `{name}` gets no building and no units");
                checker.report("faction", Problem::warning(message));
            } else if let Some(left) = free.checked_sub(1) {
                free = left;
            } else {
                let message =
                    format!("the map has {} starts, and none is left for `{name}`", numbers.len());
                checker.report("faction", Problem::error(message));
            }
        });
    }

    pub(super) fn roles(&mut self, players: &[Player]) {
        self.each("players", players, |checker, player| {
            player
                .faction
                .iter()
                .for_each(|it| _ = checker.defined::<Faction>("faction", "faction", it));
            if player.faction(checker.content).is_some_and(|it| it.1.is_observer) {
                checker.report(
                    "faction",
                    Problem::error("an observer owns nothing, so it is no player of a scenario"),
                );
            }
            player
                .strategy
                .iter()
                .for_each(|it| _ = checker.defined::<NamedStrategy>("strategy", "strategy", it));
            let given =
                [("strength", player.strength.is_some()), ("strategy", player.strategy.is_some())];
            for (field, _) in given.into_iter().filter(|it| it.1 && !player.computer) {
                checker.report(field, Problem::error(format!("`{field}` needs `computer: true`")));
            }
        });
    }
}
