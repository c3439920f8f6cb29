//! The layout of a picture: where the grid, its cells and the words around it go.

use super::block::Block;
use super::canvas::{Canvas, Point};
use super::explanation::{Cell, Size};
use super::font::{character_width, text_width};
use super::palette::{self, INK, Rgb};
use crate::words::wrapped;

/// Cells grow until the longer side of the grid has about this many pixels.
const SMALLEST_GRID: usize = 720;
/// A grid with more cells than this on a side has less than a pixel for each.
const LARGEST_GRID: usize = 2000;
/// The most pixels on a side of one cell.
const LARGEST_CELL: usize = 180;
/// A cell of fewer pixels has no room for a character.
pub(super) const LEGIBLE_CELL: f32 = 12.0;

pub(super) struct Page {
    cells: Size,
    /// The width and height of the grid, in pixels.
    pub grid: [usize; 2],
    /// The top left corner of the grid.
    corner: [usize; 2],
    width: usize,
    /// The size of ordinary text. Everything around the grid is measured in it.
    pub em: f32,
}

/// The text around the grid.
pub(super) struct Words<'a> {
    pub title: String,
    /// What each symbol of the legend means.
    pub meanings: Vec<&'a str>,
    pub conclusion: String,
    /// Stands in place of the conclusion, whose room is kept so that all frames have one size.
    pub caption: Option<String>,
}

impl Page {
    pub fn new(cells: Size) -> Self {
        let longer = cells.0.max(cells.1);
        let extent = (longer * SMALLEST_GRID.div_ceil(longer).min(LARGEST_CELL)).min(LARGEST_GRID);
        // A single row or column is stretched until it can be seen.
        let grid = [cells.1, cells.0].map(|side| (side * extent / longer).max(extent / 40));
        let em = (grid[0].max(grid[1] * 3 / 4) as f32 / 36.0).max(22.0).round();
        let width = grid[0].max(33 * em as usize) + 3 * em as usize;
        Self { cells, grid, corner: [(width - grid[0]) / 2, (3.4 * em) as usize], width, em }
    }

    /// The pixels on the shorter side of a cell.
    pub fn cell_size(&self) -> f32 {
        (self.grid[0] as f32 / self.cells.1 as f32).min(self.grid[1] as f32 / self.cells.0 as f32)
    }

    pub fn is_legible(&self) -> bool {
        self.cell_size() >= LEGIBLE_CELL
    }

    pub fn centre(&self, (row, column): Cell) -> Point {
        let along = |axis: usize, at: usize, side: usize| {
            self.corner[axis] as f32 + (at as f32 + 0.5) * self.grid[axis] as f32 / side as f32
        };
        [along(0, column, self.cells.1), along(1, row, self.cells.0)]
    }

    /// Makes a canvas with the `words` on it. Returns too where the centre of each symbol of the
    /// legend goes.
    pub fn write(&self, words: Words) -> (Canvas, Vec<Point>) {
        let (em, margin, line_height) = (self.em, 1.5 * self.em, 1.6 * self.em);
        let (right, legend_size, symbol_room) = (self.width as f32 - margin, 0.8 * em, 1.9 * em);
        let [mut x, mut y] = [margin, (self.corner[1] + self.grid[1]) as f32 + line_height];
        let mut entries = Vec::new();
        for meaning in &words.meanings {
            let width = symbol_room + text_width(legend_size, meaning);
            if x + width > right && x > margin {
                [x, y] = [margin, y + line_height];
            }
            entries.push([x, y]);
            x += width + 1.2 * em;
        }
        let lines = wrapped(&words.conclusion, ((right - margin) / character_width(em)) as usize);
        let height = y + line_height * (lines.len() + 1) as f32;

        let mut canvas = Canvas::new(self.width, height as usize);
        let title_size = (1.25 * em).min((right - margin) / text_width(1.0, &words.title));
        canvas.text([margin, 1.7 * em], title_size, &words.title, INK);
        for (meaning, &[x, y]) in words.meanings.iter().zip(&entries) {
            canvas.text([x + symbol_room, y], legend_size, meaning, INK);
        }
        for (nth, line) in words.caption.map_or(lines, |caption| vec![caption]).iter().enumerate() {
            canvas.text([margin, y + 1.2 * line_height + nth as f32 * 1.3 * em], em, line, INK);
        }
        (canvas, entries.into_iter().map(|[x, y]| [x + 0.7 * em, y]).collect())
    }

    /// Fills the grid, in a thin frame, with lines between the cells if they are large.
    pub fn fill_cells(&self, canvas: &mut Canvas, colour: impl Fn(Block) -> Rgb) {
        let ([left, top], [width, height]) = (self.corner, self.grid);
        canvas.fill(left - 1..left + width + 1, top - 1..top + height + 1, |_, _| palette::WALL);
        let cell_at = |x: usize, y: usize| (y * self.cells.0 / height, x * self.cells.1 / width);
        let has_lines = self.is_legible();
        canvas.fill(left..left + width, top..top + height, |x, y| {
            let (row, column) = cell_at(x, y);
            let (next_row, next_column) = cell_at(x + 1, y + 1);
            let block = Block {
                rows: row..next_row.max(row + 1),
                columns: column..next_column.max(column + 1),
            };
            let is_on_a_line = has_lines && (next_row, next_column) != (row, column);
            palette::blend([colour(block), [128; 3]], is_on_a_line.into(), 3)
        });
    }

    /// Writes each cell's `label` in it, if the cells are large enough.
    pub fn label_cells(&self, canvas: &mut Canvas, label: impl Fn(Cell) -> Option<(String, Rgb)>) {
        let rows = if self.is_legible() { self.cells.0 } else { 0 };
        for cell in (0..rows).flat_map(|row| (0..self.cells.1).map(move |column| (row, column))) {
            if let Some((text, colour)) = label(cell) {
                self.label(canvas, cell, &text, 0.9, colour);
            }
        }
    }

    /// Writes in one cell, over no more than a `share` of its width.
    pub fn label(&self, canvas: &mut Canvas, cell: Cell, text: &str, share: f32, colour: Rgb) {
        let size = (0.5 * self.cell_size()).max(self.cell_size().min(16.0));
        let fitted = size.min(share * self.cell_size() * size / text_width(size, text));
        canvas.centred_text(self.centre(cell), fitted, text, colour);
    }
}
