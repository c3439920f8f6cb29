//! `.gz` and `.zst` files, and the packed files that are not read.

use std::fs;
use std::io::{self, Read, Write};

use crate::folder::{Folder, LAKE, WALLS, WALLS_ANSWER, project};
use crate::tools::has_tool;

const KINDS: [&str; 2] = ["gz", "zst"];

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

/// A gzip member ends in its checksum and its length, and a zstd frame in its checksum.
fn spoil_checksum(name: &str, bytes: &mut [u8]) {
    bytes[bytes.len() - if name.ends_with("gz") { 8 } else { 1 }] ^= 1;
}

fn folder_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(&[]);
    files.iter().for_each(|(name, text)| folder.write(name, compress(name, text)));
    folder
}

fn text_of(folder: &Folder, name: &str) -> String {
    let bytes = fs::read(folder.path(name)).unwrap();
    assert!(!bytes.is_empty());
    if name.ends_with("gz") {
        io::read_to_string(flate2::read::MultiGzDecoder::new(&bytes[..])).unwrap()
    } else {
        io::read_to_string(zstd::Decoder::new(&bytes[..]).unwrap()).unwrap()
    }
}

#[test]
fn a_new_answer_is_compressed_like_its_input() {
    for kind in KINDS {
        let names = [
            ("a.in", "a.ans"),
            ("b.i01", "b.o01"),
            ("c.txt", "c.ans"),
            ("input.txt", "output.txt"),
        ];
        for [input, answer] in
            names.map(|names| [names.0, names.1].map(|name| format!("{name}.{kind}")))
        {
            let folder = folder_of(&[(&input, &WALLS.repeat(100_000))]);
            folder.run("solve .").ends(0, "1 written");
            assert!(text_of(&folder, &answer) == WALLS_ANSWER.repeat(100_000));
            folder.run("solve .").ends(0, "1 unchanged");
            assert_eq!(folder.files().len(), 2);
        }
    }
}

#[test]
fn an_existing_answer_is_used_however_it_is_compressed() {
    for input in ["a.in", "a.in.gz", "a.in.zst"] {
        for answer in ["a.ans", "a.ans.gz", "a.out.zst"] {
            let folder = folder_of(&[(input, LAKE), (answer, "3\n")]);
            folder.run("check .").ends(1, &format!("{answer}: case 1"));
            folder.run("solve . --force").ends(0, "1 replaced");
            folder.run("check . --strict").ends(0, "1 ok");
            assert_eq!(folder.files().len(), 2);
        }
    }
}

#[test]
fn equal_copies_of_an_input_are_one_input() {
    let folder = folder_of(&[("a.in", LAKE), ("a.in.gz", LAKE), ("a.in.zst", LAKE)]);
    assert_eq!(folder.run("solve . --stdout").succeeds().stdout, "2\n");
    folder.run("solve . --update").ends(0, ": 1 written");
    folder.run("solve a.in.gz").ends(0, ": 1 unchanged");
    folder.run("check --strict").ends(0, ": 1 ok");

    folder.write("a.in.zst", compress("zst", WALLS));
    let commands =
        ["solve . --update", "solve a.in.zst --force", "solve . --dry-run", "check", "pick ."];
    for command in commands {
        folder.run(command).ends(2, "a.in.zst").ends(2, "the two count as one input");
    }
    assert_eq!(folder.read("a.ans"), "2\n");
    folder.run("check --exclude *.zst").succeeds();
}

#[test]
fn members_and_frames_may_part_anywhere() {
    for name in KINDS.map(|kind| format!("a.in.{kind}")) {
        let folder = Folder::new(&[]);
        folder.write(
            &name,
            ["1 5\nLX", "", "XXL\n", LAKE].map(|part| compress(&name, part)).concat(),
        );
        assert_eq!(folder.run("solve . --stdout").succeeds().stdout, "2\n2\n");
    }
}

