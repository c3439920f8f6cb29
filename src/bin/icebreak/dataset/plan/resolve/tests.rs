use std::path::Path;

use super::clash::refuse_clashes;
use crate::dataset::{InputFile, Pair};

fn clashing(stems: &[&str], ignores_case: bool) -> Vec<bool> {
    let pair = |stem: &&str| Pair {
        input: InputFile::at(format!("{stem}.in")),
        answer: format!("{stem}.ans").into(),
        is_answer_present: false,
        is_further_answer: false,
        has_default_name: true,
        real_input: format!("/set/{stem}.in").into(),
        real_answer: format!("/answers/{stem}.ans").into(),
        is_linked: false,
        links_to_answer: 0,
        root: Path::new("/answers").into(),
        refusal: None,
    };
    let mut pairs: Vec<Pair> = stems.iter().map(pair).collect();
    refuse_clashes(&mut pairs, &[], |_| ignores_case);
    pairs.iter().map(|pair| pair.refusal.is_some()).collect()
}

#[test]
fn answers_that_differ_only_in_case_clash_where_that_is_one_name() {
    for stems in [["a", "A", "b"], ["x/a", "X/a", "y/a"], ["é", "É", "e"]] {
        assert_eq!(clashing(&stems, true), [true, true, false]);
        assert_eq!(clashing(&stems, false), [false; 3]);
    }
    assert_eq!(clashing(&["é", "e\u{301}", "É"], false), [true, true, false]);
}
