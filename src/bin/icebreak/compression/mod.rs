//! Reading and writing `.gz` and `.zst` files. A file's extension alone decides whether it is compressed.

mod compare;
mod decompressor;
mod errors;
mod extensions;
mod format;

pub use self::compare::have_same_text;
pub use self::decompressor::Decompressor;
pub use self::errors::{is_damage, is_window_too_large};
pub use self::extensions::{has_extension_among, is_archive, is_unsupported_format};
pub use self::format::{Compression, open_text};
