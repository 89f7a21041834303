//! A struct or enum, and what its `#[rollback(…)]` attributes say.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Fields, Generics, Ident, LitStr, Member, Type};

/// The type that derives.
pub(crate) struct State<'a> {
    pub name: &'a Ident,
    pub generics: &'a Generics,
    /// The path to `springald_math`.
    pub math: TokenStream,
    pub is_enum: bool,
    /// A struct has one.
    pub variants: Vec<Variant<'a>>,
}

pub(crate) struct Variant<'a> {
    pub path: TokenStream,
    pub fields: Vec<Field<'a>>,
}

pub(crate) struct Field<'a> {
    pub member: Member,
    pub ty: &'a Type,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Copied and summed.
    State,
    /// Copied.
    NoChecksum,
    /// Neither.
    Skip,
}

impl<'a> State<'a> {
    pub(crate) fn read(input: &'a DeriveInput) -> syn::Result<Self> {
        let variants = match &input.data {
            Data::Struct(data) => vec![Variant::read(quote!(Self), &data.fields)?],
            Data::Enum(data) => {
                data.variants.iter().map(Variant::of_enum).collect::<syn::Result<_>>()?
            }
            Data::Union(data) => {
                return Err(Error::new_spanned(data.union_token, "a union cannot be rolled back"));
            }
        };
        Ok(Self {
            name: &input.ident,
            generics: &input.generics,
            math: math_path(&input.attrs)?,
            is_enum: matches!(input.data, Data::Enum(_)),
            variants,
        })
    }
}

impl<'a> Variant<'a> {
    fn of_enum(variant: &'a syn::Variant) -> syn::Result<Self> {
        if let Some(attribute) = ours(&variant.attrs).next() {
            return Err(Error::new_spanned(attribute, "put this on the variant's fields"));
        }
        let name = &variant.ident;
        Self::read(quote!(Self::#name), &variant.fields)
    }

    fn read(path: TokenStream, fields: &'a Fields) -> syn::Result<Self> {
        let fields = fields.iter().zip(fields.members()).map(|(field, member)| {
            Ok(Field { member, ty: &field.ty, role: Role::read(&field.attrs)? })
        });
        Ok(Self { path, fields: fields.collect::<syn::Result<_>>()? })
    }
}

impl Role {
    fn read(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut role = Self::State;
        for attribute in ours(attributes) {
            attribute.parse_nested_meta(|word| {
                role = match role {
                    Self::State if word.path.is_ident("skip") => Self::Skip,
                    Self::State if word.path.is_ident("no_checksum") => Self::NoChecksum,
                    _ => return Err(word.error("a field takes one of `skip` and `no_checksum`")),
                };
                Ok(())
            })?;
        }
        Ok(role)
    }
}

fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("rollback"))
}

/// The path that the type names, or else the one through a crate in its package's manifest.
fn math_path(attributes: &[Attribute]) -> syn::Result<TokenStream> {
    let mut named = None;
    for attribute in ours(attributes) {
        attribute.parse_nested_meta(|word| {
            if !word.path.is_ident("crate") {
                return Err(word.error("a type takes only `crate = \"path::to::math\"`"));
            }
            named = Some(word.value()?.parse::<LitStr>()?.parse::<syn::Path>()?);
            Ok(())
        })?;
    }
    let through = |package: &str, within: TokenStream| {
        // Our own doc tests are told `Itself`, though they are other crates.
        let root = match crate_name(package).ok()? {
            FoundCrate::Itself => format_ident!("{}", package.replace('-', "_")),
            FoundCrate::Name(name) => format_ident!("{name}"),
        };
        Some(quote!(::#root #within))
    };
    named
        .map(|path| quote!(#path))
        .or_else(|| through("springald-math", quote!()))
        .or_else(|| through("springald", quote!(::math)))
        .or_else(|| through("springald-bevy", quote!(::springald::math)))
        .ok_or_else(|| {
            let advice = "depend on `springald` or `springald-math`, \
                          or add `#[rollback(crate = \"path::to::math\")]`";
            Error::new(Span::call_site(), advice)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn misuse_is_explained() {
        let cases = [
            ("union U { a: u8 }", "a union"),
            ("struct S(#[rollback(skp)] u8);", "one of `skip`"),
            ("struct S(#[rollback(skip, no_checksum)] u8);", "one of `skip`"),
            ("enum E { #[rollback(skip)] A(u8) }", "variant's fields"),
            ("#[rollback(skip)] struct S;", "only `crate"),
            ("struct S;", "depend on `springald`"),
        ];
        for (source, advice) in cases {
            let input = syn::parse_str(source).unwrap();
            let error = State::read(&input).err().expect(source).to_string();
            assert!(error.contains(advice), "{source}: {error}");
        }
    }
}
