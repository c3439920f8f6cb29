//! The order in which files are processed and reported.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::{self, Path};

use rayon::prelude::*;

/// Sorts items by their position on the command line, and then by the natural order of their paths.
pub fn sort_by_argument_and_path<T: Send>(items: &mut [T], key: fn(&T) -> (usize, &Path)) {
    items.par_sort_unstable_by(|a, b| {
        let (argument_a, path_a) = key(a);
        let (argument_b, path_b) = key(b);
        argument_a.cmp(&argument_b).then_with(|| natural_order(path_a, path_b))
    });
}

/// The order of paths in which 2 comes before 10. It goes by the first name in which they differ.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    let a = a.as_os_str().as_encoded_bytes();
    let b = b.as_os_str().as_encoded_bytes();
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let start = a[..shared].iter().rposition(is_separator).map_or(0, |separator| separator + 1);
    alphanumeric_sort::compare_str(first_name(&a[start..]), first_name(&b[start..]))
        .then_with(|| a.cmp(b))
}

fn first_name(path: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(path.split(is_separator).next().unwrap_or_default())
}

fn is_separator(byte: &u8) -> bool {
    path::is_separator(char::from(*byte))
}
