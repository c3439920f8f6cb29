//! Reporting the results for files, as messages and as JSON. Nothing here solves an input or writes a file.

mod dry_run;
mod error_log;
mod ignored;
mod json_lines;
mod notices;
mod summary;
mod tasks;
mod wrong_file;

pub use self::dry_run::print_plan;
pub use self::error_log::ErrorLog;
pub use self::ignored::note_ignored_files;
pub use self::notices::{note_skipped_titles, report_input, report_saved};
pub use self::summary::{Summary, TaskCommand};
pub use self::tasks::TaskReport;
