//! The order in which files are processed and reported.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::{self, Path};

use rayon::prelude::*;

/// Sorts `items` in the order of the command line, and then in the natural order of their paths. For each item,
/// `key` returns the index of the command-line path that led to it, and the item's own path.
pub fn sort_by_argument_and_path<T: Send>(items: &mut [T], key: fn(&T) -> (usize, &Path)) {
    items.par_sort_unstable_by(|a, b| {
        let (index_a, path_a) = key(a);
        let (index_b, path_b) = key(b);
        index_a.cmp(&index_b).then_with(|| natural_order(path_a, path_b))
    });
}

/// Compares two paths by the first name in which they differ. Numbers in that name are compared by value, so 2
/// comes before 10.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    let a = a.as_os_str().as_encoded_bytes();
    let b = b.as_os_str().as_encoded_bytes();
    let shared_bytes = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let last_shared_separator = a[..shared_bytes].iter().rposition(is_separator);
    let name_start = last_shared_separator.map_or(0, |offset| offset + 1);
    let name_a = first_name(&a[name_start..]);
    let name_b = first_name(&b[name_start..]);
    alphanumeric_sort::compare_str(name_a, name_b).then_with(|| a.cmp(b))
}

fn first_name(path: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(path.split(is_separator).next().unwrap_or_default())
}

fn is_separator(byte: &u8) -> bool {
    path::is_separator(char::from(*byte))
}
