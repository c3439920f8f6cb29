//! The environment variables that a program is run with.
//!
//! It inherits ours, since compilers and version managers find their files through them. But a
//! setting in the user's shell must not change a verdict.

use std::process::Command;

/// These slow a program down, or change what it prints or how it ends.
const KEPT_FROM_ALL: &[&str] = &[
    "PYTHONUNBUFFERED",
    "PYTHONDEVMODE",
    "PYTHONINSPECT",
    "PYTHONMALLOC",
    "PYTHONTRACEMALLOC",
    "NODE_V8_COVERAGE",
    "FORCE_COLOR",
    "MALLOC_CHECK_",
    "MALLOC_PERTURB_",
    "_STDBUF_I",
    "_STDBUF_O",
];

/// These add options to a language's tools. Whoever gives a command of their own may mean them.
const KEPT_FROM_SUBMISSIONS: &[&str] = &[
    "PYTHONOPTIMIZE",
    "PYTHONIOENCODING",
    "NODE_OPTIONS",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "JDK_JAVAC_OPTIONS",
    "_JAVA_OPTIONS",
    "RUST_MIN_STACK",
    "GLIBC_TUNABLES",
];

const SET_FOR_SUBMISSIONS: [(&str, &str); 3] =
    [("ONLINE_JUDGE", "1"), ("BOJ", "1"), ("LC_ALL", "C.UTF-8")];

pub(super) fn prepare(command: &mut Command, is_submission: bool) {
    let mut unwanted = KEPT_FROM_ALL.to_vec();
    if is_submission {
        unwanted.extend(KEPT_FROM_SUBMISSIONS);
        command.envs(SET_FOR_SUBMISSIONS);
    }
    for name in unwanted {
        command.env_remove(name);
    }
}
