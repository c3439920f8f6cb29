//! `show --json`, which prints the intermediate results of a case: melt days and a route, or regions.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::json;

use crate::helpers::{Directory, LAKE, WALLS};

#[test]
fn json_gives_the_intermediate_results_of_every_case() {
    let directory = Directory::new(&[("a.in", &format!("{LAKE}{WALLS}"))]);
    let lake = json!({
        "case": 1, "puzzle": "swan", "rows": 1, "columns": 5, "grid": ["LXXXL"], "answer": 2,
        "melt_days": [[0, 1, 2, 1, 0]], "route": [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4]],
    });
    let walls = json!({
        "case": 2, "puzzle": "walls", "rows": 2, "columns": 4, "grid": ["0010", "0111"],
        "answer": ["0050", "0412"], "regions": [[0, 0, -1, 1], [0, -1, -1, -1]], "region_sizes": [3, 1],
    });
    assert_eq!(directory.run("show a.in --json").succeeds().json(), [lake, walls.clone()]);
    assert_eq!(directory.run("show a.in --json --case 2").succeeds().json(), [walls]);
    directory.run("show a.in --case 3").exits_with(2, "no case 3; it has 2 cases");
    directory.pipe("1 2\nL.\n", "show").exits_with(1, "needs 2 swans");
}

/// A row and a column.
type Cell = (usize, usize);

/// The JSON of a lake.
#[derive(Deserialize)]
struct Lake {
    grid: Vec<String>,
    answer: u32,
    melt_days: Vec<Vec<u32>>,
    route: Vec<Cell>,
}

impl Lake {
    /// Returns whether the cell is inside the lake, and is water on the day on which the swans meet.
    fn is_water(&self, (row, column): Cell) -> bool {
        let day = self.melt_days.get(row).and_then(|days| days.get(column));
        day.is_some_and(|&day| day <= self.answer)
    }

    /// Returns the length of a shortest route through that water, found by a plain BFS.
    fn min_steps(&self, from: Cell, to: Cell) -> usize {
        let mut seen = HashSet::from([from]);
        let mut frontier = vec![from];
        let mut steps = 0;
        while !frontier.contains(&to) {
            assert!(!frontier.is_empty());
            let mut next_frontier = Vec::new();
            for cell in frontier.into_iter().flat_map(neighbours) {
                if self.is_water(cell) && !seen.contains(&cell) {
                    seen.insert(cell);
                    next_frontier.push(cell);
                }
            }
            frontier = next_frontier;
            steps += 1;
        }
        steps
    }
}

/// Returns the four cells around a cell. At an edge, some of them are outside the lake.
fn neighbours((row, column): Cell) -> [Cell; 4] {
    [
        (row.wrapping_sub(1), column),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
    ]
}

#[test]
fn a_route_is_connected_water_and_as_short_as_any() {
    let directory = Directory::empty();
    directory.run("gen swan --count 300 --size 1-40x1-40 -o a.in").succeeds();
    let lines = directory.run("show a.in --json").succeeds().json();
    assert_eq!(lines.len(), 300);
    for lake in lines.iter().map(|line| Lake::deserialize(line).unwrap()) {
        let route = &lake.route;
        let start = route[0];
        let end = *route.last().unwrap();
        assert_ne!(start, end);
        for (row, column) in [start, end] {
            assert_eq!(lake.grid[row].as_bytes()[column], b'L');
        }
        for step in route.windows(2) {
            assert!(neighbours(step[0]).contains(&step[1]));
        }
        let days = route.iter().map(|&(row, column)| lake.melt_days[row][column]);
        assert_eq!(days.max(), Some(lake.answer));
        assert_eq!(route.len() - 1, lake.min_steps(start, end));
    }
}
