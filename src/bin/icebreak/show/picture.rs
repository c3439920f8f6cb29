//! The explanation as a picture: a title, the grid, a legend and the conclusion.

use super::canvas::{Canvas, Point};
use super::explanation::{Details, Explanation, Lake, Walls};
use super::page::{LEGIBLE_CELL, Page, Words};
use super::palette::{self, INK, PAPER, Rgb};
use crate::words::counted;

/// Which picture of a case to draw.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scene {
    /// The one picture of a PNG.
    Still,
    /// A frame of a GIF: the lake as it is on that day, without the route.
    Day(u16),
    /// Like `Still`, but with the legend of the other frames, so that all have one size.
    LastFrame,
}

enum Symbol {
    /// A box that is shaded from one colour to the other.
    Swatch([Rgb; 2]),
    Route,
    Swan,
    Bottleneck,
}

pub(super) fn draw(explanation: &Explanation, scene: Scene) -> Canvas {
    let page = Page::new((explanation.case.rows(), explanation.case.columns()));
    let day = if let Scene::Day(day) = scene { Some(day) } else { None };
    let legend = match &explanation.details {
        Details::Lake(lake) => lake_legend(lake, scene),
        Details::Walls(walls) => walls_legend(explanation, walls, page.is_legible()),
    };
    let (mut canvas, centres) = page.write(Words {
        title: explanation.title(),
        meanings: legend.iter().map(|(_, meaning)| meaning.as_str()).collect(),
        conclusion: explanation.conclusion(),
        caption: day.map(|day| format!("Day {day}")),
    });
    for ((symbol, _), centre) in legend.iter().zip(centres) {
        draw_symbol(&mut canvas, symbol, centre, 0.55 * page.em);
    }
    match &explanation.details {
        Details::Lake(lake) => draw_lake(&mut canvas, &page, lake, day),
        Details::Walls(walls) => draw_walls(&mut canvas, &page, explanation, walls),
    }
    canvas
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

fn lake_legend(lake: &Lake, scene: Scene) -> Vec<(Symbol, String)> {
    let days = |first: u16, last: u16, state: &str| {
        let ramp = [first, last].map(|day| palette::shade(lake, day, lake.answer));
        let when =
            if first == last { format!("day {first}") } else { format!("days {first} to {last}") };
        (Symbol::Swatch(ramp), format!("{state} {when}"))
    };
    let mut legend = vec![(Symbol::Swatch([palette::WATER; 2]), "water".into())];
    legend.extend((lake.answer > 0).then(|| days(1, lake.answer, "melted on")));
    if scene != Scene::Still && lake.last_day > 0 {
        legend.push((Symbol::Swatch(palette::FROZEN), "still ice".into()));
    } else if lake.last_day > lake.answer {
        legend.push(days(lake.answer + 1, lake.last_day, "ice that melts on"));
    }
    legend.extend([(Symbol::Swan, "swan".into()), (Symbol::Route, "shortest route".into())]);
    legend
        .extend(lake.bottleneck().map(|_| (Symbol::Bottleneck, "kept them apart longest".into())));
    legend
}

/// Draws the lake as it is `today`, or else on the day that the swans meet, with their route.
fn draw_lake(canvas: &mut Canvas, page: &Page, lake: &Lake, today: Option<u16>) {
    let day = |cell| lake.day(cell);
    let colour = |day| palette::shade(lake, day, today.unwrap_or(lake.answer));
    page.fill_cells(canvas, |block| colour(block.melt_day(&lake.days)));
    // Days of more digits need larger cells.
    let has_days =
        page.cell_size() >= LEGIBLE_CELL * (1.5 + lake.last_day.max(1).ilog10() as f32 / 2.0);
    page.label_cells(canvas, |cell| {
        (has_days && day(cell) > 0)
            .then(|| (day(cell).to_string(), palette::ink_on(colour(day(cell)))))
    });

    let radius = (0.36 * page.cell_size()).max(0.6 * page.em);
    if today.is_none() {
        let points: Vec<Point> = lake.route.iter().map(|&cell| page.centre(cell)).collect();
        // A route that winds through much of the lake must be thin, or it would hide the rest.
        let thin_radius =
            (page.grid[0] * page.grid[1]) as f32 / (points.len() as f32 * page.cell_size()) / 12.0;
        draw_route(
            canvas,
            &points,
            (0.11 * page.cell_size()).max((page.em / 8.0).min(thin_radius)).max(0.5),
        );
        // The route hides the days under it, so they are written again, on discs.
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

fn walls_legend(
    explanation: &Explanation,
    walls: &Walls,
    is_legible: bool,
) -> Vec<(Symbol, String)> {
    const MOST_REGIONS_LISTED: usize = 8;
    let meaning = if is_legible {
        "wall: the cells it would join, modulo 10"
    } else {
        "wall (no room for its digit)"
    };
    let mut legend = vec![(Symbol::Swatch([palette::WALL; 2]), meaning.into())];
    let sizes = walls.regions.sizes();
    if is_legible && sizes.len() <= MOST_REGIONS_LISTED {
        let regions = (0..).zip(sizes).zip(palette::region_colours(explanation, walls));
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

fn draw_walls(canvas: &mut Canvas, page: &Page, explanation: &Explanation, walls: &Walls) {
    let colours = palette::region_colours(explanation, walls);
    let label = |(row, column)| walls.regions.label(row, column);
    page.fill_cells(canvas, |block| {
        block.region(&walls.regions).map_or(palette::WALL, |label| colours[label as usize])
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
