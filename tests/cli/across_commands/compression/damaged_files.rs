//! Compressed inputs and answer files that are damaged or cut short.

use std::fs;

use super::{EXTENSIONS, decompress};
use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER, compress};

/// Returns a copy of a compressed file with one bit of its last checksum flipped.
fn with_wrong_checksum(name: &str, bytes: &[u8]) -> Vec<u8> {
    // A gzip file ends with a checksum and a length, of four bytes each. A zstd file ends with its checksum.
    let offset_from_end = if name.ends_with("gz") { 8 } else { 1 };
    let mut copy = bytes.to_vec();
    copy[bytes.len() - offset_from_end] ^= 1;
    copy
}

#[test]
fn a_damaged_file_is_an_error_and_gets_no_answer() {
    for name in EXTENSIONS.map(|extension| format!("a.in.{extension}")) {
        let whole = compress(&name, &LAKE.repeat(3));
        let mut damaged: Vec<_> = (1..whole.len()).map(|length| whole[..length].to_vec()).collect();
        damaged.push(with_wrong_checksum(&name, &whole));
        damaged.push([&whole[..], b"more"].concat());
        damaged.push(LAKE.into());
        for bytes in damaged {
            let directory = Directory::empty();
            directory.write(&name, bytes);
            let run = directory
                .run("solve . --json")
                .exits_with(1, "damaged, cut short, or not compressed");
            assert_eq!(run.field("status"), ["invalid"]);
            assert_eq!(directory.files(), [name.as_str()]);
        }
    }
}

#[test]
fn a_flipped_bit_far_from_the_checksum_is_reported_as_damage() {
    let cases = Directory::empty().run("gen walls --count 15000").stdout;
    for extension in EXTENSIONS {
        let directory = Directory::empty();
        let name = format!("a.{extension}");
        // The text is compressed in one piece, so its only checksum is several chunks after the damage.
        let whole = compress(&name, &cases);
        for index in 1..=12 {
            let mut bytes = whole.clone();
            bytes[index * 4001] ^= 1 << (index % 8);
            directory.write(&name, bytes);
            let command = ["solve", "check", "pick", "show --case 15000"][index % 4];
            let stderr =
                directory.run(&format!("{command} {name}")).exits_with(1, "damaged, cut").stderr;
            assert!(!stderr.contains("--skip-bad"), "{stderr}");
        }
        directory.write(&name, compress(&name, &format!("1 1\n?\n{cases}")));
        directory.run(&format!("solve {name}")).exits_with(1, &format!("{name}:2:1: case 1"));
    }
}

#[test]
fn a_damaged_answer_is_wrong_and_force_replaces_it() {
    for name in EXTENSIONS.map(|extension| format!("a.ans.{extension}")) {
        for cases in [1, 10_000] {
            let whole = compress(&name, &WALLS_ANSWER.repeat(cases));
            let wrong_checksum = with_wrong_checksum(&name, &whole);
            for bytes in [&whole[..whole.len() / 2], &wrong_checksum, b"", WALLS_ANSWER.as_bytes()]
            {
                let directory = Directory::new(&[("a.in", &WALLS.repeat(cases))]);
                directory.write(&name, bytes);
                let run = directory.run("check --json").exits_with(1, &format!("{name}: damaged"));
                assert_eq!(run.field("status"), ["wrong"]);
                directory.run("solve .").exits_with(1, "not overwritten (--force replaces it)");
                assert_eq!(fs::read(directory.path(&name)).unwrap(), bytes);
                directory.run("solve . --force").exits_with(0, "1 replaced");
                assert!(decompress(&directory, &name) == WALLS_ANSWER.repeat(cases));
            }
        }
    }
}

#[test]
fn stopping_early_tests_the_checksum_of_what_was_read_and_no_later_one() {
    let cases = WALLS.repeat(2_000_000);
    for name in EXTENSIONS.map(|extension| format!("a.{extension}")) {
        let directory = Directory::empty();
        let whole = compress(&name, &cases);
        let wrong_checksum = with_wrong_checksum(&name, &whole);
        for command in ["pick --count 1 -o b.in", "pick --case 2 -o c.in", "show -o d.png"] {
            let output = command.rsplit(' ').next().unwrap();
            directory.write(&name, &wrong_checksum);
            directory.run(&format!("{command} {name}")).exits_with(1, "damaged");
            assert!(!directory.path(output).exists());
            directory.write(&name, [&whole[..], &wrong_checksum].concat());
            directory.run(&format!("{command} {name}")).succeeds();
        }
    }
}
