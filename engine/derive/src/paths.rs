//! Finds the crate that generated code must name, whichever of ours the user depends on.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// The path of `phalanx-<part>`, directly or through a crate that re-exports it as `<part>`.
pub(crate) fn crate_path(part: &str) -> TokenStream {
    let module = format_ident!("{part}");
    if let Some(direct) = dependency(&format!("phalanx-{part}")) {
        return direct;
    }
    let core = core_path();
    quote!(#core::derived::#module)
}

/// The path of `phalanx-core`, or of the crate that re-exports all of it.
pub(crate) fn core_path() -> TokenStream {
    let found = dependency("phalanx-core").or_else(|| dependency("phalanx"));
    found.unwrap_or_else(|| quote!(::phalanx))
}

fn dependency(package: &str) -> Option<TokenStream> {
    let name = match crate_name(package).ok()? {
        // `crate` would be wrong in doctests and examples, so our crates alias themselves.
        FoundCrate::Itself => package.replace('-', "_"),
        FoundCrate::Name(name) => name,
    };
    let name = format_ident!("{name}");
    Some(quote!(::#name))
}
