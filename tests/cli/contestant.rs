//! A student's program for both puzzles. Its first argument names the flaw that it has.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::io::{self, Write};
use std::mem::replace;
use std::process::Command;
use std::time::Duration;

struct Grid {
    columns: usize,
    cells: Vec<u8>,
}

impl Grid {
    fn around(&self, at: usize, diagonally: bool) -> impl Iterator<Item = usize> + '_ {
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        steps.into_iter().take(if diagonally { 8 } else { 4 }).filter_map(move |(down, right)| {
            let row = (at / self.columns).checked_add_signed(down)?;
            let column = (at % self.columns).checked_add_signed(right)?;
            Some(row * self.columns + column)
                .filter(|&next| column < self.columns && next < self.cells.len())
        })
    }

    fn places(&self, cells: &[u8]) -> Vec<usize> {
        (0..self.cells.len()).filter(|&at| cells.contains(&self.cells[at])).collect()
    }
}

fn swan(lake: &Grid, flaw: &str) -> String {
    let mut queue =
        VecDeque::from(lake.places(if flaw == "swan-does-not-melt" { b"." } else { b".L" }));
    let mut days: Vec<u32> =
        lake.cells.iter().map(|&cell| if cell == b'X' { u32::MAX } else { 0 }).collect();
    while let Some(at) = queue.pop_front() {
        for next in lake.around(at, false) {
            if days[next] == u32::MAX {
                days[next] = days[at] + 1;
                queue.push_back(next);
            }
        }
    }
    let swans = lake.places(b"L");
    let (mut seen, mut heap) = (vec![false; days.len()], BinaryHeap::new());
    let (mut day, mut at) = (0, swans[0]);
    while at != swans[1] {
        for next in lake.around(at, flaw == "diagonal-moves") {
            if !replace(&mut seen[next], true) {
                heap.push(Reverse((day.max(days[next]), next)));
            }
        }
        Reverse((day, at)) = heap.pop().unwrap();
    }
    match flaw {
        "off-by-one" => format!("{}\n", day + 1),
        "never-day-0" => format!("{}\n", day.max(1)),
        "wrong-on-3x4" if (days.len(), lake.columns) == (12, 4) => "99\n".into(),
        "day-in-a-byte" => format!("{}\n", day as u8),
        _ => format!("{day}\n"),
    }
}

/// The usual solution, a day at a time, but its swan swims diagonally.
fn swan_with_two_queues(lake: &mut Grid) -> String {
    let (swans, mut water) = (lake.places(b"L"), lake.places(b".L"));
    let (mut seen, mut today, mut day) = (vec![false; lake.cells.len()], vec![swans[0]], 0);
    loop {
        let mut tomorrow = Vec::new();
        while let Some(at) = today.pop() {
            if at == swans[1] {
                return format!("{day}\n");
            }
            for next in lake.around(at, true).filter(|&next| !replace(&mut seen[next], true)) {
                if lake.cells[next] == b'X' { tomorrow.push(next) } else { today.push(next) }
            }
        }
        water = water.iter().flat_map(|&at| lake.around(at, false)).collect();
        water.retain(|&at| replace(&mut lake.cells[at], b'.') == b'X');
        (today, day) = (tomorrow, day + 1);
    }
}

/// Melts the lake by a scan each day, which sees the water that it has just made.
fn swan_melting_in_place(lake: &mut Grid) -> String {
    let swans = lake.places(b"L");
    let mut day = 0;
    loop {
        let (mut seen, mut pending) = (vec![false; lake.cells.len()], vec![swans[0]]);
        while let Some(at) = pending.pop() {
            if lake.cells[at] != b'X' && !replace(&mut seen[at], true) {
                pending.extend(lake.around(at, false));
            }
        }
        if seen[swans[1]] {
            return format!("{day}\n");
        }
        for at in lake.places(b"X") {
            if lake.around(at, false).any(|next| lake.cells[next] != b'X') {
                lake.cells[at] = b'.';
            }
        }
        day += 1;
    }
}

fn walls(grid: &Grid, flaw: &str) -> String {
    let (mut labels, mut sizes) = (vec![None; grid.cells.len()], Vec::new());
    for start in grid.places(b"0") {
        let (mut pending, mut size) = (VecDeque::from([start]), 0);
        while let Some(at) = pending.pop_front() {
            let counts_again = flaw == "cell-counted-twice" && at != start;
            if grid.cells[at] == b'0' && (labels[at].is_none() || counts_again) {
                labels[at] = Some(sizes.len());
                size += 1;
                pending.extend(grid.around(at, false).filter(|&next| labels[next].is_none()));
            }
        }
        sizes.push(size);
    }
    let mut text = String::new();
    for at in 0..grid.cells.len() {
        let mut beside: Vec<usize> =
            grid.around(at, false).filter_map(|next| labels[next]).collect();
        beside.sort_unstable();
        if flaw != "region-counted-per-side" {
            beside.dedup();
        }
        assert!(flaw != "crash" || beside.len() < 3, "no room for a third region");
        let joined = beside.iter().map(|&label| sizes[label]).sum::<u32>()
            + u32::from(flaw != "wall-left-out");
        let shown = if flaw == "no-modulo" { joined } else { joined % 10 };
        text += &(if labels[at].is_some() { 0 } else { shown }).to_string();
        text += if (at + 1) % grid.columns == 0 { "\n" } else { "" };
    }
    text
}

/// Starts a copy that never ends, in a process group of its own.
#[allow(clippy::zombie_processes, reason = "leaving it behind is the point")]
fn leave_a_child_behind() {
    let mut copy = Command::new(std::env::current_exe().unwrap());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut copy, 0);
    copy.arg("hang").args(std::env::args().skip(2)).spawn().unwrap();
}

fn main() {
    let flaw = std::env::args().nth(1).unwrap();
    match flaw.as_str() {
        "hang" => std::thread::sleep(Duration::from_secs(600)),
        "hog" => drop(std::hint::black_box(vec![1_u8; 200 << 20])),
        "flood" => while io::stdout().write_all(&[b'7'; 4096]).is_ok() {},
        "chatter" => io::stderr().write_all(&b"thinking\n".repeat(100_000)).unwrap(),
        "fork" => leave_a_child_behind(),
        "fork-and-hang" => {
            leave_a_child_behind();
            std::thread::sleep(Duration::from_secs(600));
        }
        "silent" => return,
        _ => {}
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    let rows: Vec<&str> = input.lines().skip(1).collect();
    let mut grid = Grid { columns: rows[0].len(), cells: rows.concat().into() };
    let answer = match flaw.as_str() {
        "two-queues-diagonal" => swan_with_two_queues(&mut grid),
        "melted-in-place" => swan_melting_in_place(&mut grid),
        _ if grid.cells.contains(&b'L') => swan(&grid, &flaw),
        _ => walls(&grid, &flaw),
    };
    print!("{answer}");
}
