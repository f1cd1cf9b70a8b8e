//! The `State` derive: a shape, a writer and a reader that all list the fields in one order.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Data, DataEnum, DeriveInput, Fields, Ident, LitStr, parse_quote};

use crate::paths::crate_path;

/// The bodies of the trait's three functions.
struct Bodies {
    shape: TokenStream,
    write: TokenStream,
    read: TokenStream,
}

pub(crate) fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let ecs = crate_path("ecs");
    let state = quote!(#ecs::state);
    let Bodies { shape, write, read } = match &input.data {
        Data::Struct(data) => of_struct(&data.fields, &state)?,
        Data::Enum(data) => of_enum(data, &state)?,
        Data::Union(_) => return Err(syn::Error::new_spanned(input, "a union cannot be state")),
    };

    let ident = &input.ident;
    let Naming { name, formerly } = Naming::of(ident.unraw().to_string(), &input.attrs)?;
    if !formerly.is_empty() {
        return Err(syn::Error::new_spanned(ident, "to rename a type, keep its old `name`"));
    }
    let mut generics = input.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#state::State));
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let link = generics.params.is_empty().then(|| quote!(#ecs::link_state!(#ident);));
    Ok(quote! {
        #link

        #[automatically_derived]
        impl #impl_generics #state::State for #ident #type_generics #where_clause {
            const NAME: &'static str = #name;

            fn shape() -> #state::Shape {
                #shape
            }

            #[inline]
            fn write(&self, __sink: &mut impl #state::Sink) {
                #write
            }

            fn read(
                __source: &mut #state::Source<'_>,
            ) -> ::core::result::Result<Self, #state::ReadError> {
                ::core::result::Result::Ok(#read)
            }
        }
    })
}

fn of_struct(fields: &Fields, state: &TokenStream) -> syn::Result<Bodies> {
    let (pattern, Bodies { shape, write, read }) = of_fields(&quote!(Self), fields, state)?;
    let write = quote!(let #pattern = self; #write);
    Ok(Bodies { shape, write, read })
}

fn of_enum(data: &DataEnum, state: &TokenStream) -> syn::Result<Bodies> {
    if !(1..=256).contains(&data.variants.len()) {
        return Err(syn::Error::new_spanned(data.enum_token, "state has 1 to 256 variants"));
    }
    let (mut shapes, mut writes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
    for (index, variant) in (0..=u8::MAX).zip(&data.variants) {
        let ident = &variant.ident;
        let (pattern, Bodies { shape, write, read }) =
            of_fields(&quote!(Self::#ident), &variant.fields, state)?;
        shapes.push(
            Naming::of(ident.unraw().to_string(), &variant.attrs)?.member(&quote!(|| #shape)),
        );
        writes.push(quote!(#pattern => { #state::State::write(&#index, __sink); #write }));
        reads.push(quote!(#index => #read,));
    }
    Ok(Bodies {
        shape: quote!(#state::Shape::Choice(#state::Member::from_table(&[#(#shapes),*]))),
        write: quote!(match self { #(#writes)* }),
        read: quote! {
            match <u8 as #state::State>::read(__source)? {
                #(#reads)*
                #[allow(unreachable_patterns)]
                _ => return ::core::result::Result::Err(#state::ReadError::Invalid("variant")),
            }
        },
    })
}

/// The pattern that binds the fields of `path`, and the code for them.
fn of_fields(
    path: &TokenStream,
    fields: &Fields,
    state: &TokenStream,
) -> syn::Result<(TokenStream, Bodies)> {
    let members: Vec<_> = fields.members().collect();
    let bindings: Vec<Ident> = (0..fields.len()).map(|n| format_ident!("__field{n}")).collect();
    let mut shapes = Vec::new();
    for (position, field) in fields.iter().enumerate() {
        let ty = &field.ty;
        let shape = quote!(<#ty as #state::State>::shape);
        shapes.push(match &field.ident {
            // A newtype adds nothing that is worth a level in a field's path.
            None if fields.len() == 1 => quote!(#shape()),
            None => Naming::of(position.to_string(), &field.attrs)?.member(&shape),
            Some(name) => Naming::of(name.unraw().to_string(), &field.attrs)?.member(&shape),
        });
    }
    let shape = match fields {
        Fields::Unnamed(_) if fields.len() == 1 => quote!(#(#shapes)*),
        _ => quote!(#state::Shape::Record(#state::Member::from_table(&[#(#shapes),*]))),
    };
    let bodies = Bodies {
        shape,
        write: quote!(#(#state::State::write(#bindings, __sink);)*),
        read: quote!(#path { #(#members: #state::State::read(__source)?),* }),
    };
    Ok((quote!(#path { #(#members: #bindings),* }), bodies))
}

/// What `#[state(name = "..", formerly = "..")]` says.
struct Naming {
    name: String,
    formerly: Vec<String>,
}

impl Naming {
    fn of(name: String, attributes: &[Attribute]) -> syn::Result<Self> {
        let mut naming = Self { name, formerly: Vec::new() };
        for attribute in attributes.iter().filter(|each| each.path().is_ident("state")) {
            attribute.parse_nested_meta(|meta| {
                let text = || Ok::<_, syn::Error>(meta.value()?.parse::<LitStr>()?.value());
                if meta.path.is_ident("name") {
                    naming.name = text()?;
                } else if meta.path.is_ident("formerly") {
                    naming.formerly.push(text()?);
                } else {
                    return Err(
                        meta.error("expected `name` or `formerly`; a cache goes in `Cache`")
                    );
                }
                Ok(())
            })?;
        }
        Ok(naming)
    }

    /// A row for `Member::from_table`.
    fn member(&self, shape: &TokenStream) -> TokenStream {
        let Self { name, formerly } = self;
        quote!((#name, &[#(#formerly),*], #shape))
    }
}
