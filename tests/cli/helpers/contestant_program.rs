//! A solution to both puzzles, which the tests of `judge` compile and judge.
//!
//! Its first argument is a *flaw*: the name of a bug that it should have. With any other word, such as `none`,
//! the program is correct.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

/// The steps to a cell's neighbours, as rows down and columns to the right.
const SIDES: &[(isize, isize)] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];
const SIDES_AND_CORNERS: &[(isize, isize)] =
    &[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A case. A cell is identified by its index in `cells`, which is in reading order.
struct Grid {
    columns: usize,
    cells: Vec<u8>,
}

impl Grid {
    /// Returns the cells of the grid that are one of the `steps` away from `cell`.
    fn neighbours(&self, cell: usize, steps: &[(isize, isize)]) -> impl Iterator<Item = usize> {
        steps.iter().filter_map(move |&(down, right)| {
            let row = (cell / self.columns).checked_add_signed(down)?;
            let column = (cell % self.columns).checked_add_signed(right)?;
            let next = row * self.columns + column;
            (column < self.columns && next < self.cells.len()).then_some(next)
        })
    }

    /// Returns the cells that hold one of these `characters`.
    fn find_all(&self, characters: &[u8]) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| characters.contains(&self.cells[cell])).collect()
    }
}

/// Returns the day on which each cell becomes water.
fn melt_days(lake: &Grid, flaw: &str) -> Vec<u32> {
    const UNKNOWN: u32 = u32::MAX;
    let water: &[u8] = if flaw == "swan-does-not-melt" { b"." } else { b".L" };
    let mut queue = VecDeque::from(lake.find_all(water));
    let mut days: Vec<u32> =
        lake.cells.iter().map(|&cell| if cell == b'X' { UNKNOWN } else { 0 }).collect();
    while let Some(cell) = queue.pop_front() {
        for next in lake.neighbours(cell, SIDES) {
            if days[next] == UNKNOWN {
                days[next] = days[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    days
}

/// Solves a lake with a search that always visits the cell that the first swan can reach earliest.
fn swan(lake: &Grid, flaw: &str) -> String {
    let days = melt_days(lake, flaw);
    let swans = lake.find_all(b"L");
    let moves = if flaw == "diagonal-moves" { SIDES_AND_CORNERS } else { SIDES };
    let mut seen = vec![false; days.len()];
    let mut heap = BinaryHeap::from([Reverse((0, swans[0]))]);
    let day = loop {
        let Reverse((day, cell)) = heap.pop().unwrap();
        if cell == swans[1] {
            break day;
        }
        for next in lake.neighbours(cell, moves) {
            if !seen[next] {
                seen[next] = true;
                heap.push(Reverse((day.max(days[next]), next)));
            }
        }
    };
    match flaw {
        "off-by-one" => format!("{}\n", day + 1),
        "never-day-0" => format!("{}\n", day.max(1)),
        "wrong-on-3x4" if lake.columns == 4 && lake.cells.len() == 3 * 4 => "99\n".into(),
        "day-in-a-byte" => format!("{}\n", day as u8),
        _ => format!("{day}\n"),
    }
}

/// Solves a lake in the usual way, one day at a time, but lets the swan swim diagonally.
fn swan_with_two_queues(lake: &mut Grid) -> String {
    let swans = lake.find_all(b"L");
    let mut new_water = lake.find_all(b".L");
    let mut seen = vec![false; lake.cells.len()];
    let mut today = vec![swans[0]];
    let mut day = 0;
    loop {
        let mut tomorrow = Vec::new();
        while let Some(cell) = today.pop() {
            if cell == swans[1] {
                return format!("{day}\n");
            }
            for next in lake.neighbours(cell, SIDES_AND_CORNERS) {
                if seen[next] {
                    continue;
                }
                seen[next] = true;
                if lake.cells[next] == b'X' { tomorrow.push(next) } else { today.push(next) }
            }
        }
        new_water = melt_around(lake, &new_water);
        today = tomorrow;
        day += 1;
    }
}

/// Melts the ice beside the cells of `water`, and returns the cells that melted.
fn melt_around(lake: &mut Grid, water: &[usize]) -> Vec<usize> {
    let neighbours: Vec<usize> =
        water.iter().flat_map(|&cell| lake.neighbours(cell, SIDES)).collect();
    let mut melted = Vec::new();
    for cell in neighbours {
        if lake.cells[cell] == b'X' {
            lake.cells[cell] = b'.';
            melted.push(cell);
        }
    }
    melted
}

/// Solves a lake by scanning it once a day. The scan wrongly sees the water that it has just made.
fn swan_melting_in_place(lake: &mut Grid) -> String {
    let swans = lake.find_all(b"L");
    let mut day = 0;
    loop {
        let mut seen = vec![false; lake.cells.len()];
        let mut pending = vec![swans[0]];
        while let Some(cell) = pending.pop() {
            if lake.cells[cell] != b'X' && !seen[cell] {
                seen[cell] = true;
                pending.extend(lake.neighbours(cell, SIDES));
            }
        }
        if seen[swans[1]] {
            return format!("{day}\n");
        }
        for cell in lake.find_all(b"X") {
            if lake.neighbours(cell, SIDES).any(|next| lake.cells[next] != b'X') {
                lake.cells[cell] = b'.';
            }
        }
        day += 1;
    }
}

/// The connected regions of open cells.
struct Regions {
    /// For each open cell, the index of its region in `sizes`.
    labels: Vec<Option<usize>>,
    sizes: Vec<u32>,
}

fn find_regions(grid: &Grid, flaw: &str) -> Regions {
    let mut labels = vec![None; grid.cells.len()];
    let mut sizes = Vec::new();
    for start in grid.find_all(b"0") {
        let mut pending = VecDeque::from([start]);
        let mut size = 0;
        while let Some(cell) = pending.pop_front() {
            let counts_again = flaw == "cell-counted-twice" && cell != start;
            if grid.cells[cell] == b'0' && (labels[cell].is_none() || counts_again) {
                labels[cell] = Some(sizes.len());
                size += 1;
                pending.extend(grid.neighbours(cell, SIDES).filter(|&next| labels[next].is_none()));
            }
        }
        sizes.push(size);
    }
    Regions { labels, sizes }
}

fn walls(grid: &Grid, flaw: &str) -> String {
    let Regions { labels, sizes } = find_regions(grid, flaw);
    let mut text = String::new();
    for cell in 0..grid.cells.len() {
        let mut regions: Vec<usize> =
            grid.neighbours(cell, SIDES).filter_map(|next| labels[next]).collect();
        regions.sort_unstable();
        if flaw != "region-counted-per-side" {
            regions.dedup();
        }
        if flaw == "crash" && regions.len() >= 3 {
            panic!("no room for a third region");
        }
        let mut count: u32 = regions.iter().map(|&label| sizes[label]).sum();
        if flaw != "wall-left-out" {
            count += 1;
        }
        if flaw != "no-modulo" {
            count %= 10;
        }
        let is_open = labels[cell].is_some();
        text += &if is_open { 0 } else { count }.to_string();
        if (cell + 1) % grid.columns == 0 {
            text.push('\n');
        }
    }
    text
}

/// Starts a copy of this program that hangs, in a process group of its own.
#[allow(clippy::zombie_processes, reason = "the judge must clean up after the program")]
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
