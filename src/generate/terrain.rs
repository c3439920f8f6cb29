//! Patterns of free and blocked cells, which either puzzle can be played on.

use super::random::{Random, Share};
use crate::case::{
    Case, Cell, ICE, OPEN, Puzzle, SWAN, Size, WALL, WATER, cells_from_fn, neighbours,
};

const FREE: u8 = 0;
const BLOCKED: u8 = 1;

pub(super) struct Terrain {
    pub rows: usize,
    pub columns: usize,
    cells: Vec<u8>,
}

impl Terrain {
    pub fn from_fn((rows, columns): Size, is_blocked: impl Fn(usize, usize) -> bool) -> Self {
        Self { rows, columns, cells: cells_from_fn((rows, columns), [FREE, BLOCKED], is_blocked) }
    }

    pub fn noise(size: Size, density: Share, random: &mut Random) -> Self {
        let mut terrain = Self::from_fn(size, |_, _| false);
        random.scatter(&mut terrain.cells, density);
        terrain
    }

    /// Gives each cell a smooth random height, and blocks the highest `density` of the cells.
    pub fn blobs((rows, columns): Size, density: Share, random: &mut Random) -> Self {
        let widest = (rows.max(columns) / 4).clamp(2, 96);
        let period = random.within(widest.div_ceil(2).max(2)..=widest);
        let octaves = [
            Hills::new((rows, columns), period, random),
            Hills::new((rows, columns), period * 3 / 7 + 1, random),
        ];
        let mut cells = Vec::with_capacity(rows * columns);
        let mut counts = [0_u64; 256];
        for row in 0..rows {
            let [broad, fine] = octaves.each_ref().map(|hills| hills.row(row, columns));
            let heights =
                broad.iter().zip(fine).map(|(broad, fine)| ((3 * broad + fine) >> 10) as u8);
            cells.extend(heights.inspect(|&height| counts[usize::from(height)] += 1));
        }
        let free =
            cells.len() as u64 * u64::from(Share::WHOLE - density.0) / u64::from(Share::WHOLE);
        let mut below = 0;
        let level = counts.iter().take_while(|&&count| {
            below += count;
            below <= free
        });
        let level = level.count();
        cells.iter_mut().for_each(|cell| *cell = u8::from(usize::from(*cell) >= level));
        Self { rows, columns, cells }
    }

    /// A maze that a depth-first search digs between rooms, the cells whose row and column are even.
    /// Each room on the search's path holds the direction back, so the search needs no stack.
    pub fn maze(size: Size, random: &mut Random) -> Self {
        const WAYS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        const FIRST_WAY_BACK: u8 = 2;
        let step = |(row, column): Cell, way: usize, by: isize| {
            (
                row.wrapping_add_signed(WAYS[way].0 * by),
                column.wrapping_add_signed(WAYS[way].1 * by),
            )
        };
        let mut maze = Self::from_fn(size, |row, column| (row, column) != (0, 0));
        let mut room = (0, 0);
        loop {
            let (mut ways, mut count) = ([0; 4], 0);
            for way in 0..4 {
                ways[count] = way;
                count += usize::from(maze.get(step(room, way, 2)) == Some(BLOCKED));
            }
            if count > 0 {
                let way = ways[random.below(count)];
                maze.set(step(room, way, 1), FREE);
                room = step(room, way, 2);
                maze.set(room, FIRST_WAY_BACK + 3 - way as u8);
            } else if let Some(back @ FIRST_WAY_BACK..) = maze.get(room) {
                maze.set(room, FREE);
                room = step(room, usize::from(back - FIRST_WAY_BACK), 2);
            } else {
                return maze;
            }
        }
    }

    /// Rings that are free and blocked in turn. One changed cell in each joins them into a spiral.
    pub fn spiral((rows, columns): Size) -> Self {
        Self::from_fn((rows, columns), |row, column| {
            let ring = row.min(column).min(rows - 1 - row).min(columns - 1 - column);
            let is_joint = (row, column) == (ring + 1, ring) && rows.min(columns) >= 2 * ring + 3;
            (ring % 2 == 1) != is_joint
        })
    }

