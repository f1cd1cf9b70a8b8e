//! Turns the words of content into ids.

use phalanx_content::{Problem, Reader};
use phalanx_ecs::state::{Domain, Symbols};

use super::Spelling;
use crate::Scale;

/// The context of every [`Reader`] that the engine makes.
#[derive(Default)]
pub(crate) struct Lexicon {
    pub(crate) symbols: Symbols,
    pub(crate) scale: Scale,
    /// For each domain that has undeclared keywords, the number of declared ones before them.
    declared: Vec<(Domain, u32)>,
}

impl Lexicon {
    pub(crate) fn new(symbols: Symbols, scale: Scale) -> Self {
        Self { symbols, scale, declared: Vec::new() }
    }

    fn declared(&self, domain: Domain) -> Option<u32> {
        self.declared.iter().find(|(each, _)| *each == domain).map(|&(_, count)| count)
    }
}

pub(crate) fn find(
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

pub(super) fn resolve(
    domain: Domain,
    spelling: Spelling,
    word: &str,
    reader: &mut Reader<'_>,
) -> Option<u32> {
    let lexicon = reader.context::<Lexicon>()?;
    if spelling == Spelling::Free {
        return Some(lexicon.symbols.intern(domain, word));
    }
    let mut found = find(&lexicon.symbols, domain, spelling, word);
    let declared = lexicon.declared(domain);
    if found.is_some_and(|index| declared.is_none_or(|count| index < count)) {
        return found;
    }

    let count = declared.unwrap_or(lexicon.symbols.names(domain).len() as u32);
    let warning = Problem::warning(format!("unknown {} `{word}`", domain.name()))
        .suggest(word, lexicon.symbols.names(domain).take(count as usize));
    if spelling == Spelling::Keyword && found.is_none() {
        if declared.is_none() {
            lexicon.declared.push((domain, count));
        }
        found = Some(lexicon.symbols.intern(domain, word));
    }
    reader.report(warning);
    found
}
