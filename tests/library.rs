//! The library as a dependent sees it: batches that share threads, and must end whatever fails.

use std::io::{self, Read, Write};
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

/// A reader or writer that fails once its `bytes_left` have passed.
struct FailsAfter<T> {
    inner: T,
    bytes_left: usize,
}

impl<T> FailsAfter<T> {
    /// How many of `len` bytes may pass now.
    fn admit(&mut self, len: usize) -> io::Result<usize> {
        if self.bytes_left == 0 {
            return Err(io::Error::other("unplugged"));
        }
        let len = len.min(self.bytes_left);
        self.bytes_left -= len;
        Ok(len)
    }
}

impl Read for FailsAfter<&[u8]> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.admit(buffer.len())?;
        self.inner.read(&mut buffer[..len])
    }
}

impl Write for FailsAfter<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.admit(bytes.len())?;
        self.inner.write(&bytes[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_reader_that_fails_gives_its_error_after_the_answers_before_it() {
    let (input, expected) = dataset(5);
    in_pools(|| {
        // The dataset is ten copies of one text, and each failure is in the middle of a case.
        for copies in [0, 1, 7] {
            let reader =
                FailsAfter { inner: &input[..], bytes_left: copies * input.len() / 10 + 9 };
            let mut answers = Vec::new();
            let error = solve_reader(reader, &mut answers).unwrap_err();
            assert!(matches!(&error, BatchError::Read(cause) if cause.to_string() == "unplugged"));
            assert!(answers == expected[..copies * expected.len() / 10]);
        }
    });
}

#[test]
fn a_reader_that_fails_between_cases_is_not_taken_to_have_ended() {
    let text = b"1 3\nLXL\n";
    let reader = || FailsAfter { inner: &text[..], bytes_left: text.len() };
    assert!(matches!(solve_reader(reader(), io::sink()), Err(BatchError::Read(_))));
    assert!(matches!(Input::reader(reader()).cases().last(), Some(Err(BatchError::Read(_)))));
}

#[test]
fn a_writer_that_fails_gives_its_error_and_has_the_answers_up_to_there() {
    let (input, expected) = dataset(7);
    in_pools(|| {
        for bytes_left in [0, 1000, expected.len() / 2, expected.len() - 1] {
            let mut writer = FailsAfter { inner: Vec::new(), bytes_left };
            let error = solve_batch(&input, &mut writer).unwrap_err();
            assert!(matches!(&error, BatchError::Io(cause) if cause.to_string() == "unplugged"));
            assert!(writer.inner == expected[..bytes_left]);
        }
    });
}

#[test]
fn a_writer_that_fails_ends_the_reading_of_an_endless_stream() {
    /// With its place in the text of one lake.
    struct EndlessLakes(usize);
    impl Read for EndlessLakes {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            const LAKE: &[u8; 8] = b"1 3\nLXL\n";
            let len = buffer.len().min(LAKE.len() - self.0);
            buffer[..len].copy_from_slice(&LAKE[self.0..][..len]);
            self.0 = (self.0 + len) % LAKE.len();
            Ok(len)
        }
    }
    in_pools(|| {
        let writer = FailsAfter { inner: Vec::new(), bytes_left: 1000 };
        assert!(matches!(solve_reader(EndlessLakes(0), writer), Err(BatchError::Io(_))));
    });
}

#[test]
fn maps_are_equal_only_if_their_routes_are() {
    let map = |swans| icebreak::melt_days(&Case::lake(1, 3, swans, |_, _| false).unwrap()).unwrap();
    assert_eq!(map([(0, 0), (0, 2)]), map([(0, 0), (0, 2)]));
    assert_ne!(map([(0, 0), (0, 2)]), map([(0, 0), (0, 1)]));
}
