//! The builds, and the ways in which each is run.

use crate::toolchain::{ARM, Toolchain, WASM, X86};
use crate::{Outcome, cargo};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A cargo profile's name, and its settings.
type Profile = (&'static str, &'static [&'static str]);

/// The workspace's own dev profile is optimised, so this one is not.
const DEBUG: Profile = ("unoptimised", &["inherits=\"dev\"", "opt-level=0", "debug=false"]);
/// Dependencies are slow to optimise. Their generic and inline code, which is all that the scenes
/// compute with apart from libm, is compiled into our crates at our level. One unit a crate is the least work.
const RELEASE: Profile = (
    "optimised",
    &[
        "inherits=\"release\"",
        "codegen-units=1",
        "package.\"*\".opt-level=0",
        "package.libm.opt-level=3",
    ],
);

const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";
const ARM_EMULATOR: &[&str] = &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"];
/// A processor without AVX2, on which the kernels take their baseline path.
const OLD_X86: &[&str] = &["qemu-x86_64", "-cpu", "Nehalem"];
const NODE: &[&str] = &["node", "--eval", NODE_HOST];
/// Runs the module that it is given, and is its output streams.
const NODE_HOST: &str = "\
    const streams = [, [], []], put = (stream, byte) => void streams[stream].push(byte); \
    const code = new WebAssembly.Module(require('node:fs').readFileSync(process.argv[1])); \
    try { new WebAssembly.Instance(code, { host: { put } }).exports.main(0, 0); } \
    finally { process.stdout.write(Buffer.from(streams[1])); process.stderr.write(Buffer.from(streams[2])); }";

pub(super) struct Build {
    target: &'static str,
    profile: Profile,
    flags: &'static str,
    /// Whether it differs from another build only by `flags`.
    pub(super) is_variant: bool,
    pub(super) runs: &'static [Run],
}

pub(super) struct Run {
    pub(super) name: &'static str,
    /// The command that takes the program, if it does not run by itself.
    runner: &'static [&'static str],
    threads: u8,
}

const fn run(name: &'static str, runner: &'static [&'static str], threads: u8) -> Run {
    Run { name, runner, threads }
}

/// The first run of the first build is the one that the others are compared with.
pub(super) const HOST_BUILDS: [Build; 3] = [
    Build {
        target: X86,
        profile: RELEASE,
        flags: "",
        is_variant: false,
        runs: &[
            run("release", &[], 1),
            run("2 threads", &[], 2),
            run("3 threads", &[], 3),
            run("4 threads", &[], 4),
            run("no AVX2", OLD_X86, 1),
        ],
    },
    Build {
        target: X86,
        profile: DEBUG,
        flags: "",
        is_variant: false,
        runs: &[run("debug", &[], 1)],
    },
    Build {
        target: X86,
        profile: RELEASE,
        flags: "-Ctarget-cpu=native",
        is_variant: true,
        runs: &[run("native", &[], 2)],
    },
];

pub(super) const CROSS_BUILDS: [Build; 3] = [
    Build {
        target: ARM,
        profile: RELEASE,
        flags: "",
        is_variant: false,
        runs: &[run("ARM64", ARM_EMULATOR, 2)],
    },
    Build {
        target: WASM,
        profile: RELEASE,
        flags: "",
        is_variant: false,
        runs: &[run("wasm", NODE, 1)],
    },
    Build {
        target: WASM,
        profile: RELEASE,
        flags: "-Ctarget-feature=+simd128",
        is_variant: true,
        runs: &[run("wasm SIMD", NODE, 1)],
    },
];

/// Names what is missing before anything is built.
pub(super) fn check_programs() -> Outcome {
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        return Err("this needs an x86-64 Linux machine, from which it emulates the others".into());
    }
    let is_missing = |program: &&str| {
        Command::new(program).arg("--version").stdout(Stdio::null()).status().is_err()
    };
    let programs = [ARM_LINKER, ARM_EMULATOR[0], OLD_X86[0], NODE[0]];
    let missing: Vec<_> = programs.into_iter().filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let packages = "gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user nodejs";
    Err(format!("cannot find {}; on Debian, install {packages}", missing.join(", ")).into())
}

impl Build {
    /// Builds the scenes under `folder`, and says where the program is.
    pub(super) fn compile(&self, rust: &Toolchain, folder: &Path) -> Outcome<PathBuf> {
        let Self { target, flags, .. } = self;
        let (profile, settings) = self.profile;
        let (features, file) =
            if *target == WASM { ("", "determinism.wasm") } else { ("parallel", "determinism") };
        let mut build = rust.cargo(&format!(
            "build --quiet --package springald-examples --bin determinism --no-default-features \
             --features={features} --target {target} --profile {profile}"
        ))?;
        build.args(settings.iter().map(|setting| format!("--config=profile.{profile}.{setting}")));
        build.arg("--target-dir").arg(folder).env("CARGO_INCREMENTAL", "0");
        // This variable overrides every other source of flags, so the user's own cannot blur two builds into one.
        build.env("CARGO_ENCODED_RUSTFLAGS", flags);
        cargo::capture(build.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_LINKER))?;
        Ok(folder.join(target).join(profile).join(file))
    }
}

impl Run {
    /// What `program` prints.
    pub(super) fn play(&self, program: &Path) -> Outcome<String> {
        let mut words = self.runner.iter().map(Path::new).chain([program]);
        let mut command = Command::new(words.next().unwrap_or(program));
        cargo::capture(command.args(words).env("RAYON_NUM_THREADS", self.threads.to_string()))
    }
}
