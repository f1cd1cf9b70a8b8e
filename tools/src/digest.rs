//! Shows many diagnostics in a few screens: errors first, and those that are alike together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use phalanx_content::{Diagnostic, Diagnostics, Severity};

use crate::console;
use crate::page::{counted, grouped, printable};

/// So many are all shown in full.
const FEW: usize = 8;
/// So many groups of each severity get an example in full, and so many more get a line.
const EXAMPLES: usize = 6;
const GROUPS: usize = 20;
/// So many further errors of a group get a line, and so many warnings.
const LINES: [usize; 2] = [10, 3];
const LONGEST_LINE: usize = 200;

/// What a message says apart from its names, its numbers and its suggestion.
fn pattern(message: &str) -> String {
    let stated = message.split("; did you mean").next().unwrap_or(message);
    stated.split('`').step_by(2).flat_map(str::chars).filter(|it| it.is_alphabetic()).collect()
}

pub(crate) fn show(diagnostics: &Diagnostics, shows_all: bool) {
    let (mut text, mut hidden) = (String::new(), 0);
    for (severity, most_lines) in [Severity::Error, Severity::Warning].into_iter().zip(LINES) {
        let ours = diagnostics.iter().filter(|it| it.severity() == severity);
        if shows_all || diagnostics.iter().len() <= FEW {
            text.extend(ours.map(in_full));
            continue;
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        ours.for_each(|it| {
            groups.entry((!it.is_ambiguous(), pattern(it.message()))).or_default().push(it)
        });
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|group| (!group[0].is_ambiguous(), Reverse(group.len())));
        for (nth, group) in groups.iter().enumerate() {
            // An ambiguous number may have been misread, so none is ever left out.
            let most_lines = match nth {
                _ if group[0].is_ambiguous() => usize::MAX,
                ..EXAMPLES => most_lines,
                _ if nth < EXAMPLES + GROUPS => 0,
                _ => {
                    hidden += group.len();
                    continue;
                }
            };
            hidden += show_group(group, nth < EXAMPLES, most_lines, &mut text);
        }
    }
    console::print_to_stderr(text);
    if hidden > 0 {
        console::note(&format!(
            "{} not shown; `--all` shows each in full",
            counted(hidden, "problem")
        ));
    }
}

/// Shows the first, and a line for some of the others. It tells how many are left out.
fn show_group(
    group: &[&Diagnostic],
    has_example: bool,
    most_lines: usize,
    text: &mut String,
) -> usize {
    let [first, rest @ ..] = group else { return 0 };
    *text +=
        &if has_example { in_full(first).trim_end().to_owned() + "\n" } else { in_brief(first) };
    // Those that say something new are the more useful.
    let mut seen = BTreeMap::from([(first.message(), 0)]);
    let mut rest = rest.to_vec();
    rest.sort_by_cached_key(|it| {
        *seen.entry(it.message()).and_modify(|count| *count += 1).or_insert(0)
    });
    text.extend(rest.iter().take(most_lines).map(|it| format!("  {}", in_brief(it))));
    let hidden = rest.len().saturating_sub(most_lines);
    if hidden > 0 {
        *text += &format!("  and {} more like it\n", grouped(hidden));
    }
    text.push('\n');
    hidden
}

fn in_full(diagnostic: &Diagnostic) -> String {
    Diagnostics::from(diagnostic.clone()).render(true) + "\n"
}

fn in_brief(diagnostic: &Diagnostic) -> String {
    let severity = if diagnostic.severity() == Severity::Error { "error" } else { "warning" };
    let place = diagnostic.location().map(|at| match at.line() {
        0 => format!("{}: ", at.file()),
        line => format!("{}:{line}: ", at.file()),
    });
    let message: String = diagnostic.message().chars().take(LONGEST_LINE).collect();
    printable(&format!("{}{severity}: {message}", place.unwrap_or_default())) + "\n"
}
