//! Finds the name that a misspelt one was meant to be.

/// No real name is longer, and comparing two names takes time in the product of their lengths.
const LONGEST: usize = 128;

/// The candidate fewest edits away, ignoring case, if any is close. Ties go by name.
pub(crate) fn closest(
    wrong: &str,
    candidates: impl IntoIterator<Item = impl AsRef<str>>,
) -> Option<String> {
    if wrong.is_empty() || wrong.len() > LONGEST {
        return None;
    }
    let tolerance = (wrong.len() / 3).clamp(1, 4);
    let rank = |candidate: &str| {
        if candidate == wrong || candidate.len().abs_diff(wrong.len()) > tolerance {
            return None;
        }
        let edits = typos(wrong, candidate);
        (edits <= tolerance).then(|| (edits, candidate.to_owned()))
    };
    candidates.into_iter().filter_map(|each| rank(each.as_ref())).min().map(|(_, name)| name)
}

/// Whether two names differ, apart from case, by at most one letter that is added, left out,
/// replaced or swapped with the next.
pub fn is_one_typo_from(written: &str, name: &str) -> bool {
    written.chars().count().abs_diff(name.chars().count()) <= 1 && typos(written, name) <= 1
}

fn typos(written: &str, name: &str) -> usize {
    strsim::osa_distance(&written.to_ascii_lowercase(), &name.to_ascii_lowercase())
}

/// Limits the searches for a suggestion in a list that grows with the input, so that a file of
/// nothing but wrong names still takes linear time.
#[derive(Debug, Default)]
pub struct SuggestionLimit {
    searches: usize,
    names: usize,
}

impl SuggestionLimit {
    const SEARCHES: usize = 100;
    const NAMES: usize = 200_000;

    /// All the candidates, until there have been 100 searches and 200,000 candidates. Then none.
    pub fn candidates<I: Iterator>(&mut self, all: I) -> std::iter::Take<I> {
        self.searches += 1;
        self.names = self.names.saturating_add(all.size_hint().1.unwrap_or(usize::MAX));
        let is_allowed = self.searches <= Self::SEARCHES || self.names <= Self::NAMES;
        all.take(if is_allowed { usize::MAX } else { 0 })
    }
}
