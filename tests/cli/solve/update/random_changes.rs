//! Changes a dataset at random between runs of `solve --update`, and checks two rules after each run:
//!
//! - The status is 0 exactly if every input has its right answer.
//! - Without `--force`, an answer file is overwritten only if its text was the right answer during an earlier run.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Output;
use std::time::{Duration, SystemTime};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::helpers::Directory;

/// The dataset has the inputs `0.in` to `7.in`, and their answer files.
const INPUTS: u32 = 8;
const ROUNDS: usize = 60;
const RECORD: &str = ".icebreak.record";

struct Dataset {
    directory: Directory,
    random: ChaCha8Rng,
    /// The name and the text of each answer that a run may have recorded as right.
    recorded: HashSet<(String, String)>,
}

/// Returns a lake whose answer is `day`, from 0 to 9. All these lakes have the same size in bytes, and so do their
/// answers, so a file's size does not reveal a change.
fn lake(day: u32) -> String {
    format!("1 20\nL{:.<18}L\n", "X".repeat(2 * day as usize))
}

fn answer_to(lake: &str) -> String {
    format!("{}\n", lake.matches('X').count() / 2)
}

fn mtime(path: &Path) -> io::Result<SystemTime> {
    fs::metadata(path)?.modified()
}

fn write_with_mtime(path: &Path, content: impl AsRef<[u8]>, time: SystemTime) -> io::Result<()> {
    fs::write(path, content)?;
    File::options().write(true).open(path)?.set_modified(time)
}

fn swap(first: &Path, second: &Path) -> io::Result<()> {
    let spare = first.with_file_name(".spare");
    fs::rename(first, &spare)?;
    fs::rename(second, first)?;
    fs::rename(spare, second)
}

impl Dataset {
    fn new(seed: u64) -> Self {
        // This input is never removed, so a run always finds one.
        let directory = Directory::on_disk(&[("always.in", &lake(1))]);
        for index in 0..INPUTS {
            directory.write(&format!("{index}.in"), lake(index));
        }
        Self { directory, random: ChaCha8Rng::seed_from_u64(seed), recorded: HashSet::new() }
    }

    fn random_below(&mut self, end: u32) -> u32 {
        self.random.next_u32() % end
    }

    /// Returns the text of a file, or `None` if it is missing.
    fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.directory.path(name)).ok()
    }

    /// Changes an input, an answer file or the record. Fails if it picks a file that is missing.
    fn change_at_random(&mut self) -> io::Result<()> {
        let extension = ["in", "in", "ans"][self.random_below(3) as usize];
        let day = self.random_below(10);
        let text = if extension == "in" { lake(day) } else { format!("{day}\n") };
        let name = format!("{}.{extension}", self.random_below(INPUTS));
        let other_name = format!("{}.{extension}", self.random_below(INPUTS));
        let path = self.directory.path(&name);
        let other = self.directory.path(&other_name);
        match self.random_below(10) {
            0..=2 => fs::write(&path, text),
            3 => write_with_mtime(&path, text, mtime(&path)?),
            4 => write_with_mtime(&path, text, SystemTime::now() + Duration::from_secs(9999)),
            5 if path != other => fs::rename(&other, &path),
            6 => swap(&path, &other),
            7 if path != other => write_with_mtime(&path, fs::read(&other)?, mtime(&other)?),
            8 => fs::remove_file(&path),
            _ => self.damage_the_record(),
        }
    }

    fn damage_the_record(&mut self) -> io::Result<()> {
        let mut record = fs::read(self.directory.path(RECORD))?;
        let offset = self.random_below(record.len() as u32 + 1) as usize;
        match self.random_below(3) {
            0 => record.truncate(offset),
            1 => record.rotate_left(offset),
            _ if offset < record.len() => record[offset] ^= 1,
            _ => {}
        }
        self.directory.write(RECORD, record);
        Ok(())
    }

    /// Runs `solve --update`. One run in five is killed after a random time. The rules must hold however far the
    /// run has got by then.
    fn run_and_maybe_kill(&mut self, force: bool) -> Output {
        let arguments = if force { "solve . --update --force" } else { "solve . --update" };
        let mut child = self.directory.command(arguments).spawn().unwrap();
        if self.random_below(5) == 0 {
            std::thread::sleep(Duration::from_micros(self.random_below(8000).into()));
            child.kill().unwrap();
        }
        child.wait_with_output().unwrap()
    }

    /// Runs an update, asserts both rules, and returns the run's standard error.
    fn update(&mut self, force: bool) -> String {
        let old_answers: Vec<_> =
            (0..INPUTS).map(|index| self.text(&format!("{index}.ans"))).collect();
        let output = self.run_and_maybe_kill(force);
        let stderr = String::from_utf8(output.stderr).unwrap();
        let mut are_all_right = true;
        for (index, old) in old_answers.into_iter().enumerate() {
            let name = format!("{index}.ans");
            let new = self.text(&name);
            let right = self.text(&format!("{index}.in")).map(|lake| answer_to(&lake));
            if new != old {
                assert_eq!(new, right, "{name}: {stderr}");
                if !force && let Some(old) = old {
                    assert!(self.recorded.contains(&(name.clone(), old)), "{name}: {stderr}");
                }
            }
            if let Some(right) = right {
                are_all_right &= new.as_ref() == Some(&right);
                // A run that is killed may have recorded this answer without writing it.
                self.recorded.insert((name, right));
            }
        }
        if let Some(status) = output.status.code() {
            assert_eq!(status, if are_all_right { 0 } else { 1 }, "{stderr}");
        }
        stderr
    }
}

#[test]
fn status_0_means_right_answers_and_no_work_of_a_person_is_replaced() {
    let mut messages_without_force = String::new();
    for seed in 0..4 {
        let mut dataset = Dataset::new(seed);
        for round in 1..=ROUNDS {
            for _ in 0..dataset.random_below(4) {
                // It does no harm if a change fails because its file is missing.
                let _ = dataset.change_at_random();
            }
            let force = round % 6 == 0;
            let stderr = dataset.update(force);
            if !force {
                messages_without_force += &stderr;
            }
        }
    }
    for outcome in ["skipped", "written", "unchanged", "; replaced", "; not overwritten"] {
        assert!(messages_without_force.contains(outcome), "no run reported `{outcome}`");
    }
}
