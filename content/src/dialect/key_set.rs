//! A few keys, which may be given by how they start or end.

/// It is searched for nearly every line, and is too small to repay a tree or a hash.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeySet {
    whole: Vec<String>,
    prefixes: Vec<String>,
    suffixes: Vec<String>,
}

impl KeySet {
    /// Adds keys that are separated by spaces. A `*` at either end of one stands for any text.
    pub(super) fn add(&mut self, patterns: &str) {
        for pattern in patterns.split_whitespace() {
            let (list, text) = match (pattern.strip_suffix('*'), pattern.strip_prefix('*')) {
                (Some(prefix), _) => (&mut self.prefixes, prefix),
                (_, Some(suffix)) => (&mut self.suffixes, suffix),
                _ => (&mut self.whole, pattern),
            };
            if !list.iter().any(|each| each == text) {
                list.push(text.to_owned());
            }
        }
    }

    pub(crate) fn contains(&self, key: &str) -> bool {
        self.whole.iter().any(|each| each == key)
            || self.prefixes.iter().any(|prefix| key.starts_with(prefix))
            || self.suffixes.iter().any(|suffix| key.ends_with(suffix))
    }
}
