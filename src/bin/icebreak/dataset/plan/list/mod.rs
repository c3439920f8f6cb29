//! The first step of making a plan: listing every directory that could hold an input or an answer file.

mod answer_directories;
mod disk;
mod lister;
mod listing;
mod named;
mod pattern_answers;
mod search;
mod twins;

pub use self::lister::{Listed, Lister};
pub use self::listing::{
    AnswerDirectory, AnswerLocation, DirectoryId, FileId, Listing, PatternAnswer, Relation,
};
pub use self::named::NamedFile;
