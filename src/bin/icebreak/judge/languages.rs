//! The languages that the judge can build and run, with the commands and the limits for each.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use super::limits::{Limits, MB};

/// How to build and run the programs of one language.
///
/// `build_command` and `run_command` are templates. They are split at spaces, and these placeholders are filled
/// in:
///
/// - `{file}` is the name of the judge's copy of the source file.
/// - `{directory}` is the directory that holds that copy and the built program.
/// - `{standard}` is one of the language's `standards`.
/// - `{class}` is the Java class to run, and `{heap}` is the size of Java's heap in megabytes.
pub struct Language {
    pub name: &'static str,
    /// The file extensions of the language, with the usual one first.
    pub(super) extensions: &'static [&'static str],
    /// For an interpreted language, this command only checks the syntax.
    pub(super) build_command: &'static str,
    /// The flags that select a version of the language. A source file does not say which version it needs, so
    /// the flags are tried in order until the file builds. A language without such flags has one empty string.
    pub(super) standards: &'static [&'static str],
    pub(super) run_command: &'static str,
    /// When the compiler or the interpreter cannot find a file, a module or a class, it prints one of these
    /// strings just before the missing name.
    pub(super) missing_name_prefixes: &'static [&'static str],
    /// Whether the compiler has the address and undefined-behaviour sanitizers.
    pub(super) has_sanitizers: bool,

    // These four numbers turn the contest's limits for C into this language's limits. See `Language::limits`.
    time_factor: u32,
    extra_seconds: u64,
    memory_factor: u64,
    extra_mb: u64,
}

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    // From version 14, GCC needs `-fpermissive` to accept a function that was never declared.
    build_command: "gcc -O2 -w -fpermissive {standard} -DONLINE_JUDGE -DBOJ {file} -o main -lm",
    standards: &["-std=gnu11", "-std=gnu2x"],
    run_command: "{directory}/main",
    missing_name_prefixes: &["fatal error: "],
    has_sanitizers: true,
    time_factor: 1,
    extra_seconds: 0,
    memory_factor: 1,
    extra_mb: 0,
};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    build_command: "python3 -W ignore -m py_compile {file}",
    standards: &[""],
    run_command: "python3 -W ignore {directory}/{file}",
    missing_name_prefixes: &["No module named '"],
    has_sanitizers: false,
    time_factor: 3,
    extra_seconds: 2,
    memory_factor: 2,
    extra_mb: 32,
};

/// PyPy is not in [`LANGUAGES`], because PyPy is selected by a Python file's `#!` line and not by an extension.
///
/// Its limits are icebreak's own choice, and do not come from the contest's rules. They are Python's limits, with
/// more memory for the just-in-time compiler.
pub(super) const PYPY: Language = Language {
    name: "PyPy",
    build_command: "pypy3 -W ignore -m py_compile {file}",
    run_command: "pypy3 -W ignore {directory}/{file}",
    memory_factor: 2,
    extra_mb: 128,
    ..PYTHON
};

const LANGUAGES: [Language; 6] = [
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "cp", "C"],
        build_command: "g++ -O2 -w {standard} -DONLINE_JUDGE -DBOJ {file} -o main",
        // No one standard builds every program. C++20 refuses `cin >> pointer`, and C++17 added `std::size` and
        // `std::visit`, which clash with variables of those names.
        standards: &["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"],
        ..C
    },
    PYTHON,
    Language {
        name: "Java",
        extensions: &["java"],
        build_command: "javac -nowarn -encoding UTF-8 -d . {file}",
        standards: &[""],
        run_command: "java -DONLINE_JUDGE=1 -DBOJ=1 -Xss512m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -cp {directory} {class}",
        missing_name_prefixes: &["symbol: class ", "symbol: variable ", "error: package "],
        has_sanitizers: false,
        time_factor: 2,
        extra_seconds: 1,
        memory_factor: 2,
        extra_mb: 16,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        build_command: "node --check {file}",
        standards: &[""],
        run_command: "node --stack-size=65536 {directory}/{file}",
        missing_name_prefixes: &["Cannot find module '"],
        has_sanitizers: false,
        time_factor: 3,
        extra_seconds: 2,
        memory_factor: 2,
        extra_mb: 0,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        build_command: "rustc -O -A warnings {standard} --cfg ONLINE_JUDGE --cfg BOJ {file} -o main",
        standards: &["--edition=2021", "--edition=2024"],
        missing_name_prefixes: &["file not found for module `"],
        has_sanitizers: false,
        ..C
    },
];

impl Language {
    /// Finds the language of a file by its extension.
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?;
        // The exact spelling is tried first, because `.C` is C++ although `.c` is C.
        Self::with_extension(extension)
            .or_else(|| Self::with_extension(&extension.to_ascii_lowercase()))
    }

    fn with_extension(extension: &OsStr) -> Option<&'static Self> {
        LANGUAGES
            .iter()
            .find(|language| language.extensions.iter().any(|&known| extension == known))
    }

    /// The usual extension of each language, as a list for a message.
    pub(super) fn usual_extensions() -> String {
        LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(", ")
    }

    /// The name of the compiler or the interpreter, such as `gcc` or `python3`.
    pub(super) fn tool(&self) -> &'static str {
        self.build_command.split(' ').next().unwrap_or_default()
    }

    /// Computes this language's limits from the limits for C.
    pub(super) fn limits(&self, limits_for_c: Limits) -> Limits {
        Limits {
            time: self.time_factor * limits_for_c.time + Duration::from_secs(self.extra_seconds),
            memory: self.memory_factor * limits_for_c.memory + self.extra_mb * MB,
        }
    }
}
