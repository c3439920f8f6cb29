//! The grid and the legend in the picture of a grid of walls.

use super::canvas::Canvas;
use super::page::Page;
use super::symbol::{LegendEntry, Symbol};
use crate::show::palette::{self, BLACK, WHITE};
use crate::show::walls::Walls;
use crate::words::counted;

/// If there are more regions than this, the legend has a single entry for all of them.
const MAX_LISTED_REGIONS: usize = 8;

pub(super) fn legend(walls: &Walls, page: &Page) -> Vec<LegendEntry> {
    let wall_meaning = if page.has_legible_cells() {
        "wall: the cells it would join, modulo 10"
    } else {
        "wall (no room for its digit)"
    };
    let mut legend = vec![LegendEntry::of_colour(palette::WALL, wall_meaning)];

    let sizes = walls.regions.sizes();
    if page.has_legible_cells() && sizes.len() <= MAX_LISTED_REGIONS {
        let colours = palette::region_colours(walls);
        for (label, size) in sizes.iter().enumerate() {
            let letter = palette::region_letter(label as u32);
            let meaning = format!("{letter}: {}", counted(size, "cell"));
            legend.push(LegendEntry::of_colour(colours[label], meaning));
        }
    } else if !sizes.is_empty() {
        let swatch = Symbol::Swatch([palette::REGIONS[0], palette::REGIONS[1]]);
        legend.push(LegendEntry::new(swatch, "regions, each in one colour"));
    }
    legend
}

/// Colours the cells. If they are large enough, an open cell also shows its region's letter, and a wall its digit.
pub(super) fn draw(canvas: &mut Canvas, page: &Page, walls: &Walls) {
    let colours = palette::region_colours(walls);
    // A *block* is the group of cells that one pixel shows, and a *label* is the number of a region.
    page.fill_cells(canvas, |block| match block.largest_region(&walls.regions) {
        Some(label) => colours[label as usize],
        None => palette::WALL,
    });
    if !page.has_legible_cells() {
        return;
    }
    for cell in page.cells() {
        match walls.region_of(cell) {
            Some(label) => {
                let letter = palette::region_letter(label).to_string();
                // The letter has the region's colour, mixed with two fifths of black.
                let darker_colour = palette::blend([colours[label as usize], BLACK], 2, 5);
                page.write_in_cell(canvas, cell, &letter, darker_colour);
            }
            None => page.write_in_cell(canvas, cell, &walls.digit(cell).to_string(), WHITE),
        }
    }
}
