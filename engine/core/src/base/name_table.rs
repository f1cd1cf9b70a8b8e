//! Turns the words of content into ids.

use phalanx_content::{Problem, Reader};
use phalanx_ecs::state::{Domain, Symbols};

use super::{Scale, Spelling};

/// The context of every [`Reader`] that the engine makes.
#[derive(Default)]
pub(crate) struct NameTable {
    pub(crate) symbols: Symbols,
    pub(crate) scale: Scale,
    /// For each domain that has undeclared keywords, the number of declared ones before them.
    declared: Vec<(Domain, u32)>,
}

impl NameTable {
    pub(crate) fn new(symbols: Symbols, scale: Scale) -> Self {
        Self { symbols, scale, declared: Vec::new() }
    }

    fn declared(&self, domain: Domain) -> Option<u32> {
        self.declared.iter().find(|(each, _)| *each == domain).map(|&(_, count)| count)
    }
}

pub(crate) fn find_name(
    symbols: &Symbols,
    domain: Domain,
    spelling: Spelling,
    word: &str,
) -> Option<u32> {
    symbols.find(domain, word).or_else(|| {
        let mut names = (spelling == Spelling::Keyword).then(|| symbols.names(domain))?;
        names.position(|name| name.eq_ignore_ascii_case(word)).map(|index| index as u32)
    })
}

pub(crate) fn resolve_name(
    domain: Domain,
    spelling: Spelling,
    word: &str,
    reader: &mut Reader<'_>,
) -> Option<u32> {
    let name_table = reader.context::<NameTable>()?;
    if spelling == Spelling::Free {
        return Some(name_table.symbols.intern(domain, word));
    }
    let mut found = find_name(&name_table.symbols, domain, spelling, word);
    let declared = name_table.declared(domain);
    if found.is_some_and(|index| declared.is_none_or(|count| index < count)) {
        return found;
    }

    let count = declared.unwrap_or(name_table.symbols.names(domain).len() as u32);
    let warning = Problem::warning(format!("unknown {} `{word}`", domain.name()))
        .suggest(word, name_table.symbols.names(domain).take(count as usize));
    if spelling == Spelling::Keyword && found.is_none() {
        if declared.is_none() {
            name_table.declared.push((domain, count));
        }
        found = Some(name_table.symbols.intern(domain, word));
    }
    reader.report(warning);
    found
}
