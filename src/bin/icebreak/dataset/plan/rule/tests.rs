//! The rule against its specification, `tests/layouts.txt`, without a disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{Entry, Surroundings, Tree, family, pair};
use crate::dataset::holds::Holds;
use crate::dataset::plan::folder::{File, Folder, FolderId, Lister, Subfolder, folder_of};
use crate::dataset::plan::spelling::folded;

/// The files of one directory, by their paths under `root`.
#[derive(Default)]
struct Directory {
    files: BTreeMap<PathBuf, Holds>,
    folders: Vec<Folder>,
}

impl Lister for Directory {
    fn list(&mut self, path: &Path) -> &mut Folder {
        let mut real = PathBuf::new();
        path.iter().for_each(|part| if part == ".." { _ = real.pop() } else { real.push(part) });
        if let Some(nth) = self.folders.iter().position(|folder| folder.real == real) {
            return &mut self.folders[nth];
        }
        let inside = || self.files.keys().filter_map(|file| file.strip_prefix(&real).ok());
        let files = inside().filter(|rest| rest.iter().count() == 1);
        let files = files.map(|name| File { name: name.into(), ..File::default() }).collect();
        let names: BTreeSet<_> =
            inside().filter_map(|rest| folder_of(rest).iter().next()).collect();
        let mut subfolders: Vec<_> = (names.into_iter())
            .map(|name| Subfolder {
                name: name.into(),
                family: family(&folded(name.as_encoded_bytes())),
                is_link: false,
            })
            .collect();
        subfolders.sort_by_key(|subfolder| subfolder.family);
        let (id, path) = (FolderId(self.folders.len()), real.clone());
        self.folders.push(Folder { id, path, real, files, subfolders, ..Folder::default() });
        &mut self.folders[id.0]
    }
}

impl Directory {
    /// Reads the lines of the table. Returns them too, without their marks.
    fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> (Self, BTreeSet<String>) {
        let (mut directory, mut expected) = (Self::default(), BTreeSet::new());
        let mut add = |file: &'a str, usual| {
            let (name, mark) = file.split_once(" [").unwrap_or((file, usual));
            let holds = match mark.trim_end_matches(']') {
                "cases" => Holds::Case,
                "answers" | "empty" => Holds::Answers,
                "program" => Holds::Binary,
                _ => Holds::Text,
            };
            directory.files.insert(Path::new("root").join(name), holds);
            name
        };
        for line in lines {
            expected.insert(if let Some((input, answer)) = line.split_once(" = ") {
                format!("{} = {}", add(input, "cases"), add(answer, "answers"))
            } else if let Some((input, answer)) = line.split_once(" + ") {
                format!("{} + {answer}", add(input, "cases"))
            } else {
                format!("{} -", add(line.strip_suffix(" -").unwrap(), "cases"))
            });
        }
        (directory, expected)
    }

    /// The plan as lines of the table, for a search or for one `named` file, and the files that were opened.
    /// An input that is refused has `!` for its sign.
    fn plan(
        mut self,
        named: Option<&str>,
        chosen: Option<&str>,
    ) -> (BTreeSet<String>, BTreeSet<String>) {
        let above = self.files.keys().flat_map(|file| file.ancestors().skip(1));
        let paths: BTreeSet<PathBuf> = above.filter(|path| *path != "").map(Into::into).collect();
        for path in &paths {
            let depth = path.iter().count() - 1;
            let Surroundings { places, is_for_inputs, .. } =
                Surroundings::of(path, depth, Tree::Own, &mut self);
            let folder = self.list(path);
            (folder.places, folder.is_for_inputs) = (places, is_for_inputs);
            (folder.argument, folder.is_examined) = (named.is_none().then_some(0), named.is_none());
            for file in &mut folder.files {
                let is_named =
                    |named: &&str| Path::new("root").join(named) == path.join(&file.name);
                file.argument = named.filter(is_named).map(|_| 0);
            }
        }
        let text =
            |path: PathBuf| path.strip_prefix("root").unwrap().to_str().unwrap().replace('\\', "/");
        let (entries, opened) = (Entry::all(&self.folders, chosen), Mutex::new(BTreeSet::new()));
        let files = &self.files;
        let sniff = |path: &Path| {
            opened.lock().unwrap().insert(text(path.into()));
            files[path]
        };
        let pairs = pair(&entries, chosen, &sniff).into_iter().map(|each| {
            let sign = each.refusal.map_or(each.existing.map_or('+', |_| '='), |_| '!');
            format!("{} {sign} {}", text(each.input.path()), text(each.place.path.join(each.name)))
        });
        let ignored = entries.iter().filter(|entry| entry.is_ignored());
        let ignored = ignored.map(|entry| format!("{} -", text(entry.path())));
        (pairs.chain(ignored).collect(), opened.lock().unwrap().clone())
    }
}

fn lines(text: &str) -> BTreeSet<String> {
    text.split("; ").filter(|line| !line.is_empty()).map(Into::into).collect()
}

#[test]
fn every_directory_of_the_table_gets_its_pairs() {
    let table = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layouts.txt"));
    let lines: Vec<&str> = table.lines().filter(|line| !line.starts_with('#')).collect();
    let blocks: Vec<_> =
        lines.split(|line| line.is_empty()).filter(|block| !block.is_empty()).collect();
    assert!(blocks.len() >= 30);
    for block in blocks {
        let (directory, expected) = Directory::of(block.iter().copied());
        assert_eq!(directory.plan(None, None).0, expected);
    }
}

#[test]
fn a_name_that_the_next_run_would_not_find_is_refused() {
    let layouts = [
        ("1.in = 1.out; 2.in -; 2.txt -", "1.in = 1.out; 2.in ! 2.ans; 2.txt ! 2.ans"),
        ("1.in = 1.sol; 2.in -; 2.sol [program] -", "1.in = 1.sol; 2.in ! 2.ans; 2.sol -"),
        ("1.dat = 1.ans; 2.dat -; 2.data -", "1.dat = 1.ans; 2.dat ! 2.ans; 2.data -"),
        ("i1.txt = o1.txt; lake.txt -", "i1.txt = o1.txt; lake.txt ! lake.ans"),
    ];
    for (files, expected) in layouts {
        assert_eq!(Directory::of(files.split("; ")).0.plan(None, None).0, lines(expected));
    }
}

#[test]
fn a_chosen_extension_is_the_only_name_where_the_default_is_ans() {
    let files = "a.in = a.ans; b.in = b.out; b.in = b.x1; c.inp = c.out; v1.2 = v1.x1";
    let expected = "a.in + a.x1; a.ans -; b.in = b.x1; b.out -; c.inp = c.out; v1.2 = v1.x1";
    assert_eq!(Directory::of(files.split("; ")).0.plan(None, Some("x1")).0, lines(expected));
    assert_eq!(
        Directory::of(["a.inp = a.ans"]).0.plan(None, Some("out")).0,
        lines("a.inp = a.ans")
    );
}

#[test]
fn a_named_file_opens_only_the_neighbours_that_could_clash_with_it() {
    let files = "1.txt = 1.out; 2.txt = 2.out; 3.txt -; 3 [program] -; 4.txt -; notes.txt [text] -";
    let (plan, opened) = Directory::of(files.split("; ")).0.plan(Some("3.txt"), None);
    assert_eq!((plan, opened), (lines("3.txt + 3.out"), lines("3")));
}
