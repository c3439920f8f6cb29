//! Memory does not grow with an input, whatever it holds.

use std::fs;
use std::io::Read;

use crate::folder::{Folder, LAKE};

const INPUT_BYTES: usize = 200 << 20;
const MOST_RESIDENT_KB: u64 = 100 << 10;

/// Runs a script that ends in `exec`, and reads its peak before the last answers can be written.
/// That figure counts mapped pages, which `ulimit -d` does not.
fn peak_resident_kb(folder: &Folder, script: &str, answer_bytes: usize) -> u64 {
    const HELD_BACK: usize = 500_000;
    let mut child = folder.prepare("sh", ["-c", script, crate::folder::BINARY]).spawn().unwrap();
    let mut most = child.stdout.as_mut().unwrap().take((answer_bytes - HELD_BACK) as u64);
    std::io::copy(&mut most, &mut std::io::sink()).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let rest = child.wait_with_output().unwrap();
    assert!(
        rest.status.success() && rest.stdout.len() == HELD_BACK,
        "{}",
        rest.stderr.escape_ascii()
    );
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn large_cases_and_tiny_ones_among_titles_stay_within_a_bound() {
    let folder = Folder::new(&[]);
    let large = folder.run("gen walls --family blobs --size 1000x1000").stdout;
    let among_titles = format!("{}{LAKE}", "# a title that goes on for a while\n".repeat(100_000));
    folder.shell("mkfifo pipe").succeeds();
    for (part, answer_bytes) in [(&large, 1_001_000), (&among_titles, 2)] {
        let copies = INPUT_BYTES / part.len();
        folder.write("a.in", part.repeat(copies) + &large);
        for script in [
            r#"exec "$0" solve -j 2 --stdout a.in"#,
            r#"cat a.in >pipe & exec "$0" solve -j 2 <pipe"#,
        ] {
            let peak = peak_resident_kb(&folder, script, copies * answer_bytes + 1_001_000);
            assert!(peak < MOST_RESIDENT_KB, "{peak} kB for {script}");
        }
    }
}

#[test]
fn a_line_without_end_is_refused_at_once() {
    let folder = Folder::new(&[("a.in", &"#".repeat(5 << 20))]);
    folder.run("solve a.in").ends(1, "4 MiB");
    folder.shell(r#"tr '\0' '#' </dev/zero | "$0" solve"#).ends(1, "4 MiB");
}

#[test]
fn a_header_alone_allocates_nothing() {
    let folder = Folder::new(&[("a.in", &format!("16384 16384\n{}\n", "0".repeat(16384)))]);
    for solve in [r#""$0" solve -j 2 a.in"#, r#""$0" solve -j 2 <a.in"#] {
        folder.shell(&format!("ulimit -d 32768; {solve}")).ends(1, "the file ends after 1");
    }
}
