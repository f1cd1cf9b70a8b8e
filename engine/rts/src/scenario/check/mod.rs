//! What the types of a scenario cannot say: that its names exist and its numbers are sane.

mod orders;
mod starts;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use phalanx_content::limits::{self, AMOUNT, COORDINATE};
use phalanx_content::ron_file::Step::{self, Field, Item};
use phalanx_content::{Diagnostic, Diagnostics, Problem, SuggestionLimit};
use phalanx_core::{Content, Id, Name, Rank, Resource, Surface, Template};

use super::file::{Map, Placement, Player, Rect, ScenarioFile, Veterancy};
use super::forms::Forms;
use crate::map::MapLayout;
use crate::model::{Ladder, MOST_OWN_GROUNDS, Science, rank, surface};

const ANYWHERE: RangeInclusive<f32> = -COORDINATE..=COORDINATE;

impl ScenarioFile {
    /// Reports every unknown order or name and every number out of range, each at its line.
    pub fn check(&self, content: &Content) -> Diagnostics {
        self.check_with_layout(content).0
    }

    /// Also gives the map that it read or generated to do that.
    pub(super) fn check_with_layout(&self, content: &Content) -> (Diagnostics, Option<MapLayout>) {
        let mut diagnostics = Diagnostics::default();
        let layout = self.layout(content, &mut diagnostics);
        // With no map, every place, start and label that depends on it would be blamed too.
        if layout.is_none() && diagnostics.errors() > 0 {
            return (diagnostics, None);
        }
        let size = layout.as_ref().map_or(self.scenario.map.size, |it| it.size().into());
        let of_map = layout.iter().flat_map(|it| &it.objects).filter_map(|it| it.label.as_deref());
        let (scenario, forms) = (&self.scenario, &Forms::of(content));
        let placed = scenario.objects.iter().filter_map(|placement| placement.label.as_deref());
        let made = scenario.orders.iter().flat_map(|each| forms.new_labels(&each.order));
        let mut checker = Checker {
            file: self,
            content,
            forms,
            players: &scenario.players.iter().map(|player| player.name.as_str()).collect(),
            labels: &placed.chain(made).chain(of_map).collect(),
            map_size: Some(size).filter(|size| size.0 > 0.0 && size.1 > 0.0),
            path: Vec::new(),
            suggestions: SuggestionLimit::default(),
            diagnostics,
        };
        checker.inside(Field("map"), |checker| checker.map(&scenario.map));
        checker.players(&scenario.players);
        checker.roles(&scenario.players);
        checker.starts(&scenario.players, layout.as_ref());
        checker.objects(&super::starts::resolve(scenario, layout.as_ref()));
        checker.each("orders", &scenario.orders, Checker::scheduled);
        (checker.diagnostics, layout)
    }
}

struct Checker<'a> {
    file: &'a ScenarioFile,
    content: &'a Content,
    forms: &'a Forms,
    players: &'a BTreeSet<&'a str>,
    labels: &'a BTreeSet<&'a str>,
    /// None if it makes no sense, which is an error of its own.
    map_size: Option<(f32, f32)>,
    /// The way to the value being checked.
    path: Vec<Step<'static>>,
    suggestions: SuggestionLimit,
    diagnostics: Diagnostics,
}

