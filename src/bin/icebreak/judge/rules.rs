//! Both puzzles solved slowly, by rules that can be bent: the wrong solvers that the judge knows.

use icebreak::{Case, Puzzle};

pub const WATER: u8 = b'.';
pub const ICE: u8 = b'X';
pub const SWAN: u8 = b'L';
pub const OPEN: u8 = b'0';

/// Ice that a swan takes for water.
const SLUSH: u8 = b'*';

/// The default is the puzzles as they are. Each field is one way to get them wrong.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// For each swan in reading order, whether its cell fails to melt its neighbours.
    pub cold_swans: [bool; 2],
    /// The swan, if any, that enters the ice it met yesterday without asking whether it has melted.
    /// The usual search with two queues does, which shows only if another rule is bent too.
    pub hasty_swan: Option<usize>,
    pub swims_diagonally: bool,
    pub melts_diagonally: bool,
    pub counts_each_side: bool,
    pub omits_the_wall: bool,
    pub skips_the_modulo: bool,
}

impl Rules {
    /// The text of the answer, or `None` if under these rules the swans never meet.
    pub fn answer(self, case: &Case) -> Option<String> {
        let grid =
            Grid { columns: case.columns(), cells: case.each_row().collect::<Vec<_>>().concat() };
        match case.puzzle() {
            Puzzle::Swan => self.meeting_day(grid).map(|day| format!("{day}\n")),
            Puzzle::Walls => Some(self.digits(&grid)),
        }
    }

    fn meeting_day(self, mut lake: Grid) -> Option<u32> {
        let swans: Vec<usize> = memchr::memchr_iter(SWAN, &lake.cells).collect();
        let swan = swans[self.hasty_swan.unwrap_or(0)];
        let is_cold = |at| self.cold_swans[usize::from(at != swans[0])];
        for day in 0.. {
            let reach = lake.reach(swan, self.swims_diagonally, |cell| cell != ICE);
            if reach.iter().any(|&at| at != swan && lake.cells[at] == SWAN) {
                return Some(day);
            }
            let melts = |at| lake.cells[at] == WATER || (lake.cells[at] == SWAN && !is_cold(at));
            let melting: Vec<usize> = (0..lake.cells.len())
                .filter(|&at| matches!(lake.cells[at], ICE | SLUSH))
                .filter(|&at| lake.around(at, self.melts_diagonally).any(melts))
                .collect();
            if melting.is_empty() {
                break;
            }
            melting.into_iter().for_each(|at| lake.cells[at] = WATER);
            if self.hasty_swan.is_some() {
                let beside = reach.iter().flat_map(|&at| lake.around(at, self.swims_diagonally));
                let shore: Vec<usize> = beside.filter(|&at| lake.cells[at] == ICE).collect();
                shore.into_iter().for_each(|at| lake.cells[at] = SLUSH);
            }
        }
        None
    }

    fn digits(self, grid: &Grid) -> String {
        let mut text = String::new();
        for (at, &cell) in grid.cells.iter().enumerate() {
            let joined = if cell == OPEN { 0 } else { self.joined_by(grid, at) };
            text += &(if self.skips_the_modulo { joined } else { joined % 10 }).to_string();
            if (at + 1) % grid.columns == 0 {
                text.push('\n');
            }
        }
        text
    }

    fn joined_by(self, grid: &Grid, wall: usize) -> usize {
        let reach = |start| grid.reach(start, false, |cell| cell == OPEN).len();
        let others = if self.counts_each_side {
            grid.around(wall, false).filter(|&next| grid.cells[next] == OPEN).map(reach).sum()
        } else {
            reach(wall) - 1
        };
        others + usize::from(!self.omits_the_wall)
    }
}

struct Grid {
    columns: usize,
    cells: Vec<u8>,
}

impl Grid {
    fn around(&self, at: usize, diagonally: bool) -> impl Iterator<Item = usize> {
        const STEPS: [(isize, isize); 8] =
            [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        STEPS[..if diagonally { 8 } else { 4 }].iter().filter_map(move |&(down, right)| {
            let row = (at / self.columns).checked_add_signed(down)?;
            let column = (at % self.columns).checked_add_signed(right)?;
            let next = row * self.columns + column;
            (column < self.columns && next < self.cells.len()).then_some(next)
        })
    }

    /// `start`, and every cell that a walk from it over `passable` cells can end on.
    fn reach(&self, start: usize, diagonally: bool, passable: impl Fn(u8) -> bool) -> Vec<usize> {
        let mut seen = vec![false; self.cells.len()];
        seen[start] = true;
        let mut found = vec![start];
        let mut done = 0;
        while let Some(&at) = found.get(done) {
            done += 1;
            for next in self.around(at, diagonally) {
                if passable(self.cells[next]) && !std::mem::replace(&mut seen[next], true) {
                    found.push(next);
                }
            }
        }
        found
    }
}
