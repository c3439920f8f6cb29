//! Explaining an answer: the solvers' intermediate results as text, as a picture, or as JSON.
//!
//! `working` gathers what there is to show. `terminal`, `picture` and `json` each give it one form,
//! and `encode` turns pictures into files.

mod block;
mod canvas;
mod encode;
mod font;
mod json;
mod page;
mod palette;
mod picture;
mod scale;
mod terminal;
mod working;

pub use encode::Format;
pub use json::write_json;
pub use terminal::{Colours, Screen, draw_text};
pub use working::Working;
