//! The different pictures that can be drawn of one case.

#[derive(Clone, Copy, PartialEq)]
pub(in crate::show) enum Scene {
    /// The picture in a PNG. A lake is drawn on the day that the swans meet, with their route.
    Still,
    /// A frame of a GIF, which shows the lake on the given day, without the route.
    Day(u16),
    /// The last frame of a GIF. It is like `Still`, but has the same legend as the other frames. A different
    /// legend could take more or fewer lines, and all the frames must have the same size.
    LastFrame,
}
