//! Running a C or C++ program under the address and undefined-behaviour sanitizers.
//!
//! A write past the end of an array can show as any verdict, far from its cause. The sanitizers
//! stop the program at the write, and name the line.

use std::time::Duration;

use icebreak::printable;

use super::process::Limits;

/// Added to the compiler's command.
pub(super) const BUILD_FLAGS: &str =
    "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all";

/// Put before the program's command. Leaks and a `delete` without `[]` harm no answer. The other
/// options make each frame of a stack trace a bare `FILE:LINE`, and keep the report short enough to
/// fit in what is kept of standard error.
pub(super) const LAUNCHER: &str = "env \
    ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    print_legend=0:malloc_context_size=0:stack_trace_format='%s:%l' \
    UBSAN_OPTIONS=print_stacktrace=1:stack_trace_format='%s:%l'";

const LONGEST_FINDING: usize = 200;

/// The checks make a program several times as slow and as large.
pub(super) fn limits(plain: Limits) -> Limits {
    Limits { time: 3 * plain.time + Duration::from_secs(1), memory: 4 * plain.memory }
}

/// The first error that a sanitizer wrote to `stderr`, with the line of `source_file` that led to
/// it. `None` if there is no such line, as when a sanitizer itself could not start.
pub(super) fn first_finding(stderr: &[u8], source_file: &str) -> Option<String> {
    let stderr = String::from_utf8_lossy(stderr);
    let (start, error) = stderr.lines().enumerate().find_map(|(nth, line)| {
        let undefined = line.split_once(": runtime error: ").map(|(_, error)| error);
        let address = || line.split_once("ERROR: AddressSanitizer: ")?.1.split(" on ").next();
        Some((nth, undefined.or_else(address)?))
    })?;
    // The error may be in a library's header. Then a later frame is the program's own.
    let place = format!("{source_file}:");
    let line = stderr.lines().skip(start).find_map(|frame| {
        frame.split_once(&place)?.1.split(':').next()?.parse::<u32>().ok().filter(|&line| line > 0)
    })?;
    Some(format!("line {line}: {}", printable(error.as_bytes(), LONGEST_FINDING)))
}

#[test]
fn a_finding_has_the_first_error_and_a_line_of_the_program() {
    let reports = [
        (
            "main.cpp:7:9: runtime error: index 5 out of bounds for type 'int [5]'\n/t/main.cpp:9\n",
            Some("line 7: index 5 out of bounds for type 'int [5]'"),
        ),
        (
            "main.cpp:1\n==9==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n\
             READ of size 4\n/usr/include/c++/12/bits/stl_vector.h:1124\n/t/main.cpp:12\n",
            Some("line 12: heap-buffer-overflow"),
        ),
        ("==9==ERROR: AddressSanitizer: SEGV on unknown address\n<null>:0\n", None),
        ("debugging main.cpp:3\n", None),
    ];
    for (stderr, finding) in reports {
        assert_eq!(first_finding(stderr.as_bytes(), "main.cpp").as_deref(), finding);
    }
}
