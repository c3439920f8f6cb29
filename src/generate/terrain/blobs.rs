//! Generates smooth pools or caves.
//!
//! Each cell gets a height from a random landscape, which is the sum of broad hills and fine ones. The highest
//! cells are then blocked, and the rest are free.

use super::{BLOCKED, FREE, Terrain};
use crate::case::Size;
use crate::generate::random::{Fraction, Random};

/// The limits on the distance between broad hills, in cells.
const MIN_SPACING: usize = 2;
const MAX_SPACING: usize = 96;

/// A height between two points of the landscape is a weighted average of theirs. The two weights are whole numbers
/// that add up to this.
const FULL_WEIGHT: u32 = 256;

impl Terrain {
    /// `density` is the fraction of the cells to block.
    pub fn blobs((rows, columns): Size, density: Fraction, random: &mut Random) -> Self {
        let widest = (rows.max(columns) / 4).clamp(MIN_SPACING, MAX_SPACING);
        let narrowest = widest.div_ceil(2).max(MIN_SPACING);
        let broad_spacing = random.within(narrowest..=widest);
        // The fine hills are roughly half as far apart.
        let fine_spacing = broad_spacing * 3 / 7 + 1;
        let broad_hills = Hills::new((rows, columns), broad_spacing, random);
        let fine_hills = Hills::new((rows, columns), fine_spacing, random);

        // Each cell holds its height at first, and is then replaced by `FREE` or `BLOCKED`.
        let mut cells = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            let broad = broad_hills.heights_in_row(row, columns);
            let fine = fine_hills.heights_in_row(row, columns);
            cells.extend(broad.iter().zip(fine).map(|(&broad, fine)| combine(broad, fine)));
        }
        let threshold = lowest_blocked_height(&cells, density);
        for cell in &mut cells {
            *cell = if usize::from(*cell) >= threshold { BLOCKED } else { FREE };
        }
        Self { rows, columns, cells }
    }
}

/// Averages two 16-bit heights, with the broad one counted three times, and returns the top 8 bits.
#[inline(always)]
fn combine(broad: u32, fine: u32) -> u8 {
    let average = (3 * broad + fine) / 4;
    (average >> 8) as u8
}

/// Returns the height from which cells must be blocked, so that the blocked fraction just reaches `density`.
fn lowest_blocked_height(heights: &[u8], density: Fraction) -> usize {
    let mut cells_at_height = [0_u64; 256];
    for &height in heights {
        cells_at_height[usize::from(height)] += 1;
    }
    let max_free_cells = density.complement().of(heights.len() as u64);
    let mut free_cells = 0;
    for (height, count) in cells_at_height.iter().enumerate() {
        free_cells += count;
        if free_cells > max_free_cells {
            return height;
        }
    }
    cells_at_height.len()
}

/// A smooth landscape. The points of a coarse square lattice have random heights, and the cells between those
/// points have interpolated heights.
struct Hills {
    /// The distance between lattice points, in cells.
    spacing: usize,
    points_per_row: usize,
    /// The heights of the lattice points, in reading order.
    point_heights: Vec<u8>,
    /// At `offset` cells past one lattice point, `weights[offset]` is the weight of the next point.
    weights: Vec<u32>,
}

impl Hills {
    fn new((rows, columns): Size, spacing: usize, random: &mut Random) -> Self {
        // A row of the lattice has a point at each of the `columns / spacing` positive multiples of `spacing`, and
        // two more: one at 0, and one beyond the grid's edge. The same goes for a column.
        let points_per_row = columns / spacing + 2;
        let point_rows = rows / spacing + 2;
        let mut point_heights = vec![0; point_rows * points_per_row];
        for height in &mut point_heights {
            *height = random.below(256) as u8;
        }
        let weights = (0..spacing).map(|offset| smoothstep(offset, spacing)).collect();
        Self { spacing, points_per_row, point_heights, weights }
    }

    /// Returns the height of each cell in one row of the grid, as a 16-bit number.
    fn heights_in_row(&self, row: usize, columns: usize) -> Vec<u32> {
        // The first step interpolates vertically, which gives the row's height at each column of the lattice.
        let first_point_above = row / self.spacing * self.points_per_row;
        let (above, below) = self.point_heights[first_point_above..].split_at(self.points_per_row);
        let vertical_weight = self.weights[row % self.spacing];
        let at_lattice_columns: Vec<u32> = std::iter::zip(above, below)
            .map(|(&above, &below)| weighted_sum(above.into(), below.into(), vertical_weight))
            .collect();

        // The second step interpolates horizontally between those columns.
        let mut heights = Vec::with_capacity(self.points_per_row * self.spacing);
        for pair in at_lattice_columns.windows(2) {
            let height = |&weight| weighted_sum(pair[0], pair[1], weight) / FULL_WEIGHT;
            heights.extend(self.weights.iter().map(height));
        }
        heights.truncate(columns);
        heights
    }
}

/// The curve `3t² − 2t³` at `t = offset / spacing`, scaled so that it rises from 0 to [`FULL_WEIGHT`].
fn smoothstep(offset: usize, spacing: usize) -> u32 {
    (FULL_WEIGHT as usize * offset * offset * (3 * spacing - 2 * offset) / spacing.pow(3)) as u32
}

/// The weighted average of two heights, multiplied by [`FULL_WEIGHT`].
#[inline(always)]
fn weighted_sum(first: u32, second: u32, weight_of_second: u32) -> u32 {
    first * (FULL_WEIGHT - weight_of_second) + second * weight_of_second
}
