//! Access control lists, which Linux stores in extended attributes. Other systems have none under these names.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use xattr::FileExt;

const POSIX_ATTRIBUTE: &str = "system.posix_acl_access";
const NFS4_ATTRIBUTE: &str = "system.nfs4_acl";

pub(super) struct Acl {
    attribute: &'static str,
    bytes: Vec<u8>,
}

impl Acl {
    pub fn posix(path: &Path) -> io::Result<Option<Self>> {
        Self::read(path, POSIX_ATTRIBUTE)
    }

    pub fn nfs4(path: &Path) -> io::Result<Option<Self>> {
        Self::read(path, NFS4_ATTRIBUTE)
    }

    /// Removes the POSIX ACL that a new `file` may have inherited from its directory.
    pub fn remove_inherited(file: &File) {
        // This fails if there is none.
        let _ = file.remove_xattr(POSIX_ATTRIBUTE);
    }

    /// Leaves the owning group of a POSIX ACL with at most these `permissions`, which are three bits.
    pub fn limit_owning_group(&mut self, permissions: u8) {
        // After a header, each entry has a tag, permissions and an ID, in 2, 2 and 4 little-endian bytes.
        const HEADER_BYTES: usize = 4;
        const OWNING_GROUP_TAG: [u8; 2] = 4_u16.to_le_bytes();
        let entries = self.bytes.get_mut(HEADER_BYTES..).unwrap_or_default();
        for entry in entries.as_chunks_mut::<8>().0 {
            if entry.starts_with(&OWNING_GROUP_TAG) {
                entry[2] &= permissions;
            }
        }
    }

    pub fn apply_to(&self, file: &File) -> io::Result<()> {
        file.set_xattr(self.attribute, &self.bytes)
    }

    fn read(path: &Path, attribute: &'static str) -> io::Result<Option<Self>> {
        if !cfg!(target_os = "linux") {
            return Ok(None);
        }
        match xattr::get_deref(path, attribute) {
            Ok(bytes) => Ok(bytes.map(|bytes| Self { attribute, bytes })),
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::NotFound) => {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
