//! Finds the test that catches each mistake of an audit.
//!
//! A mistake can have several *variants*: for example, a search can start from either swan. A test catches a
//! variant if a program with that variant would fail the test. A mistake counts as caught only if every variant is
//! caught, possibly by different tests.

use super::mistakes::AuditedMistake;
use crate::error::FileError;
use crate::judge::test_set::{Test, TestSet};
use crate::output::{Goal, with_bar};
use crate::parallel;

/// For each mistake, returns the name of the test that catches the most variants of that mistake. In a tie, the
/// earliest test wins. The entry is `None` if some variant is caught by no test.
pub(super) fn find_catching_tests<'a>(
    mistakes: impl Iterator<Item = &'a AuditedMistake>,
    set: &TestSet,
) -> Result<Vec<Option<String>>, FileError> {
    let mut coverages: Vec<Coverage> = mistakes.map(Coverage::new).collect();
    with_bar(Goal::Trials(set.total()), |tally| {
        for test in set.non_random_tests() {
            let test = test?;
            for coverage in &mut coverages {
                coverage.add_test(&test);
            }
            tally.add_cases(1, test.case.area() as u64);
        }
        Ok(coverages.into_iter().map(Coverage::catching_test).collect())
    })
}

/// How well the tests so far catch one mistake.
struct Coverage<'a> {
    mistake: &'a AuditedMistake,
    /// For each variant, whether any test has caught it.
    is_caught: Vec<bool>,
    /// The name of the test that has caught the most variants.
    best_test: Option<String>,
    /// The number of variants that `best_test` catches.
    best_count: usize,
}

impl<'a> Coverage<'a> {
    fn new(mistake: &'a AuditedMistake) -> Self {
        let is_caught = vec![false; mistake.variants.len()];
        Self { mistake, is_caught, best_test: None, best_count: 0 }
    }

    fn add_test(&mut self, test: &Test) {
        let variants = &self.mistake.variants;
        // Once a single test catches every variant, no later test can do better.
        if self.best_count == variants.len() {
            return;
        }
        // Each variant is a function that says whether a program with that variant fails on a case.
        let results = parallel::map(variants, |fails_on| fails_on(&test.case));
        let mut caught_count = 0;
        for (index, fails) in results.into_iter().enumerate() {
            if fails {
                self.is_caught[index] = true;
                caught_count += 1;
            }
        }
        if caught_count > self.best_count {
            self.best_test = Some(test.name.clone());
            self.best_count = caught_count;
        }
    }

    fn catching_test(self) -> Option<String> {
        let is_every_variant_caught = self.is_caught.iter().all(|&is_caught| is_caught);
        if is_every_variant_caught { self.best_test } else { None }
    }
}
