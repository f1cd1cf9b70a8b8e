//! Checks where a scenario's map comes from, and the starts that its players take.

use std::collections::BTreeMap;

use phalanx_content::Problem;
use phalanx_content::ron_file::Step::Field;
use phalanx_core::Template;

use super::Checker;
use crate::map::MapLayout;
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
    }
}
