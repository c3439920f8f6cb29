//! Why an answer is what it is: the solvers' working as text, as a picture, or as JSON.

mod canvas;
mod encode;
mod font;
mod json;
mod palette;
mod picture;
mod terminal;
mod working;

pub use encode::Format;
pub use json::write_json;
pub use terminal::{Colours, Screen, draw_text};
pub use working::Working;

/// A cell's row and column, counted from 0.
type Cell = (usize, usize);
/// A number of rows and of columns.
type Size = (usize, usize);
