//! Turns the words of content into ids.

use phalanx_content::{Problem, Reader, SuggestionLimit};
use phalanx_ecs::state::{Domain, Symbols};

use super::{Scale, Spelling};

/// The context of every [`Reader`] that the engine makes.
#[derive(Default)]
pub(crate) struct NameTable {
    pub(crate) symbols: Symbols,
    pub(crate) scale: Scale,
    /// For each domain that has undeclared keywords, the number of declared ones before them.
    declared: Vec<(Domain, u32)>,
    /// Other spellings of keywords.
    pub(crate) aliases: Vec<(Domain, &'static str, u32)>,
    /// For each kind of definition, how many there are.
    pub(crate) defined: Vec<(Domain, u32)>,
    suggestions: SuggestionLimit,
}

impl NameTable {
    pub(crate) fn new(symbols: Symbols, scale: Scale) -> Self {
        Self { symbols, scale, ..Self::default() }
    }

    fn alias(&self, domain: Domain, word: &str) -> Option<u32> {
        let found =
            self.aliases.iter().find(|it| it.0 == domain && it.1.eq_ignore_ascii_case(word));
        found.map(|&(.., index)| index)
    }

    /// The warning for a word that is none of the first names of a domain.
    fn unknown(&mut self, domain: Domain, word: &str, count: u32) -> Problem {
        Problem::warning(format!("unknown {} `{word}`", domain.name())).suggest(
            word,
            self.suggestions.candidates(self.symbols.names(domain).take(count as usize)),
        )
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
    warns_once_defined: bool,
    word: &str,
    reader: &mut Reader<'_>,
) -> Option<u32> {
    let name_table = reader.context::<NameTable>()?;
    if spelling == Spelling::Free {
        let index = name_table.symbols.intern(domain, word);
        let defined = name_table.defined.iter().find(|(each, _)| *each == domain);
        if let Some(&(_, count @ 1..)) =
            defined.filter(|&&(_, count)| warns_once_defined && index >= count)
        {
            let warning = name_table.unknown(domain, word, count);
            reader.report(warning);
        }
        return Some(index);
    }
    let mut found = find_name(&name_table.symbols, domain, spelling, word)
        .or_else(|| name_table.alias(domain, word));
    let declared = name_table.declared(domain);
    if found.is_some_and(|index| declared.is_none_or(|count| index < count)) {
        return found;
    }

    let count = declared.unwrap_or(name_table.symbols.names(domain).len() as u32);
    let warning = name_table.unknown(domain, word, count);
    if spelling == Spelling::Keyword && found.is_none() {
        if declared.is_none() {
            name_table.declared.push((domain, count));
        }
        found = Some(name_table.symbols.intern(domain, word));
    }
    reader.report(warning);
    found
}
