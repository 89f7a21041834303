//! The code that the derive writes.

use crate::state::{Field, Role, State, Variant};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, Ident, Index, Type, parse_quote};

pub(crate) fn impls(state: &State) -> TokenStream {
    let clone = clone_impl(state);
    let digest = digest_impl(state);
    quote!(#clone #digest)
}

fn clone_impl(state: &State) -> TokenStream {
    let generics = bounded(state, |role| match role {
        Role::Skip => Some(quote!(::core::default::Default)),
        Role::State | Role::NoChecksum => Some(quote!(::core::clone::Clone)),
    });
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let name = state.name;
    let source = local("source");
    let clones = state.variants.iter().map(clone_arm);
    let copies = state.variants.iter().map(clone_from_arm);
    let other_variant = (state.variants.len() != 1).then(|| {
        let this = local("this");
        quote!((#this, _) => *#this = ::core::clone::Clone::clone(#source),)
    });
    quote! {
        #[automatically_derived]
        impl #parameters ::core::clone::Clone for #name #arguments #bounds {
            fn clone(&self) -> Self {
                match *self { #(#clones)* }
            }

            fn clone_from(&mut self, #source: &Self) {
                match (self, #source) { #(#copies)* #other_variant }
            }
        }
    }
}

fn clone_arm(variant: &Variant) -> TokenStream {
    let path = &variant.path;
    let pattern = pattern(variant, "from", &quote!(ref));
    let values = variant.fields.iter().enumerate().map(|(at, Field { member, ty, role })| {
        let from = binding("from", at);
        match role {
            Role::Skip => quote_spanned!(ty.span()=> #member: ::core::default::Default::default()),
            _ => quote_spanned!(ty.span()=> #member: <#ty as ::core::clone::Clone>::clone(#from)),
        }
    });
    quote!(#pattern => #path { #(#values),* },)
}

fn clone_from_arm(variant: &Variant) -> TokenStream {
    let into = pattern(variant, "into", &quote!());
    let from = pattern(variant, "from", &quote!());
    let copied = variant.fields.iter().enumerate().filter(|(_, field)| field.role != Role::Skip);
    let copies = copied.flat_map(|(at, field)| {
        let into = binding("into", at);
        let from = binding("from", at);
        leaves(field.ty).into_iter().map(move |(ty, path)| {
            quote_spanned! {ty.span()=>
                <#ty as ::core::clone::Clone>::clone_from(&mut (*#into) #path, &(*#from) #path);
            }
        })
    });
    quote!((#into, #from) => { #(#copies)* })
}

fn digest_impl(state: &State) -> TokenStream {
    let math = &state.math;
    let generics = bounded(state, |role| (role == Role::State).then(|| quote!(#math::Digest)));
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let name = state.name;
    let sum = local("sum");
    let arms = state.variants.iter().zip(0_u32..).map(|(variant, place)| {
        let pattern = pattern(variant, "from", &quote!(ref));
        let tag = state.is_enum.then(|| quote!(#sum.add(&#place);));
        let summed =
            variant.fields.iter().enumerate().filter(|(_, field)| field.role == Role::State);
        let sums = summed.flat_map(|(at, field)| {
            let from = binding("from", at);
            let sum = &sum;
            let add = move |(ty, path): (&Type, TokenStream)| {
                quote_spanned!(ty.span()=> (*#from) #path.digest_field(#sum);)
            };
            leaves(field.ty).into_iter().map(add)
        });
        quote!(#pattern => { #tag #(#sums)* })
    });
    quote! {
        #[automatically_derived]
        impl #parameters #math::Digest for #name #arguments #bounds {
            fn digest(&self, #sum: &mut #math::Checksum) {
                use #math::internal::DigestField as _;
                match *self { #(#arms)* }
            }
        }
    }
}

/// A name that is apart from the user's.
fn local(name: &str) -> Ident {
    format_ident!("__{name}", span = Span::mixed_site())
}

fn binding(side: &str, at: usize) -> Ident {
    local(&format!("{side}_{at}"))
}

/// Binds every field of `variant`.
fn pattern(Variant { path, fields }: &Variant, side: &str, mode: &TokenStream) -> TokenStream {
    let members = fields.iter().map(|field| &field.member);
    let bindings = (0..fields.len()).map(|at| binding(side, at));
    quote!(#path { #(#members: #mode #bindings),* })
}

/// The type itself or, since a tuple's own `clone_from` allocates, its items: each with the path to it.
fn leaves(ty: &Type) -> Vec<(&Type, TokenStream)> {
    let Type::Tuple(tuple) = ty else { return vec![(ty, quote!())] };
    let items = tuple.elems.iter().enumerate().flat_map(|(at, item)| {
        let at = Index::from(at);
        leaves(item).into_iter().map(move |(leaf, path)| (leaf, quote!(.#at #path)))
    });
    items.collect()
}

/// The type's generics, with what each field `needs`.
///
/// A field that holds a parameter is bounded as a whole, so `Swarm<D>` brings its own conditions and
/// `PhantomData<T>` none. One that holds the type itself is not, as the proof would go round in a circle.
fn bounded(state: &State, needs: impl Fn(Role) -> Option<TokenStream>) -> Generics {
    let types = state.generics.type_params().map(|parameter| &parameter.ident);
    let constants = state.generics.const_params().map(|parameter| &parameter.ident);
    let parameters: Vec<&Ident> = types.chain(constants).collect();
    let mut generics = state.generics.clone();
    for field in state.variants.iter().flat_map(|variant| &variant.fields) {
        let Some(bound) = needs(field.role) else { continue };
        for (ty, _) in leaves(field.ty) {
            let holds = |name: &Ident| mentions(ty.to_token_stream(), name);
            if parameters.iter().copied().any(holds) && !holds(state.name) {
                generics.make_where_clause().predicates.push(parse_quote!(#ty: #bound));
            }
        }
    }
    generics
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
