//! The keywords that code and content declare, and the scale that content may set.

use std::collections::{BTreeMap, BTreeSet};

use phalanx_content::{Diagnostic, Diagnostics, Entry, Library, Params, Problem, Reader};
use phalanx_ecs::state::{Domain, Symbols};

use crate::base::{Keywords, NameTable, Scale, Spelling, find_name};

#[derive(Clone)]
struct Declared {
    domain: Domain,
    /// The constant names by number. Two with one number are reported when content is loaded.
    fixed: BTreeSet<(u32, &'static str)>,
    loose: BTreeSet<String>,
}

/// The keys of `Declare` that set the scale.
#[derive(Params)]
struct ScaleKeys {
    tick_rate: Option<i64>,
    cell_size: Option<f32>,
}

#[derive(Clone, Default)]
pub(crate) struct DeclaredNames(BTreeMap<&'static str, Declared>);

impl DeclaredNames {
    pub(crate) fn add_fixed(&mut self, keywords: Keywords) {
        let numbered = (keywords.first..).zip(keywords.names.iter().copied());
        self.domain(keywords.domain).fixed.extend(numbered);
    }

    pub(crate) fn add_loose<'a>(&mut self, domain: Domain, names: impl Iterator<Item = &'a str>) {
        self.domain(domain).loose.extend(names.map(str::to_owned));
    }

    pub(crate) fn add_key(&mut self, key: &'static str, domain: Domain) {
        self.0.entry(key).or_insert(Declared { domain, fixed: [].into(), loose: [].into() });
    }

    fn domain(&mut self, domain: Domain) -> &mut Declared {
        let empty = || Declared { domain, fixed: BTreeSet::new(), loose: BTreeSet::new() };
        self.0.entry(domain.name()).or_insert_with(empty)
    }

    /// Numbers the keywords: constants first, then the rest of code's, then content's.
    pub(crate) fn name_table(
        &self,
        mut scale: Scale,
        library: &Library,
        report: &mut Diagnostics,
    ) -> NameTable {
        let mut symbols = Symbols::default();
        for Declared { domain, fixed, loose } in self.0.values() {
            let misplaced =
                fixed.iter().find(|&&(index, name)| symbols.intern(*domain, name) != index);
            if let Some((_, name)) = misplaced {
                let message = format!("the {} `{name}` cannot have its number", domain.name());
                let help = "each `keywords!` of a kind comes `after` the one before, and all are registered";
                report.push(Diagnostic::error(message).help(help));
            }
            loose.iter().for_each(|name| add(&mut symbols, *domain, name));
        }
        for entry in library.definitions("Declare").iter().flat_map(|block| block.entries()) {
            if let Err(problem) = self.declare(entry, &mut symbols, &mut scale, report) {
                report.push(problem.at(entry.location()));
            }
        }
        if let Err(problem) = check(scale) {
            report.push(Diagnostic::error(problem.message()));
            scale = Scale::default();
        }
        NameTable::new(symbols, scale)
    }

    fn declare(
        &self,
        entry: &Entry,
        symbols: &mut Symbols,
        scale: &mut Scale,
        report: &mut Diagnostics,
    ) -> Result<(), Problem> {
        match entry.key() {
            "TickRate" | "CellSize" => {
                let line = std::slice::from_ref(entry);
                let ScaleKeys { tick_rate, cell_size } =
                    Reader::new(report, &mut ()).read_known(line);
                let rate =
                    tick_rate.map_or(scale.ticks_per_second, |it| it.try_into().unwrap_or(0));
                *scale = check(Scale::new(rate, cell_size.unwrap_or(scale.cell)))?;
            }
            key => {
                let declared = self.0.get(key).ok_or_else(|| {
                    Problem::warning(format!("unknown key `{key}` in Declare"))
                        .suggest(key, self.0.keys().chain(&["TickRate", "CellSize"]))
                })?;
                entry.words().for_each(|name| add(symbols, declared.domain, name));
            }
        }
        Ok(())
    }
}

fn add(symbols: &mut Symbols, domain: Domain, name: &str) {
    if find_name(symbols, domain, Spelling::Keyword, name).is_none() {
        symbols.intern(domain, name);
    }
}

fn check(scale: Scale) -> Result<Scale, Problem> {
    if !(1..=1000).contains(&scale.ticks_per_second) {
        return Err(Problem::error("the tick rate must be from 1 to 1,000"));
    }
    if !(1e-3..=1e6).contains(&scale.cell) {
        return Err(Problem::error("the cell size must be from 0.001 to 1,000,000"));
    }
    Ok(scale)
}
