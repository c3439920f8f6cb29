//! Archives and compressed files that icebreak can neither read nor write.

use std::fs;
use std::io::Write;

use crate::helpers::{Directory, LAKE};

#[test]
fn a_zstd_window_that_is_too_large_is_not_reported_as_damage() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(LAKE.as_bytes()).unwrap();
    let directory = Directory::empty();
    directory.write("a.in.zst", encoder.finish().unwrap());
    let stderr =
        directory.run("solve .").exits_with(1, "window is over the limit of 128 MiB").stderr;
    assert!(!stderr.contains("damaged"), "{stderr}");

    fs::rename(directory.path("a.in.zst"), directory.path("a.ans.zst")).unwrap();
    directory.write("a.in", LAKE);
    for command in ["check --json", "solve . --json --force"] {
        let run =
            directory.run(command).exits_with(1, "a.ans.zst: its zstd window is over the limit");
        assert_eq!(run.field("status"), ["invalid"]);
        assert_eq!(run.json()[0].get("differences"), None);
    }
}

#[test]
fn no_plain_text_is_written_under_the_name_of_another_format() {
    let directory = Directory::new(&[("a.in", LAKE)]);
    for command in ["gen swan -o x.in.xz", "pick a.in -o x.tar.gz", "solve . --ext bz2"] {
        directory.run(command).exits_with(2, "compression format");
        assert_eq!(directory.files(), ["a.in"]);
    }
}

#[test]
fn archives_are_named_in_one_note_and_never_read() {
    let names = ["a.zip", "b.tar", "c.tar.gz", "d.tgz", "e.in.7z", "f.in.xz", "g.in.BZ2"];
    let directory = Directory::new(&names.map(|name| (name, "\0")));
    directory.run("check .").exits_with(2, "must be unpacked first");
    directory.write("z.in", LAKE);
    let stderr = directory.run("solve .").succeeds().stderr;
    for name in names {
        assert!(stderr.lines().next().unwrap().contains(name), "{stderr}");
        for command in ["solve", "check", "pick", "show"] {
            directory
                .run(&format!("{command} {name}"))
                .exits_with(1, &format!("{name}: unpack it first"));
        }
    }
}
