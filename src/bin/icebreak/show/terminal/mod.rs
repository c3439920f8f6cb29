//! Drawing a solved case as text, with a title, the grid, a legend and a description of the answer.
//!
//! The characters carry all the information, so the text can also be read without colour.

mod drawing;
mod lake;
mod scale;
mod screen;
mod walls;

use self::drawing::{LegendEntry, render_spans};
use self::scale::Scale;
use self::screen::ColourMode;
pub use self::screen::Screen;
use super::explanation::{Details, Explanation};
use super::grid::Size;
use crate::words::wrapped;

/// The number of lines that are reserved for the title, the legend, the description and the shell's next prompt.
const LINES_AROUND_GRID: usize = 11;

pub fn draw_text(explanation: &Explanation, screen: Screen) -> String {
    let available =
        Size { rows: screen.rows.saturating_sub(LINES_AROUND_GRID), columns: screen.columns };
    // If the grid does not fit, each character shows a *block* of several cells.
    let scale = Scale::new(explanation.size, available);
    let max_cell_width =
        if scale.shows_every_cell() { screen.columns / scale.blocks_per_line() } else { 1 };
    let drawing = match &explanation.details {
        Details::Lake(lake) => lake::draw(lake, scale, max_cell_width),
        Details::Walls(walls) => walls::draw(walls, scale, max_cell_width),
    };

    let mut title = explanation.title();
    if !scale.shows_every_cell() {
        let Size { rows, columns } = scale.block_size;
        title += &format!(", at {rows}x{columns} cells to a character");
    }
    let mut lines = wrapped(&title, screen.columns);
    for row in drawing.grid.chunks(scale.blocks_per_line()) {
        lines.push(render_spans(row, screen.colour_mode));
    }
    lines.push(String::new());
    lines.extend(legend_lines(&drawing.legend, screen));
    lines.extend(wrapped(&explanation.conclusion(), screen.columns));
    lines.join("\n") + "\n"
}

/// Puts as many entries of the `legend` on each line as fit.
fn legend_lines(legend: &[LegendEntry], screen: Screen) -> Vec<String> {
    const GAP: &str = "   ";
    let mut lines: Vec<String> = Vec::new();
    let mut used_columns = 0;
    for entry in legend {
        let text = entry.render(screen.colour_mode);
        // Escape codes take up no columns, so the width is measured without colour.
        let width = entry.render(ColourMode::None).len();
        match lines.last_mut() {
            Some(line) if used_columns + width <= screen.columns => {
                line.push_str(GAP);
                line.push_str(&text);
            }
            _ => {
                lines.push(text);
                used_columns = 0;
            }
        }
        used_columns += width + GAP.len();
    }
    lines
}