#[test]
fn a_damaged_file_is_an_error_and_gets_no_answer() {
    for name in KINDS.map(|kind| format!("a.in.{kind}")) {
        let whole = compress(&name, &LAKE.repeat(3));
        let mut wrong_sum = whole.clone();
        spoil_checksum(&name, &mut wrong_sum);
        let cuts = (1..whole.len()).map(|len| whole[..len].to_vec());
        for bytes in cuts.chain([wrong_sum, [&whole[..], b"more"].concat(), LAKE.into()]) {
            let folder = Folder::new(&[]);
            folder.write(&name, bytes);
            let ran = folder.run("solve . --json").ends(1, "damaged, cut short, or not compressed");
            assert_eq!(ran.field("status"), ["invalid"]);
            assert_eq!(folder.files(), [name.as_str()]);
        }
    }
}

#[test]
fn gen_pick_and_show_read_and_write_them() {
    for kind in KINDS {
        let folder = Folder::new(&[]);
        let cases = folder.run("gen swan --count 5000").stdout;
        folder.run(&format!("gen swan --count 5000 -o a.{kind}")).succeeds();
        folder.run(&format!("pick a.{kind} -o b.{kind}")).succeeds();
        assert!(text_of(&folder, &format!("b.{kind}")) == cases);
        // The same text in other parts is no different file.
        folder.run(&format!("gen swan --count 5000 -o b.{kind}")).succeeds();
        folder.run(&format!("gen swan --count 4999 -o b.{kind}")).ends(1, "differs");
        folder
            .run(&format!("show a.{kind} --case 5000 --json"))
            .succeeds()
            .prints(r#""case":5000"#);
        folder.run(&format!("pick a.{kind} --day 999 -o none.{kind}")).succeeds();
        assert_eq!(text_of(&folder, &format!("none.{kind}")), "");
    }
}

#[test]
fn the_real_programs_read_our_files_and_we_read_theirs() {
    let programs = [("gzip", "gz", ["-1", "-4"]), ("zstd", "zst", ["--long=27", "--no-check"])];
    for (program, kind, options) in programs.into_iter().filter(|(program, ..)| has_tool(program)) {
        let folder = Folder::new(&[]);
        folder.run("gen walls --count 15000 -o cases").succeeds();
        let answers = folder.run("solve --stdout cases").stdout;
        let output_of = |words: [&str; 3]| {
            let output = folder.prepare(program, words).output().unwrap();
            assert!(output.status.success(), "{}", output.stderr.escape_ascii());
            output.stdout
        };
        let joined = options.map(|option| output_of(["-c", option, "cases"])).concat();
        folder.write(&format!("a.in.{kind}"), joined);
        folder.run(&format!("solve a.in.{kind}")).succeeds();
        assert!(output_of(["-d", "-c", &format!("a.ans.{kind}")]) == answers.repeat(2).as_bytes());
    }
}

#[test]
fn a_zstd_file_that_a_release_wrote_opens_whole() {
    let folder = Folder::new(&[]);
    fs::copy(project("tests/released/three-frames.in.zst"), folder.path("a.in.zst")).unwrap();
    let cases = folder.run("gen walls --family solid --size 600x600 --count 3").stdout;
    assert!(folder.run("pick a.in.zst").succeeds().stdout == cases);
}

#[test]
fn a_flipped_bit_far_from_the_checksum_is_called_damage() {
    let cases = Folder::new(&[]).run("gen walls --count 15000").stdout;
    for kind in KINDS {
        let folder = Folder::new(&[]);
        let name = format!("a.{kind}");
        // One member or frame, so that the only checksum is some chunks away.
        let whole = compress(&name, &cases);
        for nth in 1..=12 {
            let mut bytes = whole.clone();
            bytes[nth * 4001] ^= 1 << (nth % 8);
            folder.write(&name, bytes);
            let command = ["solve", "check", "pick", "show --case 15000"][nth % 4];
            let said = folder.run(&format!("{command} {name}")).ends(1, "damaged, cut").stderr;
            assert!(!said.contains("--skip-bad"), "{said}");
        }
        folder.write(&name, compress(&name, &format!("1 1\n?\n{cases}")));
        folder.run(&format!("solve {name}")).ends(1, &format!("{name}:2:1: case 1"));
    }
}

#[test]
fn a_window_that_is_too_large_is_not_called_damage() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(LAKE.as_bytes()).unwrap();
    let folder = Folder::new(&[]);
    folder.write("a.in.zst", encoder.finish().unwrap());
    let said = folder.run("solve .").ends(1, "window is over the limit of 128 MiB").stderr;
    assert!(!said.contains("damaged"), "{said}");

    fs::rename(folder.path("a.in.zst"), folder.path("a.ans.zst")).unwrap();
    folder.write("a.in", LAKE);
    for command in ["check --json", "solve . --json --force"] {
        let ran = folder.run(command).ends(1, "a.ans.zst: its zstd window is over the limit");
        assert_eq!(
            (ran.field("status"), ran.json()[0].get("differences")),
            (vec!["invalid".into()], None)
        );
    }
}

