//! Reading and setting the access control list (ACL) of a file.
//!
//! Linux stores a POSIX ACL and an NFSv4 ACL in two different extended attributes. On other systems, this module
//! finds no ACLs.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use xattr::FileExt;

const POSIX_ATTRIBUTE: &str = "system.posix_acl_access";
const NFS4_ATTRIBUTE: &str = "system.nfs4_acl";

pub(super) struct Acl {
    /// The name of the extended attribute that stores the ACL.
    attribute: &'static str,
    bytes: Vec<u8>,
}

impl Acl {
    pub fn read_posix(path: &Path) -> io::Result<Option<Self>> {
        Self::read(path, POSIX_ATTRIBUTE)
    }

    pub fn read_nfs4(path: &Path) -> io::Result<Option<Self>> {
        Self::read(path, NFS4_ATTRIBUTE)
    }

    /// Removes the POSIX ACL that a new `file` may have inherited from its directory.
    pub fn remove_inherited(file: &File) {
        // The error is ignored, because the call also fails if the file has no ACL.
        let _ = file.remove_xattr(POSIX_ATTRIBUTE);
    }

    /// Limits the permissions of the group that owns the file to those in `allowed`, whose three bits are `rwx`.
    /// The ACL must be a POSIX ACL.
    pub fn limit_owning_group(&mut self, allowed: u8) {
        // The ACL is a header followed by entries. An entry has a tag of 2 bytes, permissions of 2 bytes and an ID
        // of 4 bytes, all in little-endian order.
        const HEADER_BYTES: usize = 4;
        const ENTRY_BYTES: usize = 8;
        const PERMISSIONS_OFFSET: usize = 2;
        const OWNING_GROUP_TAG: [u8; 2] = 4_u16.to_le_bytes();
        let Some(after_header) = self.bytes.get_mut(HEADER_BYTES..) else { return };
        let (entries, _remainder) = after_header.as_chunks_mut::<ENTRY_BYTES>();
        for entry in entries {
            if entry.starts_with(&OWNING_GROUP_TAG) {
                entry[PERMISSIONS_OFFSET] &= allowed;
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
