//! A dataset to which random things happen between runs of `solve --update`.
//!
//! Status 0 must mean that every input has its right answer, and an answer that differs may be replaced
//! only if a run has found that very text to be the right one.

use std::collections::HashSet;
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::folder::Folder;

const PAIRS: u32 = 8;
const ROUNDS: usize = 60;
const RECORD: &str = ".icebreak.record";

struct Dataset {
    folder: Folder,
    random: ChaCha8Rng,
    /// The names and texts of the answers that a run may have recorded.
    results: HashSet<(String, Option<String>)>,
}

/// All lakes are of one length, and so are all answers, so that a size gives no change away.
fn lake(day: u32) -> String {
    format!("1 20\nL{:.<18}L\n", "X".repeat(2 * day as usize))
}

fn answer_to(lake: &str) -> String {
    format!("{}\n", lake.matches('X').count() / 2)
}

impl Dataset {
    fn below(&mut self, end: u32) -> u32 {
        self.random.next_u32() % end
    }

    fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.path(name)).ok()
    }

    fn do_something(&mut self) {
        let (extension, day) = (["in", "in", "ans"][self.below(3) as usize], self.below(10));
        let text = if extension == "in" { lake(day) } else { format!("{day}\n") };
        let [name, other] = [(); 2].map(|()| format!("{}.{extension}", self.below(PAIRS)));
        let [path, other_path, spare] =
            [&name, &other, ".spare"].map(|name| self.folder.path(name));
        let time_of = |path| fs::metadata(path).and_then(|found| found.modified());
        let date = |time| File::options().write(true).open(&path)?.set_modified(time);
        // A step on a file that is not there does nothing.
        let _ = match self.below(10) {
            0..=2 => fs::write(&path, text),
            3 => time_of(&path).and_then(|time| fs::write(&path, text).and_then(|()| date(time))),
            4 => fs::write(&path, text)
                .and_then(|()| date(SystemTime::now() + Duration::from_secs(9999))),
            5 if name != other => fs::rename(&other_path, &path),
            6 => [(&path, &spare), (&other_path, &path), (&spare, &other_path)]
                .into_iter()
                .try_for_each(|(from, to)| fs::rename(from, to)),
            7 if name != other => time_of(&other_path)
                .and_then(|time| fs::copy(&other_path, &path).and_then(|_| date(time))),
            8 => fs::remove_file(&path),
            _ => return self.damage_the_record(),
        };
    }

    fn damage_the_record(&mut self) {
        let Ok(mut record) = fs::read(self.folder.path(RECORD)) else { return };
        let place = self.below(record.len() as u32 + 1) as usize;
        match self.below(3) {
            0 => record.truncate(place),
            1 => record.rotate_left(place),
            _ => record.iter_mut().skip(place).take(1).for_each(|byte| *byte ^= 1),
        }
        self.folder.write(RECORD, record);
    }

    /// Runs an update, which may be killed, and asserts the rule. Returns what it said.
    fn update(&mut self, force: bool) -> String {
        let names = || (0..PAIRS).map(|nth| (format!("{nth}.in"), format!("{nth}.ans")));
        let before: Vec<_> = names().map(|(_, answer)| self.text(&answer)).collect();
        let mut child = self
            .folder
            .command(if force { "solve . --update --force" } else { "solve . --update" })
            .spawn()
            .unwrap();
        if self.below(5) == 0 {
            std::thread::sleep(Duration::from_micros(self.below(8000).into()));
            child.kill().unwrap();
        }
        let output = child.wait_with_output().unwrap();
        let (said, mut are_all_right) = (String::from_utf8(output.stderr).unwrap(), true);
        for ((input, answer), before) in names().zip(before) {
            let (right, after) =
                (self.text(&input).map(|lake| answer_to(&lake)), self.text(&answer));
            if after != before {
                assert_eq!(after, right, "{answer}: {said}");
                assert!(
                    before.is_none() || force || self.results.contains(&(answer.clone(), before)),
                    "{answer}: {said}"
                );
            }
            are_all_right &= right.is_none() || after == right;
            // A run that is killed may have recorded an answer without having put it in place.
            self.results.insert((answer, right));
        }
        if let Some(status) = output.status.code() {
            assert_eq!(status, i32::from(!are_all_right), "{said}");
        }
        said
    }
}

#[test]
fn status_0_means_right_answers_and_no_work_of_a_person_is_replaced() {
    let mut said = String::new();
    for seed in 0..4 {
        let folder = Folder::on_disk(&[("always.in", &lake(1))]);
        (0..PAIRS).for_each(|nth| folder.write(&format!("{nth}.in"), lake(nth)));
        let mut dataset =
            Dataset { folder, random: ChaCha8Rng::seed_from_u64(seed), results: HashSet::new() };
        for round in 1..=ROUNDS {
            (0..dataset.below(4)).for_each(|_| dataset.do_something());
            let force = round % 6 == 0;
            let said_now = dataset.update(force);
            said += if force { "" } else { &said_now };
        }
    }
    for word in ["skipped", "written", "unchanged", "; replaced", "; not overwritten"] {
        assert!(said.contains(word), "no run got as far as `{word}`");
    }
}
