//! Tests of `.gz` and `.zst` files, and of the archives and other formats that icebreak does not read.

mod damaged_files;
mod unsupported_formats;
mod valid_files;

use std::{fs, io};

use crate::helpers::Directory;

const EXTENSIONS: [&str; 2] = ["gz", "zst"];

/// Returns the text of a compressed file.
fn decompress(directory: &Directory, name: &str) -> String {
    let bytes = fs::read(directory.path(name)).unwrap();
    assert!(!bytes.is_empty());
    if name.ends_with("gz") {
        io::read_to_string(flate2::read::MultiGzDecoder::new(&bytes[..])).unwrap()
    } else {
        io::read_to_string(zstd::Decoder::new(&bytes[..]).unwrap()).unwrap()
    }
}
