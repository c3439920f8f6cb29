//! Tasks whose files are symlinks to other files of the same run.
//!
//! Nothing is ever written through a symlink to a file. So a symlink matters only in that it may repeat another
//! task, or show a file that another task is about to overwrite.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use crate::dataset::plan::real_paths::RealPaths;
use crate::dataset::plan::task::{PairedFile, Task};
use crate::error::Refusal;
use crate::symlinks::symlink_chain;

/// Drops what only repeats something else in the run: a file that is a symlink to its own task's answer, and a
/// task whose input and files are all symlinks to those of another task.
pub fn drop_linked_repeats(tasks: &mut Vec<Task>, real_paths: &mut RealPaths) {
    for task in tasks.iter_mut().filter(|task| task.files.len() > 1) {
        let answer = task.answer().real_path.clone();
        let mut others = task.files.split_off(1);
        others.retain(|file| !targets_of(file, real_paths).contains(&answer));
        task.files.extend(others);
    }
    if !tasks.iter().any(|task| task.is_input_a_symlink) {
        return;
    }

    let by_input: HashMap<&Path, &Task> =
        tasks.iter().map(|task| (&*task.real_input, task)).collect();
    let mut repeats = HashSet::default();
    for task in tasks.iter().filter(|task| task.is_input_a_symlink) {
        let target = real_paths.of_target(&task.input.path);
        let Some(original) = by_input.get(&*target).filter(|other| !other.is_input_a_symlink)
        else {
            continue;
        };
        let leads_to_original = |file: &PairedFile| {
            let targets = targets_of(file, real_paths);
            original.files.iter().any(|original| targets.contains(&original.real_path))
        };
        if task.files.iter().all(leads_to_original) {
            repeats.insert(task.real_input.clone());
        }
    }
    tasks.retain(|task| !repeats.contains(&task.real_input));
}

/// Puts each task in a later round than the tasks whose answers its symlinks lead to, and sorts by round.
pub fn assign_rounds(tasks: &mut [Task], real_paths: &mut RealPaths) {
    let mut waiting = find_waiting_tasks(tasks, real_paths);
    if waiting.is_empty() {
        return;
    }
    for round in 1.. {
        let is_ready =
            |writers: &[usize]| writers.iter().all(|writer| !waiting.contains_key(writer));
        let ready = waiting.iter().filter(|(_, writers)| is_ready(writers));
        let ready: Vec<usize> = ready.map(|(&index, _)| index).collect();
        if ready.is_empty() {
            break;
        }
        for index in ready {
            tasks[index].round = round;
            waiting.remove(&index);
        }
    }
    // The tasks that are left wait for each other.
    for index in waiting.into_keys() {
        tasks[index].refuse(Refusal::CircleOfSymlinks);
    }
    tasks.sort_by_key(|task| task.round);
}

/// For each task that has to wait, the indices of the tasks that may write what its symlinks lead to.
fn find_waiting_tasks(tasks: &[Task], real_paths: &mut RealPaths) -> HashMap<usize, Vec<usize>> {
    let mut waiting: HashMap<usize, Vec<usize>> = HashMap::default();
    if !tasks.iter().flat_map(|task| &task.files).any(|file| file.is_symlink) {
        return waiting;
    }
    let mut writers: HashMap<&Path, usize> = HashMap::default();
    for (index, task) in tasks.iter().enumerate() {
        for answer in task.files.iter().filter(|file| file.is_answer()) {
            writers.insert(&answer.real_path, index);
        }
    }
    for (index, task) in tasks.iter().enumerate() {
        for target in task.files.iter().flat_map(|file| targets_of(file, real_paths)) {
            if let Some(&writer) = writers.get(&*target).filter(|&&writer| writer != index) {
                waiting.entry(index).or_default().push(writer);
            }
        }
    }
    waiting
}

/// The real paths that a `file` leads through, if it is a symlink.
fn targets_of(file: &PairedFile, real_paths: &mut RealPaths) -> Vec<PathBuf> {
    if !file.is_symlink {
        return Vec::new();
    }
    symlink_chain(&file.path).skip(1).map(|target| real_paths.of_entry(&target)).collect()
}
