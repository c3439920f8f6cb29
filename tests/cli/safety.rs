//! Nothing is lost, whatever happens to the process or the disk.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::folder::{BINARY, Folder, LAKE, Ran, WALLS, WALLS_ANSWER, wait_until};
use crate::tools::has_tool;

#[test]
fn a_signal_in_the_middle_of_a_file_leaves_the_old_answer() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let folder = Folder::new(&[("a.ans", "old\n")]);
        // A named pipe holds the run in the middle for as long as we like.
        folder.shell("mkfifo a.in").succeeds();
        let mut child = folder.interruptible("solve a.in --force").spawn().unwrap();
        let mut input = File::create(folder.path("a.in")).unwrap();
        input.write_all(WALLS.repeat(100).as_bytes()).unwrap();
        wait_until("a temporary file exists", || folder.files().len() == 2);

        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(folder.read("a.ans"), "old\n");
        assert_eq!(folder.files().len(), if signal == Signal::SIGKILL { 2 } else { 1 });
    }
}

#[test]
fn two_runs_at_once_both_end_well() {
    let folder = Folder::new(&[]);
    (0..500).for_each(|nth| folder.write(&format!("{nth}.in"), WALLS));
    let runs =
        ["solve .", "solve .", "solve . --force"].map(|run| folder.command(run).spawn().unwrap());
    for run in runs {
        let output = run.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", output.stderr.escape_ascii());
    }
    assert_eq!(folder.files().len(), 1000);
    assert!((0..500).all(|nth| folder.read(&format!("{nth}.ans")) == WALLS_ANSWER));
}

