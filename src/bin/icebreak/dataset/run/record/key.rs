//! The *key* that identifies an input and one of its answer files in the record of `--update`.

use std::ffi::OsStr;
use std::path::Path;

use twox_hash::XxHash3_128;

use crate::dataset::compare::Frame;

/// Returns a hash of the `frame`, the path of the `input` and the path of its answer `file`.
///
/// Both paths are hashed relative to the `directory` that holds the record, so the record stays valid when the
/// dataset is moved or copied. `directory`, `input` and `file` must all be absolute.
pub fn key(directory: &Path, input: &Path, file: &Path, frame: Frame) -> u128 {
    let mut bytes = vec![frame as u8];
    for path in [input, file] {
        append_relative_path(directory, path, &mut bytes);
    }
    XxHash3_128::oneshot(&bytes)
}

/// Appends to `bytes` a description of the path from `directory` to `file`.
///
/// The description leaves out the directory names that both paths share at the start or at the end. For example,
/// from `set/out/easy` to `set/in/easy/a.txt`, the only names in it are `in` and `a.txt`. So renaming `set`, or
/// both `easy` directories, does not change the key.
fn append_relative_path(directory: &Path, file: &Path, bytes: &mut Vec<u8>) {
    let mut from: Vec<&OsStr> = directory.iter().collect();
    let mut to: Vec<&OsStr> = file.iter().collect();
    let file_name = to.pop();
    let shared_start = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    from.drain(..shared_start);
    to.drain(..shared_start);
    let shared_end = from.iter().rev().zip(to.iter().rev()).take_while(|(a, b)| a == b).count();
    to.truncate(to.len() - shared_end);

    let levels_up = from.len();
    bytes.extend(format!("{levels_up} {shared_end}").bytes());
    for name in to.into_iter().chain(file_name) {
        bytes.push(b'/');
        bytes.extend(name.as_encoded_bytes());
    }
    bytes.push(0);
}
