//! Warns of the words on a line that nothing has read.

use super::entry::Entry;
use super::number::parse_f32;
use super::words::Words;
use crate::diagnostics::Problem;

/// The warning for what remains in `words` once the entry's value has been taken from them.
pub(crate) fn check(entry: &Entry, words: &Words<'_>) -> Option<Problem> {
    let first = words.peek().filter(|word| !word.starts_with("//"))?;
    let read = entry.text().strip_suffix(words.rest())?.trim_end();
    // A field that looks for the end of its list takes the start of the comment.
    if read.contains("//") && !read.ends_with('"') {
        return None;
    }
    let (key, rest) = (entry.key(), words.rest().split("//").next()?.trim_end());
    let follows_number = read.rsplit([' ', '\t', ':']).next().is_some_and(is_number);
    if follows_number && rest == "%" {
        return None;
    }
    let outcome = match read {
        "" => format!("`{key}` takes no value, so `{rest}` is ignored"),
        _ => format!("`{key}` is read as `{read}`, and `{rest}` is ignored"),
    };
    let message = format!("{outcome}; remove it, or write `;` before a comment");
    let is_ambiguous = follows_number && may_belong_to_number(read, rest);
    let problem = if is_ambiguous { Problem::ambiguous } else { Problem::warning };
    Some(problem(message).about(first))
}

/// The warning for an entry that has more than `count` words.
pub(crate) fn check_after(entry: &Entry, count: usize) -> Option<Problem> {
    let mut words = entry.words();
    words.by_ref().take(count).for_each(drop);
    check(entry, &words)
}

/// Whether the words may be a unit or more digits, as in `1.5 s` or `1 200`. A list that is too
/// long, a sentence without its `;` and a misplaced `End` leave no doubt about the number.
fn may_belong_to_number(read: &str, rest: &str) -> bool {
    let is_list = Words::new(read).filter(|word| is_number(word)).count() > 1;
    let is_sentence = Words::new(rest).count() > 2 && !Words::new(rest).any(is_number);
    !is_list && !is_sentence && !rest.eq_ignore_ascii_case("End")
}

fn is_number(word: &str) -> bool {
    parse_f32(word).is_ok()
}