#[test]
fn answer_files_follow_the_umask() {
    let folder = Folder::new(&[("a.in", LAKE)]);
    folder.shell(r#"umask 027; "$0" solve ."#).succeeds();
    assert_eq!(fs::metadata(folder.path("a.ans")).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn a_write_that_fails_is_reported_and_leaves_the_old_answer() {
    let folder = Folder::new(&[("a.in", &WALLS.repeat(100_000)), ("a.ans", "old\n")]);
    folder.shell(r#"ulimit -f 100; "$0" solve . --force"#).ends(2, "a.ans: cannot write it");
    assert_eq!((folder.files().len(), folder.read("a.ans")), (2, "old\n".into()));
    folder.shell(r#""$0" solve . --stdout >/dev/full"#).ends(2, "No space left on device");
}

#[test]
fn an_unreadable_file_and_a_read_only_folder_are_reported() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new(
        &["open/a.in", "open/secret.in", "locked/b.in", "shut/in/c.in"].map(|name| (name, LAKE)),
    );
    // Root may do anything, so it runs a copy of the binary as another user.
    folder
        .shell(r#"cp "$0" .icebreak; chmod -R a+rwX .; chmod 0 open/secret.in; chmod a-w locked; chmod 111 shut"#)
        .succeeds();
    let mut command = folder.prepare("./.icebreak", ["solve", "open", "locked", "shut/in"]);
    if fs::metadata(folder.path("open")).unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    Ran::of(&mut command, b"")
        .ends(2, "secret.in: cannot read it: Permission denied")
        .ends(2, "shut/in/..: cannot read it: Permission denied")
        .ends(2, "b.ans: cannot write it: Permission denied");
    assert_eq!(folder.read("open/a.ans"), "2\n");
    for name in ["locked", "shut"] {
        fs::set_permissions(folder.path(name), Permissions::from_mode(0o755)).unwrap();
    }
}

/// A run in the middle of a stream, which has set up its signals.
fn running(mut command: Command) -> Child {
    let mut child = command.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(LAKE.repeat(2).as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
    child
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new(&[]);
    let child =
        running(folder.prepare("sh", ["-c", r#"trap '' INT HUP; exec "$0" solve"#, BINARY]));
    // Of signals that are heeded, the first would end it.
    for signal in [Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM] {
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
    }
    assert_eq!(ending_of(child).signal(), Some(Signal::SIGTERM as i32));
}

/// Its input stays open, so only a signal can end it.
fn ending_of(mut child: Child) -> ExitStatus {
    let _input = child.stdin.take();
    child.wait().unwrap()
}

#[test]
fn only_force_replaces_a_link_that_leads_nowhere() {
    for target in ["gone", "a.ans"] {
        let folder = Folder::new(&[("a.in", LAKE)]);
        std::os::unix::fs::symlink(target, folder.path("a.ans")).unwrap();
        folder.run("solve .").ends(2, "a broken symlink (--force replaces it)");
        folder.run("solve . --force").ends(0, "1 replaced");
        assert_eq!((folder.files().len(), folder.read("a.ans")), (2, "2\n".into()));
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_group() {
    for command in ["solve a.in --force", "pick a.in --force -o a.ans", "gen swan --force -o a.ans"]
    {
        let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "old\n")]);
        // Only root may choose any group.
        folder.shell("chmod 640 a.ans; chgrp 4242 a.ans");
        let group = fs::metadata(folder.path("a.ans")).unwrap().gid();
        folder.run(command).succeeds();
        let new = fs::metadata(folder.path("a.ans")).unwrap();
        assert_eq!((new.mode() & 0o777, new.gid()), (0o640, group), "{command}");
        assert_ne!(folder.read("a.ans"), "old\n");
    }
}

#[test]
fn a_replaced_file_keeps_its_acl_and_inherits_none() {
    if !has_tool("setfacl") {
        return;
    }
    for setup in ["setfacl -m u:4242:rw,g::- a.ans", "setfacl -d -m u:4242:rw ."] {
        let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "3\n")]);
        let before =
            folder.shell(&format!("chmod 640 a.ans; {setup} && getfacl -n a.ans")).succeeds();
        folder.run("solve . --force").ends(0, "1 replaced");
        assert_eq!(folder.shell("getfacl -n a.ans").stdout, before.stdout);
    }
}

#[test]
fn an_acl_still_lets_its_users_in_when_the_group_has_to_change() {
    let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "3\n")]);
    // Only root can make a file of another group, and then give up the right to use that group.
    let is_root = folder.shell("chgrp 4242 a.ans").status == Some(0);
    if !is_root || !has_tool("setfacl") || !has_tool("setpriv") {
        return;
    }
    folder.shell("setfacl -m u:4243:rw,g::rw,o::- a.ans").succeeds();
    folder.shell(r#"setpriv --bounding-set -chown "$0" solve . --force"#).ends(0, "1 replaced");
    let acl = folder.shell("getfacl -nc a.ans").stdout;
    assert_eq!(acl, "user::rw-\nuser:4243:rw-\ngroup::---\nmask::rw-\nother::---\n\n");
}

#[test]
fn secrets_are_private() {
    let folder = Folder::new(&[]);
    let mode = |name| fs::metadata(folder.path(name)).unwrap().mode() & 0o777;
    let run = |arguments| folder.shell(&format!(r#"umask 022; "$0" {arguments}"#));
    let package_modes = || ["p/secret.seed", "p/data/secret", "p/data", "p/data/sample"].map(mode);
    run("gen walls --package p").succeeds();
    assert_eq!(package_modes(), [0o600, 0o700, 0o755, 0o755]);

    // A public package gets a secret seed.
    folder.shell("echo 1 > p/secret.seed; chmod -R go+rX p").succeeds();
    run("gen walls --package p --force").succeeds();
    assert_eq!(package_modes(), [0o600, 0o700, 0o755, 0o755]);

    run("gen walls --size 50x200 -o large.in").succeeds();
    run("judge walls -t 0.1 --tests large.in -- sh -c 'while :; do :; done'").ends(1, "");
    assert_eq!(mode("failing-walls-1.in"), 0o600);
}

#[test]
fn an_argument_in_a_message_stays_text() {
    let folder = Folder::new(&[("b$(id)", "")]);
    let name = "\x1b]0;title\x07\r.in";
    let flag = format!("--{name}");
    let commands: [&[&str]; 5] = [
        &["show", "a.in", name],
        &[name],
        &["solve", &flag],
        &["gen", name],
        &["show", "--case", name],
    ];
    for words in commands {
        let mut command = folder.prepare(BINARY, words.iter().copied());
        let ran = Ran::of(command.env("CLICOLOR_FORCE", "1"), b"").ends(2, "title");
        assert!(
            !ran.stderr.contains("\x1b]") && !ran.stderr.contains(['\x07', '\r']),
            "{:?}",
            ran.stderr
        );
    }
    folder.run("judge swan -- b$(id)").ends(2, "write `'./b$(id)'`");
}

/// Stands in for NFS or a quota: closing any regular file that is open for writing fails.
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
    let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "3\n"), (".close.c", FAILING_CLOSE)]);
    folder.shell("gcc -shared -fPIC -o .close.so .close.c; touch .printed").succeeds();
    let files = folder.files();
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
        folder.shell(&format!(r#"LD_PRELOAD=./.close.so "$0" {command}"#)).ends(2, "uota exceeded");
        assert_eq!((folder.files(), folder.read("a.ans")), (files.clone(), "3\n".into()));
    }
}
