//! Interned names. State holds their indices, while hashes and reports go by the names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hash_name;

/// A kind of name, such as templates or damage types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain {
    name: &'static str,
    key: u64,
}

impl Domain {
    /// The domain with this name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, key: hash_name(name) }
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

#[derive(Clone, Debug, Default)]
struct Names {
    domain: u64,
    names: Vec<Arc<str>>,
    hashes: Vec<u64>,
    indices: BTreeMap<Arc<str>, u32>,
}

/// For each domain, names numbered from 0 in the order they were added.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    domains: Vec<Names>,
}

impl Symbols {
    /// The index of a name, which is added if it is new.
    pub fn intern(&mut self, domain: Domain, name: &str) -> u32 {
        let known = self.domains.iter().position(|names| names.domain == domain.key);
        let position = known.unwrap_or_else(|| {
            self.domains.push(Names { domain: domain.key, ..Names::default() });
            self.domains.len() - 1
        });
        let Names { names, hashes, indices, .. } = &mut self.domains[position];
        *indices.entry(name.into()).or_insert_with_key(|name| {
            names.push(Arc::clone(name));
            hashes.push(hash_name(name));
            names.len() as u32 - 1
        })
    }

    /// The index of a name.
    pub fn find(&self, domain: Domain, name: &str) -> Option<u32> {
        self.domain(domain.key)?.indices.get(name).copied()
    }

    /// The name at an index.
    pub fn name(&self, domain: Domain, index: u32) -> Option<&str> {
        self.name_by_key(domain.key, index)
    }

    /// All names of a domain, by index.
    pub fn names(&self, domain: Domain) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.domain(domain.key).map_or(&[][..], |all| &all.names).iter().map(|name| &**name)
    }

    pub(super) fn name_by_key(&self, domain: u64, index: u32) -> Option<&str> {
        self.domain(domain)?.names.get(index as usize).map(|name| &**name)
    }

    #[inline]
    pub(super) fn hashes(&self, domain: Domain) -> &[u64] {
        self.domain(domain.key).map_or(&[], |names| &names.hashes)
    }

    #[inline]
    fn domain(&self, key: u64) -> Option<&Names> {
        self.domains.iter().find(|names| names.domain == key)
    }
}
