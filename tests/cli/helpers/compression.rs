//! Compresses the files that tests give to the binary.

use std::io::{self, Read};

/// Compresses `text` if `name` ends in `gz` or `zst`. For any other name, returns the text as it is.
pub fn compress(name: &str, text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    if name.ends_with("gz") {
        let level = flate2::Compression::default();
        flate2::read::GzEncoder::new(text.as_bytes(), level).read_to_end(&mut bytes).unwrap();
    } else if name.ends_with("zst") {
        let mut encoder = zstd::Encoder::new(&mut bytes, 3).unwrap();
        encoder.include_checksum(true).unwrap();
        io::copy(&mut text.as_bytes(), &mut encoder.auto_finish()).unwrap();
    } else {
        bytes = text.into();
    }
    bytes
}
