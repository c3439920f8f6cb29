//! Describes what makes each large test of the [suite](crate::suite) hard for a solution.
//!
//! The tables pair a test's name with a phrase that completes the sentence "That test stresses ...". A small test
//! needs no description, because the user can read the test itself.

use crate::case::Puzzle;

const SWAN_STRESSES: &[(&str, &str)] = &[
    ("stripes", "long, narrow channels, which a recursive search follows thousands of cells deep"),
    ("scattered-pools", "many small pools that grow and join over many days"),
    ("thaw-past-a-byte", "an answer above 255, and hundreds of days of melting"),
    ("large-open-water", "2.25 million cells of water: the size of queues and of the stack"),
    ("large-noise", "a million scraps of ice, which nearly all melt on the first day"),
    ("large-scattered-pools", "thousands of pools, which have long shores by the time they join"),
    ("large-blobs", "wide pools and thick ice at the largest size"),
    ("large-checker", "over a million pools of one cell, all joined on the first day"),
    ("large-maze", "a winding way through a million cells: the depth of a recursive search"),
    ("longest-corridor", "one corridor of a million cells: the depth of a recursive search"),
    ("large-route-turns-back", "a route that first leads away from the other swan"),
    (
        "large-moat",
        "thick ice between two large pools: searching the pools again every day is too slow",
    ),
    ("longest-thaw", "1,499 days of melting: scanning the whole lake every day is too slow"),
    ("longest-shore", "a shore of a million cells: the size of the queue of tomorrow's ice"),
];

const WALLS_STRESSES: &[(&str, &str)] = &[
    ("tangled-regions", "winding regions of thousands of cells, met on several sides of a wall"),
    (
        "region-past-two-bytes",
        "a region of over 65,535 cells: searching it once per wall is too slow",
    ),
    ("large-only-walls", "a million walls: the cost of each wall, and the speed of output"),
    ("large-no-walls", "one region of a million cells: the size of queues and of the stack"),
    ("largest-region", "a region of 999,999 cells on all four sides of one wall"),
    (
        "most-regions",
        "500,000 regions: 16-bit labels overflow, and clearing an array once per region is too slow",
    ),
    ("large-small-regions", "over 100,000 small regions among 700,000 walls"),
    ("large-tangled-regions", "huge winding regions: searching them once per wall is too slow"),
    ("large-blobs", "wide caves and thick walls at the largest size"),
    ("large-maze", "one winding region beside 500,000 walls: the depth of a recursive search"),
    ("large-spiral", "one corridor of 500,000 cells: the depth of a recursive search"),
    ("longest-corridor", "one corridor of 667,000 cells: the depth of a recursive search"),
];

/// Returns the phrase for a test, or `None` if the test is small.
pub(super) fn stresses_of(puzzle: Puzzle, test_name: &str) -> Option<&'static str> {
    let table = match puzzle {
        Puzzle::Swan => SWAN_STRESSES,
        Puzzle::Walls => WALLS_STRESSES,
    };
    let (_, phrase) = table.iter().find(|(name, _)| *name == test_name)?;
    Some(phrase)
}
