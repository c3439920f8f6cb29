//! The working as a picture: a title, the grid, a legend and the conclusion.

use super::canvas::{Canvas, Point};
use super::font::text_width;
use super::palette::{self, INK, PAPER, Rgb};
use super::working::{Details, Lake, Walls, Working};
use super::{Cell, Size};
use crate::words::{counted, wrapped};

/// The longer side of a grid gets at least about so many pixels, and at most so many.
const SMALLEST_GRID: usize = 720;
const LARGEST_GRID: usize = 2000;
const LARGEST_CELL: usize = 180;
/// A cell of fewer pixels has no room for a character.
const LEGIBLE_CELL: f32 = 12.0;

/// Which picture to draw. Those of one film have one size.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shot {
    Still,
    /// A film's lake as it is on that day, without the route.
    Day(u16),
    End,
}

pub(super) fn draw(working: &Working, shot: Shot) -> Canvas {
    let mut page = Page::new(working);
    let day = if let Shot::Day(day) = shot { Some(day) } else { None };
    let (legend, caption) = match &working.details {
        Details::Lake(lake) => (lake_legend(lake, shot), day.map(|day| format!("Day {day}"))),
        Details::Walls(walls) => (walls_legend(working, walls, page.is_legible()), None),
    };
    let mut canvas = page.lay_out(working, &legend, caption);
    match &working.details {
        Details::Lake(lake) => draw_lake(&mut canvas, &page, lake, day),
        Details::Walls(walls) => draw_walls(&mut canvas, &page, working, walls),
    }
    canvas
}

/// Where things go.
struct Page {
    cells: Size,
    /// The grid's width and height, and its corner.
    grid: [usize; 2],
    corner: [usize; 2],
    width: usize,
    /// The size of ordinary text. Everything around the grid is measured in it.
    em: f32,
}

enum Symbol {
    Swatch([Rgb; 2]),
    Route,
    Swan,
    Bottleneck,
}

impl Page {
    fn new(working: &Working) -> Self {
        let cells = (working.case.rows(), working.case.columns());
        let longer = cells.0.max(cells.1);
        let extent = (longer * SMALLEST_GRID.div_ceil(longer).min(LARGEST_CELL)).min(LARGEST_GRID);
        // A single row or column is stretched until it can be seen.
        let grid = [cells.1, cells.0].map(|side| (side * extent / longer).max(extent / 40));
        let em = (grid[0].max(grid[1] * 3 / 4) as f32 / 36.0).max(22.0).round();
        let width = grid[0].max(33 * em as usize) + 3 * em as usize;
        Self { cells, grid, corner: [(width - grid[0]) / 2, (3.4 * em) as usize], width, em }
    }

    fn cell_size(&self) -> f32 {
        (self.grid[0] as f32 / self.cells.1 as f32).min(self.grid[1] as f32 / self.cells.0 as f32)
    }

    fn is_legible(&self) -> bool {
        self.cell_size() >= LEGIBLE_CELL
    }

    fn centre(&self, (row, column): Cell) -> Point {
        let along = |axis: usize, at: usize, side: usize| {
            self.corner[axis] as f32 + (at as f32 + 0.5) * self.grid[axis] as f32 / side as f32
        };
        [along(0, column, self.cells.1), along(1, row, self.cells.0)]
    }

    /// Makes a canvas with everything but the grid. A `caption` takes the place of the conclusion.
    fn lay_out(
        &mut self,
        working: &Working,
        legend: &[(Symbol, String)],
        caption: Option<String>,
    ) -> Canvas {
        let (em, left, line) = (self.em, 1.5 * self.em, 1.6 * self.em);
        let mut at = [left, (self.corner[1] + self.grid[1]) as f32 + line];
        let mut places = Vec::new();
        for (_, meaning) in legend {
            let width = 1.9 * em + text_width(0.9 * em, meaning);
            if at[0] + width > self.width as f32 - left && at[0] > left {
                at = [left, at[1] + line];
            }
            places.push(at);
            at[0] += width + 1.2 * em;
        }
        let conclusion = wrapped(
            &working.conclusion(),
            ((self.width as f32 - 2.0 * left) / (0.47 * em)) as usize,
        );
        let mut canvas =
            Canvas::new(self.width, (at[1] + line * (conclusion.len() + 1) as f32) as usize);

        canvas.text([left, 1.7 * em], 1.25 * em, &working.title(), INK);
        for ((symbol, meaning), [x, y]) in legend.iter().zip(places) {
            draw_symbol(&mut canvas, symbol, [x + 0.7 * em, y], 0.55 * em);
            canvas.text([x + 1.9 * em, y], 0.9 * em, meaning, INK);
        }
        for (nth, text) in caption.map_or(conclusion, |caption| vec![caption]).iter().enumerate() {
            canvas.text([left, at[1] + 1.2 * line + nth as f32 * 1.3 * em], em, text, INK);
        }
        canvas
    }

