//! The `Rollback` derive. Use it through `springald`, or `springald-math` with the `derive` feature, where it is documented.

mod expand;
mod state;

use proc_macro::TokenStream;

/// Implements `Clone` and `Digest`.
#[proc_macro_derive(Rollback, attributes(rollback))]
pub fn rollback(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    state::State::read(&input)
        .map_or_else(syn::Error::into_compile_error, |state| expand::impls(&state))
        .into()
}
