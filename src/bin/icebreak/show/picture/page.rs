//! The size and position of the grid in a picture, and the drawing of its cells. Lengths are in pixels, unless a
//! comment gives another unit.

use super::canvas::{Canvas, Point};
use super::font::text_width;
use crate::show::block::Block;
use crate::show::grid::{Cell, Size};
use crate::show::palette::{self, Rgb};

/// The cells of a small grid are enlarged until its longer side has this length, or they reach `MAX_CELL_SIZE`.
const TARGET_GRID_LENGTH: usize = 720;
const MAX_CELL_SIZE: usize = 180;
/// A grid with more cells than this on a side is scaled down, so that one pixel shows several cells.
const MAX_GRID_LENGTH: usize = 2000;
/// If a grid's longer side is more than this many times its shorter side, the shorter side is stretched to this
/// ratio so that it can be seen.
const MAX_ASPECT_RATIO: usize = 40;
/// A smaller cell cannot hold a legible character.
pub(super) const MIN_LEGIBLE_CELL_SIZE: f32 = 12.0;

/// An *em* is the font size of ordinary text. It grows with the grid, so that the grid is about this many ems
/// wide.
const GRID_WIDTH_IN_EMS: f32 = 36.0;
const MIN_EM: f32 = 22.0;
/// The text needs this width even if the grid is narrower.
const MIN_TEXT_WIDTH_IN_EMS: usize = 33;
/// The left and right margins together.
const MARGINS_IN_EMS: usize = 3;
/// The space above the grid, which holds the title.
const TITLE_HEIGHT_IN_EMS: f32 = 3.4;

/// The layout of a picture.
pub(super) struct Page {
    /// The number of rows and columns in the case.
    size: Size,
    grid_left: usize,
    grid_top: usize,
    grid_width: usize,
    grid_height: usize,
    /// The width of the whole picture.
    pub width: usize,
    /// The font size of ordinary text. It is the unit of length for everything around the grid.
    pub em: f32,
}

impl Page {
    pub fn new(size: Size) -> Self {
        let longer_side_cells = size.rows.max(size.columns);
        let cell_size = TARGET_GRID_LENGTH.div_ceil(longer_side_cells).min(MAX_CELL_SIZE);
        let longer_side = (longer_side_cells * cell_size).min(MAX_GRID_LENGTH);
        let min_side = longer_side / MAX_ASPECT_RATIO;
        let grid_width = (size.columns * longer_side / longer_side_cells).max(min_side);
        let grid_height = (size.rows * longer_side / longer_side_cells).max(min_side);

        // The font size follows the grid's width, which would make the text too small beside a tall, narrow grid.
        // So a grid counts as at least three quarters as wide as it is tall.
        let nominal_width = grid_width.max(grid_height * 3 / 4);
        let em = (nominal_width as f32 / GRID_WIDTH_IN_EMS).max(MIN_EM).round();
        let content_width = grid_width.max(MIN_TEXT_WIDTH_IN_EMS * em as usize);
        let width = content_width + MARGINS_IN_EMS * em as usize;

        let grid_left = (width - grid_width) / 2;
        let grid_top = (TITLE_HEIGHT_IN_EMS * em) as usize;
        Self { size, grid_left, grid_top, grid_width, grid_height, width, em }
    }

    pub fn grid_bottom(&self) -> usize {
        self.grid_top + self.grid_height
    }

    pub fn grid_area(&self) -> usize {
        self.grid_width * self.grid_height
    }

    /// Returns the length of a cell's shorter side.
    pub fn cell_size(&self) -> f32 {
        let cell_width = self.grid_width as f32 / self.size.columns as f32;
        let cell_height = self.grid_height as f32 / self.size.rows as f32;
        cell_width.min(cell_height)
    }

    pub fn has_legible_cells(&self) -> bool {
        self.cell_size() >= MIN_LEGIBLE_CELL_SIZE
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells()
    }

    pub fn centre(&self, (row, column): Cell) -> Point {
        let x_in_grid = (column as f32 + 0.5) * self.grid_width as f32 / self.size.columns as f32;
        let y_in_grid = (row as f32 + 0.5) * self.grid_height as f32 / self.size.rows as f32;
        Point { x: self.grid_left as f32 + x_in_grid, y: self.grid_top as f32 + y_in_grid }
    }

    /// Draws a thin border around the grid, and gives each pixel inside it the colour of the block of cells that
    /// the pixel shows. Large cells are separated by lines.
    pub fn fill_cells(&self, canvas: &mut Canvas, colour_of: impl Fn(Block) -> Rgb) {
        const GREY: Rgb = [128; 3];
        let (left, right) = (self.grid_left, self.grid_left + self.grid_width);
        let (top, bottom) = (self.grid_top, self.grid_bottom());
        canvas.fill(left - 1..right + 1, top - 1..bottom + 1, |_, _| palette::WALL);

        let has_lines = self.has_legible_cells();
        canvas.fill(left..right, top..bottom, |x_in_grid, y_in_grid| {
            let (row, column) = self.cell_at(x_in_grid, y_in_grid);
            let (next_row, next_column) = self.cell_at(x_in_grid + 1, y_in_grid + 1);
            // The block extends to where the next pixel's block starts, but always has at least one cell.
            let colour = colour_of(Block {
                rows: row..next_row.max(row + 1),
                columns: column..next_column.max(column + 1),
            });
            let is_at_edge_of_cell = next_row != row || next_column != column;
            if has_lines && is_at_edge_of_cell {
                // A line is the cell's own colour, mixed with one third of grey.
                palette::blend([colour, GREY], 1, 3)
            } else {
                colour
            }
        });
    }

    /// Returns the cell at a position that is measured from the top left corner of the grid.
    fn cell_at(&self, x: usize, y: usize) -> Cell {
        (y * self.size.rows / self.grid_height, x * self.size.columns / self.grid_width)
    }

    /// Writes `text` in the centre of a `cell`. The text shrinks if it is nearly as wide as the cell.
    pub fn write_in_cell(&self, canvas: &mut Canvas, cell: Cell, text: &str, colour: Rgb) {
        const MAX_WIDTH_IN_CELLS: f32 = 0.9;
        self.write_within(canvas, cell, text, MAX_WIDTH_IN_CELLS, colour);
    }

    /// Writes `text` in the centre of a `cell`. The text shrinks if it is wider than `max_width_in_cells`.
    pub fn write_within(
        &self,
        canvas: &mut Canvas,
        cell: Cell,
        text: &str,
        max_width_in_cells: f32,
        colour: Rgb,
    ) {
        /// The font size is normally half of the cell size. In a small cell, that would be hard to read, so it is
        /// raised to this size, or to the whole cell size if that is less.
        const SMALL_FONT_SIZE: f32 = 16.0;
        let cell_size = self.cell_size();
        let font_size = (0.5 * cell_size).max(cell_size.min(SMALL_FONT_SIZE));
        let max_width = max_width_in_cells * cell_size;
        let max_font_size = max_width * font_size / text_width(font_size, text);
        canvas.centred_text(self.centre(cell), font_size.min(max_font_size), text, colour);
    }
}
