//! Handling tasks whose inputs or answer files are symlinks to other files of the same run.
//!
//! If an answer file is a symlink, icebreak checks it but never writes to its target, so two tasks cannot write
//! one file that way. A symlink therefore matters in only two ways. It may make one task a duplicate of another,
//! or it may lead to a file that another task is about to write.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use crate::dataset::plan::real_paths::RealPaths;
use crate::dataset::plan::task::{PairedFile, Task};
use crate::error::Refusal;
use crate::symlinks::symlink_chain;

/// Removes the files and tasks that are only symlinks to others in the run, so that nothing is checked twice.
pub fn drop_linked_repeats(tasks: &mut Vec<Task>, real_paths: &mut RealPaths) {
    for task in tasks.iter_mut().filter(|task| task.files.len() > 1) {
        drop_symlinks_to_answer(task, real_paths);
    }
    drop_repeated_tasks(tasks, real_paths);
}

/// Removes each file of the `task` that is a symlink to the task's own answer file.
fn drop_symlinks_to_answer(task: &mut Task, real_paths: &mut RealPaths) {
    let answer = task.answer().real_path.clone();
    let mut others = task.files.split_off(1);
    others.retain(|file| !targets_of(file, real_paths).contains(&answer));
    task.files.extend(others);
}

/// Removes each task whose input and files are all symlinks to those of another task.
fn drop_repeated_tasks(tasks: &mut Vec<Task>, real_paths: &mut RealPaths) {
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
            original.files.iter().any(|original_file| targets.contains(&original_file.real_path))
        };
        if task.files.iter().all(leads_to_original) {
            repeats.insert(task.real_input.clone());
        }
    }
    tasks.retain(|task| !repeats.contains(&task.real_input));
}

/// Assigns each task to a *phase*, and sorts the tasks by phase. A phase starts only when the one before it is
/// done. So a task with a symlink to another task's answer file gets a later phase than that task.
pub fn assign_phases(tasks: &mut [Task], real_paths: &mut RealPaths) {
    let mut waiting = find_waiting_tasks(tasks, real_paths);
    if waiting.is_empty() {
        return;
    }
    // The tasks that wait for nothing stay in phase 0.
    for phase in 1.. {
        let is_ready =
            |writers: &[usize]| writers.iter().all(|writer| !waiting.contains_key(writer));
        let ready = waiting.iter().filter(|(_, writers)| is_ready(writers));
        let ready: Vec<usize> = ready.map(|(&index, _)| index).collect();
        if ready.is_empty() {
            break;
        }
        for index in ready {
            tasks[index].phase = phase;
            waiting.remove(&index);
        }
    }
    // The remaining tasks can never start, because they wait for each other in a cycle, or for a task in such a
    // cycle.
    for index in waiting.into_keys() {
        tasks[index].refuse(Refusal::SymlinkCycle);
    }
    tasks.sort_by_key(|task| task.phase);
}

/// Maps the index of each task that has to wait to the indices of its *writers*: the other tasks that may write a
/// file to which one of its symlinks leads.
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
            if let Some(&writer) = writers.get(&*target)
                && writer != index
            {
                waiting.entry(index).or_default().push(writer);
            }
        }
    }
    waiting
}

/// If the `file` is a symlink, returns the absolute path of its target, of that target's target, and so on.
fn targets_of(file: &PairedFile, real_paths: &mut RealPaths) -> Vec<PathBuf> {
    if !file.is_symlink {
        return Vec::new();
    }
    symlink_chain(&file.path).skip(1).map(|target| real_paths.of_entry(&target)).collect()
}
