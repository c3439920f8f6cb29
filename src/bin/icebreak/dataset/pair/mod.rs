//! Where each input's answer file is, and which of those paths clash.

mod answer_names;
mod clash;
mod listing;
mod locate;

pub use self::clash::Pair;
pub(super) use self::clash::pair;
pub(super) use self::locate::Locator;
pub use self::locate::Placement;
