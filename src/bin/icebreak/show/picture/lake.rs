//! The grid and the legend in the picture of a lake.
//!
//! The *bottleneck* is the cell of ice that kept the swans apart longest. A *scene* says which picture is drawn: a
//! still picture, or one frame of an animation. An *em* is the font size of ordinary text.

use super::canvas::{Canvas, Point};
use super::page::{MIN_LEGIBLE_CELL_SIZE, Page};
use super::scene::Scene;
use super::symbol::{LegendEntry, Symbol, draw_route, draw_symbol};
use crate::show::lake::Lake;
use crate::show::palette::{self, BLACK, WHITE};

pub(super) fn legend(lake: &Lake, scene: Scene) -> Vec<LegendEntry> {
    let mut legend = vec![LegendEntry::of_colour(palette::WATER, "water")];
    if lake.meeting_day > 0 {
        legend.push(entry_for_days(lake, "melted on", 1, lake.meeting_day));
    }
    let is_animated = scene != Scene::Still;
    if is_animated && lake.last_melt_day > 0 {
        legend.push(LegendEntry::new(Symbol::Swatch(palette::FROZEN), "still ice"));
    } else if lake.last_melt_day > lake.meeting_day {
        let first_day = lake.meeting_day + 1;
        legend.push(entry_for_days(lake, "ice that melts on", first_day, lake.last_melt_day));
    }
    legend.push(LegendEntry::new(Symbol::Swan, "swan"));
    legend.push(LegendEntry::new(Symbol::Route, "shortest route"));
    if lake.bottleneck().is_some() {
        legend.push(LegendEntry::new(Symbol::Bottleneck, "kept them apart longest"));
    }
    legend
}

/// Returns the legend's entry for the ice that melts from `first_day` to `last_day`.
fn entry_for_days(lake: &Lake, prefix: &str, first_day: u16, last_day: u16) -> LegendEntry {
    let gradient =
        [first_day, last_day].map(|day| palette::lake_colour(lake, day, lake.meeting_day));
    let meaning = if first_day == last_day {
        format!("{prefix} day {first_day}")
    } else {
        format!("{prefix} days {first_day} to {last_day}")
    };
    LegendEntry::new(Symbol::Swatch(gradient), meaning)
}

pub(super) fn draw(canvas: &mut Canvas, page: &Page, lake: &Lake, scene: Scene) {
    match scene {
        Scene::Day(today) => draw_cells(canvas, page, lake, today),
        Scene::Still | Scene::LastFrame => {
            draw_cells(canvas, page, lake, lake.meeting_day);
            mark_route(canvas, page, lake);
            mark_bottleneck(canvas, page, lake);
        }
    }
    for swan in lake.swans() {
        draw_symbol(canvas, Symbol::Swan, page.centre(swan), swan_radius(page));
    }
}

/// Colours the cells as they are on the day `today`, and writes their melt days in them if those fit.
fn draw_cells(canvas: &mut Canvas, page: &Page, lake: &Lake, today: u16) {
    let colour_of = |melt_day| palette::lake_colour(lake, melt_day, today);
    // A *block* is the group of cells that one pixel shows.
    page.fill_cells(canvas, |block| colour_of(block.mean_melt_day(&lake.melt_days)));
    if !days_fit_in_cells(page, lake) {
        return;
    }
    for cell in page.cells() {
        let melt_day = lake.melt_day(cell);
        if melt_day > 0 {
            let text_colour = palette::text_colour_on(colour_of(melt_day));
            page.write_in_cell(canvas, cell, &melt_day.to_string(), text_colour);
        }
    }
}

fn mark_route(canvas: &mut Canvas, page: &Page, lake: &Lake) {
    const DISC_RADIUS_IN_CELLS: f32 = 0.33;
    const TEXT_WIDTH_IN_CELLS: f32 = 0.5;
    let points: Vec<Point> = lake.route.iter().map(|&cell| page.centre(cell)).collect();
    draw_route(canvas, &points, route_radius(page, lake));
    if !days_fit_in_cells(page, lake) {
        return;
    }
    // The route hides the melt days under it, so each is written again on a disc in the route's colours. The line
    // has round ends, so `draw_route` draws such a disc when it is given the same point twice.
    for &cell in &lake.route {
        let melt_day = lake.melt_day(cell);
        if melt_day > 0 {
            let centre = page.centre(cell);
            draw_route(canvas, &[centre, centre], DISC_RADIUS_IN_CELLS * page.cell_size());
            page.write_within(canvas, cell, &melt_day.to_string(), TEXT_WIDTH_IN_CELLS, BLACK);
        }
    }
}

fn mark_bottleneck(canvas: &mut Canvas, page: &Page, lake: &Lake) {
    const SIZE_RELATIVE_TO_SWAN: f32 = 1.15;
    const TEXT_WIDTH_IN_CELLS: f32 = 0.4;
    let Some(cell) = lake.bottleneck() else { return };
    let radius = SIZE_RELATIVE_TO_SWAN * swan_radius(page);
    draw_symbol(canvas, Symbol::Bottleneck, page.centre(cell), radius);
    if days_fit_in_cells(page, lake) {
        page.write_within(canvas, cell, &lake.meeting_day.to_string(), TEXT_WIDTH_IN_CELLS, WHITE);
    }
}

/// Returns whether the cells are large enough to show every melt day.
fn days_fit_in_cells(page: &Page, lake: &Lake) -> bool {
    const SIZE_PER_DIGIT: f32 = MIN_LEGIBLE_CELL_SIZE / 2.0;
    let digits = lake.last_melt_day.max(1).ilog10() + 1;
    page.cell_size() >= MIN_LEGIBLE_CELL_SIZE + digits as f32 * SIZE_PER_DIGIT
}

/// A swan fits in its cell if the cells are large. Otherwise it is about as large as the text, to stay visible.
fn swan_radius(page: &Page) -> f32 {
    const RADIUS_IN_CELLS: f32 = 0.36;
    const MIN_RADIUS_IN_EMS: f32 = 0.6;
    (RADIUS_IN_CELLS * page.cell_size()).max(MIN_RADIUS_IN_EMS * page.em)
}

/// Returns half of the thickness of the route's line, in pixels.
fn route_radius(page: &Page, lake: &Lake) -> f32 {
    const RADIUS_IN_CELLS: f32 = 0.11;
    const MIN_RADIUS: f32 = 0.5;
    // If the cells are small, the line is thickened to stay visible. But a long, winding route must not hide the
    // lake, so the thickening stops when the line covers a sixth of the grid.
    let visible_radius = page.em / 8.0;
    let length = lake.route.len() as f32 * page.cell_size();
    let thickness_that_covers_grid = page.grid_area() as f32 / length;
    let max_thickness = thickness_that_covers_grid / 6.0;
    let thickened_radius = visible_radius.min(max_thickness / 2.0);
    (RADIUS_IN_CELLS * page.cell_size()).max(thickened_radius).max(MIN_RADIUS)
}
