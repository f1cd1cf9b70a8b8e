//! Parameters that each instance fills in.

use std::iter::Peekable;

use phalanx_content::{Diagnostic, Field, Location, OptionalField, Problem, Reader, Words};

use super::{Arguments, Text, Value};
use crate::object::Setup;

/// The most names, numbers and signs in one formula. It also bounds how deeply one nests.
const MOST_TOKENS: usize = 100;

/// The value of a key that may depend on an object's [`Arguments`].
///
/// It is a plain [`Value`], an argument such as `$target`, or a formula such as `$fire * 2 + 5`.
#[derive(Clone, Debug, Default)]
pub struct Operand {
    term: Term,
    location: Option<Location>,
}

#[derive(Clone, Debug)]
enum Term {
    Value(Value),
    Argument(Text),
    Operation(fn(f64, f64) -> f64, Box<[Term; 2]>),
}

impl Default for Term {
    fn default() -> Self {
        Self::Value(Value::Nil)
    }
}

impl Operand {
    /// What `$name` would read as.
    pub fn argument(name: &str) -> Self {
        Self { term: Term::Argument(name.into()), location: None }
    }

    /// Its value. That is nil for a missing argument, and for a formula that has no number to give.
    pub fn evaluate(&self, arguments: &Arguments) -> Value {
        self.term.evaluate(arguments)
    }

    /// Warns of each argument that the template does not declare. Call it from `Module::install`.
    pub fn check(&self, setup: &mut Setup<'_>) {
        let declared = setup.part::<Arguments>().cloned().unwrap_or_default();
        let known = || declared.iter().map(|(name, _)| &**name).chain(Arguments::STANDARD);
        self.term.arguments(&mut |name| {
            if !known().any(|each| each == name) {
                let warning = Diagnostic::warning(format!("unknown parameter `{name}`"))
                    .suggest(name, known())
                    .help("declare it among the object's `Parameters`, with a default");
                setup.diagnose(self.placed(warning));
            }
        });
    }

    /// Like [`check`](Self::check), and a plain value that is not a number is an error.
    pub fn check_number(&self, setup: &mut Setup<'_>) {
        self.check(setup);
        if matches!(&self.term, Term::Value(value) if value.number().is_none()) {
            let error = Diagnostic::error("expected a number, or a formula with a `$parameter`");
            setup.diagnose(self.placed(error));
        }
    }

    fn placed(&self, diagnostic: Diagnostic) -> Diagnostic {
        self.location.iter().cloned().fold(diagnostic, Diagnostic::at)
    }
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self { term: Term::Value(value), location: None }
    }
}

impl Term {
    fn evaluate(&self, arguments: &Arguments) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Argument(name) => arguments.get(name).cloned().unwrap_or_default(),
            Self::Operation(operation, terms) => {
                let [left, right] = terms.each_ref().map(|term| term.evaluate(arguments).number());
                let result = left.zip(right).map(|(left, right)| operation(left, right));
                result.filter(|result| !result.is_nan()).map_or(Value::Nil, Value::Number)
            }
        }
    }

    fn arguments(&self, visit: &mut impl FnMut(&str)) {
        match self {
            Self::Value(_) => {}
            Self::Argument(name) => visit(name),
            Self::Operation(_, terms) => terms.iter().for_each(|term| term.arguments(visit)),
        }
    }
}

impl Field for Operand {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let text = words.rest().split("//").next().unwrap_or_default();
        let is_formula = text.contains('$') && !text.starts_with('"');
        let term = if is_formula { formula(text)? } else { Term::Value(reader.value(words)?) };
        // Either takes the rest of the line.
        words.for_each(drop);
        *self = Self { term, location: reader.location() };
        Ok(())
    }
}

impl OptionalField for Operand {
    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem> {
        reader.value(words).map(Some)
    }
}

type Tokens<'a> = Peekable<std::vec::IntoIter<&'a str>>;

fn formula(mut text: &str) -> Result<Term, Problem> {
    let mut tokens = Vec::new();
    while let Some(first) = {
        text = text.trim_start();
        text.chars().next()
    } {
        if tokens.len() == MOST_TOKENS {
            let message = format!("the formula has more than the limit of {MOST_TOKENS} parts");
            return Err(Problem::error(message));
        }
        let in_word = |each: char| each.is_alphanumeric() || matches!(each, '$' | '_' | '.');
        let word = text.find(|each| !in_word(each)).unwrap_or(text.len());
        let (token, rest) = text.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        text = rest;
    }
    let mut tokens = tokens.into_iter().peekable();
    let term = sum(&mut tokens)?;
    tokens.next().map_or(Ok(term), |extra| Err(expected("one of `+ - * /`", Some(extra))))
}

fn sum(tokens: &mut Tokens<'_>) -> Result<Term, Problem> {
    let mut term = product(tokens)?;
    while let Some(sign) = tokens.next_if(|&token| matches!(token, "+" | "-")) {
        term = operation(sign, term, product(tokens)?);
    }
    Ok(term)
}

fn product(tokens: &mut Tokens<'_>) -> Result<Term, Problem> {
    let mut term = factor(tokens)?;
    while let Some(sign) = tokens.next_if(|&token| matches!(token, "*" | "/")) {
        term = operation(sign, term, factor(tokens)?);
    }
    Ok(term)
}

fn factor(tokens: &mut Tokens<'_>) -> Result<Term, Problem> {
    match tokens.next() {
        Some("-") => Ok(operation("-", Term::Value(Value::Integer(0)), factor(tokens)?)),
        Some("(") => match (sum(tokens)?, tokens.next()) {
            (term, Some(")")) => Ok(term),
            (_, other) => Err(expected("`)`", other)),
        },
        Some(word) if word.len() > 1 && word.starts_with('$') => {
            Ok(Term::Argument(word[1..].into()))
        }
        token => {
            let number = token.map(Value::of_word).filter(|value| value.number().is_some());
            number.map(Term::Value).ok_or_else(|| expected("a number or a `$parameter`", token))
        }
    }
}

fn operation(sign: &str, left: Term, right: Term) -> Term {
    let operation: fn(f64, f64) -> f64 = match sign {
        "+" => |left, right| left + right,
        "-" => |left, right| left - right,
        "*" => |left, right| left * right,
        _ => |left, right| left / right,
    };
    Term::Operation(operation, Box::new([left, right]))
}

fn expected(what: &str, found: Option<&str>) -> Problem {
    match found {
        Some(token) => Problem::error(format!("expected {what}, found `{token}`")),
        None => Problem::error(format!("expected {what}, but the formula ends")),
    }
}
