//! The colours that the terminal and the pictures share.
//!
//! Nothing is shown by hue alone, so that colour-blind readers lose nothing. Ice that melts later is lighter,
//! walls are darker than every region, and the swans, route and bottleneck each have their own shape or character.
//!
//! A region's *label* is its number, counted from 0 in reading order.

use std::collections::BTreeSet;

use super::lake::Lake;
use super::walls::Walls;

pub(super) type Rgb = [u8; 3];
/// The colours at the start and at the end of a gradient.
pub(super) type Gradient = [Rgb; 2];

pub(super) const WHITE: Rgb = [255, 255, 255];
pub(super) const BLACK: Rgb = [24, 28, 36];
pub(super) const WATER: Rgb = [12, 52, 110];
/// Ice that has melted, from the earliest melt day to the latest.
const MELTED: Gradient = [[36, 98, 168], [132, 190, 232]];
/// Ice that has not melted yet, from the earliest melt day to the latest.
pub(super) const FROZEN: Gradient = [[212, 222, 230], [246, 248, 250]];
pub(super) const ROUTE: Rgb = [255, 170, 20];
pub(super) const SWAN: Rgb = [255, 240, 130];
/// The *bottleneck* is the cell of ice that kept the swans apart longest.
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

/// The number of letters that regions can have, which are `a` to `z`.
pub(super) const LETTER_COUNT: usize = 26;

/// Returns the colour that lies `part / whole` of the way along a gradient.
pub(super) fn blend([start, end]: Gradient, part: u32, whole: u32) -> Rgb {
    std::array::from_fn(|channel| {
        let sum = u32::from(start[channel]) * (whole - part) + u32::from(end[channel]) * part;
        (sum / whole) as u8
    })
}

/// Returns the colour of a cell that melts on `melt_day`, in a drawing of the lake on the day `today`.
pub(super) fn lake_colour(lake: &Lake, melt_day: u16, today: u16) -> Rgb {
    if melt_day == 0 {
        WATER
    } else if melt_day <= today {
        colour_of_day(melt_day, MELTED, 1, lake.meeting_day)
    } else {
        colour_of_day(melt_day, FROZEN, lake.meeting_day + 1, lake.last_melt_day)
    }
}

/// Returns the colour of a `day` on a `gradient` that runs from `first_day` to `last_day`. A day before
/// `first_day` gets the colour at the start of the gradient.
fn colour_of_day(day: u16, gradient: Gradient, first_day: u16, last_day: u16) -> Rgb {
    /// A gradient is limited to this many steps, so that all its colours fit in a GIF's palette.
    const STEPS: u32 = 40;
    let days_since_first = u32::from(day.saturating_sub(first_day));
    let days_to_last = u32::from(last_day.saturating_sub(first_day).max(1));
    blend(gradient, days_since_first * STEPS / days_to_last, STEPS)
}

/// Returns black or white, whichever is easier to read on the `background`.
pub(super) fn text_colour_on(background: Rgb) -> Rgb {
    /// A little over half way from black, whose brightness is 0, to white, whose brightness is 2550.
    const MAX_DARK_BRIGHTNESS: u32 = 1350;
    let [red, green, blue] = background.map(u32::from);
    // The weights reflect how bright each channel looks to the eye.
    let brightness = 3 * red + 6 * green + blue;
    if brightness > MAX_DARK_BRIGHTNESS { BLACK } else { WHITE }
}

/// Returns the letter of the region with this `label`. After `z`, the letters start again at `a`.
pub(super) fn region_letter(label: u32) -> char {
    char::from(b'a' + (label as usize % LETTER_COUNT) as u8)
}

/// Returns the colour of each region, indexed by its label. Where possible, two regions that touch the same wall
/// get different colours.
pub(super) fn region_colours(walls: &Walls) -> Vec<Rgb> {
    /// If there are more regions than this, they are drawn too small to be distinguished anyway.
    const MAX_DISTINGUISHED_REGIONS: usize = 5000;
    let region_count = walls.regions.sizes().len();
    let mut colours: Vec<Rgb> = REGIONS.into_iter().cycle().take(region_count).collect();
    if region_count > MAX_DISTINGUISHED_REGIONS {
        return colours;
    }

    // Each region tries the colours in turn, starting with the one that it was given above, and takes the first
    // that none of its earlier neighbours has. If every colour is taken, the region keeps its own.
    for (label, neighbours) in earlier_neighbours(walls).iter().enumerate() {
        for offset in 0..REGIONS.len() {
            let candidate = REGIONS[(label + offset) % REGIONS.len()];
            if neighbours.iter().all(|&neighbour| colours[neighbour as usize] != candidate) {
                colours[label] = candidate;
                break;
            }
        }
    }
    colours
}

/// Returns, for each region, its neighbours that have smaller labels. Two regions are neighbours if they touch the
/// same wall.
fn earlier_neighbours(walls: &Walls) -> Vec<BTreeSet<u32>> {
    let mut neighbours = vec![BTreeSet::new(); walls.regions.sizes().len()];
    for wall in walls.each_wall() {
        for label in walls.regions_beside(wall) {
            let earlier = walls.regions_beside(wall).filter(|&other| other < label);
            neighbours[label as usize].extend(earlier);
        }
    }
    neighbours
}
