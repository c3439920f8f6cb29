//! A case with its answer and the steps that lead to it.

use super::route::Route;
use crate::grid::{Case, Cell, neighbours};
use crate::words::counted;
use crate::{Answer, MeltDays, Regions};

pub(crate) struct Working<'a> {
    pub(super) case: &'a Case<'a>,
    /// Its place in its file, from 1.
    pub(super) number: u64,
    pub(super) steps: Steps,
}

pub(super) enum Steps {
    Lake(Lake),
    Walls(Walls),
}

pub(super) struct Lake {
    pub days: MeltDays,
    /// The day on which the last ice melts.
    pub last_day: u16,
    pub answer: u16,
    pub route: Route,
}

pub(super) struct Walls {
    pub regions: Regions,
    /// The answer's lines.
    pub digits: String,
    columns: usize,
}

impl Walls {
    pub fn digit(&self, (row, column): Cell) -> char {
        self.digits.as_bytes()[row * (self.columns + 1) + column].into()
    }
}

impl<'a> Working<'a> {
    pub fn new(case: &'a Case<'a>, number: u64) -> Self {
        let steps = match (crate::solve(case), crate::melt_days(case), crate::regions(case)) {
            (Answer::Day(answer), Some(days), _) => {
                let answer = answer as u16;
                let last_day = days.as_slice().iter().copied().max().unwrap_or(0);
                Steps::Lake(Lake { route: Route::new(case, &days, answer), days, last_day, answer })
            }
            (Answer::Digits(digits), _, Some(regions)) => {
                Steps::Walls(Walls { regions, digits, columns: case.columns() })
            }
            _ => unreachable!("a lake has a day and melt days, and walls have digits and regions"),
        };
        Self { case, number, steps }
    }

    pub(super) fn title(&self) -> String {
        let kind = if matches!(self.steps, Steps::Lake(_)) { "lake" } else { "grid" };
        format!(
            "Case {}: a {kind} of {} by {}",
            self.number,
            counted(self.case.rows(), "row"),
            counted(self.case.columns(), "column")
        )
    }

    /// The answer in words. People count rows and columns from 1.
    pub fn conclusion(&self) -> String {
        match &self.steps {
            Steps::Lake(Lake { answer, route, .. }) => {
                let steps = counted(route.cells.len() - 1, "step");
                let reason = match route.bottleneck {
                    Some((row, column)) => format!(
                        "The ice at row {}, column {} kept them apart longest.",
                        row + 1,
                        column + 1
                    ),
                    None => "Water joins them from the start.".into(),
                };
                format!("The swans meet on day {answer}, by a route of {steps}. {reason}")
            }
            Steps::Walls(walls) => {
                let sizes = walls.regions.sizes();
                let count =
                    self.case.area() - sizes.iter().map(|&size| size as usize).sum::<usize>();
                let example =
                    self.best_wall(walls).and_then(|wall| Some((wall, self.sum_at(wall)?)));
                let example = example.map(|((row, column), sum)| {
                    format!(
                        " The wall at row {}, column {} joins the most cells: {sum}.",
                        row + 1,
                        column + 1
                    )
                });
                format!(
                    "It has {} and {}.{}",
                    counted(sizes.len(), "region"),
                    counted(count, "wall"),
                    example.unwrap_or_default()
                )
            }
        }
    }

    /// How a wall's digit comes about, such as `1 + 7 + 4 = 12, so 2`. `None` for any other cell.
    pub fn sum_at(&self, cell: Cell) -> Option<String> {
        let Steps::Walls(walls) = &self.steps else { return None };
        if walls.regions.label(cell.0, cell.1).is_some() {
            return None;
        }
        let sizes: Vec<u32> = self.sizes_beside(walls, cell).collect();
        let terms: String = sizes.iter().map(|size| format!(" + {size}")).collect();
        let sum = if sizes.is_empty() {
            "only itself".into()
        } else {
            format!("1{terms} = {}", 1 + sizes.iter().sum::<u32>())
        };
        Some(format!("{sum}, so {}", walls.digit(cell)))
    }

    /// The regions that touch a cell, each once.
    pub(super) fn regions_beside(
        &self,
        walls: &Walls,
        cell: Cell,
    ) -> impl Iterator<Item = u32> + use<> {
        let mut labels = [None; 4];
        for (nth, (row, column)) in
            neighbours(cell, self.case.rows(), self.case.columns()).enumerate()
        {
            labels[nth] =
                walls.regions.label(row, column).filter(|&label| !labels.contains(&Some(label)));
        }
        labels.into_iter().flatten()
    }

    pub(super) fn each_wall(&self, walls: &Walls) -> impl DoubleEndedIterator<Item = Cell> {
        let cells = (0..self.case.rows())
            .flat_map(|row| (0..self.case.columns()).map(move |column| (row, column)));
        cells.filter(|&(row, column)| walls.regions.label(row, column).is_none())
    }

    fn sizes_beside(&self, walls: &Walls, cell: Cell) -> impl Iterator<Item = u32> {
        self.regions_beside(walls, cell).map(|label| walls.regions.sizes()[label as usize])
    }

    /// The first of the walls that join the most cells.
    fn best_wall(&self, walls: &Walls) -> Option<Cell> {
        self.each_wall(walls).rev().max_by_key(|&wall| self.sizes_beside(walls, wall).sum::<u32>())
    }
}
