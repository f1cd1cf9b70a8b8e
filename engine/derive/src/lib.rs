//! The derive macros of Phalanx. Use them through the crates that define their traits.

mod params;
mod parts;
mod paths;
mod state;

use proc_macro::TokenStream;
use syn::DeriveInput;

/// Implements `State`. The trait documents the attributes.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    expand(input, state::derive)
}

/// Implements `Params`. The trait documents the attributes.
#[proc_macro_derive(Params, attributes(param, params))]
pub fn derive_params(input: TokenStream) -> TokenStream {
    expand(input, params::derive_params)
}

/// Implements `Parts` for a struct of borrowed parts. The trait has an example.
#[proc_macro_derive(Parts)]
pub fn derive_parts(input: TokenStream) -> TokenStream {
    expand(input, parts::derive)
}

/// Implements `Field` for an enum of keywords, written in `SCREAMING_SNAKE_CASE` or any other case.
#[proc_macro_derive(Field, attributes(param))]
pub fn derive_field(input: TokenStream) -> TokenStream {
    expand(input, params::derive_field)
}

fn expand(
    input: TokenStream,
    derive: fn(&DeriveInput) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    syn::parse(input)
        .and_then(|input| derive(&input))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
