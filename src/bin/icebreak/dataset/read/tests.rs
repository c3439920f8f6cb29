//! Tests of how a panic is reported, and of the estimate of how much work a compressed input takes.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use icebreak::{Family, Puzzle, Recipe};

use super::{InputFile, survive_changing_inputs};
use crate::compression::Compression;

/// `survive_changing_inputs` sets a panic hook, which would affect every other test in the process. So this test
/// runs itself again in a child process, and panics there.
#[test]
fn a_bug_is_reported_with_a_backtrace_if_one_is_asked_for() {
    const IS_CHILD: &str = "ICEBREAK_TEST_PANICS";
    if env::var_os(IS_CHILD).is_some() {
        survive_changing_inputs(|| panic!("on purpose"));
    }
    for (setting, expected) in [("0", "Set RUST_BACKTRACE=1"), ("1", "survive_changing_inputs")] {
        let output = Command::new(env::current_exe().unwrap())
            .args(["--nocapture", "a_bug_is_reported"])
            .env(IS_CHILD, "1")
            .env("RUST_BACKTRACE", setting)
            .env_remove("RUST_LIB_BACKTRACE")
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(stderr.contains("on purpose") && stderr.contains(expected), "{stderr}");
    }
}

#[test]
fn a_file_that_compresses_better_costs_more_for_each_byte() {
    let directory = tempfile::tempdir().unwrap();
    for name in ["a.in.gz", "a.in.zst"] {
        let path = directory.path().join(name);
        write_compressed_grids(&path, Family::Noise);
        let noise_cost = InputFile::at(&path).cost_per_byte();
        write_compressed_grids(&path, Family::Open);
        let open_cost = InputFile::at(&path).cost_per_byte();
        // The cost is twice the compression ratio. So these loose bounds require a ratio between 2 and 15 for
        // random cells, and of more than 100 for an open grid.
        assert!((4..30).contains(&noise_cost), "{name}: {noise_cost}");
        assert!(open_cost > 200, "{name}: {open_cost}");
    }
}

/// Fills the compressed file at `path` with copies of one grid of the `family`.
fn write_compressed_grids(path: &Path, family: Family) {
    /// A file of this size is large enough for its compression ratio to be measured.
    const MIN_FILE_BYTES: usize = 50_000;
    let recipe = Recipe::new(Puzzle::Walls, 1).with_family(family).unwrap();
    let case = recipe.with_sizes(1000..=1000, 1000..=1000).unwrap().case(0).to_string();
    let compressed = Compression::of(path).compress(case.as_bytes()).unwrap();
    let copies = 1 + MIN_FILE_BYTES / compressed.len();
    fs::write(path, compressed.repeat(copies)).unwrap();
}
