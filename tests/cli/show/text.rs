//! The drawing that `show` prints as text.

use crate::helpers::{Directory, LAKE, Run, WALLS};

#[test]
fn text_can_be_read_without_colour() {
    let directory = Directory::empty();
    let lake =
        directory.pipe(LAKE, "show").succeeds().prints("\nL  1* 2! 1* L\n").prints("meet on day 2");
    let walls =
        directory.pipe(WALLS, "show").prints("\na a 5 b\na 4 1 2\n").prints("a = region of 3");
    assert!(!(lake.stdout + &walls.stdout).contains('\x1b'));

    let mut command = directory.command("show");
    Run::with_input(command.env("CLICOLOR_FORCE", "1"), LAKE.as_bytes()).prints("\x1b[");
    let plain = Run::with_input(command.env("NO_COLOR", "1"), LAKE.as_bytes()).succeeds();
    assert!(!plain.stdout.contains('\x1b'));
}

#[test]
fn cells_of_the_route_also_show_their_melt_days_if_the_terminal_is_wide_enough() {
    let directory = Directory::empty();
    let wide_ice = format!("1 22\nL{}L\n", "X".repeat(20));
    let drawings = [
        (LAKE, "15", "\nL  1* 2! 1* L\n"),
        (LAKE, "10", "\nL 1*2!1*L\n"),
        (LAKE, "9", "\nL*!*L\n"),
        (&wide_ice, "88", "  8*  9* 10! 10*  9*  8*"),
        (&wide_ice, "87", " 4* 5* 5! 5* 5* 4*"),
    ];
    for (lake, columns, row) in drawings {
        Run::with_input(directory.command("show").env("COLUMNS", columns), lake.as_bytes())
            .prints(row);
    }
}

#[test]
fn a_large_grid_is_scaled_to_fit() {
    let directory = Directory::empty();
    for arguments in ["swan --size 700x900", "walls --size 1x5000", "swan --size 3000x2"] {
        let input = directory.run(&format!("gen {arguments} --family blobs")).stdout;
        let mut show = directory.command("show");
        show.env("COLUMNS", "70").env("LINES", "30");
        let text = Run::with_input(&mut show, input.as_bytes()).succeeds().stdout;
        assert!(text.lines().count() < 30 && text.lines().all(|line| line.len() <= 70), "{text}");
    }
}

/// Shows a case in which `cell` gives the character at each row and column. Returns the rows of the drawing,
/// joined without line ends.
fn drawing(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> char) -> String {
    let mut case = format!("{rows} {columns}\n");
    for row in 0..rows {
        case.extend((0..columns).map(|column| cell(row, column)));
        case.push('\n');
    }
    let shown = Directory::empty().pipe(case, "show").succeeds().stdout;
    shown.lines().skip(1).take_while(|line| !line.is_empty()).collect()
}

#[test]
fn a_scaled_drawing_depends_on_all_the_cells() {
    for parity in 0..2 {
        let checkerboard = |row, column| if (row + column) % 2 == parity { '1' } else { '0' };
        assert!(!drawing(500, 402, checkerboard).contains('#'));
    }
    // Each character stands for a block of 8×4 cells. Only the middle cell of a block differs from the rest.
    let is_middle = |row, column| row % 8 == 4 && column % 4 == 2;
    let walls = drawing(320, 320, |row, column| if is_middle(row, column) { '0' } else { '1' });
    assert_eq!(walls, "#".repeat(40 * 80));
    let lake = drawing(320, 320, |row, column| match (row, column) {
        (0, 0 | 1) => 'L',
        _ if is_middle(row, column) => 'X',
        _ => '.',
    });
    assert_eq!(lake, "L".to_owned() + &".".repeat(40 * 80 - 1));
}
