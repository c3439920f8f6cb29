//! `.gz` and `.zst` files, and the packed files that are not read.

use std::fs;
use std::io::{self, Read};

use crate::folder::{Folder, LAKE, WALLS, WALLS_ANSWER};

const KINDS: [&str; 2] = ["gz", "zst"];

fn compress(name: &str, text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    if name.ends_with("gz") {
        let level = flate2::Compression::best();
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
fn of_two_forms_of_one_input_the_plain_one_is_taken() {
    let folder = folder_of(&[("a.in", LAKE), ("a.in.gz", WALLS)]);
    assert_eq!(
        folder.run("solve . --stdout").ends(0, "passed over").ends(0, "a.in.gz").stdout,
        "2\n"
    );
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
        *wrong_sum.last_mut().unwrap() ^= 1;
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
fn every_command_reads_and_writes_them() {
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
