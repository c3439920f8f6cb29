//! The permissions of new and overwritten files, and the errors when a permission is missing.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use crate::helpers::{Directory, LAKE, Run, has_tool};

#[test]
fn answer_files_follow_the_umask() {
    let directory = Directory::new(&[("a.in", LAKE)]);
    directory.shell(r#"umask 027; "$0" solve ."#).succeeds();
    assert_eq!(fs::metadata(directory.path("a.ans")).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn an_unreadable_file_and_a_read_only_directory_are_reported() {
    const NOBODY: u32 = 65534;
    let directory =
        Directory::with_lakes(&["open/a.in", "open/secret.in", "locked/b.in", "shut/in/c.in"]);
    // Permissions do not restrict root, so root runs a copy of the binary as another user.
    directory.shell(r#"cp "$0" .icebreak; chmod -R a+rwX ."#).succeeds();
    directory.shell("chmod 0 open/secret.in; chmod a-w locked; chmod 111 shut").succeeds();
    let mut command = directory.program("./.icebreak", ["solve", "open", "locked", "shut/in"]);
    if fs::metadata(directory.path("open")).unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    Run::of(&mut command)
        .exits_with(2, "secret.in: cannot read it: Permission denied")
        .exits_with(2, "shut/in/..: cannot read it: Permission denied")
        .exits_with(2, "b.ans: cannot write it: Permission denied");
    assert_eq!(directory.read("open/a.ans"), "2\n");
    // The permissions are restored so that the directory can be removed.
    for name in ["locked", "shut"] {
        fs::set_permissions(directory.path(name), Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_group() {
    for command in ["solve a.in --force", "pick a.in --force -o a.ans", "gen swan --force -o a.ans"]
    {
        let directory = Directory::new(&[("a.in", LAKE), ("a.ans", "old\n")]);
        // `chgrp` fails unless the tests run as root, and the file then keeps its first group.
        directory.shell("chmod 640 a.ans; chgrp 4242 a.ans");
        let group = fs::metadata(directory.path("a.ans")).unwrap().gid();
        directory.run(command).succeeds();
        let new = fs::metadata(directory.path("a.ans")).unwrap();
        assert_eq!(new.mode() & 0o777, 0o640, "{command}");
        assert_eq!(new.gid(), group, "{command}");
        assert_ne!(directory.read("a.ans"), "old\n");
    }
}

#[test]
fn a_replaced_file_keeps_its_acl_and_inherits_none() {
    if !has_tool("setfacl") {
        return;
    }
    for setup in ["setfacl -m u:4242:rw,g::- a.ans", "setfacl -d -m u:4242:rw ."] {
        let directory = Directory::new(&[("a.in", LAKE), ("a.ans", "3\n")]);
        let before =
            directory.shell(&format!("chmod 640 a.ans; {setup} && getfacl -n a.ans")).succeeds();
        directory.run("solve . --force").exits_with(0, "1 replaced");
        assert_eq!(directory.shell("getfacl -n a.ans").stdout, before.stdout);
    }
}

#[test]
fn an_acl_still_lets_its_users_in_when_the_group_has_to_change() {
    let directory = Directory::new(&[("a.in", LAKE), ("a.ans", "3\n")]);
    // Only root can make a file of another group, and then give up the right to use that group.
    let is_root = directory.shell("chgrp 4242 a.ans").status == Some(0);
    if !is_root || !has_tool("setfacl") || !has_tool("setpriv") {
        return;
    }
    directory.shell("setfacl -m u:4243:rw,g::rw,o::- a.ans").succeeds();
    directory
        .shell(r#"setpriv --bounding-set -chown "$0" solve . --force"#)
        .exits_with(0, "1 replaced");
    let acl = directory.shell("getfacl -nc a.ans").stdout;
    assert_eq!(acl, "user::rw-\nuser:4243:rw-\ngroup::---\nmask::rw-\nother::---\n\n");
}

#[test]
fn secret_tests_and_saved_failing_cases_are_private() {
    let directory = Directory::empty();
    let mode = |name| fs::metadata(directory.path(name)).unwrap().mode() & 0o777;
    let run = |arguments| directory.shell(&format!(r#"umask 022; "$0" {arguments}"#));
    let package_modes = || ["p/secret.seed", "p/data/secret", "p/data", "p/data/sample"].map(mode);
    run("gen walls --package p").succeeds();
    assert_eq!(package_modes(), [0o600, 0o700, 0o755, 0o755]);

    // The files also become private when a public package gets a secret seed.
    directory.shell("echo 1 > p/secret.seed; chmod -R go+rX p").succeeds();
    run("gen walls --package p --force").succeeds();
    assert_eq!(package_modes(), [0o600, 0o700, 0o755, 0o755]);

    run("gen walls --size 50x200 -o large.in").succeeds();
    run("judge walls -t 0.1 --tests large.in -- sh -c 'while :; do :; done'").exits(1);
    assert_eq!(mode("failing-walls-1.in"), 0o600);
}
