//! `icebreak pick`

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::folder::{Folder, LAKE, WALLS, project};

type Grid = Vec<Vec<u8>>;

/// A lake of one row whose swans meet on that day.
fn lake(day: usize) -> String {
    format!("1 {}\nL{}L\n", 2 * day + 2, "XX".repeat(day))
}

fn lakes(days: &[usize]) -> String {
    days.iter().map(|&day| lake(day)).collect()
}

fn text(grid: &Grid) -> String {
    let rows: String = grid.iter().map(|row| format!("{}\n", row.escape_ascii())).collect();
    format!("{} {}\n{rows}", grid.len(), grid[0].len())
}

/// The four turns of `grid`, and those of its mirror image.
fn images(grid: &Grid) -> Vec<Grid> {
    let turn = |grid: &Grid| -> Option<Grid> {
        Some((0..grid[0].len()).map(|at| grid.iter().rev().map(|row| row[at]).collect()).collect())
    };
    let mirrored = grid.iter().rev().cloned().collect();
    let turns = |grid| std::iter::successors(Some(grid), turn).take(4);
    turns(grid.clone()).chain(turns(mirrored)).collect()
}

fn grid_of(record: &Value) -> Grid {
    record["grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().into()).collect()
}

/// Holds `a.in`: many chunks of tiny cases of both puzzles, among which are many duplicates.
fn folder_of_tiny_cases() -> Folder {
    let folder = Folder::new(&[]);
    let cases = ["swan --size 2-5x2-7", "walls --size 1-4x1-5"]
        .map(|arguments| folder.run(&format!("gen {arguments} --count 10000")).stdout);
    folder.write("a.in", cases.join(&format!("{}\n", "-".repeat(1 << 20))));
    folder
}

#[test]
fn with_no_filter_every_form_comes_out_clean() {
    let folder = Folder::new(&[]);
    let clean = std::fs::read_to_string(project("tests/forms/good/clean.in")).unwrap();
    for name in ["clean", "commas", "crlf", "lower-case", "titles", "utf-16", "zero-zero"] {
        let messy = std::fs::read(project(&format!("tests/forms/good/{name}.in"))).unwrap();
        assert_eq!(folder.pipe(messy, "pick").succeeds().stdout, clean, "{name}");
    }
    folder.pipe(format!("Title\n{LAKE}"), "pick").ends(0, "<stdin>:1: skipped a title");
}

#[test]
fn each_filter_keeps_what_it_says() {
    let input = format!("{}{WALLS}{}", lakes(&[0, 1, 1]), lakes(&[2, 12, 1]));
    let expected: [(&str, &[u64]); 14] = [
        ("--case 2", &[2]),
        ("--case 3-5", &[3, 4, 5]),
        ("--case 6-", &[6, 7]),
        ("--case -2", &[1, 2]),
        ("--day 0", &[1]),
        ("--day 2-", &[5, 6]),
        ("--day -1", &[1, 2, 3, 7]),
        ("--part 1-/3", &[1, 2, 3, 4, 5, 6, 7]),
        ("--distinct", &[1, 2, 4, 5, 6]),
        ("--per-day 2", &[1, 2, 3, 4, 5, 6]),
        ("--count 3", &[1, 2, 3]),
        ("--case 3- --distinct", &[3, 4, 5, 6]),
        ("--day 1-2 --per-day 1", &[2, 5]),
        ("--distinct --count 3", &[1, 2, 4]),
    ];
    for (filters, numbers) in expected {
        let ran = Folder::new(&[]).pipe(&input, &format!("pick --json {filters}")).succeeds();
        assert_eq!(ran.field("case"), numbers, "{filters}");
    }
}

#[test]
fn json_has_one_type_for_each_key() {
    let folder = Folder::new(&[("a.in", &lake(12)), ("b\"c.in", WALLS)]);
    let lake = json!({
        "file": "./a.in", "case": 1, "puzzle": "swan", "rows": 1, "columns": 26,
        "grid": ["LXXXXXXXXXXXXXXXXXXXXXXXXL"], "answer": "12",
    });
    let walls = json!({
        "file": "./b\"c.in", "case": 1, "puzzle": "walls", "rows": 2, "columns": 4,
        "grid": ["0010", "0111"], "answer": "0050\n0412",
    });
    for filters in ["", "--per-day 1"] {
        let records = folder.run(&format!("pick . --json {filters}")).succeeds().json();
        assert_eq!(records, [lake.clone(), walls.clone()]);
    }
}

/// The parts were worked out from the manual's rule, with the reference library of XXH3.
#[test]
fn parts_are_frozen() {
    let large = format!("17 20\n{}{:020}\n", format!("{:020}\n", 0).repeat(16), 1);
    let parts = [
        (LAKE, 277818),
        (WALLS, 567782),
        ("3 3\nX.L\nLXX\n..X\n", 646704),
        ("1 1\n0\n", 959536),
        (&large, 823848),
    ];
    let (folder, all) = (Folder::new(&[]), parts.map(|(case, _)| case).concat());
    for (case, part) in parts {
        assert_eq!(folder.pipe(&all, &format!("pick --part {part}/1000000")).stdout, case);
    }
}

#[test]
fn parts_share_out_the_cases_and_keep_images_together() {
    let folder = Folder::new(&[]);
    folder.run("gen swan --size 3-20x3-20 --count 300 -o a.in").succeeds();
    let records = folder.run("pick a.in --distinct --json").json();
    let all_images = records.iter().flat_map(|record| images(&grid_of(record)));
    folder.write("images.in", all_images.map(|image| text(&image)).collect::<String>());

    let mut seen = HashSet::new();
    for parts in ["1/4", "2-3/4", "4/4"] {
        let numbers = folder.run(&format!("pick images.in --json --part {parts}")).field("case");
        assert!(numbers.len() > 8 * 50, "{parts} has {}", numbers.len());
        for eight in numbers.chunks(8) {
            let first = eight[0].as_u64().unwrap();
            assert!(first % 8 == 1 && eight[7] == first + 7 && seen.insert(first));
        }
    }
    assert_eq!(seen.len(), records.len());
}

/// Their sides lie around the 64 rows that are transposed at once.
#[test]
fn the_images_of_larger_cases_count_as_one() {
    let folder = Folder::new(&[]);
    let cases = folder.run("gen walls --family noise --size 63-66x63-66 --count 20").stdout;
    let records = folder.pipe(&cases, "pick --json").json();
    let all_images = records.iter().flat_map(|record| images(&grid_of(record)));
    let input: String = all_images.map(|image| text(&image)).collect();
    assert!(folder.pipe(input, "pick --distinct").succeeds().stdout == cases);
}

#[test]
fn distinct_and_per_day_agree_with_a_naive_filter_for_every_number_of_threads() {
    let folder = folder_of_tiny_cases();
    let records = folder.run("pick a.in --json").succeeds().json();
    let answers: String =
        records.iter().map(|each| format!("{}\n", each["answer"].as_str().unwrap())).collect();
    assert!(answers == folder.run("solve --stdout a.in").stdout);

    let (mut seen, mut kept_by_day, mut expected) = (HashSet::new(), [0; 10], String::new());
    for record in &records {
        let grid = grid_of(record);
        if !seen.insert(images(&grid).into_iter().min()) {
            continue;
        }
        if record["puzzle"] == "swan" {
            let day: usize = record["answer"].as_str().unwrap().parse().unwrap();
            kept_by_day[day] += 1;
            if kept_by_day[day] > 500 {
                continue;
            }
        }
        expected += &text(&grid);
    }
    assert!(seen.len() < records.len() / 2 && kept_by_day[1] > 500);
    for threads in [1, 2, 7] {
        let ran = folder.run(&format!("pick a.in a.in --distinct --per-day 500 -j {threads}"));
        assert!(ran.succeeds().stdout == expected, "-j {threads}");
    }
}

#[test]
fn it_reads_no_further_than_it_must() {
    let folder = Folder::new(&[("a.in", &format!("{}1 2\nL?\n", lakes(&[1, 2])))]);
    for filters in ["--count 2", "--case -2", "--day 1-2 --per-day 1"] {
        assert_eq!(folder.run(&format!("pick a.in {filters}")).succeeds().stdout, lakes(&[1, 2]));
    }
    assert_eq!(folder.run("pick a.in").ends(1, "a.in:6:2: case 3").stdout, lakes(&[1, 2]));
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_generator_can_feed_it() {
    let script = r#""$0" gen swan --count 1000000000000 | "$0" pick --day 3 --count 5 --json"#;
    assert_eq!(Folder::new(&[]).shell(script).succeeds().field("answer"), ["3"; 5]);
}

#[test]
fn it_says_when_it_finds_too_few() {
    let folder = Folder::new(&[]);
    folder.pipe(LAKE, "pick --count 1000").ends(0, "found 1 case of the 1,000 asked for");
    folder.pipe(LAKE, "pick --case 2").ends(0, "no case passes the filters");
    assert_eq!(folder.pipe(LAKE, "pick --count 1000 -q").succeeds().stderr, "");
}

#[test]
fn stats_sum_up_the_kept_cases() {
    let input = format!("{}{WALLS}4 2\n00\n10\n11\n10\n1 1\n1\n", lakes(&[0, 1, 1, 5, 40]));
    let expected = "\
cases       8: 5 lakes, 3 grids of walls
rows        1-4
columns     1-82
duplicates  2 (25.0%), counting rotations and reflections

  day  lakes
    0      1  ####################
    1      2  ########################################
  2-3      0
  4-7      1  ####################
 8-15      0
16-31      0
32-40      1  ####################

regions  grids
      0      1  ####################
      1      0
      2      2  ########################################
";
    let folder = Folder::new(&[]);
    assert_eq!(folder.pipe(&input, "pick --stats").succeeds().stdout, expected);
    let none = folder.pipe(&input, "pick --stats --day 9").succeeds();
    assert_eq!(none.stdout, "cases       0: 0 lakes, 0 grids of walls\n");
}

#[test]
fn a_file_is_written_whole_and_never_replaced_unasked() {
    let folder = Folder::new(&[("a.in", "1,5\r\nlxxxl"), ("b.in", "1 2\nL?\n"), ("c.in", WALLS)]);
    let ran = folder.run("pick .").ends(1, "b.in:2:2");
    assert_eq!(ran.stdout, format!("{LAKE}{WALLS}"));
    folder.run("pick . -o all.txt").ends(1, "b.in:2:2").ends(1, "all.txt: not written");
    assert_eq!(folder.files(), ["a.in", "b.in", "c.in"]);

    folder.run("pick a.in -o a.in").ends(1, "not overwritten (--force replaces it)");
    folder.run("pick a.in -o a.in --force").succeeds();
    assert_eq!(folder.read("a.in"), LAKE);
    folder
        .run("pick a.in c.in -o c.in --force")
        .ends(2, "c.in: it is both an input and the output");
    #[cfg(target_os = "linux")]
    for script in [r#""$0" pick a.in >>a.in"#, r#""$0" pick <a.in >>a.in"#] {
        folder.shell(script).ends(2, "both an input and the output");
    }
    assert_eq!((folder.read("a.in"), folder.read("c.in")), (LAKE.into(), WALLS.into()));
}

#[test]
fn a_bad_range_is_explained() {
    let refused = [
        ("--case 0", "counted from 1"),
        ("--case 5-2", "smaller end first"),
        ("--day -", "a number or a range"),
        ("--day 1..3", "a number or a range"),
        ("--part 3", "expected A-B/N"),
        ("--part 0-9/10", "the parts are 1 to 10"),
        ("--part 11/10", "the parts are 1 to 10"),
        ("--part 1/0", "N must be a whole number"),
        ("--json --stats", "cannot be used with"),
    ];
    for (arguments, message) in refused {
        Folder::new(&[]).pipe(LAKE, &format!("pick {arguments}")).ends(2, message);
    }
}

/// Holds the lines that `pick --json` prints for `text` against those that `serde_json` writes.
fn assert_records(text: &str, filters: &str, is_kept: impl Fn(&icebreak::Answer) -> bool) {
    let folder = Folder::new(&[("a \"b\".in", text)]);
    let printed = folder.run(&format!("pick . --json {filters}")).succeeds().stdout;
    let records = (1..).zip(icebreak::parse(text.as_bytes()).flatten()).filter_map(|(number, case)| {
        let answer = Some(icebreak::solve(&case)).filter(&is_kept)?;
        let grid: Vec<_> = case.each_row().map(String::from_utf8_lossy).collect();
        let puzzle = if case.swans().is_some() { "swan" } else { "walls" };
        let record = json!({
            "file": "./a \"b\".in", "case": number, "puzzle": puzzle, "rows": case.rows(), "columns": case.columns(),
            "grid": grid, "answer": answer.to_string().trim_end(),
        });
        Some(record.to_string())
    });
    let records: Vec<_> = records.collect();
    assert!(records.len() > 100);
    assert_eq!(printed.lines().count(), records.len());
    printed.lines().zip(records).for_each(|(line, record)| assert_eq!(line, record));
}

#[test]
fn json_holds_every_row_and_answer_whatever_their_width() {
    for puzzle in ["swan", "walls"] {
        let text =
            Folder::new(&[]).run(&format!("gen {puzzle} --size 1-3x2-70 --count 500")).stdout;
        assert_records(&text, "", |_| true);
    }
}

/// The numbers reach five digits, the days have one or two, and the puzzle changes within a size.
#[test]
fn json_is_right_in_runs_of_cases_of_one_size() {
    let mut text = String::new();
    let columns = (2..=20).chain([33, 40, 100]).map(|rows| (rows, 1));
    let two_rows = (1..=34).chain([64, 65, 256, 257]).map(|columns| (2, columns));
    for (rows, columns) in [(3, 2), (1, 2), (1, 60)].into_iter().chain(columns).chain(two_rows) {
        for puzzle in [icebreak::Puzzle::Swan, icebreak::Puzzle::Walls] {
            let recipe = icebreak::Recipe::new(puzzle, 1)
                .with_sizes(rows..=rows, columns..=columns)
                .unwrap();
            text.extend((0..110).map(|nth| recipe.case(nth).to_string()));
        }
    }
    assert_records(&text, "", |_| true);
    // In lower case the lakes are read as copies, with nothing between their rows.
    assert_records(&text.to_lowercase(), "", |_| true);
    assert_records(&text.replace('\n', "\r\n"), "--day 1-", |answer| {
        matches!(answer, icebreak::Answer::Day(1..))
    });
}

#[test]
fn days_that_are_short_are_named() {
    let lake = |day: usize| format!("1 {}\nL{}L\n", 2 * day + 2, "X".repeat(2 * day));
    let (folder, lakes) = (Folder::new(&[]), [3, 3, 4, 7, 7, 7].map(lake).concat());
    let said = |flags| folder.pipe(&lakes, &format!("pick --per-day 2 {flags}")).succeeds().stderr;
    let note = |days| format!("note: some days are short of 2 lakes: {days}\n");
    let between = "day 4 has 1, days 5-6 have none";
    assert_eq!(said(""), note(between.into()));
    let found = "note: found 5 cases of the 16 asked for\n".to_owned();
    assert_eq!(
        said("--day 2-9"),
        found + &note(format!("day 2 has 0, {between}, days 8-9 have none"))
    );
    assert_eq!([said("--day 3"), said("--count 4"), said("--day 2-9 -q")], [""; 3]);
}

#[test]
fn stats_count_the_days_of_long_thaws_one_by_one() {
    let lake = |day: usize| format!("1 {}\nL{}L\n", 2 * day + 2, "X".repeat(2 * day));
    let lakes: String = (10..=30).map(lake).collect();
    let stats = Folder::new(&[]).pipe(lakes, "pick --stats").succeeds().stdout;
    assert!((10..=30).all(|day| stats.contains(&format!("\n {day}      1  #"))), "{stats}");
}

#[test]
fn json_is_not_taken_for_an_input_or_promised_by_mistake() {
    let folder = Folder::new(&[("a.in", LAKE)]);
    // The JSON of this case is longer than the limit for a line.
    folder.run("gen walls --size 1500x1500 -o large.in").succeeds();
    for writer in ["pick a.in --json", "show a.in --json", "pick large.in --json"] {
        folder.write("b.jsonl", folder.run(writer).succeeds().stdout);
        for reader in ["pick", "pick --skip-bad", "show", "solve --stdout"] {
            folder
                .run(&format!("{reader} b.jsonl"))
                .ends(1, "this is JSON, but an input is plain text");
        }
    }
    // Before a case, such a line is a title.
    folder.pipe(format!("{{\"name\": \"a\"}}\n{LAKE}"), "solve").ends(0, "skipped a title line");

    for name in ["c.jsonl", "c.json", "c.jsonl.gz"] {
        folder.run(&format!("pick a.in -o {name}")).ends(2, "pass --json");
        folder.run(&format!("gen swan -o {name}")).ends(2, "pick --json");
        assert!(!folder.path(name).exists());
    }
}
