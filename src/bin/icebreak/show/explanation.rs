//! A solved case with its intermediate results, and the sentences that describe it.

use icebreak::{Case, Puzzle};

use super::grid::{Cell, Size};
use super::lake::Lake;
use super::walls::Walls;
use crate::words::counted;

pub struct Explanation<'a> {
    pub(super) size: Size,
    /// The case's number in its file, counted from 1.
    number: u64,
    pub(super) details: Details<'a>,
}

pub(super) enum Details<'a> {
    Lake(Lake<'a>),
    Walls(Walls<'a>),
}

impl<'a> Explanation<'a> {
    pub fn new(case: &'a Case<'a>, number: u64) -> Self {
        let details = match case.puzzle() {
            Puzzle::Swan => Details::Lake(Lake::new(case)),
            Puzzle::Walls => Details::Walls(Walls::new(case)),
        };
        Self { size: Size::of(case), number, details }
    }

    pub(super) fn title(&self) -> String {
        let kind = match self.details {
            Details::Lake(_) => "lake",
            Details::Walls(_) => "grid",
        };
        let rows = counted(self.size.rows, "row");
        let columns = counted(self.size.columns, "column");
        format!("Case {}: a {kind} of {rows} by {columns}", self.number)
    }

    /// Describes the answer in a sentence or two.
    pub fn conclusion(&self) -> String {
        match &self.details {
            Details::Lake(lake) => lake_conclusion(lake),
            Details::Walls(walls) => walls_conclusion(walls),
        }
    }

    /// Returns the sum that gives a wall its digit, such as `1 + 7 + 4 = 12, so 2`. Returns `None` if the `cell`
    /// is not a wall.
    pub fn describe_sum_at(&self, cell: Cell) -> Option<String> {
        match &self.details {
            Details::Walls(walls) if walls.is_wall(cell) => Some(describe_sum(walls, cell)),
            Details::Walls(_) | Details::Lake(_) => None,
        }
    }
}

fn lake_conclusion(lake: &Lake) -> String {
    let steps = counted(lake.route.len() - 1, "step");
    let reason = match lake.bottleneck() {
        Some(cell) => format!("The ice at {} kept them apart longest.", describe_cell(cell)),
        None => "Water joins them from the start.".into(),
    };
    format!("The swans meet on day {}, by a route of {steps}. {reason}", lake.meeting_day)
}

fn walls_conclusion(walls: &Walls) -> String {
    let region_count = counted(walls.regions.sizes().len(), "region");
    let wall_count = counted(walls.wall_count(), "wall");
    let mut text = format!("It has {region_count} and {wall_count}.");
    if let Some(wall) = walls.wall_that_joins_most_cells() {
        let position = describe_cell(wall);
        let sum = describe_sum(walls, wall);
        text += &format!(" The wall at {position} joins the most cells: {sum}.");
    }
    text
}

/// Sentences count rows and columns from 1.
fn describe_cell((row, column): Cell) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

fn describe_sum(walls: &Walls, wall: Cell) -> String {
    let digit = walls.digit(wall);
    let sizes: Vec<u32> = walls.region_sizes_beside(wall).collect();
    if sizes.is_empty() {
        return format!("only itself, so {digit}");
    }
    let terms: String = sizes.iter().map(|size| format!(" + {size}")).collect();
    let total = 1 + sizes.iter().sum::<u32>();
    format!("1{terms} = {total}, so {digit}")
}
