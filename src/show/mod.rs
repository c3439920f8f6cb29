//! Why an answer is what it is: the solvers' working as text, as a picture, or as JSON.

mod canvas;
mod encode;
mod json;
mod palette;
mod picture;
mod route;
mod terminal;
mod working;

pub(crate) use encode::Format;
pub(crate) use json::write_json;
pub(crate) use terminal::{Colours, Screen, draw_text};
pub(crate) use working::Working;
