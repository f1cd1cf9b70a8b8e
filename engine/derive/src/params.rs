//! The `Params` and `Field` derives.

use proc_macro2::TokenStream;
use syn::DeriveInput;

pub(crate) fn derive_params(_: &DeriveInput) -> syn::Result<TokenStream> {
    Ok(TokenStream::new())
}

pub(crate) fn derive_field(_: &DeriveInput) -> syn::Result<TokenStream> {
    Ok(TokenStream::new())
}
