//! A judgement, in words and in JSON.

use std::path::Path;

use serde_json::json;

use super::{Judgement, Limits, Verdict};
use crate::escape;
use crate::words::counted;

pub struct VerdictReport<'a> {
    pub judgement: &'a Judgement,
    pub limits: Limits,
    pub saved: Option<&'a Path>,
}

impl VerdictReport<'_> {
    pub fn text(&self) -> String {
        let Judgement { cases, slowest: (time, slowest), peak_memory, mistake, .. } =
            self.judgement;
        let verdict = self.judgement.verdict();
        let meaning = match verdict {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong answer",
            Verdict::TimeLimit => "time limit exceeded",
            Verdict::MemoryLimit => "memory limit exceeded",
            Verdict::RuntimeError => "runtime error",
        };
        let Some(failure) = self.judgement.failure() else {
            return format!(
                "{verdict}: {meaning} on {}\nSlowest case: {slowest}, {:.3} s of {} s\nPeak memory: {:.1} MB of {} MB\n",
                counted(cases, "case"),
                time.as_secs_f64(),
                self.limits.time.as_secs_f64(),
                *peak_memory as f64 / f64::from(1 << 20),
                self.limits.memory >> 20,
            );
        };
        let ((rows, columns), case) = (failure.first_size, &failure.trial.case);
        let mut text = format!("{verdict}: {meaning} on {} ({rows}x{columns}", failure.name);
        if case.area() < rows * columns {
            text += &format!(", shrunk to {}x{}", case.rows(), case.columns());
        }
        text += &format!(")\n{}\n{}\n", failure.evidence(), failure.explanation(self.limits));
        text.extend(mistake.map(|mistake| {
            format!("Every small case matches a known mistake: {}.\n", mistake.description)
        }));
        let reason = if failure.is_printable() { "" } else { "too large to print, and is " };
        text.extend(
            self.saved.map(|path| format!("The case is {reason}saved in {}\n", escape::path(path))),
        );
        text + &format!("To repeat this run: {}\n", command_line())
    }

    pub fn json(&self) -> String {
        let Judgement { cases, slowest: (time, slowest), peak_memory, mistake, .. } =
            self.judgement;
        let failure = self.judgement.failure();
        let trial = failure.map(|failure| &failure.trial);
        let object = json!({
            "verdict": self.judgement.verdict().to_string(),
            "cases": cases,
            "slowest_case": slowest,
            "slowest_seconds": time.as_secs_f64(),
            "peak_memory_bytes": peak_memory,
            "name": failure.map(|failure| &failure.name),
            "case": trial.map(|trial| trial.case.to_string()),
            "expected": trial.map(|trial| &trial.expected),
            "output": trial.map(|trial| String::from_utf8_lossy(&trial.execution.stdout)),
            "stderr": trial.map(|trial| String::from_utf8_lossy(&trial.execution.stderr)),
            "explanation": failure.map(|failure| failure.explanation(self.limits)),
            "mistake": mistake.map(|mistake| mistake.name),
            "saved": self.saved.map(Path::to_string_lossy),
            "repeat": command_line(),
        });
        format!("{object}\n")
    }
}

/// The seed has a fixed default, so the same words repeat the run.
fn command_line() -> String {
    std::env::args_os()
        .map(|word| escape::shell_word(word.as_encoded_bytes()))
        .collect::<Vec<_>>()
        .join(" ")
}
