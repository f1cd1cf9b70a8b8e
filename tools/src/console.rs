//! Results go to standard output, and everything else to standard error.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use phalanx_content::{Diagnostic, Diagnostics, Severity};
use phalanx_core::event::Warning;
use phalanx_core::save::VerifyError;
use serde::Serialize;
use serde_json::json;

use crate::failure::Failure;
use crate::json::Difference;
use crate::page::{Page, counted, printable};

const BAD_USAGE: u8 = 2;
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const NOTE: Style = Style::new().bold();

/// What a command found out. Serializing it gives the output of `--json`.
pub(crate) trait CommandResult: Serialize {
    /// Writes it for a person.
    fn describe(&self, page: &mut Page);

    /// Why the command fails even though it has a result.
    fn failure_message(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Console {
    pub(crate) json: bool,
}

impl Console {
    /// Prints how a command ended.
    pub(crate) fn conclude(self, result: Result<impl CommandResult, Failure>) -> ExitCode {
        match result {
            Ok(found) => self.present(&found),
            Err(failure) => self.fail(&failure),
        }
    }

    /// Prints help, the version, or what is wrong with the arguments.
    pub(crate) fn usage(self, error: &clap::Error) -> ExitCode {
        let text = error.render();
        if !error.use_stderr() {
            let json = || print_json(&json!({ "help": text.to_string() }));
            return finish(if self.json { json() } else { print(text.ansi()) }, None);
        }
        print_to_stderr(text.ansi());
        if self.json {
            let text = text.to_string();
            let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            print_json(&json!({ "error": cause, "diagnostics": [] })).ok();
        }
        ExitCode::from(BAD_USAGE)
    }

    fn present(self, found: &impl CommandResult) -> ExitCode {
        let printed = if self.json {
            print_json(found)
        } else {
            let mut page = Page::default();
            found.describe(&mut page);
            print(page)
        };
        finish(printed, found.failure_message())
    }

    fn fail(self, failure: &Failure) -> ExitCode {
        let diagnostics = match failure {
            Failure::Content(diagnostics) => diagnostics,
            _ => &Diagnostics::default(),
        };
        show_some(diagnostics);
        let error = failure.to_string();
        if self.json {
            let mut report = json!({ "error": error, "diagnostics": diagnostics });
            if let Failure::Verify(VerifyError::Diverged(found)) = failure {
                let differences: Vec<_> = found.differences.iter().map(Difference::from).collect();
                let (tick, function) = (found.tick.0, found.function);
                report["divergence"] =
                    json!({ "tick": tick, "function": function, "differences": differences });
            }
            print_json(&report).ok();
        }
        finish(Ok(()), Some(error))
    }
}

pub(crate) fn show_all(diagnostics: &Diagnostics) {
    if !diagnostics.is_empty() {
        print_to_stderr(diagnostics.render(true) + "\n");
    }
}

/// Shows every error and every ambiguous number, but only a few other warnings: a large game's
/// folder has hundreds.
pub(crate) fn show_some(diagnostics: &Diagnostics) {
    const FEW: usize = 3;
    let (urgent, others): (Vec<_>, Vec<_>) = diagnostics
        .iter()
        .partition(|each| each.severity() == Severity::Error || each.is_ambiguous());
    let mut shown = Diagnostics::default();
    shown.extend(urgent.into_iter().chain(others.iter().copied().take(FEW)).cloned());
    show_all(&shown);
    if let hidden @ 1.. = others.len().saturating_sub(FEW) {
        note(&format!("{} not shown; `check --all` lists them", counted(hidden, "warning")));
    }
}

/// Limits the lines of one sort, since one bad script can write on every object that has it.
#[derive(Default)]
pub(crate) struct LineLimit(AtomicU64);

impl LineLimit {
    /// Whether one more may be shown.
    pub(crate) fn take(&self, what: &str) -> bool {
        const MOST: u64 = 50;
        let taken = self.0.fetch_add(1, Ordering::Relaxed);
        if taken == MOST {
            note(&format!("more {what} are left out; `--events` lists them all"));
        }
        taken < MOST
    }
}

/// Shows the warnings of one simulation.
pub(crate) fn warning_handler() -> impl Fn(&Warning) + Send + Sync {
    let limit = LineLimit::default();
    move |warning| {
        if limit.take("warnings") {
            show_all(&Diagnostic::warning(warning.to_string()).into());
        }
    }
}

pub(crate) fn note(text: &str) {
    print_to_stderr(format_args!("{NOTE}note{NOTE:#}: {}\n", printable(text)));
}

/// A reader that has stopped reading, as `head` does, is no failure.
fn finish(printed: io::Result<()>, failure_message: Option<String>) -> ExitCode {
    let lost = printed.err().filter(|error| error.kind() != ErrorKind::BrokenPipe);
    match failure_message.or(lost.map(|error| format!("cannot write the result: {error}"))) {
        Some(failure_message) => {
            print_to_stderr(format_args!(
                "{ERROR}error{ERROR:#}: {}\n",
                printable(&failure_message)
            ));
            ExitCode::FAILURE
        }
        None => ExitCode::SUCCESS,
    }
}

fn print(text: impl std::fmt::Display) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    write!(out, "{text}")?;
    out.flush()
}

fn print_json(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{}", serde_json::to_string(value)?)
}

/// If standard error cannot be written, there is nowhere left to say so.
pub(crate) fn print_to_stderr(text: impl std::fmt::Display) {
    write!(anstream::stderr(), "{text}").ok();
}

/// It is drawn only if standard error is a terminal, and wiped when it is dropped.
pub(crate) fn progress_bar(noun: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{bar:40}} {noun} {{human_pos}} of {{human_len}}, {{eta}} left"
    ));
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
