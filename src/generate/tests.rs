use std::collections::{HashSet, VecDeque};

use super::*;
use crate::case::{ICE, WALL};
use crate::{Answer, parse, regions, solve};

const PUZZLES: [Puzzle; 2] = [Puzzle::Swan, Puzzle::Walls];

fn recipe(
    puzzle: Puzzle,
    family: Option<Family>,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> Recipe {
    Recipe { puzzle, family, rows, columns, density: None, seed: 1 }
}

fn assert_valid(case: &Case) {
    let text = case.to_string();
    assert_eq!(
        parse(text.as_bytes()).map(|case| case.unwrap().to_string()).collect::<Vec<_>>(),
        [text.as_str()]
    );
}

/// FNV-1a, which unlike the standard hasher never changes.
fn fingerprint(texts: impl Iterator<Item = String>) -> u64 {
    texts.flat_map(String::into_bytes).fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn every_family_is_valid_at_every_size() {
    for puzzle in PUZZLES {
        for &family in Family::mix(puzzle) {
            for (rows, columns) in
                [(1..=9, 1..=9), (1..=1, 1..=200), (1..=200, 1..=1), (30..=70, 30..=70)]
            {
                let recipe = recipe(puzzle, Some(family), rows.clone(), columns.clone());
                for case in (0..300).map(|index| recipe.case(index)) {
                    assert!(
                        case.puzzle() == puzzle
                            && rows.contains(&case.rows())
                            && columns.contains(&case.columns())
                    );
                    assert_valid(&case);
                }
            }
        }
    }
}

#[test]
fn mazes_and_spirals_are_one_region() {
    for family in [Family::Maze, Family::Spiral] {
        let recipe = recipe(Puzzle::Walls, Some(family), 1..=20, 1..=20);
        for case in (0..500).map(|index| recipe.case(index)) {
            assert_eq!(regions(&case).unwrap().sizes().len(), 1, "{case}");
        }
    }
}

#[test]
fn density_is_the_share_of_ice_or_walls() {
    for (puzzle, family, share) in [Family::Noise, Family::Blobs].into_iter().flat_map(|family| {
        [(Puzzle::Walls, family, 0.0), (Puzzle::Swan, family, 0.3), (Puzzle::Walls, family, 1.0)]
    }) {
        let case = Recipe {
            density: Share::new(share),
            ..recipe(puzzle, Some(family), 200..=200, 200..=200)
        }
        .case(0);
        let blocked =
            case.each_row().flatten().filter(|&&cell| cell == ICE || cell == WALL).count();
        assert!(
            (blocked as f64 / 40_000.0 - share).abs() <= share.min(1.0 - share) / 15.0,
            "{family:?} at {share}: {blocked}"
        );
    }
}

#[test]
fn neighbouring_seeds_share_no_case() {
    let cases = (0..5).flat_map(|seed| {
        let recipe =
            Recipe { seed, ..recipe(Puzzle::Walls, Some(Family::Noise), 12..=12, 12..=12) };
        (0..20).map(move |index| recipe.case(index).to_string())
    });
    assert_eq!(cases.collect::<HashSet<_>>().len(), 100);
}

/// If this fails, stored seeds have changed their meaning. Mend the code, never these numbers.
#[test]
fn seeds_stand_for_the_same_cases_for_ever() {
    let found = PUZZLES.map(|puzzle| {
        let mixed = Recipe { seed: 7, ..recipe(puzzle, None, 1..=60, 1..=60) };
        let large =
            Recipe { density: Share::new(0.37), ..recipe(puzzle, None, 500..=600, 400..=400) };
        let chosen = Family::mix(puzzle)
            .iter()
            .map(|&family| recipe(puzzle, Some(family), 4..=24, 4..=24).case(3));
        let cases = (0..400)
            .map(|index| mixed.case(index))
            .chain((0..30).map(|index| large.case(index)))
            .chain(chosen);
        let tests = suite(puzzle, 1)
            .into_iter()
            .take(40)
            .map(|test| format!("{}{}", test.name.split_once('/').unwrap().1, test.case));
        [fingerprint(cases.map(|case| case.to_string())), fingerprint(tests)]
    });
    assert_eq!(
        found,
        [[8890499553036117556, 7370456883124386435], [17793312052903400492, 12054428079258067401]]
    );
    let added = suite(Puzzle::Swan, 1).into_iter().skip(40).take(3);
    let added = added.map(|test| format!("{}{}", test.name.split_once('/').unwrap().1, test.case));
    assert_eq!(fingerprint(added), 16586583808998543349);
}

#[test]
fn a_suite_is_valid_and_distinct_and_reaches_the_limits() {
    for (puzzle, side, count) in [(Puzzle::Swan, 1500, 43), (Puzzle::Walls, 1000, 40)] {
        let tests = suite(puzzle, 99);
        tests.iter().for_each(|test| assert_valid(&test.case));
        assert_eq!(
            tests.iter().map(|test| test.case.to_string()).collect::<HashSet<_>>().len(),
            count
        );
        for test in &tests {
            assert_eq!(test.stresses.is_some(), test.case.area() > 2500, "{}", test.name);
        }
        assert_eq!(tests.iter().map(|test| test.case.area()).max(), Some(side * side));
    }
    let lakes = suite(Puzzle::Swan, 99);
    let day =
        |name| lakes.iter().find(|test| test.name.ends_with(name)).map(|test| solve(&test.case));
    assert_eq!(day("040-longest-thaw"), Some(Answer::Day(1499)));
    assert_eq!(day("038-large-route-turns-back"), Some(Answer::Day(50)));
    assert_eq!(day("042-other-corner-to-corner"), Some(Answer::Day(1)));
    assert_eq!(day("043-water-round-the-ice"), Some(Answer::Day(0)));
    assert_eq!(day("018-route-turns-back"), Some(Answer::Day(1)));
}

#[test]
fn either_swan_reaches_the_way_onward_at_the_end_of_a_long_shore() {
    let test = suite(Puzzle::Swan, 1).swap_remove(40);
    let lake = &test.case;
    assert_eq!(test.name, "secret/041-longest-shore");
    assert_eq!(solve(lake), Answer::Day(2));
    assert_eq!(fingerprint([lake.to_string()].into_iter()), 1381658687652924839);

    // The length of the shore, and how much of it comes before the ice at the end of the way onward.
    let walk = |swan, way_onward, next: fn(&mut VecDeque<_>) -> Option<_>| {
        let (mut water, mut shore) = (VecDeque::from([swan]), Vec::new());
        let mut seen = vec![false; lake.area()];
        while let Some(cell) = next(&mut water) {
            for (row, column) in lake.neighbours(cell) {
                match lake.row(row)[column] {
                    _ if std::mem::replace(&mut seen[row * lake.columns() + column], true) => {}
                    ICE => shore.push((row, column)),
                    _ => water.push_back((row, column)),
                }
            }
        }
        (shore.len(), shore.iter().position(|&ice| ice == way_onward).unwrap())
    };
    let [first, second] = lake.swans().unwrap();
    for (swan, way_onward, shore) in
        [(first, (1003, 1499), 999_836), (second, (1006, 1499), 490_176)]
    {
        let (length, before) = walk(swan, way_onward, VecDeque::pop_front);
        assert_eq!(length, shore);
        assert!(before + 2 >= length, "{before}");
        assert!(walk(swan, way_onward, VecDeque::pop_back).1 > 150_000);
    }
}
