//! The environment variables that a program is run with.
//!
//! A program inherits icebreak's environment, because compilers and version managers need it to find their files.
//! But a setting in the user's shell must not change a verdict, so some variables are removed.
//!
//! A *submitted file* is a source file or an executable, as in `icebreak judge swan a.cpp`. A user can also pass a
//! command after `--`, as in `icebreak judge swan -- ruby a.rb`.

use std::process::Command;

/// These variables slow a program down, or change what it prints or how it ends.
const ALWAYS_REMOVED: &[&str] = &[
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

/// These variables add options to a language's tools. A command after `--` keeps them, because the user may have
/// set them on purpose.
const REMOVED_FOR_SUBMITTED_FILES: &[&str] = &[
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

const SET_FOR_SUBMITTED_FILES: [(&str, &str); 3] =
    [("ONLINE_JUDGE", "1"), ("BOJ", "1"), ("LC_ALL", "C.UTF-8")];

pub(super) fn prepare(command: &mut Command, is_submitted_file: bool) {
    for name in ALWAYS_REMOVED {
        command.env_remove(name);
    }
    if is_submitted_file {
        for name in REMOVED_FOR_SUBMITTED_FILES {
            command.env_remove(name);
        }
        command.envs(SET_FOR_SUBMITTED_FILES);
    }
}
