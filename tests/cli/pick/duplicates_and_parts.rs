//! `pick --distinct` and `pick --part`, which treat all the *orientations* of a case as one case.
//!
//! The eight orientations of a case are its rotations and reflections.

use std::collections::HashSet;

use serde_json::Value;

use crate::helpers::{Directory, LAKE, WALLS};

type Grid = Vec<Vec<u8>>;

/// Returns the grid in a line of `pick --json`.
fn grid_of(line: &Value) -> Grid {
    line["grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().into()).collect()
}

/// Returns `grid` as a case in the canonical format.
fn to_text(grid: &Grid) -> String {
    let rows: String = grid.iter().map(|row| format!("{}\n", row.escape_ascii())).collect();
    format!("{} {}\n{rows}", grid.len(), grid[0].len())
}

fn rotate_clockwise(grid: &Grid) -> Grid {
    let column_upwards = |column: usize| grid.iter().rev().map(|row| row[column]).collect();
    (0..grid[0].len()).map(column_upwards).collect()
}

/// Returns the four rotations of `grid`, starting with `grid` itself, and then those of its mirror image.
fn orientations(grid: &Grid) -> Vec<Grid> {
    let mirrored = grid.iter().rev().cloned().collect();
    let mut all = Vec::new();
    for mut current in [grid.clone(), mirrored] {
        for _ in 0..4 {
            let next = rotate_clockwise(&current);
            all.push(current);
            current = next;
        }
    }
    all
}

/// Returns an input with the eight orientations of each case in these `lines` of `pick --json`.
fn in_all_orientations(lines: &[Value]) -> String {
    let grids = lines.iter().flat_map(|line| orientations(&grid_of(line)));
    grids.map(|grid| to_text(&grid)).collect()
}

/// The expected parts were computed by the manual's rule, with the reference library of XXH3.
#[test]
fn the_part_of_a_case_is_the_same_in_every_release() {
    let large = format!("17 20\n{}{:020}\n", format!("{:020}\n", 0).repeat(16), 1);
    let parts = [
        (LAKE, 277818),
        (WALLS, 567782),
        ("3 3\nX.L\nLXX\n..X\n", 646704),
        ("1 1\n0\n", 959536),
        (&large, 823848),
    ];
    let directory = Directory::empty();
    let all = parts.map(|(case, _)| case).concat();
    for (case, part) in parts {
        assert_eq!(directory.pipe(&all, &format!("pick --part {part}/1000000")).stdout, case);
    }
}

#[test]
fn each_case_is_in_one_part_with_all_its_orientations() {
    let directory = Directory::empty();
    directory.run("gen swan --size 3-20x3-20 --count 300 -o a.in").succeeds();
    let lines = directory.run("pick a.in --distinct --json").json();
    directory.write("all.in", in_all_orientations(&lines));

    let mut seen = HashSet::new();
    for parts in ["1/4", "2-3/4", "4/4"] {
        let numbers = directory.run(&format!("pick all.in --json --part {parts}")).field("case");
        assert!(numbers.len() > 8 * 50, "{parts} has {}", numbers.len());
        // The orientations of one case have the numbers 1 to 8, those of the next 9 to 16, and so on.
        for group in numbers.chunks(8) {
            let first = group[0].as_u64().unwrap();
            assert_eq!(first % 8, 1);
            assert_eq!(group[7], first + 7);
            assert!(!seen.contains(&first));
            seen.insert(first);
        }
    }
    assert_eq!(seen.len(), lines.len());
}

/// `pick` transposes 64 rows at a time, so the sides of these cases are close to 64.
#[test]
fn the_orientations_of_a_larger_case_are_duplicates() {
    let directory = Directory::empty();
    let cases = directory.run("gen walls --family noise --size 63-66x63-66 --count 20").stdout;
    let input = in_all_orientations(&directory.pipe(&cases, "pick --json").json());
    assert!(directory.pipe(input, "pick --distinct").succeeds().stdout == cases);
}

/// Creates a directory whose `a.in` has tiny cases of both puzzles, many of them duplicates.
fn directory_of_tiny_cases() -> Directory {
    let directory = Directory::empty();
    let lakes = directory.run("gen swan --size 2-5x2-7 --count 10000").stdout;
    let walls = directory.run("gen walls --size 1-4x1-5 --count 10000").stdout;
    // A long title line makes the input span several chunks.
    let title = "-".repeat(1 << 20);
    directory.write("a.in", format!("{lakes}{title}\n{walls}"));
    directory
}

#[test]
fn distinct_and_per_day_agree_with_a_naive_filter_for_every_number_of_threads() {
    let directory = directory_of_tiny_cases();
    let lines = directory.run("pick a.in --json").succeeds().json();
    let answers: String =
        lines.iter().map(|line| format!("{}\n", line["answer"].as_str().unwrap())).collect();
    assert!(answers == directory.run("solve --stdout a.in").stdout);

    let mut seen = HashSet::new();
    let mut lakes_by_day = [0; 10];
    let mut expected = String::new();
    for line in &lines {
        let grid = grid_of(line);
        let is_new = seen.insert(orientations(&grid).into_iter().min());
        if !is_new {
            continue;
        }
        if line["puzzle"] == "swan" {
            let day: usize = line["answer"].as_str().unwrap().parse().unwrap();
            lakes_by_day[day] += 1;
            if lakes_by_day[day] > 500 {
                continue;
            }
        }
        expected += &to_text(&grid);
    }
    // Both filters have had something to drop.
    assert!(seen.len() < lines.len() / 2 && lakes_by_day[1] > 500);
    for threads in [1, 2, 7] {
        let run = directory.run(&format!("pick a.in a.in --distinct --per-day 500 -j {threads}"));
        assert!(run.succeeds().stdout == expected, "-j {threads}");
    }
}
