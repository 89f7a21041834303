//! A shim is one C++ file that gives a peer a C interface. It is compiled to a library under `target/peers`.

use springald::math::Checksum;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) struct Source {
    /// The peer's folder.
    pub(super) peer: &'static str,
    pub(super) text: &'static str,
}

impl Source {
    pub(super) fn folder(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/peers").join(self.peer)
    }

    /// Where it is, once compiled. The name follows the text, so a stale library is never loaded.
    pub(super) fn library(&self) -> PathBuf {
        let version = Checksum::default().add(self.text.as_bytes()).finish();
        self.folder().join(libloading::library_filename(format!("shim-{version:016x}")))
    }

    /// Compiles it with `c++`, to which `add_peer` gives the peer's switches and libraries.
    pub(super) fn compile(
        &self,
        add_peer: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<(), Box<dyn Error>> {
        let source = self.folder().join("shim.cpp");
        fs::write(&source, self.text)?;
        let unfinished = self.library().with_extension("part");
        run(add_peer(compiler().arg("-shared").arg(&source)).arg("-o").arg(&unfinished))?;
        Ok(fs::rename(unfinished, self.library())?)
    }
}

pub(super) fn compiler() -> Command {
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++17", "-O3", "-fPIC", "-fno-rtti", "-DNDEBUG"]);
    compiler
}

pub(super) fn run(command: &mut Command) -> Result<(), String> {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{program}` failed with {status}")),
        Err(error) => Err(format!("cannot run `{program}`: {error}")),
    }
}

/// Declares `Shim`, with the functions that `$source` exports. One must be `start`.
macro_rules! shim {
    ($source:ident: $(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        struct Shim {
            $($name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl Shim {
            /// `None` if the peer is not installed.
            fn get() -> Result<Option<&'static Self>, &'static libloading::Error> {
                static SHIM: std::sync::OnceLock<Result<Shim, libloading::Error>> = std::sync::OnceLock::new();
                $source.library().exists().then(|| SHIM.get_or_init(Self::load).as_ref()).transpose()
            }

            fn load() -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of `shim.cpp`, and the library is never unloaded.
                unsafe {
                    let library = &*Box::leak(Box::new(libloading::Library::new($source.library())?));
                    let shim = Self {
                        $($name: *library.get([$source.peer, "_", stringify!($name)].concat().as_bytes())?,)*
                    };
                    (shim.start)();
                    Ok(shim)
                }
            }
        }
    };
}

pub(super) use shim;
