//! Step 1 of a plan: listing every directory that could hold one of the inputs or one of their files.

mod disk;
mod lister;
mod listing;
mod named;
mod pattern_answers;
mod places;
mod search;

pub use self::lister::{Listed, Lister};
pub use self::listing::{DirectoryId, FileId, Listing, PatternAnswer, Place, PlaceKind, Tree};
