//! Interned names. State holds their indices, while hashes and reports go by the names.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{ReadError, Sink, Source, hash_name, mix, set_bits};

/// Domains are searched one by one, so stored data may not have more than this.
const MAX_DOMAINS: usize = 1024;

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

    #[inline]
    pub(super) fn is(self, other: Self) -> bool {
        self.key == other.key
    }

    /// The name of this kind of name, as messages show it.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

#[derive(Clone, Debug, Default)]
struct Names {
    domain: u64,
    title: String,
    names: Vec<Arc<str>>,
    hashes: Vec<u64>,
    sums: OnceLock<Box<[[u64; 256]]>>,
    indices: BTreeMap<Arc<str>, u32>,
}

impl Names {
    fn new(title: &str) -> Self {
        Self { domain: hash_name(title), title: title.to_owned(), ..Self::default() }
    }

    fn intern(&mut self, name: &str) -> u32 {
        let Self { names, hashes, indices, sums, .. } = self;
        *indices.entry(name.into()).or_insert_with_key(|name| {
            names.push(Arc::clone(name));
            hashes.push(hash_name(name));
            sums.take();
            names.len() as u32 - 1
        })
    }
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
            self.domains.push(Names::new(domain.name));
            self.domains.len() - 1
        });
        self.domains[position].intern(name)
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

    /// Stores them as a list of domains, each with its name and a list of its names.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        let mut domains: Vec<_> = self.domains.iter().collect();
        domains.sort_by_key(|domain| &domain.title);
        bytes.list(domains.into_iter(), |domain, bytes| {
            bytes.text(&domain.title);
            bytes.list(domain.names.iter(), |name, bytes| bytes.text(name));
        });
    }

    /// Reads back what was written.
    pub fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let invalid = || ReadError::Invalid("list of names");
        let count = Some(source.count()?).filter(|&count| count <= MAX_DOMAINS);
        let mut domains = Vec::new();
        for _ in 0..count.ok_or_else(invalid)? {
            let mut domain = Names::new(source.text()?);
            for index in 0..source.count()? {
                if domain.intern(source.text()?) as usize != index {
                    return Err(invalid());
                }
            }
            domains.push(domain);
        }
        Ok(Self { domains })
    }

    /// Whether each of these names of a domain has the same index among the others.
    pub(super) fn hold_in(&self, others: &Self, domain: &str) -> bool {
        let key = hash_name(domain);
        let [ours, theirs] =
            [self, others].map(|each| each.domain(key).map_or(&[][..], |all| &all.hashes));
        theirs.starts_with(ours)
    }

    pub(super) fn name_in(&self, domain: &str, index: u32) -> Option<&str> {
        self.name_by_key(hash_name(domain), index)
    }

    /// Like [`names`](Self::names), for a domain as a [`Shape`](super::Shape) names it.
    pub fn names_in(&self, domain: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.domain(hash_name(domain)).into_iter().flat_map(|all| &all.names).map(|name| &**name)
    }

    /// Like [`find`](Self::find), for a domain as a [`Shape`](super::Shape) names it.
    pub fn find_in(&self, domain: &str, name: &str) -> Option<u32> {
        self.domain(hash_name(domain))?.indices.get(name).copied()
    }

    fn name_by_key(&self, domain: u64, index: u32) -> Option<&str> {
        self.domain(domain)?.names.get(index as usize).map(|name| &**name)
    }

    /// The hash of a set of names.
    #[inline]
    pub(super) fn sum(&self, domain: Domain, indices: impl Iterator<Item = u32>) -> u64 {
        let mut names = None;
        let hash = |index| hash_at(*names.get_or_insert_with(|| self.domain(domain.key)), index);
        indices.map(hash).fold(0, u64::wrapping_add)
    }

    /// For each byte of a bit set of names, in whole words, the [sum](Self::sum) for each of its values.
    pub(super) fn sums(&self, domain: Domain) -> &[[u64; 256]] {
        /// Beyond this, the table would be slower to build than it could ever repay.
        const MOST_BYTES: usize = 64;
        let Some(names) = self.domain(domain.key) else { return &[] };
        names.sums.get_or_init(|| {
            let sums = |first: usize| {
                std::array::from_fn(|byte| {
                    set_bits(byte as u64, &[])
                        .map(|bit| hash_at(Some(names), first as u32 + bit))
                        .fold(0, u64::wrapping_add)
                })
            };
            (0..names.hashes.len().next_multiple_of(64))
                .step_by(8)
                .take(MOST_BYTES)
                .map(sums)
                .collect()
        })
    }

    #[inline]
    fn domain(&self, key: u64) -> Option<&Names> {
        self.domains.iter().find(|names| names.domain == key)
    }
}

#[inline]
fn hash_at(names: Option<&Names>, index: u32) -> u64 {
    names
        .and_then(|it| it.hashes.get(index as usize))
        .copied()
        .unwrap_or_else(|| mix(!u64::from(index)))
}
