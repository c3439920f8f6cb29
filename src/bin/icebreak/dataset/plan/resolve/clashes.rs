//! Finding *clashes*: two tasks that share an answer file, or a task whose answer file is an input. Such a task is
//! *refused*, which means that it is reported as an error instead of being solved.
//!
//! Pairing by name never gives one name to two inputs. So clashes come only from `--pair`, from symlinks, and from
//! file systems that ignore letter case.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashMapExt, HashSet};

use crate::dataset::plan::names::{case_folded, composed};
use crate::dataset::plan::real_paths::{RealPaths, directory_of};
use crate::dataset::plan::task::Task;
use crate::error::Refusal;

/// A function that normalises a path, so that two paths to the same file become equal.
type Normalise = fn(&[u8]) -> Cow<[u8]>;

/// Refuses every task that has a clash. `ignores_case` finds out whether a directory's file system ignores letter
/// case. It is called only for directories that may have a clash.
pub fn refuse_clashes(
    tasks: &mut [Task],
    real_paths: &mut RealPaths,
    ignores_case: impl Fn(&Path) -> bool,
) {
    let linked_tasks = tasks.iter().filter(|task| task.is_input_a_symlink);
    let input_targets: Vec<PathBuf> =
        linked_tasks.map(|task| real_paths.of_target(&task.input.path)).collect();
    // Testing whether a file system ignores letter case takes time. So first compare the paths in lower case
    // (`case_folded`), which finds every possible clash. If there are clashes, but all their directories turn out
    // to respect letter case, compare again with only the Unicode form normalised (`composed`).
    let mut clashes = find_clashes(tasks, &input_targets, case_folded);
    let directories: HashSet<&Path> =
        clashes.keys().map(|&index| directory_of(&tasks[index].answer().real_path)).collect();
    if !clashes.is_empty() && !directories.into_iter().any(ignores_case) {
        clashes = find_clashes(tasks, &input_targets, composed);
    }
    for (index, reason) in clashes {
        tasks[index].refuse(reason);
    }
}

/// Adds advice to the clashes that `-o` causes. In `solve x y -o DIR`, both `x/a.in` and `y/a.in` would get
/// `DIR/a.ans`. The advice is to pass their common parent instead, which gives `DIR/x/a.ans` and `DIR/y/a.ans`.
///
/// `arguments` are the paths on the command line, which are `x` and `y` in this example.
pub fn advise_parent_directory(tasks: &mut [Task], arguments: &[PathBuf]) {
    for task in tasks {
        let Some(Refusal::SharedWith { other_input, parent }) = &mut task.refusal else { continue };
        // Passing the parent helps only if the inputs come from different arguments and different directories.
        // Otherwise their answers would move together, and would still clash.
        let is_from_another_argument = !other_input.starts_with(&arguments[task.argument_index]);
        let is_in_another_directory = directory_of(other_input) != directory_of(&task.input.path);
        if is_from_another_argument && is_in_another_directory {
            *parent = common_parent(&task.input.path, other_input);
        }
    }
}

/// Returns the reason to refuse each task that has a clash, by the task's index. `input_targets` are the targets
/// of the inputs that are symlinks.
fn find_clashes(
    tasks: &[Task],
    input_targets: &[PathBuf],
    normalise: Normalise,
) -> HashMap<usize, Refusal> {
    let shared_with = |index: usize| Refusal::SharedWith {
        other_input: tasks[index].input.path.clone(),
        parent: None,
    };
    let mut owners = HashMap::with_capacity(tasks.len());
    let mut clashes = HashMap::new();
    for (index, task) in tasks.iter().enumerate() {
        for file in &task.files {
            let path = normalise(file.real_path.as_os_str().as_encoded_bytes());
            let first_owner = *owners.entry(path).or_insert(index);
            if first_owner != index {
                clashes.insert(index, shared_with(first_owner));
                clashes.entry(first_owner).or_insert_with(|| shared_with(index));
            }
        }
    }
    for input in tasks.iter().map(|task| &task.real_input).chain(input_targets) {
        if let Some(&owner) = owners.get(&normalise(input.as_os_str().as_encoded_bytes())) {
            clashes.insert(owner, Refusal::AnswerIsInput);
        }
    }
    clashes
}

/// Returns the deepest directory that holds both paths. It looks only at the text of the paths, and returns `None`
/// if that does not show such a directory.
fn common_parent(a: &Path, b: &Path) -> Option<PathBuf> {
    let parent = a.ancestors().find(|parent| b.starts_with(parent))?;
    let stays_inside = |path: &Path| {
        let rest = path.strip_prefix(parent);
        rest.is_ok_and(|rest| rest.is_relative() && rest.iter().all(|name| name != ".."))
    };
    if !stays_inside(a) || !stays_inside(b) {
        return None;
    }
    Some(if parent.as_os_str().is_empty() { ".".into() } else { parent.into() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::plan::task::{FileKind, PairedFile};
    use crate::dataset::read::InputFile;

    fn task(stem: &str) -> Task {
        let answer = PairedFile {
            path: format!("{stem}.ans").into(),
            kind: FileKind::Answer { has_default_name: true },
            is_present: false,
            is_symlink: false,
            real_path: format!("/answers/{stem}.ans").into(),
        };
        Task {
            input: InputFile::at(format!("{stem}.in")),
            files: vec![answer],
            phase: 0,
            real_input: format!("/set/{stem}.in").into(),
            is_input_a_symlink: false,
            argument_index: 0,
            refusal: None,
        }
    }

    /// Returns which of the tasks with these `stems` are refused.
    fn clashing(stems: [&str; 3], ignores_case: bool) -> [bool; 3] {
        let mut tasks = stems.map(task);
        refuse_clashes(&mut tasks, &mut RealPaths::default(), |_| ignores_case);
        tasks.map(|task| task.refusal.is_some())
    }

    #[test]
    fn answers_that_differ_only_in_case_clash_if_the_file_system_ignores_case() {
        for stems in [["a", "A", "b"], ["x/a", "X/a", "y/a"], ["é", "É", "e"]] {
            assert_eq!(clashing(stems, true), [true, true, false]);
            assert_eq!(clashing(stems, false), [false; 3]);
        }
        assert_eq!(clashing(["é", "e\u{301}", "É"], false), [true, true, false]);
    }
}
