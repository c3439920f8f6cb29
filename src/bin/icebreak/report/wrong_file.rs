//! The messages about one wrong answer file or program output.

use crate::dataset::{Differences, FileKind, PairedFile, WhyNotOverwritten};
use crate::escape;
use crate::words::counted;

/// The error about a wrong file, in a long form and a short form.
pub struct WrongFileMessages {
    /// The lines to print if this is one of the first few wrong files.
    pub in_full: Vec<String>,
    /// The single line to print if many wrong files have been reported already.
    pub in_brief: String,
}

impl WrongFileMessages {
    /// The messages of `solve`, which name only the first difference.
    pub fn for_solve(
        file: &PairedFile,
        differences: &Differences,
        why_not_overwritten: Option<WhyNotOverwritten>,
    ) -> Self {
        let mut line = differences.first_message(&escape::path(&file.path));
        if let Some(why_not_overwritten) = why_not_overwritten {
            line += explain_why_not_overwritten(why_not_overwritten);
        }
        line += &explain_kind(file);
        Self { in_full: vec![line.clone()], in_brief: line }
    }

    /// The messages of `check`, whose long form has a line for each wrong case.
    pub fn for_check(file: &PairedFile, differences: &Differences) -> Self {
        // If the file cannot be decompressed, that one error says more than a list of wrong cases.
        if differences.damage.is_some() {
            return Self::for_solve(file, differences, None);
        }
        let name = escape::path(&file.path);
        let mut in_full: Vec<String> =
            differences.listed.iter().map(|difference| format!("{name}: {difference}")).collect();
        let unlisted = differences.count - differences.listed.len() as u64;
        if unlisted > 0 {
            in_full.push(format!("{name}: {}", counted(unlisted, "more wrong answer")));
        }
        if let Some(last_line) = in_full.last_mut() {
            *last_line += &explain_kind(file);
        }

        let mut in_brief = differences.first_message(&name);
        if differences.count > 1 {
            in_brief += &format!("; {}", counted(differences.count - 1, "more wrong answer"));
        }
        in_brief += &explain_kind(file);
        Self { in_full, in_brief }
    }
}

fn explain_why_not_overwritten(why_not_overwritten: WhyNotOverwritten) -> &'static str {
    match why_not_overwritten {
        WhyNotOverwritten::NotForced => "; not overwritten (--force replaces it)",
        WhyNotOverwritten::NotOnRecord => {
            "; not overwritten, because its content is not on record (--force replaces it)"
        }
        WhyNotOverwritten::ReadOnly => {
            "; not overwritten, because it is read-only (--force replaces it)"
        }
        WhyNotOverwritten::Symlink => {
            "; not overwritten, because it is a symlink (--force replaces it)"
        }
        WhyNotOverwritten::NotAnswers => {
            "; not overwritten, because it holds something other than answers (delete it, or --exclude it)"
        }
    }
}

/// If the `file` is a program's output, returns a remark that says so. For an answer file, the result is empty.
fn explain_kind(file: &PairedFile) -> String {
    let FileKind::ProgramOutput { ext_flag_to_suggest } = &file.kind else { return String::new() };
    let remedy = match ext_flag_to_suggest {
        Some(extension) => format!("--ext {extension} makes it the answer"),
        None => "--ext cannot make it the answer, but --pair can".into(),
    };
    format!("; it is taken for a program's output, which is never overwritten ({remedy})")
}
