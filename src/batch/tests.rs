//! Runs whose budget is full, and runs whose pool is busy.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, mpsc};
use std::thread;

use rayon::ThreadPoolBuilder;

use super::budget::Budget;
use super::{Batch, Steps};
use crate::case::Case;
use crate::input::{BatchError, Input};

/// A case that needs a chunk of its own.
fn large_case() -> String {
    Case::walls(1100, 1000, |row, column| row * column % 3 == 0).unwrap().to_string()
}

/// A stream that calls a function with the number of bytes read so far, after each read.
struct Watched<'a, F>(&'a [u8], usize, F);

impl<F: FnMut(usize)> Read for Watched<'_, F> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let len = (&self.0[self.1..]).read(bytes)?;
        self.1 += len;
        (self.2)(self.1);
        Ok(len)
    }
}

#[test]
fn a_full_budget_holds_back_the_cases_of_every_run() {
    let (text, pool) =
        (large_case().repeat(4), ThreadPoolBuilder::new().num_threads(6).build().unwrap());
    for cases_allowed in [1, 2] {
        let batch = Batch { budget: Budget::new(cases_allowed * large_case().len() + 1000) };
        let [in_steps, most] = [0, 0].map(AtomicUsize::new);
        let run = |is_stream: bool| {
            let steps = Steps::<(), BatchError>::new()
                .parallel(|_, ()| {
                    most.fetch_max(in_steps.fetch_add(1, SeqCst) + 1, SeqCst);
                    (0..100).for_each(|_| thread::yield_now());
                })
                .in_order(|_, ()| Ok(_ = in_steps.fetch_sub(1, SeqCst)));
            let text = text.as_bytes();
            let input = if is_stream { Input::reader(text) } else { Input::bytes(text) };
            assert_eq!(batch.run(input, steps).unwrap().cases, 4);
        };
        pool.scope(|scope| (0..4).for_each(|nth| scope.spawn(move |_| run(nth % 2 == 0))));
        assert!((1..=cases_allowed).contains(&most.into_inner()));
    }
}

/// Otherwise each of many compressed files would hold a whole case while it waits.
#[test]
fn a_stream_does_not_read_a_case_before_it_has_the_memory() {
    let text = Case::walls(3000, 1000, |_, _| true).unwrap().to_string();
    let batch = Batch { budget: Budget::new(text.len() + 1000) };
    let [past_half_way, most] = [0, 0].map(AtomicUsize::new);
    let run = || {
        let mut is_counted = false;
        let count = |read: usize| {
            if read > text.len() / 2 && !std::mem::replace(&mut is_counted, true) {
                most.fetch_max(past_half_way.fetch_add(1, SeqCst) + 1, SeqCst);
                (0..100).for_each(|_| thread::yield_now());
            }
        };
        let steps = Steps::<(), BatchError>::new()
            .in_order(|_, ()| Ok(_ = past_half_way.fetch_sub(1, SeqCst)));
        batch.run(Input::reader(Watched(text.as_bytes(), 0, count)), steps).unwrap();
    };
    thread::scope(|scope| (0..6).for_each(|_| _ = scope.spawn(run)));
    assert_eq!(most.into_inner(), 1);
}

#[test]
fn a_step_may_run_the_same_batch_while_its_budget_is_full() {
    let (text, batch) = (large_case().repeat(3), Batch { budget: Budget::new(1) });
    let count = || batch.run(Input::bytes(text.as_bytes()), Steps::<(), BatchError>::new());
    let mut cases = 0;
    let steps = Steps::<(), BatchError>::new().in_order(|_, ()| {
        cases += count()?.cases;
        Ok(())
    });
    batch.run(Input::bytes(text.as_bytes()), steps).unwrap();
    assert_eq!(cases, 9);
}

/// The stream goes on only once its first case has been answered, and no helper ever starts.
#[test]
fn a_paused_stream_is_answered_while_the_pool_is_busy() {
    let (pool, barrier) =
        (ThreadPoolBuilder::new().num_threads(2).build().unwrap(), Barrier::new(2));
    let (answered, has_answered) = mpsc::channel();
    let has_answered = std::sync::Mutex::new(has_answered);
    let first = large_case() + "1 1\n";
    pool.broadcast(|context| {
        barrier.wait();
        if context.index() == 0 {
            let rest = Watched(b"0\n", 0, |_| _ = has_answered.lock().unwrap().recv());
            let input = Input::reader(first.as_bytes().chain(rest));
            let steps = Steps::<(), BatchError>::new().in_order(|_, ()| {
                Ok((0..3).try_for_each(|_| answered.send(())).map_err(io::Error::other)?)
            });
            assert_eq!(Batch::new().run(input, steps).unwrap().cases, 2);
        }
        barrier.wait();
    });
}
