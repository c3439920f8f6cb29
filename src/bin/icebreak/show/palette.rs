//! The colours, for the terminal and for pictures.
//!
//! No meaning relies on hue alone. Later days are lighter, walls are darker than every region, and
//! each mark has a shape or a letter too.

use std::collections::BTreeSet;

use super::explanation::{Explanation, Lake, Walls};

pub(super) type Rgb = [u8; 3];

pub(super) const PAPER: Rgb = [255, 255, 255];
pub(super) const INK: Rgb = [24, 28, 36];
pub(super) const WATER: Rgb = [12, 52, 110];
/// Ice that has melted, from its first day to its last.
pub(super) const MELTED: [Rgb; 2] = [[36, 98, 168], [132, 190, 232]];
/// Ice that has not, likewise.
pub(super) const FROZEN: [Rgb; 2] = [[212, 222, 230], [246, 248, 250]];
pub(super) const ROUTE: Rgb = [255, 170, 20];
pub(super) const SWAN: Rgb = [255, 240, 130];
pub(super) const BOTTLENECK: Rgb = [200, 30, 80];
pub(super) const WALL: Rgb = [48, 52, 62];
pub(super) const REGIONS: [Rgb; 7] = [
    [244, 186, 84],
    [134, 200, 240],
    [96, 196, 164],
    [246, 236, 132],
    [222, 160, 198],
    [234, 138, 92],
    [178, 178, 232],
];

/// The steps between the two ends of `MELTED` or `FROZEN`: few enough for a GIF's palette.
const SHADES: u32 = 40;

/// The colour that lies `part / whole` of the way from one to the other.
pub(super) fn blend([from, to]: [Rgb; 2], part: u32, whole: u32) -> Rgb {
    std::array::from_fn(|nth| {
        ((u32::from(from[nth]) * (whole - part) + u32::from(to[nth]) * part) / whole) as u8
    })
}

/// The colour, as seen `today`, of a cell that melts on `day`.
pub(super) fn shade(lake: &Lake, day: u16, today: u16) -> Rgb {
    let along = |ramp, first: u16, last: u16| {
        blend(
            ramp,
            u32::from(day.max(first) - first) * SHADES
                / u32::from(last.saturating_sub(first).max(1)),
            SHADES,
        )
    };
    match day {
        0 => WATER,
        _ if day <= today => along(MELTED, 1, lake.answer),
        _ => along(FROZEN, lake.answer + 1, lake.last_day),
    }
}

/// Black or white, whichever can be read on the background.
pub(super) fn ink_on([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1350 { INK } else { PAPER }
}

/// The letter of a region: `a` to `z`, and then `a` again.
pub(super) fn region_letter(label: u32) -> char {
    char::from(b'a' + (label % 26) as u8)
}

/// A colour for each region. Where possible, regions that touch the same wall differ.
pub(super) fn region_colours(explanation: &Explanation, walls: &Walls) -> Vec<Rgb> {
    /// If there are more regions than this, they are drawn too small to tell apart anyway.
    const MOST_TOLD_APART: usize = 5000;
    let regions = walls.regions.sizes().len();
    let mut choices: Vec<usize> = (0..regions).map(|label| label % REGIONS.len()).collect();
    if regions <= MOST_TOLD_APART {
        // Each region with each earlier one that shares a wall with it.
        let mut pairs = BTreeSet::new();
        for wall in explanation.each_wall(walls) {
            for later in explanation.regions_beside(walls, wall) {
                let earlier =
                    explanation.regions_beside(walls, wall).filter(|&label| label < later);
                pairs.extend(earlier.map(|earlier| (later as usize, earlier as usize)));
            }
        }
        for label in 0..regions {
            let neighbours = pairs.range((label, 0)..(label + 1, 0));
            let is_free = |choice| neighbours.clone().all(|&(_, other)| choices[other] != choice);
            let mut in_turn = (0..REGIONS.len()).map(|turn| (label + turn) % REGIONS.len());
            choices[label] = in_turn.find(|&choice| is_free(choice)).unwrap_or(choices[label]);
        }
    }
    choices.into_iter().map(|choice| REGIONS[choice]).collect()
}
