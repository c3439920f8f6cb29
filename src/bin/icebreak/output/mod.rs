//! Everything that a command writes: files, standard output, messages and the progress line. This module also
//! cleans up after a signal, so that an interrupted command leaves no temporary files.

mod access;
#[cfg(unix)]
mod acl;
mod close;
mod coloured;
mod destination;
mod device;
mod messages;
mod pending_file;
mod preallocate;
mod progress;
mod signals;
mod temporary;

#[cfg(unix)]
pub use self::access::PRIVATE_FILE_MODE;
pub use self::access::{create_private_directory, make_directory_private};
pub use self::close::{check_stdout, close};
pub use self::coloured::print_coloured;
pub use self::destination::Output;
pub(crate) use self::messages::{error, is_quiet, note, set_quiet};
pub use self::pending_file::{PendingFile, Saved};
pub use self::progress::{Goal, Kept, Tally, can_draw_bar, print, print_message, with_bar};
#[cfg(unix)]
pub use self::signals::wait_if_stopping;
pub use self::signals::{clean_up_on_signal, set_interruption_message};
pub use self::temporary::Temporary;