    /// Fills the grid, in a thin frame, with lines between the cells if they are large.
    fn fill_cells(&self, canvas: &mut Canvas, colour: impl Fn(Cell) -> Rgb) {
        let ([left, top], [width, height]) = (self.corner, self.grid);
        canvas.fill(left - 1..left + width + 1, top - 1..top + height + 1, |_, _| palette::WALL);
        let cell_at = |x: usize, y: usize| (y * self.cells.0 / height, x * self.cells.1 / width);
        let has_lines = self.is_legible();
        canvas.fill(left..left + width, top..top + height, |x, y| {
            let cell = cell_at(x, y);
            let is_on_a_line = has_lines && cell_at(x + 1, y + 1) != cell;
            palette::blend([colour(cell), [128; 3]], is_on_a_line.into(), 3)
        });
    }

    /// Writes in each cell, if there is room.
    fn label_cells(&self, canvas: &mut Canvas, label: impl Fn(Cell) -> Option<(String, Rgb)>) {
        let rows = if self.is_legible() { self.cells.0 } else { 0 };
        for cell in (0..rows).flat_map(|row| (0..self.cells.1).map(move |column| (row, column))) {
            if let Some((text, colour)) = label(cell) {
                self.label(canvas, cell, &text, 0.9, colour);
            }
        }
    }

    /// Writes in one cell, over no more than a `share` of its width.
    fn label(&self, canvas: &mut Canvas, cell: Cell, text: &str, share: f32, colour: Rgb) {
        let size = (0.5 * self.cell_size()).max(self.cell_size().min(16.0));
        let fitted = size.min(share * self.cell_size() * size / text_width(size, text));
        canvas.centred_text(self.centre(cell), fitted, text, colour);
    }
}

fn draw_symbol(canvas: &mut Canvas, symbol: &Symbol, centre: Point, radius: f32) {
    let ([x, y], rim) = (centre, (radius / 9.0).max(1.5));
    match *symbol {
        Symbol::Swatch(ramp) => {
            let span =
                |middle: f32, reach: f32| (middle - reach) as usize..(middle + reach) as usize;
            canvas.fill(span(x, 1.3 * radius + 1.0), span(y, radius + 1.0), |_, _| palette::WALL);
            let across = span(x, 1.3 * radius);
            canvas.fill(across.clone(), span(y, radius), |at, _| {
                palette::blend(ramp, (at * 5 / across.len()) as u32, 4)
            });
        }
        Symbol::Route => draw_route(canvas, &[[x - radius, y], [x + radius, y]], radius / 4.0),
        Symbol::Swan => {
            canvas.stroke(centre, centre, radius, INK);
            canvas.stroke(centre, centre, radius - rim, palette::SWAN);
            canvas.centred_text(centre, 1.5 * radius, "L", INK);
        }
        Symbol::Bottleneck => {
            for (inset, colour) in [(0.0, INK), (1.0, PAPER), (2.4, palette::BOTTLENECK)] {
                canvas.diamond(centre, 1.25 * radius - inset * rim, colour);
            }
        }
    }
}

fn draw_route(canvas: &mut Canvas, points: &[Point], radius: f32) {
    for (radius, colour) in [(radius + (radius / 3.0).min(1.5), INK), (radius, palette::ROUTE)] {
        points.windows(2).for_each(|step| canvas.stroke(step[0], step[1], radius, colour));
    }
}

