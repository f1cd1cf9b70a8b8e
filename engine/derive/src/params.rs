//! The `Params` and `Field` derives.

use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Error, Expr, ExprLit, Fields, Ident, Lit, LitStr, Meta};
use syn::{GenericArgument, PathArguments, Type, Variant};

use crate::paths::crate_path;

pub(crate) fn derive_params(input: &DeriveInput) -> syn::Result<TokenStream> {
    let fields = match &input.data {
        Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => &data.fields,
        _ => {
            return Err(Error::new_spanned(
                &input.ident,
                "`Params` needs a struct with named fields",
            ));
        }
    };
    let params = fields.iter().map(Param::parse).collect::<syn::Result<Vec<_>>>()?;
    let [unused, unsimulated] = ignored_keys(&input.attrs)?;
    let read = params.iter().filter(|param| !matches!(param.mode, Mode::Flatten | Mode::Skip));
    reject_repeats(
        read.map(|param| &param.key).chain(&unused).chain(&unsimulated).cloned(),
        &input.ident,
    )?;

    let content = crate_path("content");
    let blanks = params.iter().map(|param| param.blank(&content));
    let arms = params.iter().filter_map(|param| param.arm(&content));
    let keys = params.iter().map(|param| param.keys(&content));
    let flattened = params.iter().filter(|param| matches!(param.mode, Mode::Flatten));
    let flattened = flattened.map(|param| param.name);

    let (ident, doc) = (&input.ident, doc(&input.attrs));
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #impl_generics #content::Params for #ident #type_generics #where_clause {
            const DOC: &'static str = #doc;

            fn blank() -> Self {
                Self { #(#blanks),* }
            }

            fn set(
                &mut self,
                __entry: &#content::Entry,
                __reader: &mut #content::Reader<'_>,
            ) -> ::core::option::Option<::core::result::Result<(), #content::Problem>> {
                match __entry.key() {
                    #(#arms)*
                    __key => {
                        #(if let __outcome @ ::core::option::Option::Some(_) =
                            #content::Params::set(&mut self.#flattened, __entry, __reader)
                        {
                            return __outcome;
                        })*
                        let __unused: &[&str] = &[#(#unused,)* #(#unsimulated),*];
                        __unused.contains(&__key).then_some(::core::result::Result::Ok(()))
                    }
                }
            }

            fn keys() -> ::std::vec::Vec<#content::Key> {
                #content::Key::from_table(&[#(#keys)*], &[#(#unused),*], &[#(#unsimulated),*])
            }
        }
    })
}

pub(crate) fn derive_field(input: &DeriveInput) -> syn::Result<TokenStream> {
    let ident = &input.ident;
    let Data::Enum(data) = &input.data else {
        return Err(Error::new_spanned(ident, "`Field` can be derived only for an enum"));
    };
    let words = data.variants.iter().map(keyword).collect::<syn::Result<Vec<_>>>()?;
    reject_repeats(words.iter().map(|word| word.to_ascii_uppercase()), ident)?;

    let content = crate_path("content");
    let variants = data.variants.iter().map(|variant| &variant.ident);
    Ok(quote! {
        #[automatically_derived]
        impl #content::Field for #ident {
            fn read(
                &mut self,
                __words: &mut #content::Words<'_>,
                _: &mut #content::Reader<'_>,
            ) -> ::core::result::Result<(), #content::Problem> {
                *self = __words.one_of([#((#words, Self::#variants)),*])?;
                ::core::result::Result::Ok(())
            }
        }
    })
}

/// How a field is read.
enum Mode<'a> {
    Line,
    Repeat,
    /// An `Option` or a `Vec` of `item`.
    Block {
        item: &'a Type,
        is_list: bool,
    },
    Flatten,
    Skip,
}

/// A field, and what its `#[param(..)]` says.
struct Param<'a> {
    name: &'a Ident,
    ty: &'a Type,
    key: String,
    doc: String,
    mode: Mode<'a>,
    default: Option<Expr>,
    via: Option<Type>,
    range: Option<Expr>,
}

