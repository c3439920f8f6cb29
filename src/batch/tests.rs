//! Tests of a batch whose memory budget is full, or whose thread pool is busy.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, Mutex, mpsc};
use std::thread;

use rayon::ThreadPoolBuilder;

use super::budget::Budget;
use super::{Batch, Steps};
use crate::case::Case;
use crate::input::{BatchError, Input};

/// A budget gets this many bytes beyond the text of its cases, because a chunk may hold a little more than that
/// text. The number only has to be far smaller than a case.
const SPARE_BYTES: usize = 1000;

/// The text of a case that is large enough to need a chunk of its own.
fn large_case() -> String {
    Case::walls(1100, 1000, |row, column| row * column % 3 == 0).unwrap().to_string()
}

/// A stream of `text` that calls `after_read` with the total number of bytes read so far.
struct WatchedReader<'a, F> {
    text: &'a [u8],
    bytes_read: usize,
    after_read: F,
}

impl<'a, F: FnMut(usize)> WatchedReader<'a, F> {
    fn new(text: &'a [u8], after_read: F) -> Self {
        Self { text, bytes_read: 0, after_read }
    }
}

impl<F: FnMut(usize)> Read for WatchedReader<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.text.read(buffer)?;
        self.bytes_read += len;
        (self.after_read)(self.bytes_read);
        Ok(len)
    }
}

/// Counts the cases that are in memory, and records the highest count.
#[derive(Default)]
struct CasesInMemory {
    current: AtomicUsize,
    peak: AtomicUsize,
}

impl CasesInMemory {
    fn add_one(&self) {
        let current = self.current.fetch_add(1, SeqCst) + 1;
        self.peak.fetch_max(current, SeqCst);
        // If the budget failed to hold other threads back, this pause would give them time to add their cases.
        for _ in 0..100 {
            thread::yield_now();
        }
    }

    fn remove_one(&self) {
        self.current.fetch_sub(1, SeqCst);
    }
}

/// Four inputs of four cases each are run on one batch at once, and its budget allows only one or two cases.
#[test]
fn inputs_that_share_a_batch_stay_within_its_budget_together() {
    let text = large_case().repeat(4);
    let pool = ThreadPoolBuilder::new().num_threads(6).build().unwrap();
    for cases_allowed in [1, 2] {
        let batch = Batch { budget: Budget::new(cases_allowed * large_case().len() + SPARE_BYTES) };
        let in_memory = CasesInMemory::default();
        let run_input = |is_stream: bool| {
            let steps = Steps::<(), BatchError>::new()
                .parallel(|_, ()| in_memory.add_one())
                .in_order(|_, ()| {
                    in_memory.remove_one();
                    Ok(())
                });
            let text = text.as_bytes();
            let input = if is_stream { Input::reader(text) } else { Input::bytes(text) };
            assert_eq!(batch.run(input, steps).unwrap().cases, 4);
        };
        pool.scope(|scope| {
            for is_stream in [true, false, true, false] {
                scope.spawn(move |_| run_input(is_stream));
            }
        });
        assert!((1..=cases_allowed).contains(&in_memory.peak.into_inner()));
    }
}

/// Many compressed files may be read at once, each as a stream. If a stream read a case before reserving memory
/// for it, every stream would hold a whole case while it waited for the budget.
#[test]
fn a_stream_does_not_read_a_case_before_it_has_the_memory() {
    let text = Case::walls(3000, 1000, |_, _| true).unwrap().to_string();
    let batch = Batch { budget: Budget::new(text.len() + SPARE_BYTES) };
    let in_memory = CasesInMemory::default();
    let run_stream = || {
        // A case counts as being in memory once half of it has been read.
        let mut is_counted = false;
        let reader = WatchedReader::new(text.as_bytes(), |bytes_read| {
            if bytes_read > text.len() / 2 && !is_counted {
                is_counted = true;
                in_memory.add_one();
            }
        });
        let steps = Steps::<(), BatchError>::new().in_order(|_, ()| {
            in_memory.remove_one();
            Ok(())
        });
        batch.run(Input::reader(reader), steps).unwrap();
    };
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(run_stream);
        }
    });
    assert_eq!(in_memory.peak.into_inner(), 1);
}

#[test]
fn a_step_may_run_the_same_batch_while_its_budget_is_full() {
    const CASES: u64 = 3;
    let text = large_case().repeat(CASES as usize);
    let batch = Batch { budget: Budget::new(1) };
    let mut inner_cases = 0;
    let steps = Steps::<(), BatchError>::new().in_order(|_, ()| {
        let no_steps = Steps::<(), BatchError>::new();
        inner_cases += batch.run(Input::bytes(text.as_bytes()), no_steps)?.cases;
        Ok(())
    });
    batch.run(Input::bytes(text.as_bytes()), steps).unwrap();
    // Each case is a chunk of its own, so the step runs the whole input once for each case.
    assert_eq!(inner_cases, CASES * CASES);
}

/// The stream pauses until its first case has been answered. The pool's other thread is blocked at a barrier, so
/// the thread that reads the stream has to answer that case itself.
#[test]
fn a_paused_stream_is_answered_while_the_pool_is_busy() {
    let pool = ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let barrier = Barrier::new(2);
    // Each read of the stream's last part waits for a message, and messages are sent only when a case is answered.
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    // Three messages cover all the reads after the pause, and extra ones do no harm.
    let messages_per_answer = 3;
    // The stream pauses between the header and the only row of its second case.
    let before_pause = large_case() + "1 1\n";
    pool.broadcast(|context| {
        barrier.wait();
        if context.index() == 0 {
            let after_pause =
                WatchedReader::new(b"0\n", |_| receiver.lock().unwrap().recv().unwrap());
            let input = Input::reader(before_pause.as_bytes().chain(after_pause));
            let steps = Steps::<(), BatchError>::new().in_order(|_, ()| {
                for _ in 0..messages_per_answer {
                    sender.send(()).unwrap();
                }
                Ok(())
            });
            assert_eq!(Batch::new().run(input, steps).unwrap().cases, 2);
        }
        barrier.wait();
    });
}
