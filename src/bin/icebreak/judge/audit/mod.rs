//! Whether a test set is strong enough: for each way in which solutions go wrong, a test that would
//! catch it. No program is run.

mod faults;
mod recursion;

use serde_json::json;

use self::faults::{Fault, faults};
use super::test_set::TestSet;
use crate::error::FileError;
use crate::output::{Goal, Tally, with_bar};
use crate::parallel;

pub struct Audit(Vec<Finding>);

struct Finding {
    fault: Fault,
    caught_by: Option<String>,
    /// If the fault is missed, the test of the suite that catches it.
    test_to_add: Option<String>,
}

impl Audit {
    /// `seed` is that of the suite from which tests are suggested.
    pub fn of(set: &TestSet, seed: u64) -> Result<Self, FileError> {
        let faults = faults(set.puzzle);
        let catching = |faults: Vec<&Fault>, set: &TestSet| {
            with_bar(Goal::Trials(set.total()), |tally| catching_tests(&faults, set, tally))
        };
        let caught_by = catching(faults.iter().collect(), set)?;
        let missed = faults
            .iter()
            .zip(&caught_by)
            .filter_map(|(fault, test)| test.is_none().then_some(fault));
        let mut to_add =
            catching(missed.collect(), &TestSet::generated(set.puzzle, seed, 0))?.into_iter();
        let findings = faults.into_iter().zip(caught_by).map(|(fault, caught_by)| {
            let test_to_add = if caught_by.is_none() { to_add.next().flatten() } else { None };
            Finding { fault, caught_by, test_to_add }
        });
        Ok(Self(findings.collect()))
    }

    pub fn misses_any(&self) -> bool {
        self.0.iter().any(|finding| finding.caught_by.is_none())
    }

    pub fn text(&self) -> String {
        let width = self.0.iter().map(|finding| finding.fault.name.len()).max().unwrap_or(0);
        let line = |Finding { fault, caught_by, test_to_add }: &Finding| {
            let result = match (caught_by, test_to_add) {
                (Some(test), _) => format!("caught by {test}"),
                (None, Some(test)) => format!("MISSED: add {test} ({})", fault.description),
                (None, None) => format!("MISSED ({})", fault.description),
            };
            format!("{:width$}  {result}\n", fault.name)
        };
        self.0.iter().map(line).collect()
    }

    pub fn json(&self) -> String {
        let line = |Finding { fault, caught_by, test_to_add }: &Finding| {
            let object = json!({
                "mistake": fault.name,
                "description": fault.description,
                "caught_by": caught_by,
                "test_to_add": test_to_add,
            });
            format!("{object}\n")
        };
        self.0.iter().map(line).collect()
    }
}

/// What the tests so far have caught of one fault.
struct Coverage {
    /// For each form, whether any test catches it.
    is_caught: Vec<bool>,
    /// The first of the tests that catch the most forms, and how many that is.
    best_test: Option<String>,
    best_count: usize,
}

/// For each fault, the first test that catches all its forms. If it takes several tests to catch
/// them, the first that catches the most. `None` if some form passes every test.
fn catching_tests(
    faults: &[&Fault],
    set: &TestSet,
    tally: &Tally,
) -> Result<Vec<Option<String>>, FileError> {
    let nothing = |fault: &&Fault| Coverage {
        is_caught: vec![false; fault.forms.len()],
        best_test: None,
        best_count: 0,
    };
    let mut coverages: Vec<Coverage> = faults.iter().map(nothing).collect();
    for test in set.listed(|_| true) {
        let test = test?;
        for (fault, coverage) in faults.iter().zip(&mut coverages) {
            if coverage.best_count == fault.forms.len() {
                continue;
            }
            let fails = parallel::map(&fault.forms, 1, |fails| fails(&test.case));
            coverage.is_caught.iter_mut().zip(&fails).for_each(|(caught, fails)| *caught |= fails);
            let count = fails.iter().filter(|&&fails| fails).count();
            if count > coverage.best_count {
                (coverage.best_test, coverage.best_count) = (Some(test.name.clone()), count);
            }
        }
        tally.add_cases(1, test.case.area() as u64);
    }
    let test_of =
        |coverage: Coverage| coverage.best_test.filter(|_| !coverage.is_caught.contains(&false));
    Ok(coverages.into_iter().map(test_of).collect())
}
