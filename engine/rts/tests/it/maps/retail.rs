//! Real maps, beside a table of what another reader found in them.

use std::collections::BTreeMap;

use phalanx_core::NamedOrder;
use phalanx_rts::scenario::{Placement, Player, Scheduled};

use super::*;

fn ini_folder() -> PathBuf {
    std::env::var_os("PHALANX_GENERALS_INI").expect("set PHALANX_GENERALS_INI").into()
}

/// Each map's path, and its row of the table.
fn facts() -> Vec<(PathBuf, BTreeMap<String, String>)> {
    let named = std::env::var_os("PHALANX_GENERALS_MAPS");
    let folder = named.map_or_else(|| ini_folder().with_file_name("maps"), PathBuf::from);
    let table =
        std::fs::read_to_string(folder.join("facts.tsv")).expect("set PHALANX_GENERALS_MAPS");
    let mut lines = table.lines().map(|line| line.split('\t').map(str::to_owned));
    let titles = lines.next().unwrap();
    let rows = lines.map(|line| titles.clone().zip(line).collect::<BTreeMap<_, _>>());
    let rows: Vec<_> = rows.map(|row| (folder.join(&row["map"]), row)).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs the game's files"]
fn real_maps_match_the_table() {
    for (path, mut row) in facts() {
        let map = MapFile::open(&path).unwrap_or_else(|error| panic!("{error}"));
        let (it, pair) = (map.summary(), |[x, y]: [i32; 2]| format!("{x}x{y}"));
        let [h, b, p] =
            ["HeightMapData", "BlendTileData", "PolygonTriggers"].map(|n| it.versions[n]);
        let starts =
            map.starts().iter().map(|it| format!("{}:{:.0},{:.0}", it.number, it.at.x, it.at.y));
        let mut levels: Vec<_> = it.water_levels.iter().map(|&level| level as i32).collect();
        levels.sort_unstable();
        levels.dedup();
        let mut found = BTreeMap::from([
            ("compression", it.compression.replace("RefPack", "EAR")),
            ("versions", format!("H{h} B{b} P{p}")),
            ("size", pair(it.corners)),
            ("border", it.border.to_string()),
            ("playable", pair(it.playable)),
            ("min_height", format!("{:?}", it.heights[0])),
            ("max_height", format!("{:?}", it.heights[1])),
            ("cliff_cells", it.cliff_cells.to_string()),
            ("playable_cliff_cells", it.playable_cliff_cells.to_string()),
            ("objects", it.records.to_string()),
            ("placed", it.objects.to_string()),
            ("bridges", it.bridges.to_string()),
            ("sides", it.sides.to_string()),
            ("players", map.starts().len().to_string()),
            ("starts", starts.collect::<Vec<_>>().join(" ")),
            ("water_areas", it.water_levels.len().to_string()),
            ("water_levels", levels.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")),
        ]);
        // The table has the first boundary even where that is empty, and we take the largest.
        if row["playable"] == "0x0" {
            assert!(it.playable > [0, 0]);
            found
                .extend([("playable", "0x0".to_owned()), ("playable_cliff_cells", "0".to_owned())]);
        }
        row.remove("map");
        let found = found.into_iter().map(|(title, value)| (title.to_owned(), value));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), row, "{}", path.display());
    }
}

#[test]
#[ignore = "needs the game's files"]
fn a_tank_drives_from_each_start_to_the_next() {
    for (path, _) in facts() {
        let starts = MapFile::open(&path).unwrap().starts().to_vec();
        let trips = || starts.iter().zip(starts.iter().cycle().skip(1));
        let mut scenario = Scenario { content: vec![ini_folder()], ..Scenario::default() };
        scenario.map.file = Some(path.clone());
        for (from, to) in trips() {
            let (name, start) = (from.number.to_string(), Some(from.number));
            let (template, label) = ("AmericaTankCrusader".to_owned(), Some(name.clone()));
            let tank = Placement { template, player: label.clone(), label, ..Placement::default() };
            scenario.objects.push(Placement { from_start: true, ..tank });
            let order = NamedOrder::new("Move").with("to", to.at);
            scenario.orders.push(Scheduled { tick: 0, who: name.clone(), queued: false, order });
            scenario.players.push(Player { name, start, alliance: Some(1), ..Player::default() });
        }
        let file = ScenarioFile::from(scenario);
        let content = registry().load(&file.layers());
        assert_eq!(content.diagnostics().errors(), 0, "{}", content.diagnostics());
        let mut sim = stage(&file, &content).unwrap_or_else(|problems| panic!("{problems}"));
        run(&mut sim, 7000);
        for (from, to) in trips() {
            let at = place(&sim, &from.number.to_string()).truncate();
            assert!(at.distance(to.at) < 20.0, "{}: from {}, at {at}", path.display(), from.number);
        }
    }
}
