//! The key under which a record files an input and one of its files.

use std::ffi::OsStr;
use std::path::Path;

use twox_hash::XxHash3_128;

use crate::dataset::compare::Frame;

/// A hash of the `frame` and of two real paths, as seen from the record's `directory`. So a record stays valid
/// when its dataset is moved or copied.
pub fn key(directory: &Path, input: &Path, file: &Path, frame: Frame) -> u128 {
    let mut bytes = vec![frame as u8];
    for path in [input, file] {
        append_way(directory, path, &mut bytes);
    }
    XxHash3_128::oneshot(&bytes)
}

/// Appends the way from `directory` to `file`, without the names that their directories share at the start or
/// at the end. From `set/out/easy` to `set/in/easy/a.txt`, it has only `in` and `a.txt`, so `set` and both
/// `easy` directories can be renamed.
fn append_way(directory: &Path, file: &Path, bytes: &mut Vec<u8>) {
    let mut from: Vec<&OsStr> = directory.iter().collect();
    let mut to: Vec<&OsStr> = file.iter().collect();
    let name = to.pop();
    let shared_start = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    from.drain(..shared_start);
    to.drain(..shared_start);
    let shared_end = from.iter().rev().zip(to.iter().rev()).take_while(|(a, b)| a == b).count();
    to.truncate(to.len() - shared_end);

    bytes.extend(format!("{} {shared_end}", from.len()).bytes());
    for name in to.into_iter().chain(name) {
        bytes.push(b'/');
        bytes.extend(name.as_encoded_bytes());
    }
    bytes.push(0);
}
