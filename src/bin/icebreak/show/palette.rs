//! The colours, for the terminal and for pictures.
//!
//! None relies on hue alone. Later days are lighter, walls are darker than every region, and each
//! mark has a shape or a letter too.

use super::working::{Lake, Walls, Working};

pub(super) type Rgb = [u8; 3];

pub(super) const PAPER: Rgb = [255, 255, 255];
pub(super) const INK: Rgb = [24, 28, 36];
pub(super) const WATER: Rgb = [12, 52, 110];
pub(super) const MELTED: [Rgb; 2] = [[36, 98, 168], [132, 190, 232]];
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

/// So few that a GIF's palette holds them all.
const SHADES: u32 = 40;

/// `part` of the way from one colour to the other, out of `whole`.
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

/// `a` to `z`, and round again.
pub(super) fn region_letter(label: u32) -> char {
    char::from(b'a' + (label % 26) as u8)
}

/// A colour for each region. Where possible, those that touch the same wall differ.
pub(super) fn region_colours(working: &Working, walls: &Walls) -> Vec<Rgb> {
    /// More than these are too small to tell apart anyway.
    const MOST_SET_APART: usize = 5000;
    let mut colours: Vec<usize> =
        (0..walls.regions.sizes().len()).map(|label| label % REGIONS.len()).collect();
    if colours.len() <= MOST_SET_APART {
        let mut rivals = std::collections::BTreeSet::new();
        for wall in working.each_wall(walls) {
            for later in working.regions_beside(walls, wall) {
                rivals.extend(
                    working
                        .regions_beside(walls, wall)
                        .filter(|&earlier| earlier < later)
                        .map(|earlier| (later, earlier)),
                );
            }
        }
        for label in 0..colours.len() {
            let is_taken = |colour| {
                rivals
                    .range((label as u32, 0)..(label as u32 + 1, 0))
                    .any(|&(_, rival)| colours[rival as usize] == colour)
            };
            let mut choices = (0..REGIONS.len()).map(|turn| (label + turn) % REGIONS.len());
            colours[label] = choices.find(|&colour| !is_taken(colour)).unwrap_or(colours[label]);
        }
    }
    colours.into_iter().map(|colour| REGIONS[colour]).collect()
}