fn lake_legend(lake: &Lake, shot: Shot) -> Vec<(Symbol, String)> {
    let days = |first: u16, last: u16, state: &str| {
        let ramp = [first, last].map(|day| palette::shade(lake, day, lake.answer));
        let when =
            if first == last { format!("day {first}") } else { format!("days {first} to {last}") };
        (Symbol::Swatch(ramp), format!("{state} {when}"))
    };
    let mut legend = vec![(Symbol::Swatch([palette::WATER; 2]), "water".into())];
    legend.extend((lake.answer > 0).then(|| days(1, lake.answer, "melted on")));
    if shot != Shot::Still && lake.last_day > 0 {
        legend.push((Symbol::Swatch(palette::FROZEN), "still ice".into()));
    } else if lake.last_day > lake.answer {
        legend.push(days(lake.answer + 1, lake.last_day, "ice that melts on"));
    }
    legend.extend([(Symbol::Swan, "swan".into()), (Symbol::Route, "shortest route".into())]);
    legend
        .extend(lake.bottleneck().map(|_| (Symbol::Bottleneck, "kept them apart longest".into())));
    legend
}

fn draw_lake(canvas: &mut Canvas, page: &Page, lake: &Lake, today: Option<u16>) {
    let day = |(row, column): Cell| lake.days.row(row)[column];
    let colour = |cell| palette::shade(lake, day(cell), today.unwrap_or(lake.answer));
    page.fill_cells(canvas, colour);
    let has_days =
        page.cell_size() >= LEGIBLE_CELL * (1.5 + lake.last_day.max(1).ilog10() as f32 / 2.0);
    page.label_cells(canvas, |cell| {
        (has_days && day(cell) > 0).then(|| (day(cell).to_string(), palette::ink_on(colour(cell))))
    });

    let radius = (0.36 * page.cell_size()).max(0.6 * page.em);
    if today.is_none() {
        let points: Vec<Point> = lake.route.iter().map(|&cell| page.centre(cell)).collect();
        // A route that winds through much of the lake must not paint over all of it.
        let room =
            (page.grid[0] * page.grid[1]) as f32 / (points.len() as f32 * page.cell_size()) / 12.0;
        draw_route(
            canvas,
            &points,
            (0.11 * page.cell_size()).max((page.em / 8.0).min(room)).max(0.5),
        );
        // The route hides the days under it, so they are written again on beads.
        for &cell in lake.route.iter().filter(|&&cell| has_days && day(cell) > 0) {
            draw_route(canvas, &[page.centre(cell); 2], 0.33 * page.cell_size());
            page.label(canvas, cell, &day(cell).to_string(), 0.5, INK);
        }
        if let Some(cell) = lake.bottleneck() {
            draw_symbol(canvas, &Symbol::Bottleneck, page.centre(cell), 1.15 * radius);
            if has_days {
                page.label(canvas, cell, &lake.answer.to_string(), 0.4, PAPER);
            }
        }
    }
    lake.swans()
        .into_iter()
        .for_each(|swan| draw_symbol(canvas, &Symbol::Swan, page.centre(swan), radius));
}

fn walls_legend(working: &Working, walls: &Walls, is_legible: bool) -> Vec<(Symbol, String)> {
    const MOST_LISTED: usize = 8;
    let meaning = if is_legible {
        "wall: the cells it would join, modulo 10"
    } else {
        "wall (no room for its digit)"
    };
    let mut legend = vec![(Symbol::Swatch([palette::WALL; 2]), meaning.into())];
    let sizes = walls.regions.sizes();
    if is_legible && sizes.len() <= MOST_LISTED {
        let regions = (0..).zip(sizes).zip(palette::region_colours(working, walls));
        legend.extend(regions.map(|((label, size), colour)| {
            (
                Symbol::Swatch([colour; 2]),
                format!("{}: {}", palette::region_letter(label), counted(size, "cell")),
            )
        }));
    } else if !sizes.is_empty() {
        legend.push((
            Symbol::Swatch([palette::REGIONS[0], palette::REGIONS[1]]),
            "regions, each in one colour".into(),
        ));
    }
    legend
}

fn draw_walls(canvas: &mut Canvas, page: &Page, working: &Working, walls: &Walls) {
    let colours = palette::region_colours(working, walls);
    let label = |(row, column): Cell| walls.regions.label(row, column);
    page.fill_cells(canvas, |cell| {
        label(cell).map_or(palette::WALL, |label| colours[label as usize])
    });
    page.label_cells(canvas, |cell| {
        Some(match label(cell) {
            Some(label) => (
                palette::region_letter(label).into(),
                palette::blend([colours[label as usize], INK], 2, 5),
            ),
            None => (walls.digit(cell).into(), PAPER),
        })
    });
}
