//! The names of templates, definitions and keywords, and their numbers.

use std::mem::MaybeUninit;

use phalanx_content::{OptionalField, Problem, Reader, Words};
use phalanx_core::{Id, Name, Registry};
use phalanx_ecs::state::Symbols;

use crate::arguments::put;
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::content::PhxContent;
use crate::handles::Handle;
use crate::registry::PhxRegistry;
use crate::text::{PhxText, lasting};

/// The number of a name within its domain, or `PHX_NO_NAME`. It holds for one content only, but is
/// saved as the name.
pub type PhxName = u32;

/// No name has this number.
pub const PHX_NO_NAME: PhxName = 0xffff_ffff;

/// A domain whose names content can write.
pub(crate) struct KnownDomain {
    name: &'static str,
    pub(crate) read: fn(&mut Words<'_>, &mut Reader<'_>) -> Result<PhxName, Problem>,
    declare: Option<fn(&mut Registry, &str)>,
}

const fn domain<N: Name>() -> KnownDomain {
    let declare: fn(&mut Registry, &str) = |registry, names| _ = registry.declare::<N>(names);
    KnownDomain {
        name: N::DOMAIN.name(),
        read: |words, reader| {
            Ok(Id::<N>::read_optional(words, reader)?
                .map_or(PHX_NO_NAME, |id| id.index() as PhxName))
        },
        declare: if matches!(N::SPELLING, phalanx_core::Spelling::Keyword) {
            Some(declare)
        } else {
            None
        },
    }
}

const DOMAINS: &[KnownDomain] = {
    use phalanx_core::*;
    use phalanx_rts::*;
    &[
        domain::<Template>(),
        domain::<Kind>(),
        domain::<Status>(),
        domain::<Condition>(),
        domain::<DamageType>(),
        domain::<DeathType>(),
        domain::<Rank>(),
        domain::<Resource>(),
        domain::<Stat>(),
        domain::<Surface>(),
        domain::<Cue>(),
        domain::<Modifier>(),
        domain::<Upgrade>(),
        domain::<Weapon>(),
        domain::<Armor>(),
        domain::<Locomotor>(),
        domain::<CreationList>(),
        domain::<Science>(),
        domain::<SpecialPower>(),
        domain::<Faction>(),
    ]
};

pub(crate) fn known_domain(name: &str) -> Outcome<&'static KnownDomain> {
    DOMAINS.iter().find(|it| it.name == name).ok_or_else(|| {
        let all: Vec<_> = DOMAINS.iter().map(|it| it.name).collect();
        Failure::not_found(format_args!(
            "domain `{name}` for content. There are {}",
            all.join(", ")
        ))
    })
}

/// # Safety
/// Both texts are valid.
pub(crate) unsafe fn find(symbols: &Symbols, domain: PhxText, name: PhxText) -> Outcome<PhxName> {
    // SAFETY: by the contract.
    let (domain, name) = unsafe { (domain.required("domain")?, name.required("name")?) };
    symbols
        .find_in(domain, name)
        .ok_or_else(|| Failure::not_found(format_args!("{domain} `{name}`")))
}

/// # Safety
/// `domain` is valid.
pub(crate) unsafe fn text(symbols: &Symbols, domain: PhxText, name: PhxName) -> Outcome<PhxText> {
    // SAFETY: by the contract.
    let domain = unsafe { domain.required("domain") }?;
    let found = symbols.names_in(domain).nth(name as usize).map(lasting);
    found.ok_or_else(|| Failure::not_found(format_args!("{domain} {name}")))
}

/// The id for a number, if the content has one.
pub(crate) fn id<N: Name>(symbols: &Symbols, name: PhxName) -> Outcome<Id<N>> {
    let found = symbols.name(N::DOMAIN, name).map(|_| Id::from_index(name));
    found.ok_or_else(|| Failure::not_found(format_args!("{} {name}", N::DOMAIN.name())))
}

/// Adds keywords, separated by spaces, to a domain such as `KindOf`, `Stat` or `Resource`.
///
/// # Safety
/// `domain` and `names` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_declare(
    registry: PhxRegistry,
    domain: PhxText,
    names: PhxText,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let (domain, names) = unsafe { (domain.required("domain")?, names.required("names")?) };
        let declare = known_domain(domain)?.declare;
        let declare = declare
            .ok_or_else(|| Failure::argument(format_args!("only content defines a {domain}")))?;
        registry.change(|registry| declare(registry, names))
    })
}

/// The number of a name in a domain such as `template`, `Modifier` or `DamageType`.
///
/// # Safety
/// `domain`, `name` and `found` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_find(
    content: PhxContent,
    domain: PhxText,
    name: PhxText,
    found: Option<&mut MaybeUninit<PhxName>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| put(found, || unsafe { find(content.get()?.compiled.symbols(), domain, name) }))
}

/// The name with a number, which lasts as long as the program. The names of a domain are numbered
/// from 0, so `PHX_ERROR_NOT_FOUND` ends a listing.
///
/// # Safety
/// `domain` and `found` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_name(
    content: PhxContent,
    domain: PhxText,
    name: PhxName,
    found: Option<&mut MaybeUninit<PhxText>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| put(found, || unsafe { text(content.get()?.compiled.symbols(), domain, name) }))
}
