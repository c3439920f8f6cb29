//! `icebreak judge --audit`, which finds out whether a test set would catch the common mistakes.
//!
//! For each mistake, the audit looks for a test that a program with that mistake would fail. No program is run.

mod coverage;
mod mistakes;
mod recursion;

use serde_json::json;

use self::coverage::find_catching_tests;
use self::mistakes::{AuditedMistake, audited_mistakes};
use super::test_set::TestSet;
use crate::error::FileError;

pub struct Audit {
    findings: Vec<Finding>,
}

/// What the audit has found out about one mistake.
struct Finding {
    mistake: AuditedMistake,
    /// The name of the user's test that catches the mistake.
    caught_by: Option<String>,
    /// If the user's tests miss the mistake, this is the name of a test of the built-in suite that catches it.
    test_to_add: Option<String>,
}

impl Audit {
    /// Audits the test `set`. For each mistake that the set misses, a test is suggested from the built-in suite,
    /// which is generated with this `seed`.
    pub fn of(set: &TestSet, seed: u64) -> Result<Self, FileError> {
        let mistakes = audited_mistakes(set.puzzle);
        let catching_tests = find_catching_tests(mistakes.iter(), set)?;
        let mut findings = Vec::new();
        for (mistake, caught_by) in mistakes.into_iter().zip(catching_tests) {
            findings.push(Finding { mistake, caught_by, test_to_add: None });
        }

        let random_case_count = 0;
        let suite = TestSet::built_in(set.puzzle, seed, random_case_count);
        let missed: Vec<&mut Finding> =
            findings.iter_mut().filter(|finding| finding.is_missed()).collect();
        let missed_mistakes = missed.iter().map(|finding| &finding.mistake);
        let tests_to_add = find_catching_tests(missed_mistakes, &suite)?;
        for (finding, test) in missed.into_iter().zip(tests_to_add) {
            finding.test_to_add = test;
        }
        Ok(Self { findings })
    }

    pub fn has_missed_mistakes(&self) -> bool {
        self.findings.iter().any(Finding::is_missed)
    }

    /// A line of text for each mistake.
    pub fn text(&self) -> String {
        let name_lengths = self.findings.iter().map(|finding| finding.mistake.name.len());
        let name_width = name_lengths.max().unwrap_or(0);
        self.findings.iter().map(|finding| finding.text(name_width)).collect()
    }

    /// A line of JSON for each mistake.
    pub fn json(&self) -> String {
        self.findings.iter().map(Finding::json).collect()
    }
}

impl Finding {
    fn is_missed(&self) -> bool {
        self.caught_by.is_none()
    }

    fn text(&self, name_width: usize) -> String {
        let AuditedMistake { name, description, .. } = self.mistake;
        let result = match (&self.caught_by, &self.test_to_add) {
            (Some(test), _) => format!("caught by {test}"),
            (None, Some(test)) => format!("MISSED: add {test} ({description})"),
            (None, None) => format!("MISSED ({description})"),
        };
        format!("{name:name_width$}  {result}\n")
    }

    fn json(&self) -> String {
        let object = json!({
            "mistake": self.mistake.name,
            "description": self.mistake.description,
            "caught_by": self.caught_by,
            "test_to_add": self.test_to_add,
        });
        format!("{object}\n")
    }
}
