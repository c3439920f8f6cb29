//! A write that fails is reported with status 2, and leaves the old file intact.

use crate::helpers::{Directory, LAKE, WALLS, has_tool};

#[test]
fn a_write_that_fails_is_reported_and_leaves_the_old_answer() {
    let directory = Directory::new(&[("a.in", &WALLS.repeat(100_000)), ("a.ans", "old\n")]);
    directory
        .shell(r#"ulimit -f 100; "$0" solve . --force"#)
        .exits_with(2, "a.ans: cannot write it");
    assert_eq!(directory.files().len(), 2);
    assert_eq!(directory.read("a.ans"), "old\n");
    directory.shell(r#""$0" solve . --stdout >/dev/full"#).exits_with(2, "No space left on device");
}

/// A library for `LD_PRELOAD` that imitates NFS or a disk quota. Closing a regular file fails if it was open for
/// writing.
const FAILING_CLOSE: &str = "#include <errno.h>
    #include <fcntl.h>
    #include <sys/stat.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int close(int file) {
        struct stat found;
        int is_written = !fstat(file, &found) && S_ISREG(found.st_mode) && fcntl(file, F_GETFL) & O_ACCMODE;
        int result = syscall(SYS_close, file);
        return is_written ? (errno = EDQUOT, -1) : result;
    }";

#[test]
fn a_write_that_fails_at_close_is_reported_and_leaves_the_old_file() {
    if !has_tool("gcc") {
        return;
    }
    let directory =
        Directory::new(&[("a.in", LAKE), ("a.ans", "3\n"), (".close.c", FAILING_CLOSE)]);
    directory.shell("gcc -shared -fPIC -o .close.so .close.c; touch .printed").succeeds();
    let files = directory.files();
    let commands = [
        "solve . --force",
        "solve . --ext out",
        "gen swan --force -o a.ans",
        "pick a.in --force -o a.ans",
        "show a.in -o a.png",
        "gen swan >.printed",
        "gen swan -o /dev/fd/3 3>.printed",
    ];
    for command in commands {
        // C libraries differ in whether they write "quota" with a capital.
        directory
            .shell(&format!(r#"LD_PRELOAD=./.close.so "$0" {command}"#))
            .exits_with(2, "uota exceeded");
        assert_eq!(directory.files(), files);
        assert_eq!(directory.read("a.ans"), "3\n");
    }
}
