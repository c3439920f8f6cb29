//! A region's *label* is a `u32` that holds all that a wall needs to know about the region.
//!
//! The lowest four bits are the region's [`weight`], which has the same last digit as its size. The higher bits
//! are a *serial number*, which distinguishes the region from others of the same weight. A wall has the label 0.
//!
//! Labels need not be unique in the whole grid. The answer is right as long as any two open neighbours of a wall
//! have the same label exactly when they are in the same region. So serial numbers are reused, which keeps labels
//! short. There are three kinds of region, which differ in how they lie in the grid's tiles of 8×8 cells:
//!
//! | Kind | Extent | Its serial number | Details |
//! |---|---|---|---|
//! | *Tiny* | One cell, or two cells in one tile | Depends on the cell's position | [`pieces`](super::pieces) |
//! | *Local* | Three or more cells in one tile | Is unique among nearby regions | [`paint`](super::paint) |
//! | *Spanning* | Several tiles | Is unique among the regions of its weight | [`groups`](super::groups) |

/// The number of bits that hold the weight.
pub(super) const WEIGHT_BITS: u32 = 4;

pub(super) const WEIGHT_MASK: u8 = (1 << WEIGHT_BITS) - 1;

pub(super) const MAX_WEIGHT: u32 = 10;

/// The first serial number for spanning regions. The lower numbers belong to tiny regions.
pub(super) const FIRST_SPANNING_SERIAL: u32 = 4;

/// Returns the last digit of a region's size, but 10 instead of 0. So only a wall has the weight 0.
#[inline]
pub(super) const fn weight(size: u32) -> u32 {
    (size - 1) % MAX_WEIGHT + 1
}

/// Whether a label from the [`Labelling`](super::labelling::Labelling) belongs to a local region.
///
/// The labelling gives every local region the placeholder serial number 0, which [`paint`](super::paint) later
/// replaces. The numbers 0 to 3 belong to tiny regions, but there is no clash, because the labelling never labels
/// those.
#[inline(always)]
pub(super) fn is_local(label: u32) -> bool {
    label >> WEIGHT_BITS == 0
}