impl<'a> Param<'a> {
    fn parse(field: &'a syn::Field) -> syn::Result<Self> {
        let name =
            field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "name this field"))?;
        let mut param = Self {
            name,
            ty: &field.ty,
            key: name.unraw().to_string().to_upper_camel_case(),
            doc: doc(&field.attrs),
            mode: Mode::Line,
            default: None,
            via: None,
            range: None,
        };
        for attribute in named(&field.attrs, "param") {
            attribute.parse_nested_meta(|meta| {
                let word = meta.path.require_ident()?.to_string();
                match word.as_str() {
                    "key" => param.key = meta.value()?.parse::<LitStr>()?.value(),
                    "default" => param.default = Some(meta.value()?.parse()?),
                    "via" => param.via = Some(meta.value()?.parse()?),
                    "range" => param.range = Some(meta.value()?.parse()?),
                    "repeat" | "block" | "flatten" | "skip"
                        if !matches!(param.mode, Mode::Line) =>
                    {
                        return Err(
                            meta.error("choose one of `repeat`, `block`, `flatten` and `skip`")
                        );
                    }
                    "repeat" => param.mode = Mode::Repeat,
                    "block" => param.mode = block_mode(&field.ty)?,
                    "flatten" => param.mode = Mode::Flatten,
                    "skip" => param.mode = Mode::Skip,
                    _ => {
                        let known =
                            "`key`, `default`, `via`, `range`, `repeat`, `block`, `flatten` or `skip`";
                        return Err(meta.error(format!("expected {known}")));
                    }
                }
                Ok(())
            })?;
        }
        if param.via.is_some() && !matches!(param.mode, Mode::Line | Mode::Repeat) {
            return Err(Error::new_spanned(name, "`via` is for a field that is read from a line"));
        }
        if param.range.is_some() && !matches!(param.mode, Mode::Line) {
            return Err(Error::new_spanned(name, "`range` is for a field that is one number"));
        }
        Ok(param)
    }

    fn blank(&self, content: &TokenStream) -> TokenStream {
        let name = self.name;
        match (&self.default, &self.mode) {
            (Some(default), _) => quote!(#name: #default),
            (None, Mode::Flatten) => quote!(#name: #content::Params::blank()),
            (None, _) => quote!(#name: ::core::default::Default::default()),
        }
    }

    /// The arm of `set` that reads its key.
    fn arm(&self, content: &TokenStream) -> Option<TokenStream> {
        let Self { name, key, .. } = self;
        let value = self.value(content);
        let block = quote!(__reader.line(__entry, |_, __reader| __reader.block(__entry)));
        let append = |item: TokenStream| {
            quote!({
                if __reader.starts_list(#key) {
                    self.#name.clear();
                }
                #item.map(|__item| self.#name.push(__item))
            })
        };
        let read = match self.mode {
            Mode::Line if self.via.is_some() || self.range.is_some() => {
                quote!(#value.map(|__value| self.#name = __value))
            }
            Mode::Line => quote!(__reader.field(__entry, &mut self.#name)),
            Mode::Repeat => append(value),
            Mode::Block { is_list: true, .. } => append(block),
            Mode::Block { is_list: false, .. } => quote! {
                #block.map(|__block| self.#name = ::core::option::Option::Some(__block))
            },
            Mode::Flatten | Mode::Skip => return None,
        };
        Some(quote!(#key => ::core::option::Option::Some(#read),))
    }

    /// The expression that reads its line as a new value.
    fn value(&self, content: &TokenStream) -> TokenStream {
        let (ty, into) = (self.ty, quote!(::core::convert::Into::into));
        match (&self.via, &self.range) {
            (None, None) => quote!(__reader.line_value(__entry)),
            (Some(via), None) => quote!(__reader.line_value::<#via>(__entry).map(#into)),
            (None, Some(range)) => quote! {
                __reader.line_value::<#ty>(__entry).map(|__value| __reader.clamp(__value, #range, 1.0))
            },
            (Some(via), Some(range)) => quote! {
                __reader.line_value::<#via>(__entry).and_then(|__value| {
                    let __unit = __reader.value::<#via>(&mut #content::Words::new("1"))?;
                    let __value = __reader.clamp::<f32>(#into(__value), #range, #into(__unit));
                    ::core::result::Result::Ok(#into(__value))
                })
            },
        }
    }

    /// Its row for `Key::from_table`.
    fn keys(&self, content: &TokenStream) -> TokenStream {
        let Self { ty, key, doc, .. } = self;
        let children = match self.mode {
            Mode::Line | Mode::Repeat => quote!(::std::vec::Vec::new),
            Mode::Block { item, .. } => quote!(<#item as #content::Params>::keys),
            Mode::Flatten => return quote!(("", "", false, <#ty as #content::Params>::keys),),
            Mode::Skip => return TokenStream::new(),
        };
        let art = match (&self.mode, &self.via) {
            (Mode::Block { .. }, _) => quote!(false),
            (_, Some(via)) => quote!(<#via as #content::Field>::ART),
            (_, None) => quote!(<#ty as #content::Field>::ART),
        };
        quote!((#key, #doc, #art, #children),)
    }
}

fn block_mode(ty: &Type) -> syn::Result<Mode<'_>> {
    if let Type::Path(path) = ty
        && let Some(last) = path.path.segments.last()
        && (last.ident == "Option" || last.ident == "Vec")
        && let PathArguments::AngleBracketed(arguments) = &last.arguments
        && let Some(GenericArgument::Type(item)) = arguments.args.first()
    {
        return Ok(Mode::Block { item, is_list: last.ident == "Vec" });
    }
    Err(Error::new_spanned(ty, "a `block` is an `Option` or a `Vec`"))
}

/// How a variant is written in a file.
fn keyword(variant: &Variant) -> syn::Result<String> {
    if !matches!(variant.fields, Fields::Unit) {
        return Err(Error::new_spanned(&variant.fields, "a keyword cannot have fields"));
    }
    let [mut spelled] = strings(&variant.attrs, "param", ["key"])?;
    Ok(spelled.pop().unwrap_or_else(|| variant.ident.unraw().to_string().to_shouty_snake_case()))
}

/// The `unused` keys and the `unsimulated` ones.
fn ignored_keys(attributes: &[Attribute]) -> syn::Result<[Vec<String>; 2]> {
    let lists = strings(attributes, "params", ["unused", "unsimulated"])?;
    Ok(lists.map(|lists| {
        lists.iter().flat_map(|list| list.split_whitespace()).map(str::to_owned).collect()
    }))
}

/// The values of each `#[attribute(option = "..")]`, for an attribute that has no other options.
fn strings<const N: usize>(
    attributes: &[Attribute],
    attribute: &str,
    options: [&str; N],
) -> syn::Result<[Vec<String>; N]> {
    let mut values = options.map(|_| Vec::new());
    for attribute in named(attributes, attribute) {
        attribute.parse_nested_meta(|meta| {
            let Some(index) = options.iter().position(|option| meta.path.is_ident(option)) else {
                return Err(meta.error(format!("expected `{}`", options.join("` or `"))));
            };
            values[index].push(meta.value()?.parse::<LitStr>()?.value());
            Ok(())
        })?;
    }
    Ok(values)
}

/// A doc comment, as one line.
fn doc(attributes: &[Attribute]) -> String {
    let lines = named(attributes, "doc").filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn named<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

fn reject_repeats(mut keys: impl Iterator<Item = String>, owner: &Ident) -> syn::Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    match keys.find(|key| !seen.insert(key.clone())) {
        Some(key) => Err(Error::new_spanned(owner, format!("the key `{key}` is given twice"))),
        None => Ok(()),
    }
}
