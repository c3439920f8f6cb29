//! Deciding from its content whether a file could be an input's answer file, even one with wrong answers.
//!
//! A *candidate* pairs an input with a file whose name would fit its answer. The name is not always enough. For
//! example, `a.out` beside `a.in` may be a compiled program, and `out/a.in` may be another input.

use super::answer_names::Candidate;
use super::files::Files;
use crate::dataset::content::Content;
use crate::dataset::plan::list::Relation;

/// Whether the content of the candidate's file allows it to be an answer file.
///
/// To save time, a file in a large directory may be left unopened (see [`Files::content`]). It is then judged by
/// its name alone.
pub fn could_be_the_answer(files: &Files, candidate: &Candidate) -> bool {
    !must_be_opened(files, candidate)
        || content_allows_answer(files, candidate, files.content(candidate.file))
}

/// Like [`could_be_the_answer`], but opens the file even in a large directory.
pub fn could_be_the_answer_once_opened(files: &Files, candidate: &Candidate) -> bool {
    !must_be_opened(files, candidate)
        || content_allows_answer(files, candidate, files.open_and_classify(candidate.file))
}

/// Whether the decision about the `candidate` depends on its content.
///
/// A file with the default answer name, such as `a.ans`, is accepted unopened, unless it may itself be an input.
/// That is possible if it was passed on the command line, or if a flag such as `--ext txt` has changed the default
/// name to one that inputs have too.
pub fn must_be_opened(files: &Files, candidate: &Candidate) -> bool {
    !candidate.answer_name.is_default
        || files.is_on_command_line(candidate.file)
        || files.chosen_extension.is_some()
}

fn content_allows_answer(files: &Files, candidate: &Candidate, content: Content) -> bool {
    let Candidate { file, answer_name } = *candidate;
    // A file on the command line is an input if it looks like a case.
    if files.is_on_command_line(file) && content.may_be_a_case() {
        return false;
    }
    match content {
        Content::Answers | Content::Blank | Content::Unknown => {
            // An input that was cut short after its header holds only numbers, so it looks like answers. Such a
            // file is rejected if it is named like an input, and lies in a subdirectory that rarely holds answers,
            // such as `res/`.
            let is_in_rare_subdirectory =
                matches!(answer_name.directory.relation, Relation::Inner(word) if word.is_rare());
            let is_damaged_input = is_in_rare_subdirectory && files.has_input_name(file);
            !is_damaged_input
        }
        Content::Text => !files.has_input_name(file),
        // Wrong answers can happen to look like a case. So the file is accepted, unless its name could also be an
        // input's name.
        Content::Case => !could_be_an_input_by_name(files, candidate),
        // A binary file with the default name is accepted, so that the run reports that it is not text.
        Content::Binary => answer_name.is_default,
    }
}

/// Whether an input could have this file's name. This is true for a clear input name such as `a.in`, and for an
/// ambiguous one such as `out/a.txt`.
fn could_be_an_input_by_name(files: &Files, candidate: &Candidate) -> bool {
    let Candidate { file, answer_name } = *candidate;
    // The value of `--ext` can be an extension that inputs have too, such as `txt`.
    let is_chosen_by_ext_flag = answer_name.is_default && files.chosen_extension.is_some();
    // A file such as `out/a.txt` is rarely the answer to `a.in`, and any `.txt` can be an input.
    let is_weak_answer_name = answer_name.is_rare && files.name(file).is_txt_or_has_no_dot();
    is_chosen_by_ext_flag || is_weak_answer_name || files.has_input_name(file)
}
