//! Drawing a case of the walls puzzle as text, with its legend.
//!
//! An open cell shows its region's letter, and a wall shows its digit. If the grid is scaled down, a character
//! shows a whole block of cells, and `#` means that the block is mostly walls.

use super::drawing::{Drawing, LegendEntry, Span};
use super::scale::Scale;
use crate::show::palette::{self, Rgb};
use crate::show::walls::Walls;
use crate::words::counted;

/// A cell is one character, followed by a space if the terminal is wide enough.
const PREFERRED_CELL_WIDTH: usize = 2;
/// The legend gives the sizes of this many regions, and only counts the others.
const MAX_LISTED_REGIONS: usize = 6;

pub(super) fn draw(walls: &Walls, scale: Scale, max_cell_width: usize) -> Drawing {
    let colours = palette::region_colours(walls);
    let cell_width = max_cell_width.min(PREFERRED_CELL_WIDTH);
    let mut grid = Vec::new();
    for block in scale.blocks() {
        let span = match block.largest_region(&walls.regions) {
            Some(label) => region_span(label, &colours),
            None if scale.shows_every_cell() => {
                let wall = (block.rows.start, block.columns.start);
                Span::new(walls.digit(wall), palette::WALL)
            }
            None => Span::new("#", palette::WALL),
        };
        grid.push(span.padded(cell_width));
    }
    Drawing { grid, legend: legend(walls, scale, &colours) }
}

fn legend(walls: &Walls, scale: Scale, colours: &[Rgb]) -> Vec<LegendEntry> {
    let wall_entry = if scale.shows_every_cell() {
        let meaning = "wall: the cells it would join, modulo 10";
        LegendEntry::new([Span::new("0-9", palette::WALL)], meaning)
    } else {
        LegendEntry::new([Span::new("#", palette::WALL)], "mostly walls")
    };
    let mut legend = vec![wall_entry];

    let sizes = walls.regions.sizes();
    for (label, size) in sizes.iter().enumerate().take(MAX_LISTED_REGIONS) {
        let sample = region_span(label as u32, colours);
        legend.push(LegendEntry::new([sample], format!("region of {size}")));
    }
    if sizes.len() > MAX_LISTED_REGIONS {
        let more_regions = counted(sizes.len() - MAX_LISTED_REGIONS, "more region");
        let warning = if sizes.len() > palette::LETTER_COUNT { "; letters repeat" } else { "" };
        legend.push(LegendEntry::new([], format!("and {more_regions}{warning}")));
    }
    legend
}

fn region_span(label: u32, colours: &[Rgb]) -> Span {
    Span::new(palette::region_letter(label), colours[label as usize])
}
