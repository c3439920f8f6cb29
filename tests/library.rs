//! Tests the library through its public API, as a crate that depends on it would.
//!
//! Most of the tests check that batches can share threads, and that a batch ends when its reader or writer fails.

use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::thread;

use icebreak::{
    Batch, BatchError, Case, Input, Puzzle, Recipe, solve, solve_all, solve_batch, solve_file,
    solve_reader,
};
use rayon::prelude::*;

/// A dataset is this many copies of the same 100 cases.
const COPIES: usize = 10;

/// Returns an input that is long enough for several chunks, and its answers.
fn dataset(seed: u64) -> (Vec<u8>, Vec<u8>) {
    let puzzle = if seed.is_multiple_of(2) { Puzzle::Swan } else { Puzzle::Walls };
    let recipe = Recipe::new(puzzle, seed).with_sizes(2..=120, 2..=120).unwrap();
    let cases: Vec<Case> = (0..100).map(|index| recipe.case(index)).collect();
    let input: String = cases.iter().map(Case::to_string).collect();
    let answers: String = cases.iter().map(|case| solve(case).to_string()).collect();
    (input.repeat(COPIES).into(), answers.repeat(COPIES).into())
}

fn answers_to(input: &[u8]) -> Vec<u8> {
    let mut answers = Vec::new();
    solve_batch(input, &mut answers).unwrap();
    answers
}

/// Runs `test` in rayon pools of several sizes.
fn in_pools(test: impl Fn() + Sync) {
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(&test);
    }
}

/// A writer that calls a function before each write.
struct HookedWriter<F> {
    before_write: F,
    written: Vec<u8>,
}

impl<F: FnMut()> Write for HookedWriter<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.before_write)();
        self.written.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn memory_streams_files_and_slices_give_the_same_answers() {
    let (input, expected) = dataset(1);
    assert!(answers_to(&input) == expected);

    let mut from_stream = Vec::new();
    assert_eq!(solve_reader(&input[..], &mut from_stream).unwrap(), 1000);
    assert!(from_stream == expected);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &input).unwrap();
    let mut from_file = Vec::new();
    assert_eq!(solve_file(&file, &mut from_file).unwrap(), 1000);
    assert!(from_file == expected);

    let cases: Vec<Case> = icebreak::parse(&input).map(Result::unwrap).collect();
    let from_slice: String = solve_all(&cases).iter().map(ToString::to_string).collect();
    assert!(from_slice.as_bytes() == expected);
}

#[test]
fn stalled_writers_hold_up_no_other_batch() {
    let (input, expected) = &dataset(2);
    thread::scope(|scope| {
        let mut stalled_batches = Vec::new();
        let mut resume_senders = Vec::new();
        // These batches are enough to block every thread of a pool of up to eight.
        for _ in 0..rayon::current_num_threads().min(8) {
            let (stalled_sender, stalled_receiver) = mpsc::channel();
            let (resume_sender, resume_receiver) = mpsc::channel::<()>();
            // The writer signals that it has stalled, and then waits until `resume_sender` is dropped.
            let stall = move || {
                let _ = stalled_sender.send(());
                let _ = resume_receiver.recv();
            };
            stalled_batches.push(scope.spawn(move || {
                let mut writer = HookedWriter { before_write: stall, written: Vec::new() };
                solve_batch(input, &mut writer).unwrap();
                writer.written
            }));
            resume_senders.push(resume_sender);
            stalled_receiver.recv().unwrap();
        }
        assert!(answers_to(input) == *expected);

        drop(resume_senders);
        for batch in stalled_batches {
            assert!(batch.join().unwrap() == *expected);
        }
    });
}

#[test]
fn a_writer_may_use_rayon_and_even_solve_a_batch() {
    let (input, expected) = dataset(3);
    in_pools(|| {
        let solve_in_parallel =
            || (0..4).into_par_iter().for_each(|_| assert!(answers_to(&input) == expected));
        let mut writer = HookedWriter { before_write: solve_in_parallel, written: Vec::new() };
        solve_batch(&input, &mut writer).unwrap();
        assert!(writer.written == expected);
    });
}

#[test]
fn many_inputs_share_one_pool_and_one_batch() {
    let datasets: Vec<_> = (0..12).map(dataset).collect();
    in_pools(|| {
        let batch = Batch::new();
        datasets.par_iter().for_each(|(input, expected)| {
            let mut answers = Vec::new();
            let deliver = |answer: String| {
                answers.extend_from_slice(answer.as_bytes());
                Ok::<(), BatchError>(())
            };
            batch.map(Input::bytes(input), |_, case| solve(case).to_string(), deliver).unwrap();
            assert!(answers == *expected);
            assert!(answers_to(input) == *expected);
        });
    });
}

#[test]
fn a_panic_in_the_callers_code_reaches_the_caller() {
    let (input, _) = dataset(4);
    in_pools(|| {
        let panic_at_case_500 = |number, _: &Case| assert_ne!(number, 500);
        let deliver = |()| Ok::<(), BatchError>(());
        let run = || Batch::new().map(Input::bytes(&input), panic_at_case_500, deliver);
        assert!(std::panic::catch_unwind(run).is_err());
    });
}

/// A reader or writer that fails after it has transferred `bytes_left` more bytes.
struct FailsAfter<T> {
    inner: T,
    bytes_left: usize,
}

impl<T> FailsAfter<T> {
    /// Takes up to `len` bytes from `bytes_left`, and returns how many it took. Fails if none are left.
    fn take_bytes(&mut self, len: usize) -> io::Result<usize> {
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
        let len = self.take_bytes(buffer.len())?;
        self.inner.read(&mut buffer[..len])
    }
}

impl Write for FailsAfter<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.take_bytes(bytes.len())?;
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
        for whole_copies in [0, 1, 7] {
            // The reader fails 9 bytes into the first case of the next copy.
            let bytes_left = whole_copies * input.len() / COPIES + 9;
            let reader = FailsAfter { inner: &input[..], bytes_left };
            let mut answers = Vec::new();
            let error = solve_reader(reader, &mut answers).unwrap_err();
            assert!(matches!(&error, BatchError::Read(cause) if cause.to_string() == "unplugged"));
            assert!(answers == expected[..whole_copies * expected.len() / COPIES]);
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
    /// A stream that repeats one lake for ever.
    struct EndlessLakes {
        /// The offset of the next byte in the lake's text.
        offset: usize,
    }
    impl Read for EndlessLakes {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            const LAKE: &[u8; 8] = b"1 3\nLXL\n";
            let len = buffer.len().min(LAKE.len() - self.offset);
            buffer[..len].copy_from_slice(&LAKE[self.offset..][..len]);
            self.offset = (self.offset + len) % LAKE.len();
            Ok(len)
        }
    }
    in_pools(|| {
        let writer = FailsAfter { inner: Vec::new(), bytes_left: 1000 };
        let result = solve_reader(EndlessLakes { offset: 0 }, writer);
        assert!(matches!(result, Err(BatchError::Io(_))));
    });
}

#[test]
fn melt_day_maps_are_equal_only_if_their_swans_are() {
    let map = |swans| {
        let open_water = Case::lake(1, 3, swans, |_, _| false).unwrap();
        icebreak::melt_days(&open_water).unwrap()
    };
    assert_eq!(map([(0, 0), (0, 2)]), map([(0, 0), (0, 2)]));
    assert_ne!(map([(0, 0), (0, 2)]), map([(0, 0), (0, 1)]));
}
