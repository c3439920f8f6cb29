//! `icebreak show`

use std::fs::File;
use std::io::BufReader;

use serde::Deserialize;
use serde_json::json;

use crate::folder::{Folder, LAKE, Ran, WALLS};

#[test]
fn json_gives_the_working_of_every_case() {
    let folder = Folder::new(&[("a.in", &format!("{LAKE}{WALLS}"))]);
    let lake = json!({
        "case": 1, "puzzle": "swan", "rows": 1, "columns": 5, "grid": ["LXXXL"], "answer": 2,
        "melt_days": [[0, 1, 2, 1, 0]], "route": [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4]],
    });
    let walls = json!({
        "case": 2, "puzzle": "walls", "rows": 2, "columns": 4, "grid": ["0010", "0111"],
        "answer": ["0050", "0412"], "regions": [[0, 0, -1, 1], [0, -1, -1, -1]], "region_sizes": [3, 1],
    });
    assert_eq!(folder.run("show a.in --json").succeeds().json(), [lake, walls.clone()]);
    assert_eq!(folder.run("show a.in --json --case 2").succeeds().json(), [walls]);
    folder.run("show a.in --case 3").ends(2, "no case 3; it has 2 cases");
    folder.pipe("1 2\nL.\n", "show").ends(1, "needs 2 swans");
}

#[derive(Deserialize)]
struct Lake {
    grid: Vec<String>,
    answer: u32,
    melt_days: Vec<Vec<u32>>,
    route: Vec<(usize, usize)>,
}

impl Lake {
    /// The length of a shortest route on the answer's day, by a plain BFS.
    fn fewest_steps(&self, from: (usize, usize), to: (usize, usize)) -> usize {
        let (mut seen, mut edge) = (std::collections::HashSet::from([from]), vec![from]);
        let is_water = |&(row, column): &(usize, usize)| {
            let day = self.melt_days.get(row).and_then(|days| days.get(column));
            day.is_some_and(|&day| day <= self.answer)
        };
        let mut steps = 0;
        while !edge.contains(&to) {
            assert!(!edge.is_empty());
            let around = edge.iter().flat_map(|&(row, column)| {
                let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
                [(up, column), (row + 1, column), (row, left), (row, column + 1)]
            });
            edge = around.filter(is_water).filter(|&cell| seen.insert(cell)).collect();
            steps += 1;
        }
        steps
    }
}

#[test]
fn a_route_is_connected_water_and_as_short_as_any() {
    let folder = Folder::new(&[]);
    folder.run("gen swan --count 300 --size 1-40x1-40 -o a.in").succeeds();
    let lines = folder.run("show a.in --json").succeeds().json();
    assert_eq!(lines.len(), 300);
    for lake in lines.iter().map(|line| Lake::deserialize(line).unwrap()) {
        let (route, ends) = (&lake.route, [lake.route[0], *lake.route.last().unwrap()]);
        assert_ne!(ends[0], ends[1]);
        assert_eq!(ends.map(|(row, column)| lake.grid[row].as_bytes()[column]), [b'L'; 2]);
        assert!(
            route
                .windows(2)
                .all(|step| step[0].0.abs_diff(step[1].0) + step[0].1.abs_diff(step[1].1) == 1)
        );
        let days = route.iter().map(|&(row, column)| lake.melt_days[row][column]);
        assert_eq!(days.max(), Some(lake.answer));
        assert_eq!(route.len() - 1, lake.fewest_steps(ends[0], ends[1]));
    }
}

#[test]
fn text_can_be_read_without_colour() {
    let folder = Folder::new(&[]);
    let lake =
        folder.pipe(LAKE, "show").succeeds().prints("\nL  1* 2! 1* L\n").prints("meet on day 2");
    let walls = folder.pipe(WALLS, "show").prints("\na a 5 b\na 4 1 2\n").prints("a = region of 3");
    assert!(!(lake.stdout + &walls.stdout).contains('\x1b'));

    let mut coloured = folder.command("show");
    Ran::of(coloured.env("CLICOLOR_FORCE", "1"), LAKE.as_bytes()).prints("\x1b[");
    assert!(
        !Ran::of(coloured.env("NO_COLOR", "1"), LAKE.as_bytes()).succeeds().stdout.contains('\x1b')
    );
}

#[test]
fn the_route_shares_its_cells_with_their_days_where_there_is_room() {
    let folder = Folder::new(&[]);
    let long_thaw = format!("1 22\nL{}L\n", "X".repeat(20));
    let drawings = [
        (LAKE, "15", "\nL  1* 2! 1* L\n"),
        (LAKE, "10", "\nL 1*2!1*L\n"),
        (LAKE, "9", "\nL*!*L\n"),
        (&long_thaw, "88", "  8*  9* 10! 10*  9*  8*"),
        (&long_thaw, "87", " 4* 5* 5! 5* 5* 4*"),
    ];
    for (lake, columns, row) in drawings {
        Ran::of(folder.command("show").env("COLUMNS", columns), lake.as_bytes()).prints(row);
    }
}

