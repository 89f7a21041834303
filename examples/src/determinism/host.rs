//! Output. Bare WebAssembly has none, so there the script that runs the module supplies it.

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{fail, print};
#[cfg(target_family = "wasm")]
pub(crate) use wasm::{fail, print};

#[cfg(not(target_family = "wasm"))]
mod native {
    pub(crate) fn print(text: &str) {
        print!("{text}");
    }

    pub(crate) fn fail(text: &str) -> ! {
        eprint!("{text}");
        std::process::exit(1)
    }
}

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "declaring an import needs it")]
mod wasm {
    // SAFETY: the import takes two integers, and never touches the module's memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(stream: u32, byte: u32);
    }

    pub(crate) fn print(text: &str) {
        text.bytes().for_each(|byte| put(1, byte.into()));
    }

    pub(crate) fn fail(text: &str) -> ! {
        text.bytes().for_each(|byte| put(2, byte.into()));
        std::process::abort()
    }
}
