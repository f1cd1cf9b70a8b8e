//! The `Parts` derive: a struct that is borrowed as the tuple of its fields.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Error};

use crate::paths::core_path;

/// The longest tuple that is a query.
const WIDEST: usize = 12;

pub(crate) fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let (ident, generics) = (&input.ident, &input.generics);
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(ident, "`Parts` can be derived only for a struct"));
    };
    if generics.lifetimes().count() != 1 || generics.params.len() != 1 {
        return Err(Error::new_spanned(
            ident,
            "a struct of parts has one lifetime, and no other parameter",
        ));
    }
    let core = core_path();
    let members: Vec<_> = data.fields.members().collect();
    let bindings: Vec<_> = (0..members.len()).map(|n| format_ident!("__field{n}")).collect();
    let tuple = nest(data.fields.iter().map(|field| &field.ty).map(|ty| quote!(#ty)).collect());
    let pattern = nest(bindings.iter().map(|binding| quote!(#binding)).collect());
    let (impl_generics, type_generics, _) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #impl_generics #core::Parts for #ident #type_generics {
            type Query = <#tuple as #core::Parts>::Query;
            type Item<'__row> = #ident<'__row>;

            #[inline(always)]
            fn from_row<'__row>(
                __row: <Self::Query as #core::derived::ecs::Query>::Item<'__row>,
            ) -> Self::Item<'__row> {
                let #pattern = <#tuple as #core::Parts>::from_row(__row);
                #ident { #(#members: #bindings),* }
            }

            fn list(__is_required: bool, __uses: &mut ::std::vec::Vec<#core::derived::PartUse>) {
                <#tuple as #core::Parts>::list(__is_required, __uses);
            }
        }
    })
}

/// A tuple of the items, with inner tuples if they are too many for one.
fn nest(items: Vec<TokenStream>) -> TokenStream {
    match items.len() {
        ..=WIDEST => quote!((#(#items,)*)),
        _ => nest(items.chunks(WIDEST).map(|group| nest(group.to_vec())).collect()),
    }
}
