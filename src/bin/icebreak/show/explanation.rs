//! A case with its answer and the steps that lead to it.

use std::cell::OnceCell;
use std::collections::VecDeque;

use icebreak::{Answer, Case, MeltDays, Regions};

use crate::words::counted;

/// A cell's row and column, counted from 0.
pub(super) type Cell = (usize, usize);
/// A number of rows and of columns.
pub(super) type Size = (usize, usize);

pub struct Explanation<'a> {
    pub(super) case: &'a Case<'a>,
    /// The case's number in its file, from 1.
    pub(super) number: u64,
    pub(super) details: Details<'a>,
}

pub(super) enum Details<'a> {
    Lake(Lake<'a>),
    Walls(Walls),
}

pub(super) struct Lake<'a> {
    pub days: MeltDays,
    /// The day on which the last ice melts.
    pub last_day: u16,
    /// The day on which the swans meet.
    pub answer: u16,
    /// From the first swan in reading order to the second, both included.
    pub route: Vec<Cell>,
    case: &'a Case<'a>,
    /// It is found once, when it is first asked for.
    bottleneck: OnceCell<Option<Cell>>,
}

impl<'a> Lake<'a> {
    fn new(case: &'a Case<'a>, days: MeltDays) -> Self {
        let route = days.route();
        let answer = route.iter().map(|&(row, column)| days.row(row)[column]).max().unwrap_or(0);
        let last_day = days.as_slice().iter().copied().max().unwrap_or(0);
        Self { days, last_day, answer, route, case, bottleneck: OnceCell::new() }
    }

    pub fn day(&self, (row, column): Cell) -> u16 {
        self.days.row(row)[column]
    }

    pub fn swans(&self) -> [Cell; 2] {
        [self.route[0], self.route[self.route.len() - 1]]
    }

    /// The cell that kept the swans apart longest, or `None` if they meet on day 0.
    ///
    /// On the day before they meet, the first swan reaches some pool of water. The cell is the one
    /// by which the route leaves that pool for the last time, so it melts on the day they meet.
    pub fn bottleneck(&self) -> Option<Cell> {
        *self.bottleneck.get_or_init(|| {
            let (day_before, days) = (self.answer.checked_sub(1)?, self.days.as_slice());
            let index = |(row, column): Cell| row * self.case.columns() + column;
            let (mut in_pool, mut queue) =
                (vec![false; days.len()], VecDeque::from([self.route[0]]));
            while let Some(cell) = queue.pop_front() {
                let at = index(cell);
                if days[at] <= day_before && !std::mem::replace(&mut in_pool[at], true) {
                    queue.extend(self.case.neighbours(cell));
                }
            }
            let last_in_pool = self.route.iter().rposition(|&cell| in_pool[index(cell)])?;
            Some(self.route[last_in_pool + 1])
        })
    }
}

pub(super) struct Walls {
    pub regions: Regions,
    pub answer: Answer,
}

impl Walls {
    pub fn digit(&self, (row, column): Cell) -> char {
        char::from(b'0' + self.answer.digit(row, column).expect("the cell is in the grid"))
    }
}

impl<'a> Explanation<'a> {
    pub fn new(case: &'a Case<'a>, number: u64) -> Self {
        let details = if let Some(days) = icebreak::melt_days(case) {
            Details::Lake(Lake::new(case, days))
        } else {
            let regions = icebreak::regions(case).expect("a case that is no lake has regions");
            Details::Walls(Walls { regions, answer: icebreak::solve(case) })
        };
        Self { case, number, details }
    }

    pub(super) fn title(&self) -> String {
        let kind = if matches!(self.details, Details::Lake(_)) { "lake" } else { "grid" };
        format!(
            "Case {}: a {kind} of {} by {}",
            self.number,
            counted(self.case.rows(), "row"),
            counted(self.case.columns(), "column")
        )
    }

    /// The answer in words, with rows and columns counted from 1.
    pub fn conclusion(&self) -> String {
        match &self.details {
            Details::Lake(lake @ Lake { answer, route, .. }) => {
                let steps = counted(route.len() - 1, "step");
                let reason = match lake.bottleneck() {
                    Some((row, column)) => format!(
                        "The ice at row {}, column {} kept them apart longest.",
                        row + 1,
                        column + 1
                    ),
                    None => "Water joins them from the start.".into(),
                };
                format!("The swans meet on day {answer}, by a route of {steps}. {reason}")
            }
            Details::Walls(walls) => {
                let sizes = walls.regions.sizes();
                let wall_count =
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
                    counted(wall_count, "wall"),
                    example.unwrap_or_default()
                )
            }
        }
    }

    /// How a wall's digit comes about, such as `1 + 7 + 4 = 12, so 2`. `None` for any other cell.
    pub fn sum_at(&self, cell: Cell) -> Option<String> {
        let Details::Walls(walls) = &self.details else { return None };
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
        for (nth, (row, column)) in self.case.neighbours(cell).enumerate() {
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