#[test]
fn a_damaged_answer_is_wrong_and_force_replaces_it() {
    for name in KINDS.map(|kind| format!("a.ans.{kind}")) {
        for cases in [1, 10_000] {
            let whole = compress(&name, &WALLS_ANSWER.repeat(cases));
            let mut wrong_sum = whole.clone();
            spoil_checksum(&name, &mut wrong_sum);
            for bytes in [&whole[..whole.len() / 2], &wrong_sum, b"", WALLS_ANSWER.as_bytes()] {
                let folder = Folder::new(&[("a.in", &WALLS.repeat(cases))]);
                folder.write(&name, bytes);
                let ran = folder.run("check --json").ends(1, &format!("{name}: damaged"));
                assert_eq!(ran.field("status"), ["wrong"]);
                folder.run("solve .").ends(1, "not overwritten (--force replaces it)");
                assert_eq!(fs::read(folder.path(&name)).unwrap(), bytes);
                folder.run("solve . --force").ends(0, "1 replaced");
                assert!(text_of(&folder, &name) == WALLS_ANSWER.repeat(cases));
            }
        }
    }
}

#[test]
fn no_plain_text_is_written_under_the_name_of_another_format() {
    let folder = Folder::new(&[("a.in", LAKE)]);
    for command in ["gen swan -o x.in.xz", "pick a.in -o x.tar.gz", "solve . --ext bz2"] {
        folder.run(command).ends(2, "compression format");
        assert_eq!(folder.files(), ["a.in"]);
    }
}

#[test]
fn archives_are_named_in_one_note_and_never_read() {
    let names = ["a.zip", "b.tar", "c.tar.gz", "d.tgz", "e.in.7z", "f.in.xz", "g.in.BZ2"];
    let folder = Folder::new(&names.map(|name| (name, "\0")));
    folder.run("check .").ends(2, "must be unpacked first");
    folder.write("z.in", LAKE);
    let stderr = folder.run("solve .").succeeds().stderr;
    for name in names {
        assert!(stderr.lines().next().unwrap().contains(name), "{stderr}");
        for command in ["solve", "check", "pick", "show"] {
            folder.run(&format!("{command} {name}")).ends(1, &format!("{name}: unpack it first"));
        }
    }
}

#[test]
fn stopping_early_tests_the_checksum_of_what_was_read_and_no_later_one() {
    let cases = WALLS.repeat(2_000_000);
    for name in KINDS.map(|kind| format!("a.{kind}")) {
        let (folder, whole) = (Folder::new(&[]), compress(&name, &cases));
        let mut wrong_sum = whole.clone();
        spoil_checksum(&name, &mut wrong_sum);
        for command in ["pick --count 1 -o b.in", "pick --case 2 -o c.in", "show -o d.png"] {
            let made = command.rsplit(' ').next().unwrap();
            folder.write(&name, &wrong_sum);
            folder.run(&format!("{command} {name}")).ends(1, "damaged");
            assert!(!folder.path(made).exists());
            folder.write(&name, [&whole[..], &wrong_sum].concat());
            folder.run(&format!("{command} {name}")).succeeds();
        }
    }
}
