//! Checks which files are opened while pairing. The pairs themselves are tested in `tests/cli`, against the
//! examples in `tests/layouts.txt`.

use std::fs;
use std::path::Path;

use parking_lot::Mutex;

use super::by_name::pair_by_name;
use crate::dataset::content::Content;
use crate::dataset::plan::list::Lister;
use crate::dataset::plan::request::Request;
use crate::output::Tally;

#[test]
fn pairing_one_file_of_a_large_directory_opens_only_the_neighbours_that_could_clash_with_it() {
    let directory = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(directory.path().join(name), text).unwrap();
    // These only make the directory large. Any total above `MAX_FILES_TO_OPEN_ALL` in `list/lister.rs` would do.
    for number in 10..200 {
        write(&format!("{number}.txt"), "1 2\nLL\n");
        write(&format!("{number}.out"), "0\n");
    }
    write("3.txt", "1 2\nLL\n");
    // If `3` were an input, it would compete with `3.txt` for `3.out`. So pairing must open it, and then finds that
    // it is an executable.
    write("3", "\x7fELF\0");
    write("notes.txt", "notes\n");

    let request = Request { paths: &[directory.path().join("3.txt")], ..Request::default() };
    let tally = Tally::default();
    let mut lister = Lister::search(request, &tally);
    lister.list_around_named_files();
    let listing = lister.finish().listing;
    let opened = Mutex::new(Vec::new());
    let reader = |path: &Path| {
        opened.lock().push(path.file_name().unwrap().to_owned());
        Content::of_file(path)
    };
    let tasks = pair_by_name(&listing, request, &reader).tasks;

    // The new answer is named like the other answers in the directory.
    let answers: Vec<_> = tasks.iter().map(|task| task.answer().path.clone()).collect();
    assert_eq!(answers, [directory.path().join("3.out")]);
    assert_eq!(opened.into_inner(), ["3.txt", "3"]);
}
