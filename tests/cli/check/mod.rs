//! Tests of `icebreak check`. The rules for file names are tested in `solve/names/`.

mod comparing;
mod large_answers;
mod strict;