impl Checker<'_> {
    fn map(&mut self, map: &Map) {
        self.map_source(map);
        if map.size.0 <= 0.0 || map.size.1 <= 0.0 {
            self.report("size", Problem::error("the map's `size` must be positive"));
        } else {
            self.pair("size", map.size, 0.0..=COORDINATE);
        }
        for (field, rects) in
            [("cliffs", &map.cliffs), ("water", &map.water), ("rubble", &map.rubble)]
        {
            self.each(field, rects, |checker, &rect| checker.rectangle(["from", "to"], rect));
        }
        for (name, rects) in &map.ground {
            let surface = self.defined::<Surface>("ground", "surface", name);
            if surface
                .is_some_and(|it| it.index() >= surface::KEYWORDS.end() as usize + MOST_OWN_GROUNDS)
            {
                let message = format!(
                    "`{name}` is beyond the limit of {MOST_OWN_GROUNDS} surfaces of a game's own"
                );
                self.report("ground", Problem::error(message));
            }
            rects.iter().for_each(|&rect| self.rectangle(["ground"; 2], rect));
        }
        if let Some(heightmap) = &map.heightmap {
            self.inside(Field("heightmap"), |checker| {
                checker.number("height", heightmap.height, 0.0..=COORDINATE);
                checker.number("cliff_slope", heightmap.cliff_slope, 0.0..=COORDINATE);
                checker.number("water_level", heightmap.water_level.unwrap_or(0.0), ANYWHERE);
            });
        }
    }

    fn players(&mut self, players: &[Player]) {
        let (mut seen, mut count) = (BTreeSet::new(), 0);
        self.each(
            "players",
            players,
            |checker, Player { name, money, resources, sciences, .. }| {
                if !seen.insert(name) {
                    checker
                        .report("name", Problem::error(format!("two players are named `{name}`")));
                }
                count += 1;
                if count == limits::PLAYERS + 1 {
                    let message = format!("there are more than the limit of {} players", count - 1);
                    checker.report("name", Problem::error(message));
                }
                if *money != Player::USUAL_MONEY {
                    checker.number("money", *money as f32, -AMOUNT..=AMOUNT);
                }
                for (resource, &amount) in resources {
                    checker.defined::<Resource>("resources", "resource", resource);
                    checker.number("resources", amount as f32, -AMOUNT..=AMOUNT);
                }
                sciences
                    .iter()
                    .for_each(|it| _ = checker.defined::<Science>("sciences", "science", it));
            },
        );
    }

    fn objects(&mut self, objects: &[Placement]) {
        let mut total = 0;
        self.each("objects", objects, |checker, placement| {
            checker.defined::<Template>("template", "template", &placement.template);
            if let Some(player) = &placement.player {
                checker.listed("player", "player", player, checker.players);
            }
            checker.rank(placement);
            if placement.from_start {
                let message = "`from_start` needs a `player` who has one of the map's starts";
                checker.report("from_start", Problem::error(message));
            }
            checker.pair("at", placement.at, ANYWHERE);
            checker.number("facing", placement.facing, ANYWHERE);
            checker.pair("area", placement.area, 0.0..=COORDINATE);

            let had_room = total <= limits::OBJECTS;
            total += u64::from(placement.count);
            if had_room && total > limits::OBJECTS {
                let message =
                    format!("there are more than the limit of {} objects", limits::OBJECTS);
                checker.report("count", Problem::error(message));
            }
            if total <= limits::OBJECTS && [placement.at, placement.area].iter().all(is_sane) {
                checker.positions(placement);
            }
        });
    }

    fn rank(&mut self, placement: &Placement) {
        let Some(name) = &placement.rank else { return };
        if placement.veterancy != Veterancy::Regular {
            self.report("rank", Problem::error("give either `rank` or `veterancy`"));
        }
        let ladder = Ladder::of(self.content);
        if self
            .defined::<Rank>("rank", "rank", name)
            .is_some_and(|it| it != rank::REGULAR && ladder.level(it) == 0)
        {
            self.report(
                "rank",
                Problem::error(format!("no `Promotion` in `GameData` leads to `{name}`")),
            );
        }
    }

    fn positions(&mut self, placement: &Placement) {
        let Some((width, depth)) = self.map_size else { return };
        let Placement { at, area, .. } = placement;
        let corners = [-0.5, 0.5].map(|half| (at.0 + area.0 * half, at.1 + area.1 * half));
        if corners.into_iter().all(|corner| is_within(corner, (width, depth))) {
            return;
        }
        let mut outside = placement.positions().filter(|&at| !is_within(at, (width, depth)));
        let Some((x, y)) = outside.next() else { return };
        let Placement { template, count, .. } = placement;
        let (objects, first) = match outside.count() + 1 {
            _ if *count == 1 => (format!("`{template}` is"), ""),
            1 => (format!("1 of {count} `{template}` is"), ""),
            several => (format!("{several} of {count} `{template}` are"), "the first "),
        };
        let message = format!(
            "{objects} placed off the map, {first}at ({x}, {y}); \
             the map goes from (0, 0) to ({width}, {depth})"
        );
        let field = if is_within(placement.at, (width, depth)) { "area" } else { "at" };
        self.report(field, Problem::warning(message));
    }

    fn point(&mut self, field: &str, point @ (x, y): (f32, f32)) {
        self.pair(field, point, ANYWHERE);
        if let Some(size @ (width, depth)) = self.map_size
            && is_sane(&point)
            && !is_within(point, size)
        {
            let message =
                format!("({x}, {y}) is off the map, which goes from (0, 0) to ({width}, {depth})");
            self.report(field, Problem::warning(message));
        }
    }

    /// A rectangle may overhang the map, which is the easy way to reach its edge.
    fn rectangle(&mut self, fields: [&str; 2], Rect { from, to }: Rect) {
        self.pair(fields[0], from, ANYWHERE);
        self.pair(fields[1], to, ANYWHERE);
        let misses = |a: f32, b: f32, side: f32| a.max(b) < 0.0 || a.min(b) > side;
        if let Some((width, depth)) = self.map_size
            && [from, to].iter().all(is_sane)
            && (misses(from.0, to.0, width) || misses(from.1, to.1, depth))
        {
            let message = format!(
                "this rectangle is off the map, which goes from (0, 0) to ({width}, {depth})"
            );
            self.report(fields[0], Problem::warning(message));
        }
    }

    /// Checks a name that content defines.
    fn defined<N: Name>(&mut self, field: &str, noun: &str, name: &str) -> Option<Id<N>> {
        let found = self.content.find(name);
        if found.is_none() {
            self.unknown(field, noun, name, self.content.names::<N>());
        }
        found
    }

    /// Checks a name that the scenario defines.
    fn listed(&mut self, field: &str, noun: &str, name: &str, known: &BTreeSet<&str>) {
        if !known.contains(name) {
            self.unknown(field, noun, name, known.iter().copied());
        }
    }

    fn unknown<'n>(
        &mut self,
        field: &str,
        noun: &str,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) {
        let problem = Problem::error(format!("unknown {noun} `{name}`"));
        let problem = problem.suggest(name, self.suggestions.candidates(known));
        self.report(field, problem);
    }

    fn pair(&mut self, field: &str, (x, y): (f32, f32), range: RangeInclusive<f32>) {
        self.number(field, if range.contains(&x) { y } else { x }, range);
    }

    fn number(&mut self, field: &str, number: f32, range: RangeInclusive<f32>) {
        if !range.contains(&number) {
            let (least, most) = range.into_inner();
            let message = format!("`{field}` must be from {least} to {most}, but is {number:?}");
            self.report(field, Problem::error(message));
        }
    }

    fn each<'t, T>(
        &mut self,
        field: &'static str,
        items: &'t [T],
        mut check: impl FnMut(&mut Self, &'t T),
    ) {
        self.inside(Field(field), |checker| {
            for (index, item) in items.iter().enumerate() {
                checker.inside(Item(index), |checker| check(checker, item));
            }
        });
    }

    fn inside(&mut self, step: Step<'static>, check: impl FnOnce(&mut Self)) {
        self.path.push(step);
        check(self);
        self.path.pop();
    }

    fn report(&mut self, field: &str, problem: impl Into<Diagnostic>) {
        let path = [self.path.as_slice(), &[Field(field)]].concat();
        self.diagnostics.push(self.file.place(problem.into(), &path));
    }
}

fn is_sane((x, y): &(f32, f32)) -> bool {
    ANYWHERE.contains(x) && ANYWHERE.contains(y)
}

fn is_within((x, y): (f32, f32), (width, depth): (f32, f32)) -> bool {
    (0.0..=width).contains(&x) && (0.0..=depth).contains(&y)
}
