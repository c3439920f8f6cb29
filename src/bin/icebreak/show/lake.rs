//! A solved lake: the day on which each cell melts, and the route by which the swans meet.

use std::cell::OnceCell;
use std::collections::VecDeque;

use icebreak::{Case, MeltDays};

use super::grid::Cell;

pub(super) struct Lake<'a> {
    case: &'a Case<'a>,
    pub melt_days: MeltDays,
    /// The day on which the last ice melts.
    pub last_melt_day: u16,
    /// The first day on which the swans can meet, which is the case's answer.
    pub meeting_day: u16,
    /// A shortest route on the meeting day. It starts at the swan that comes first in reading order, and ends at
    /// the other swan.
    pub route: Vec<Cell>,
    /// The cached result of [`Self::bottleneck`].
    bottleneck: OnceCell<Option<Cell>>,
}

impl<'a> Lake<'a> {
    pub fn new(case: &'a Case<'a>) -> Self {
        let melt_days = icebreak::melt_days(case).expect("a lake has melt days");
        let route = melt_days.route();
        let days_on_route = route.iter().map(|&(row, column)| melt_days.row(row)[column]);
        let meeting_day = days_on_route.max().unwrap_or(0);
        let last_melt_day = melt_days.as_slice().iter().copied().max().unwrap_or(0);
        Self { case, melt_days, last_melt_day, meeting_day, route, bottleneck: OnceCell::new() }
    }

    /// Returns the day on which a cell melts. Water and swans have day 0.
    pub fn melt_day(&self, (row, column): Cell) -> u16 {
        self.melt_days.row(row)[column]
    }

    pub fn swans(&self) -> [Cell; 2] {
        [self.route[0], self.route[self.route.len() - 1]]
    }

    /// Returns the cell of ice that kept the swans apart longest, or `None` if they meet on day 0.
    pub fn bottleneck(&self) -> Option<Cell> {
        *self.bottleneck.get_or_init(|| self.find_bottleneck())
    }

    /// On the day before the meeting, the first swan can reach some cells of the route, but not its end. The
    /// bottleneck is the route's next cell after the last reachable one.
    ///
    /// That cell must be ice on the day before the meeting, or the swan could reach it too. The whole route is
    /// water a day later, so the cell melts exactly on the meeting day.
    fn find_bottleneck(&self) -> Option<Cell> {
        let day_before = self.meeting_day.checked_sub(1)?;
        let is_reachable = self.reachable_by_first_swan(day_before);
        let last_reachable = self.route.iter().rposition(|&cell| is_reachable[self.index(cell)])?;
        Some(self.route[last_reachable + 1])
    }

    /// Returns, for each cell in reading order, whether the first swan can swim to it on the given `day`.
    fn reachable_by_first_swan(&self, day: u16) -> Vec<bool> {
        let melt_days = self.melt_days.as_slice();
        let mut is_reachable = vec![false; melt_days.len()];
        let mut queue = VecDeque::from([self.route[0]]);
        while let Some(cell) = queue.pop_front() {
            let index = self.index(cell);
            if melt_days[index] <= day && !is_reachable[index] {
                is_reachable[index] = true;
                queue.extend(self.case.neighbours(cell));
            }
        }
        is_reachable
    }

    fn index(&self, (row, column): Cell) -> usize {
        row * self.case.columns() + column
    }
}