    /// If `joined`, a gap at alternate ends of the dividers makes one corridor of all the stripes.
    pub fn stripes((rows, columns): Size, slant: Slant, joined: bool) -> Self {
        Self::from_fn((rows, columns), |row, column| {
            let (line, period, at_ends) = match slant {
                Slant::Across => (row, 2, [column == columns - 1, column == 0]),
                Slant::Down => (column, 2, [row == rows - 1, row == 0]),
                Slant::Diagonal => (
                    row + column,
                    3,
                    [row == 0 || column == columns - 1, column == 0 || row == rows - 1],
                ),
            };
            line % period == period - 1 && !(joined && at_ends[line / period % 2])
        })
    }

    /// A thick diagonal band between the first corner and the last.
    pub fn moat((rows, columns): Size, random: &mut Random) -> Self {
        let diagonal = rows + columns - 2;
        let reach = random.within(diagonal / 10..=diagonal / 3);
        Self::from_fn((rows, columns), |row, column| {
            (2 * (row + column)).abs_diff(diagonal) <= reach.max(1)
        })
    }

    /// A free cell at most one step from `cell`, or else `cell`.
    pub fn free_near(&self, cell: Cell) -> Cell {
        let mut nearby = std::iter::once(cell).chain(neighbours(cell, (self.rows, self.columns)));
        nearby.find(|&cell| self.get(cell) == Some(FREE)).unwrap_or(cell)
    }

    /// A lake if there are `swans`, and otherwise a grid of walls. `mirrored` swaps left and right,
    /// and `upturned` top and bottom.
    pub fn into_case(
        mut self,
        swans: Option<[Cell; 2]>,
        [mirrored, upturned]: [bool; 2],
    ) -> Case<'static> {
        let (puzzle, free, blocked) =
            if swans.is_some() { (Puzzle::Swan, WATER, ICE) } else { (Puzzle::Walls, OPEN, WALL) };
        self.cells.iter_mut().for_each(|cell| *cell = if *cell == FREE { free } else { blocked });
        swans.into_iter().flatten().for_each(|swan| self.set(swan, SWAN));
        if upturned {
            self.cells.reverse();
        }
        if mirrored != upturned {
            self.cells.chunks_mut(self.columns).for_each(<[u8]>::reverse);
        }
        Case::from_cells(puzzle, self.columns, self.cells)
    }

    fn get(&self, (row, column): Cell) -> Option<u8> {
        (row < self.rows && column < self.columns).then(|| self.cells[row * self.columns + column])
    }

    fn set(&mut self, (row, column): Cell, value: u8) {
        self.cells[row * self.columns + column] = value;
    }
}

#[derive(Clone, Copy)]
pub(super) enum Slant {
    Across,
    Down,
    Diagonal,
}

/// Random heights on a coarse lattice, eased in between.
struct Hills {
    /// The lattice points in one row of `heights`.
    across: usize,
    heights: Vec<u8>,
    /// For each step from one lattice point to the next, the weight of the next, out of 256.
    easing: Vec<u32>,
}

impl Hills {
    fn new((rows, columns): Size, period: usize, random: &mut Random) -> Self {
        let across = columns / period + 2;
        let heights = (0..(rows / period + 2) * across).map(|_| random.below(256) as u8).collect();
        let easing = (0..period)
            .map(|step| (256 * step * step * (3 * period - 2 * step) / period.pow(3)) as u32);
        Self { across, heights, easing: easing.collect() }
    }

    /// The height of each cell in one row of the grid. All are below 65,536.
    fn row(&self, row: usize, columns: usize) -> Vec<u32> {
        let period = self.easing.len();
        let blend = |near: u32, far: u32, weight: u32| near * (256 - weight) + far * weight;
        let (above, below) = self.heights[row / period * self.across..].split_at(self.across);
        let line: Vec<u32> = above
            .iter()
            .zip(below)
            .map(|(&a, &b)| blend(a.into(), b.into(), self.easing[row % period]))
            .collect();
        let mut heights = Vec::with_capacity(self.across * period);
        for pair in line.windows(2) {
            heights.extend(self.easing.iter().map(|&weight| blend(pair[0], pair[1], weight) >> 8));
        }
        heights.truncate(columns);
        heights
    }
}
