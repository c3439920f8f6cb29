//! Choosing the path of the answer to an input that has no answer file yet (rule 6 of `docs/names.md`).
//!
//! The path comes from a *template* such as `NAME.out`, which the answers to similar inputs follow. It is usable
//! only if the next run will recognise the file there as this input's answer. If no path is usable, the input is
//! *refused*: it is reported as an error instead of being solved.

use super::answer_names::{AnswerName, AnswerNames, PathTemplate};
use super::files::Files;
use super::inputs::{Role, Roles};
use super::owners::loses_to;
use super::pairing::missing_answer;
use super::similar_inputs::{Convention, Member};
use crate::dataset::content::Content;
use crate::dataset::plan::list::FileId;
use crate::dataset::plan::names::{Name, key_without_words};
use crate::dataset::plan::task::PairedFile;
use crate::error::Refusal;

pub struct NewAnswer {
    pub file: PairedFile,
    /// The reason why the path of `file` is not usable, if there is one.
    pub refusal: Option<Refusal>,
}

/// Chooses the answer path for one `member` of a group of similar inputs. The `convention` says how the group's
/// existing answers are named.
pub fn new_answer<'a>(
    answer_names: &AnswerNames<'a>,
    roles: &Roles,
    member: &Member,
    convention: Convention<'a>,
) -> NewAnswer {
    match convention {
        // Only this template is tried. If the answer had any other name, the next run would treat it as a program's
        // output.
        Convention::AnswersAndOutputs { answer_template } => {
            try_template(answer_names, roles, member, answer_template)
        }
        Convention::AnswersOnly { most_used_template } => {
            let first_choice = try_template(answer_names, roles, member, most_used_template);
            if first_choice.refusal.is_none() {
                return first_choice;
            }
            let default_template = answer_names.default_template(member.input);
            try_template(answer_names, roles, member, default_template)
        }
    }
}

/// Builds the path that the `template` gives to the input of `member`, and checks whether it is usable.
fn try_template<'a>(
    answer_names: &AnswerNames<'a>,
    roles: &Roles,
    member: &Member,
    template: PathTemplate<'a>,
) -> NewAnswer {
    let files = answer_names.files;
    let input = member.input;
    let answer_directories = &files.listing.directory_of(input).answer_directories;
    let directory = &answer_directories[template.directory_index];
    let file_name = template.name_template.apply(files.name(input));
    let name = Name::of(&file_name, files.chosen_extension);

    // This is how the next run would interpret a file with that name.
    let recognised = answer_names.for_input(input, template.directory_index, &name);
    let refusal = match recognised {
        Some(answer_name) if answer_name.template == template => {
            refusal_for_rival(answer_names, roles, &answer_name, &name)
                .or_else(|| refusal_for_existing_file(files, member, &answer_name, &name))
        }
        // The default name is always recognised, unless it is the name of the input itself. That happens for
        // `a.txt` with `--ext txt`.
        _ if template == answer_names.default_template(input) => Some(Refusal::AnswerIsInput),
        // The template does not suit this input. For example, the other answers are like `answer1.txt` for
        // `input1.txt`, but `lake.txt` has no `input` to replace.
        _ => Some(Refusal::UnlikeOtherAnswers),
    };
    let file = missing_answer(files.listing, directory.id, &directory.path, &file_name);
    NewAnswer { file, refusal }
}

/// Returns a refusal if the next run could treat a file called `name` as another input's answer.
fn refusal_for_rival(
    answer_names: &AnswerNames,
    roles: &Roles,
    ours: &AnswerName,
    name: &Name,
) -> Option<Refusal> {
    let files = answer_names.files;
    let is_rival = |other: &AnswerName| match roles.of(other.input) {
        Role::Input => loses_to(files, ours, other, name),
        Role::Other => would_become_a_rival(files, ours.input, other.input),
        Role::PossibleAnswer => false,
    };
    // Inputs are looked up by a *key*, which is a file's stem without words such as `input` and `ans`.
    let key = key_without_words(&name.lower_case_stem);
    let rival = answer_names.for_all_inputs(ours.directory.id, key, name).find(is_rival)?;
    Some(Refusal::SharedWith { other_input: files.listing.path_of(rival.input), parent: None })
}

/// Whether writing the answer to `input` would turn the `other` file into an input with the same answer.
///
/// For example, `2.dat` may be an input only because it is numbered like the input `1.dat`. The `other` file,
/// `2.raw`, is not an input. But any file that starts with a case and has an answer file is an input. So once
/// `2.ans` exists, the next run would find both `2.dat` and `2.raw` by that rule.
fn would_become_a_rival(files: &Files, input: FileId, other: FileId) -> bool {
    // An input such as `2.in` is safe, because the next run gives it `2.ans` before it considers `2.raw`.
    let is_input_found_first = files.is_on_command_line(input)
        || files.has_input_name(input)
        || files.name(input).is_txt_or_has_no_dot();
    !is_input_found_first && files.content(other) == Content::Case
}

/// Refuses the `name` if a file has it already. The input has no answer file, so that file must have been rejected
/// as the answer, for being binary or for being an input.
fn refusal_for_existing_file(
    files: &Files,
    member: &Member,
    answer_name: &AnswerName,
    name: &Name,
) -> Option<Refusal> {
    let has_the_name = |&file: &FileId| {
        let file = &files.listing[file];
        file.directory == answer_name.directory.id && file.name == name.whole
    };
    let existing = member.candidates.iter().map(|each| each.candidate.file).find(has_the_name)?;
    match files.content(existing) {
        Content::Binary => Some(Refusal::AnswerIsNotText),
        _ => Some(Refusal::AnswerIsInput),
    }
}
