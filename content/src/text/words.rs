//! Splits a value into words, without allocating.

use crate::diagnostics::Problem;

/// Spaces, control characters and `=` all separate words.
pub(crate) fn is_separator(byte: u8) -> bool {
    byte <= b' ' || byte == b'='
}

/// The words of a value. A field takes those it needs, and any others draw a warning.
///
/// ```
/// use phalanx_content::Words;
///
/// let mut words = Words::new(r#"PRIMARY "Long bow" X:12 ; a comment"#);
/// assert_eq!(words.word("a slot")?, "PRIMARY");
/// assert_eq!(words.string()?, "Long bow");
/// assert_eq!((words.labelled("X"), words.next()), (Some("12"), None));
/// # Ok::<(), phalanx_content::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct Words<'a> {
    /// Empty, or starts with a word.
    rest: &'a str,
}

impl<'a> Words<'a> {
    /// The words of any text, leaving out its comments.
    pub fn new(mut text: &'a str) -> Self {
        loop {
            text = &text[text.bytes().take_while(|&byte| is_separator(byte)).count()..];
            if !text.starts_with(';') {
                return Self { rest: text };
            }
            text = text.split_once('\n').map_or("", |(_, next_line)| next_line);
        }
    }

    /// The next word, without taking it.
    pub fn peek(&self) -> Option<&'a str> {
        let length = self.rest.bytes().take_while(|&byte| !is_separator(byte) && byte != b';');
        Some(&self.rest[..length.count()]).filter(|word| !word.is_empty())
    }

    /// What has not been taken, as written.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Takes a word that must be there. `what` completes "expected ...", as in `"a number"`.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Problem> {
        self.next().ok_or_else(|| Problem::error(format!("expected {what}, but the line ends")))
    }

    /// Takes one of several keywords, in any case, and gives its value. Another word is a warning.
    pub fn one_of<T, const N: usize>(&mut self, choices: [(&str, T); N]) -> Result<T, Problem> {
        let mut names = [""; N];
        for place in 0..N {
            names[place] = choices[place].0;
        }
        let chosen = self.keyword(&names)?;
        Ok(choices.into_iter().nth(chosen).expect("each name has a value").1)
    }

    /// Apart from [`one_of`](Self::one_of), so that it is compiled once for all types.
    fn keyword(&mut self, names: &[&str]) -> Result<usize, Problem> {
        let word = self.word("a value")?;
        names.iter().position(|name| name.eq_ignore_ascii_case(word)).ok_or_else(|| {
            Problem::warning(format!("unknown value `{word}`")).suggest(word, names.iter().copied())
        })
    }

    /// Takes `X:1`, `X: 1` or `X : 1`, in any case, and gives the value, which is empty if the line
    /// ends first. Takes nothing if another word is next.
    pub fn labelled(&mut self, label: &str) -> Option<&'a str> {
        let name = self.peek()?.split(':').next()?;
        if !name.eq_ignore_ascii_case(label) {
            return None;
        }
        self.skip_bytes(name.len());
        self.skip_bytes(usize::from(self.rest.starts_with(':')));
        Some(self.next().unwrap_or_default())
    }

    /// Takes a word, or everything between quotes. An open quote runs to the end of the line.
    /// As in the original, a string may be left blank.
    pub fn string(&mut self) -> Result<&'a str, Problem> {
        let Some(quoted) = self.rest.strip_prefix('"') else {
            return Ok(self.next().unwrap_or_default());
        };
        let (string, rest) = quoted.split_once('"').unwrap_or((quoted, ""));
        *self = Self::new(rest);
        Ok(string)
    }

    fn skip_bytes(&mut self, count: usize) {
        *self = Self::new(&self.rest[count..]);
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let word = self.peek()?;
        self.skip_bytes(word.len());
        Some(word)
    }
}
