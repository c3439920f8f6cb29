//! The library as a dependent sees it: batches that share threads and must all finish.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use icebreak::{
    Batch, BatchError, Case, Input, Puzzle, Recipe, solve, solve_all, solve_batch, solve_file,
    solve_reader,
};
use rayon::prelude::*;

/// An input of several chunks, and its answers.
fn dataset(seed: u64) -> (Vec<u8>, Vec<u8>) {
    let puzzle = if seed.is_multiple_of(2) { Puzzle::Swan } else { Puzzle::Walls };
    let recipe = Recipe::new(puzzle, seed).with_sizes(2..=120, 2..=120).unwrap();
    let cases: Vec<Case> = (0..100).map(|index| recipe.case(index)).collect();
    let input: String = cases.iter().map(Case::to_string).collect();
    let answers: String = cases.iter().map(|case| solve(case).to_string()).collect();
    (input.repeat(10).into(), answers.repeat(10).into())
}

fn answers_to(input: &[u8]) -> Vec<u8> {
    let mut answers = Vec::new();
    solve_batch(input, &mut answers).unwrap();
    answers
}

fn in_pools(test: impl Fn() + Sync) {
    for threads in [1, 2, 5] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&test);
    }
}

/// Calls a function before each write.
struct Hooked<F>(F, Vec<u8>);

impl<F: FnMut()> Write for Hooked<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.0)();
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn memory_streams_files_and_slices_give_the_same_answers() {
    let ((input, expected), file) = (dataset(1), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, &input).unwrap();
    let (mut streamed, mut mapped) = (Vec::new(), Vec::new());
    assert_eq!(solve_reader(&input[..], &mut streamed).unwrap(), 1000);
    assert_eq!(solve_file(&file, &mut mapped).unwrap(), 1000);
    let cases: Vec<Case> = icebreak::parse(&input).map(Result::unwrap).collect();
    let typed: String = solve_all(&cases).iter().map(ToString::to_string).collect();
    assert!(
        [answers_to(&input), streamed, mapped, typed.into()].iter().all(|found| *found == expected)
    );
}

#[test]
fn stalled_writers_hold_up_no_other_batch() {
    let (input, expected) = &dataset(2);
    let stall = |stalled: Sender<()>, release: Receiver<()>| {
        let wait = move || {
            let _ = (stalled.send(()), release.recv());
        };
        let mut writer = Hooked(wait, Vec::new());
        solve_batch(input, &mut writer).map(|_| writer.1).unwrap()
    };
    thread::scope(|scope| {
        // Enough to hold every thread of the pool.
        let start = |_| {
            let ((stalled, has_stalled), (release, released)) = (mpsc::channel(), mpsc::channel());
            let batch = scope.spawn(move || stall(stalled, released));
            has_stalled.recv().unwrap();
            (batch, release)
        };
        let stalled: Vec<_> = (0..rayon::current_num_threads().min(8)).map(start).collect();
        assert!(answers_to(input) == *expected);
        let (batches, releases): (Vec<_>, Vec<_>) = stalled.into_iter().unzip();
        drop(releases);
        assert!(batches.into_iter().all(|batch| batch.join().unwrap() == *expected));
    });
}

#[test]
fn a_writer_may_use_rayon_and_even_solve_a_batch() {
    let (input, expected) = dataset(3);
    in_pools(|| {
        let inner = || (0..4).into_par_iter().for_each(|_| assert!(answers_to(&input) == expected));
        let mut writer = Hooked(inner, Vec::new());
        solve_batch(&input, &mut writer).unwrap();
        assert!(writer.1 == expected);
    });
}

#[test]
fn many_inputs_share_one_pool_and_one_batch() {
    let datasets: Vec<_> = (0..12).map(dataset).collect();
    in_pools(|| {
        let batch = Batch::new();
        datasets.par_iter().for_each(|(input, expected)| {
            let mut answers = Vec::new();
            let deliver =
                |answer: String| Ok::<(), BatchError>(answers.write_all(answer.as_bytes())?);
            batch.map(Input::bytes(input), |_, case| solve(case).to_string(), deliver).unwrap();
            assert!(answers == *expected && answers_to(input) == *expected);
        });
    });
}

#[test]
fn a_panic_in_the_callers_code_reaches_the_caller() {
    let (input, _) = dataset(4);
    in_pools(|| {
        let work = |number, _: &Case| assert_ne!(number, 500);
        let run = || Batch::new().map(Input::bytes(&input), work, Ok::<(), BatchError>);
        assert!(std::panic::catch_unwind(run).is_err());
    });
}
