//! Folders on the disk, each read once however many paths lead to it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::real_paths::RealPaths;
use crate::dataset::plan::folder::{File, Folder, FolderId, Lister, Subfolder};
use crate::dataset::plan::rule::family;
use crate::dataset::plan::spelling::folded;
use crate::output::tally;

#[derive(Default)]
pub struct Disk {
    /// In the order of their ids.
    pub folders: Vec<Folder>,
    pub real_paths: RealPaths,
    ids: HashMap<PathBuf, FolderId>,
}

impl Lister for Disk {
    fn list(&mut self, path: &Path) -> &mut Folder {
        let real = self.real_paths.of_folder(path).to_path_buf();
        let id = *self.ids.entry(real.clone()).or_insert(FolderId(self.folders.len()));
        if id.0 == self.folders.len() {
            let mut folder = Folder { id, path: path.into(), real, ..Folder::default() };
            folder.error = read(&mut folder).err();
            folder.subfolders.sort_by(|a, b| (a.family, &a.name).cmp(&(b.family, &b.name)));
            self.folders.push(folder);
        }
        &mut self.folders[id.0]
    }
}

fn read(folder: &mut Folder) -> io::Result<()> {
    for entry in fs::read_dir(&folder.real)? {
        let entry = entry?;
        let (name, own_kind) = (entry.file_name(), entry.file_type()?);
        let is_link = own_kind.is_symlink();
        // A symlink that leads nowhere counts as a file, which then cannot be read.
        let target = || fs::metadata(entry.path()).ok().map(|found| found.file_type());
        let kind = if is_link { target() } else { Some(own_kind) };
        if kind.is_some_and(|kind| kind.is_dir()) {
            let family = family(&folded(name.as_encoded_bytes()));
            folder.subfolders.push(Subfolder { name, family, is_link });
        } else {
            let is_special = kind.is_some_and(|kind| !kind.is_file());
            folder.files.push(File { name, is_link, is_special, ..File::default() });
        }
        tally::add_file();
    }
    Ok(())
}
