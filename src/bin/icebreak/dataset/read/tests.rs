use std::process::Command;

use icebreak::{Family, Puzzle, Recipe};

use super::{InputFile, survive_changing_inputs};
use crate::compression::Compression;

/// The panic hook is the whole process's, so the test runs a copy of itself.
#[test]
fn a_bug_is_reported_with_a_backtrace_if_one_is_asked_for() {
    const IS_COPY: &str = "ICEBREAK_TEST_PANICS";
    if std::env::var_os(IS_COPY).is_some() {
        survive_changing_inputs(|| panic!("on purpose"));
    }
    for (setting, expected) in [("0", "Set RUST_BACKTRACE=1"), ("1", "survive_changing_inputs")] {
        let mut copy = Command::new(std::env::current_exe().unwrap());
        copy.args(["--nocapture", "a_bug_is_reported"]).env(IS_COPY, "1");
        let output = copy.env("RUST_BACKTRACE", setting).env_remove("RUST_LIB_BACKTRACE").output();
        let said = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(said.contains("on purpose") && said.contains(expected), "{said}");
    }
}

#[test]
fn a_file_that_has_shrunk_more_costs_more_for_each_byte() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.in.gz", "a.in.zst"] {
        let cost = |family| {
            let recipe = Recipe::new(Puzzle::Walls, 1).with_family(family).unwrap();
            let case = recipe.with_sizes(1000..=1000, 1000..=1000).unwrap().case(0).to_string();
            let path = folder.path().join(name);
            let member = Compression::of(&path).compress(case.as_bytes()).unwrap();
            std::fs::write(&path, member.repeat(1 + 50_000 / member.len())).unwrap();
            InputFile::at(path).cost_per_byte()
        };
        let (noise, open) = (cost(Family::Noise), cost(Family::Open));
        assert!((4..30).contains(&noise) && open > 200, "{name}: {noise}, {open}");
    }
}
