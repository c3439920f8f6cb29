//! The settings for running a C or C++ program under the compiler's sanitizers, and the parsing of their report.
//!
//! A write past the end of an array can lead to any verdict, long after the write. The address sanitizer and the
//! undefined-behaviour sanitizer stop the program at such a mistake, and name its line.

use std::time::Duration;

use icebreak::printable;

use super::limits::Limits;

/// The flags that are added to the compiler's command.
pub(super) const BUILD_FLAGS: &str =
    "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all";

/// The words that are put before the program's command, to set the sanitizers' options.
pub(super) const COMMAND_PREFIX: &str = concat!(
    "env ASAN_OPTIONS=",
    // A leak, or a `delete` without `[]`, does not make an answer wrong.
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:",
    // The report must be short, because the judge keeps only a few kilobytes of standard error.
    "print_legend=0:malloc_context_size=0:",
    // Both sanitizers print a stack trace, with each frame as `FILE:LINE`.
    "stack_trace_format='%s:%l' UBSAN_OPTIONS=print_stacktrace=1:stack_trace_format='%s:%l'",
);

const MAX_ERROR_LENGTH: usize = 200;

/// Raises the `usual` limits, because the sanitizers make a program several times as slow and as large.
pub(super) fn raise_limits(usual: Limits) -> Limits {
    Limits { time: 3 * usual.time + Duration::from_secs(1), memory: 4 * usual.memory }
}

/// Returns the first error that a sanitizer wrote to `stderr`, with the line of `source_file` that led to it.
/// Returns `None` if the report names no such line, as when a sanitizer itself could not start.
pub(super) fn first_finding(stderr: &[u8], source_file: &str) -> Option<String> {
    let stderr = String::from_utf8_lossy(stderr);
    let lines: Vec<&str> = stderr.lines().collect();
    for (index, line) in lines.iter().enumerate() {
        let Some(error) = error_in(line) else { continue };
        // If the error is in a library's header, the program's own line comes later in the stack trace.
        let number = lines[index..].iter().find_map(|frame| line_number_in(frame, source_file))?;
        return Some(format!("line {number}: {}", printable(error.as_bytes(), MAX_ERROR_LENGTH)));
    }
    None
}

/// If this line of standard error starts a sanitizer's report, returns the description of the error.
fn error_in(line: &str) -> Option<&str> {
    if let Some((_, undefined_behaviour)) = line.split_once(": runtime error: ") {
        return Some(undefined_behaviour);
    }
    // The address sanitizer writes, for example, `heap-buffer-overflow on address 0x60`.
    let (_, error_and_address) = line.split_once("ERROR: AddressSanitizer: ")?;
    error_and_address.split(" on ").next()
}

/// If the `frame` of a stack trace is in `source_file`, returns its line number. A sanitizer prints 0 for an
/// unknown line, and that gives `None`.
fn line_number_in(frame: &str, source_file: &str) -> Option<u32> {
    let (_, line_and_column) = frame.split_once(&format!("{source_file}:"))?;
    let digits = line_and_column.split(':').next()?;
    digits.parse().ok().filter(|&number| number > 0)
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
