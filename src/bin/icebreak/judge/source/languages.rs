//! The languages that the judge can build and run.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use crate::judge::process::{Limits, MB};

/// The commands are split at spaces, and the words in braces are filled in for each source file.
pub struct Language {
    pub name: &'static str,
    pub(super) extensions: &'static [&'static str],
    pub(super) build: &'static str,
    /// What may stand for `{dialect}`. A file does not say which one it was written for, so they
    /// are tried in order until one builds.
    pub(super) dialects: &'static [&'static str],
    pub(super) run: &'static str,
    /// What its tools print just before the name of a file, a module or a class that they cannot find.
    pub(super) missing_name_prefixes: &'static [&'static str],
    pub(super) has_sanitizers: bool,
    /// C's time limit is multiplied by the first number, and the second is added in seconds.
    time: (u32, u64),
    /// C's memory limit is multiplied by the first number, and the second is added in MB.
    memory: (u64, u64),
}

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    // From version 14, GCC needs `-fpermissive` to accept a function that was never declared.
    build: "gcc -O2 -w -fpermissive {dialect} -DONLINE_JUDGE -DBOJ {file} -o main -lm",
    dialects: &["-std=gnu11", "-std=gnu2x"],
    run: "{folder}/main",
    missing_name_prefixes: &["fatal error: "],
    has_sanitizers: true,
    time: (1, 0),
    memory: (1, 0),
};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    build: "python3 -W ignore -m py_compile {file}",
    dialects: &[""],
    run: "python3 -W ignore {folder}/{file}",
    missing_name_prefixes: &["No module named '"],
    has_sanitizers: false,
    time: (3, 2),
    memory: (2, 32),
};

/// No extension stands for PyPy: the first line of a Python file chooses it. Its limits are our own
/// choice: Python's, with more memory for the just-in-time compiler.
pub(super) const PYPY: Language = Language {
    name: "PyPy",
    build: "pypy3 -W ignore -m py_compile {file}",
    run: "pypy3 -W ignore {folder}/{file}",
    memory: (2, 128),
    ..PYTHON
};

const LANGUAGES: [Language; 6] = [
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "cp", "C"],
        build: "g++ -O2 -w {dialect} -DONLINE_JUDGE -DBOJ {file} -o main",
        // C++20 refuses `cin >> pointer`, and C++17 took names such as `size` and `visit`.
        dialects: &["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"],
        ..C
    },
    PYTHON,
    Language {
        name: "Java",
        extensions: &["java"],
        build: "javac -nowarn -encoding UTF-8 -d . {file}",
        dialects: &[""],
        run: "java -DONLINE_JUDGE=1 -DBOJ=1 -Xss512m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -cp {folder} {class}",
        missing_name_prefixes: &["symbol: class ", "symbol: variable ", "error: package "],
        has_sanitizers: false,
        time: (2, 1),
        memory: (2, 16),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        build: "node --check {file}",
        dialects: &[""],
        run: "node --stack-size=65536 {folder}/{file}",
        missing_name_prefixes: &["Cannot find module '"],
        has_sanitizers: false,
        time: (3, 2),
        memory: (2, 0),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        build: "rustc -O -A warnings {dialect} --cfg ONLINE_JUDGE --cfg BOJ {file} -o main",
        dialects: &["--edition=2021", "--edition=2024"],
        missing_name_prefixes: &["file not found for module `"],
        has_sanitizers: false,
        ..C
    },
];

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?;
        let with = |extension: &OsStr| {
            LANGUAGES
                .iter()
                .find(|language| language.extensions.iter().any(|own| extension == *own))
        };
        // To gcc, `.C` is C++.
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    /// The usual extension of each language, as a list for a message.
    pub(super) fn usual_extensions() -> String {
        LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(", ")
    }

    /// The program that builds it.
    pub(super) fn tool(&self) -> &'static str {
        self.build.split(' ').next().unwrap_or_default()
    }

    /// This language's limits, from those of C.
    pub(super) fn limits(&self, for_c: Limits) -> Limits {
        Limits {
            time: self.time.0 * for_c.time + Duration::from_secs(self.time.1),
            memory: self.memory.0 * for_c.memory + self.memory.1 * MB,
        }
    }
}
