//! Tests of `icebreak gen`.

mod cases;
mod package;
mod suite;