#[test]
fn a_large_grid_is_scaled_to_fit() {
    let folder = Folder::new(&[]);
    for arguments in ["swan --size 700x900", "walls --size 1x5000", "swan --size 3000x2"] {
        let input = folder.run(&format!("gen {arguments} --family blobs")).stdout;
        let mut show = folder.command("show");
        let text = Ran::of(show.envs([("COLUMNS", "70"), ("LINES", "30")]), input.as_bytes())
            .succeeds()
            .stdout;
        assert!(text.lines().count() < 30 && text.lines().all(|line| line.len() <= 70), "{text}");
    }
}

#[test]
fn pictures_have_a_sensible_size() {
    let folder = Folder::new(&[]);
    for arguments in
        ["swan --size 2x2", "walls --size 1x1", "walls --size 1x3000", "swan --size 1500x1500"]
    {
        folder
            .pipe(folder.run(&format!("gen {arguments}")).stdout, "show -o a.png --force")
            .succeeds();
        let file = BufReader::new(File::open(folder.path("a.png")).unwrap());
        let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
        assert!((700..2500).contains(&width) && (200..2500).contains(&height), "{width}x{height}");
    }
    folder.pipe(LAKE, "show -o a.jpg").ends(2, "must end in .png or .gif");
}

#[test]
fn a_picture_shows_the_case_and_its_caption() {
    let (water, route, swan, bottleneck) =
        ([12, 52, 110], [255, 170, 20], [255, 240, 130], [200, 30, 80]);
    let (wall, region, ink) = ([48, 52, 62], [244, 186, 84], [24, 28, 36]);
    let folder = Folder::new(&[]);
    for (input, colours) in
        [(LAKE, &[water, route, swan, bottleneck][..]), (WALLS, &[wall, region])]
    {
        folder.pipe(input, "show -o a.png --force").succeeds();
        let mut decoder =
            png::Decoder::new(BufReader::new(File::open(folder.path("a.png")).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let line = reader.next_frame(&mut bytes).unwrap().line_size;
        let count = |bytes: &[u8], colour| {
            bytes.as_chunks::<3>().0.iter().filter(|&pixel| pixel == colour).count()
        };
        for colour in colours {
            assert!(count(&bytes, colour) > 100, "{colour:?} in {input}");
        }
        assert!(count(&bytes[..50 * line], &ink) > 100, "no title over {input}");
    }
}

#[test]
fn a_gif_plays_the_thaw_in_a_bounded_number_of_frames() {
    let folder = Folder::new(&[]);
    let long_thaw = format!("1 600\nL{}L\n", "X".repeat(598));
    for (input, frames) in [(LAKE, 4), (&long_thaw, 31), (WALLS, 1)] {
        folder.pipe(input, "show -o a.gif --force").succeeds();
        let decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
        assert_eq!(decoder.into_iter().map(Result::unwrap).count(), frames);
    }
}

#[test]
fn only_force_overwrites_another_picture() {
    let folder = Folder::new(&[("a.png", "mine")]);
    folder.pipe(LAKE, "show -o a.png").ends(1, "not overwritten (--force");
    assert_eq!(folder.read("a.png"), "mine");
    folder.pipe(LAKE, "show -o a.png --force").succeeds();
    folder.pipe(LAKE, "show -o a.png").succeeds();
}

#[test]
fn a_scaled_drawing_depends_on_all_the_cells() {
    let folder = Folder::new(&[]);
    let drawing = |rows: usize, columns: usize, cell: &dyn Fn(usize, usize) -> char| {
        let mut case = format!("{rows} {columns}\n");
        for row in 0..rows {
            case.extend((0..columns).map(|column| cell(row, column)).chain(['\n']));
        }
        let shown = folder.pipe(case, "show").succeeds().stdout;
        shown.lines().skip(1).take_while(|line| !line.is_empty()).collect::<String>()
    };
    for parity in 0..2 {
        let checkerboard = |row, column| if (row + column) % 2 == parity { '1' } else { '0' };
        assert!(!drawing(500, 402, &checkerboard).contains('#'));
    }
    // The blocks are 8x4, and only their middle cells differ from the rest.
    let is_middle = |row, column| row % 8 == 4 && column % 4 == 2;
    let walls = drawing(320, 320, &|row, column| if is_middle(row, column) { '0' } else { '1' });
    assert_eq!(walls, "#".repeat(40 * 80));
    let lake = drawing(320, 320, &|row, column| match (row, column) {
        (0, 0 | 1) => 'L',
        _ if is_middle(row, column) => 'X',
        _ => '.',
    });
    assert_eq!(lake, "L".to_owned() + &".".repeat(40 * 80 - 1));
}
