//! The languages that the judge can build and run.

use std::path::Path;
use std::time::Duration;

use crate::judge::process::{Limits, MB};

pub struct Language {
    pub name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// Commands, in which [`Blanks`](super::Blanks) are filled in.
    pub(super) build: &'static str,
    pub(super) run: &'static str,
    /// The contest multiplies a limit by the first number, and adds so many seconds or megabytes.
    time: (u32, u64),
    memory: (u64, u64),
}

pub(super) const LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        extensions: &["c"],
        build: "gcc -O2 -w -DONLINE_JUDGE {file} -o main -lm",
        run: "{folder}/main",
        time: (1, 0),
        memory: (1, 0),
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        build: "g++ -O2 -w -std=gnu++20 -DONLINE_JUDGE {file} -o main",
        run: "{folder}/main",
        time: (1, 0),
        memory: (1, 0),
    },
    Language {
        name: "Python",
        extensions: &["py"],
        build: "python3 -W ignore -m py_compile {file}",
        run: "python3 -W ignore {folder}/{file}",
        time: (3, 2),
        memory: (2, 32),
    },
    Language {
        name: "Java",
        extensions: &["java"],
        build: "javac -nowarn -encoding UTF-8 -d . {file}",
        run: "java -DONLINE_JUDGE=1 -Xss512m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData -cp {folder} {class}",
        time: (2, 1),
        memory: (2, 16),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        build: "node --check {file}",
        run: "node --stack-size=65536 {folder}/{file}",
        time: (3, 2),
        memory: (2, 0),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        build: "rustc -O -A warnings --edition 2021 --cfg ONLINE_JUDGE {file} -o main",
        run: "{folder}/main",
        time: (1, 0),
        memory: (1, 0),
    },
];

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?;
        let is_own = |own: &&str| extension.eq_ignore_ascii_case(own);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(is_own))
    }

    /// What the contest allows this language, from what it allows C.
    pub(super) fn limits(&self, base: Limits) -> Limits {
        Limits {
            time: self.time.0 * base.time + Duration::from_secs(self.time.1),
            memory: self.memory.0 * base.memory + self.memory.1 * MB,
        }
    }
}
