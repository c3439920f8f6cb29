//! The memory that `solve` uses does not grow with the size of an input.

use std::fs;
use std::io::{self, Read};

use crate::helpers::{BINARY, Directory, LAKE};

const INPUT_BYTES: usize = 200 << 20;
const MAX_RESIDENT_KB: u64 = 100 << 10;

/// Returns the peak resident memory of a `script` that ends with `exec` of the binary, and prints `answer_bytes`.
///
/// The peak is read from `/proc`, because that figure counts mapped pages and `ulimit -d` does not.
fn peak_resident_kb(directory: &Directory, script: &str, answer_bytes: usize) -> u64 {
    /// This is more than a pipe holds, so the process is still alive while these last bytes are unread.
    const UNREAD_BYTES: usize = 500_000;
    let mut child = directory.program("sh", ["-c", script, BINARY]).spawn().unwrap();
    let mut first_answers =
        child.stdout.as_mut().unwrap().take((answer_bytes - UNREAD_BYTES) as u64);
    io::copy(&mut first_answers, &mut io::sink()).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let rest = child.wait_with_output().unwrap();
    assert!(rest.status.success(), "{}", rest.stderr.escape_ascii());
    assert_eq!(rest.stdout.len(), UNREAD_BYTES);
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn large_cases_and_tiny_ones_among_titles_stay_within_a_bound() {
    /// The answer to the large case has 1,000 lines, each with 1,000 digits and a line end.
    const LARGE_ANSWER_BYTES: usize = 1000 * 1001;
    let directory = Directory::empty();
    let large = directory.run("gen walls --family blobs --size 1000x1000").stdout;
    let among_titles = format!("{}{LAKE}", "# a title that goes on for a while\n".repeat(100_000));
    directory.shell("mkfifo pipe").succeeds();
    for (part, answer_bytes) in [(&large, LARGE_ANSWER_BYTES), (&among_titles, 2)] {
        let copies = INPUT_BYTES / part.len();
        directory.write("a.in", part.repeat(copies) + &large);
        for script in [
            r#"exec "$0" solve -j 2 --stdout a.in"#,
            r#"cat a.in >pipe & exec "$0" solve -j 2 <pipe"#,
        ] {
            let peak =
                peak_resident_kb(&directory, script, copies * answer_bytes + LARGE_ANSWER_BYTES);
            assert!(peak < MAX_RESIDENT_KB, "{peak} kB for {script}");
        }
    }
}

#[test]
fn a_line_without_end_is_refused_at_once() {
    let directory = Directory::new(&[("a.in", &"#".repeat(5 << 20))]);
    directory.run("solve a.in").exits_with(1, "4 MiB");
    directory.shell(r#"tr '\0' '#' </dev/zero | "$0" solve"#).exits_with(1, "4 MiB");
}

#[test]
fn a_header_alone_allocates_nothing() {
    let directory = Directory::new(&[("a.in", &format!("16384 16384\n{}\n", "0".repeat(16384)))]);
    for solve in [r#""$0" solve -j 2 a.in"#, r#""$0" solve -j 2 <a.in"#] {
        directory
            .shell(&format!("ulimit -d 32768; {solve}"))
            .exits_with(1, "the file ends after 1");
    }
}
