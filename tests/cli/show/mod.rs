//! Tests of `icebreak show`.

mod json;
mod pictures;
mod text;
