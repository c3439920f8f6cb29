//! Explaining an answer: the solvers' intermediate results as text, as a picture, or as JSON.
//!
//! `explanation` gathers what there is to show. `terminal` and `picture` each draw it, and `encode` turns
//! pictures into files. `json` needs less, and has to be quick, so it asks the library itself.

mod block;
mod canvas;
mod encode;
mod explanation;
mod font;
mod json;
mod numbers;
mod page;
mod palette;
mod picture;
mod scale;
mod terminal;

pub use encode::Format;
pub use explanation::Explanation;
pub use json::JsonWriter;
pub use terminal::{Colours, Screen, draw_text};
