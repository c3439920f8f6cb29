//! The order in which files are taken and reported.

use std::cmp::Ordering;
use std::path::{self, Path};

use rayon::prelude::*;

/// Sorts items by their position on the command line, and then by the natural order of their `paths`.
pub fn in_order<T: Send>(
    mut items: Vec<(Option<usize>, T)>,
    paths: fn(&T) -> [&Path; 2],
) -> Vec<T> {
    items.par_sort_unstable_by(|(first, a), (second, b)| {
        let ([a, then_a], [b, then_b]) = (paths(a), paths(b));
        first
            .cmp(second)
            .then_with(|| natural_order(a, b))
            .then_with(|| natural_order(then_a, then_b))
    });
    items.into_iter().map(|(_, item)| item).collect()
}

/// The order of paths in which 2 comes before 10.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    let [a, b] = [a, b].map(|path| path.as_os_str().as_encoded_bytes());
    let is_separator = |byte: &u8| path::is_separator(char::from(*byte));
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let start = a[..same].iter().rposition(is_separator).map_or(0, |separator| separator + 1);
    let [first, second] = [a, b].map(|path| {
        String::from_utf8_lossy(path[start..].split(is_separator).next().unwrap_or_default())
    });
    alphanumeric_sort::compare_str(first, second).then_with(|| a.cmp(b))
}
