//! Explaining the answer to a case, as text, as a picture or as JSON.
//!
//! `explanation` collects the answer and the intermediate results, such as melt days and regions. `terminal`
//! draws them as text, `picture` draws them as pixels, and `encode` turns pictures into PNG and GIF files.
//! `json` needs fewer results and has to be fast, so it calls the library directly.

mod block;
mod encode;
mod explanation;
mod grid;
mod json;
mod lake;
mod numbers;
mod palette;
mod picture;
mod terminal;
mod walls;

pub use encode::Format;
pub use explanation::Explanation;
pub use json::JsonWriter;
pub use terminal::{Screen, draw_text};
