//! Finds the expressions in a script, and puts the helpers around those that need them.
//!
//! Lua has accepted the source, so it is well formed and nests at most 200 deep. Statements are
//! followed only as far as it takes to tell where expressions and blocks begin and end.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::edits::Edits;
use super::tokens::{Kind, Token};
use super::{Helper, may_be_costly};
use crate::fuel::Strings;

/// A table with so many fields, or a closure with so many upvalues, is too small to count.
const SMALL: usize = 8;

/// How tightly operators bind.
const COMPARISON: u8 = 3;
const JOIN: u8 = 8;
const UNARY: u8 = 11;
const POWER: u8 = 12;

fn precedence(operator: &str) -> u8 {
    match operator {
        "or" => 1,
        "and" => 2,
        "<" | ">" | "<=" | ">=" | "==" | "~=" => COMPARISON,
        "|" => 4,
        "~" => 5,
        "&" => 6,
        "<<" | ">>" => 7,
        ".." => JOIN,
        "+" | "-" => 9,
        "*" | "/" | "//" | "%" => 10,
        "^" => POWER,
        _ => 0,
    }
}

struct Expression {
    span: Range<usize>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// It cannot be a costly string.
    Cheap,
    /// A name, perhaps with fields after it.
    Path,
    /// It can give any number of values.
    Call,
    Other,
}

struct Parser<'a, 'e> {
    tokens: &'a [Token<'a>],
    at: usize,
    strings: Strings,
    edits: &'e mut Edits<'a>,
    /// Where each name is first declared as a variable, whether or not that is still in scope.
    locals: BTreeMap<&'a str, usize>,
    calls: usize,
}

pub(super) fn walk<'a>(tokens: &'a [Token<'a>], strings: Strings, edits: &mut Edits<'a>) {
    Parser { tokens, at: 0, strings, edits, locals: BTreeMap::new(), calls: 0 }.block(false);
}

impl<'a> Parser<'a, '_> {
    fn peek_at(&self, ahead: usize) -> Token<'a> {
        let end = Token { kind: Kind::Symbol, gap: "", text: "" };
        self.tokens.get(self.at + ahead).copied().unwrap_or(end)
    }

    fn peek(&self) -> &'a str {
        self.peek_at(0).text
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek_at(0);
        self.at += 1;
        token
    }

    fn accept(&mut self, text: &str) -> bool {
        let is_there = self.peek() == text;
        self.at += usize::from(is_there);
        is_there
    }

    /// Statements, with the `end` or `until` after them. While a variable waits to be closed, which
    /// `closes` tells, Lua makes no tail calls.
    fn block(&mut self, mut closes: bool) {
        let mut loop_closes = false;
        loop {
            if self.starts_expression() {
                self.expression(0);
                // The statement may now end in a bracket, and must not call the next one.
                if self.peek() == "(" {
                    self.edits.prepend(self.at, ";");
                }
                continue;
            }
            match self.take().text {
                "" | "end" | "until" => return,
                "do" | "if" | "repeat" => self.block(std::mem::take(&mut loop_closes) || closes),
                "for" => loop_closes = self.for_header(),
                "local" => closes |= self.declarations(),
                "function" => self.function_statement(),
                "return" => self.return_values(closes),
                _ => {}
            }
        }
    }

    fn starts_expression(&self) -> bool {
        match self.peek() {
            "(" | "{" | "..." | "-" | "#" | "~" | "not" | "nil" | "true" | "false" => true,
            "function" => self.peek_at(1).text == "(",
            _ => self.peek_at(0).kind != Kind::Symbol,
        }
    }

    /// The names after `local` or `for`, or a function's parameters. Tells whether one is `<close>`.
    fn declarations(&mut self) -> bool {
        if self.peek() == "function" {
            self.declare(1);
        }
        let mut closes = false;
        while self.peek_at(0).kind == Kind::Name {
            self.declare(0);
            self.take();
            if self.accept("<") {
                closes |= self.take().text == "close";
                self.take();
            }
            if !self.accept(",") {
                break;
            }
        }
        closes
    }

    /// Tells whether the loop is a generic one, which has a variable to close.
    fn for_header(&mut self) -> bool {
        self.declarations();
        let is_generic = self.take().text == "in";
        for value in self.expressions().iter().filter(|_| !is_generic) {
            self.compare(value);
        }
        is_generic
    }

    fn return_values(&mut self, closes: bool) {
        let values = self.expressions();
        // Without a tail call, each level of a recursion copies all the results again.
        if let Some(last) = values.last().filter(|last| last.form == Form::Call)
            && (closes || values.len() > 1)
        {
            self.edits.call(Helper::Passed, "", &last.span);
        }
    }

    fn function_statement(&mut self) {
        while !matches!(self.peek(), "(" | "") {
            self.take();
        }
        let upvalues = self.function_body();
        if upvalues > SMALL {
            let statement = format!(" {}({});", self.edits.name(Helper::Allocated), upvalues / 2);
            self.edits.append(self.at - 1, &statement);
        }
    }

    /// The parameters and the block. Gives the most upvalues that the function can have.
    fn function_body(&mut self) -> usize {
        let start = self.at;
        self.take();
        self.declarations();
        self.accept("...");
        self.take();
        self.block(false);
        let body = self.tokens.get(start..self.at).unwrap_or_default();
        let is_outer = |name: &&str| self.locals.get(name).is_some_and(|&first| first < start);
        body.iter().map(|token| token.text).filter(is_outer).collect::<BTreeSet<_>>().len()
    }

    fn declare(&mut self, ahead: usize) {
        self.locals.entry(self.peek_at(ahead).text).or_insert(self.at);
    }

    fn expressions(&mut self) -> Vec<Expression> {
        let mut all = Vec::new();
        while self.starts_expression() {
            all.push(self.expression(0));
            if !self.accept(",") {
                break;
            }
        }
        all
    }

    /// An expression whose operators all bind more tightly than `looser`.
    fn expression(&mut self, looser: u8) -> Expression {
        let start = self.at;
        let mut left = self.operand();
        while let level = precedence(self.peek())
            && level > looser
        {
            self.take();
            let right = self.expression(if level == POWER { UNARY } else { level });
            let form = match level {
                JOIN => {
                    let mut operands = vec![left, right];
                    while self.accept("..") {
                        operands.push(self.expression(JOIN));
                    }
                    self.replace_operator(Helper::Join, start, &operands);
                    Form::Other
                }
                POWER => {
                    self.replace_operator(Helper::Power, start, &[left, right]);
                    Form::Cheap
                }
                COMPARISON if left.form != Form::Cheap => {
                    // Lua stops at the end of the shorter string, so one side pays for both.
                    self.compare(&right);
                    Form::Cheap
                }
                ..COMPARISON => Form::Other,
                _ => Form::Cheap,
            };
            left = Expression { span: start..self.at, form };
        }
        left
    }

    fn operand(&mut self) -> Expression {
        let (start, token) = (self.at, self.take());
        let form = match token.text {
            "#" => {
                let operand = self.expression(UNARY);
                self.replace_operator(Helper::Length, start, &[operand]);
                Form::Cheap
            }
            "-" | "~" | "not" => {
                self.expression(UNARY);
                Form::Cheap
            }
            "..." => {
                self.edits.call(Helper::Passed, "", &(start..self.at));
                Form::Other
            }
            "function" => {
                let upvalues = self.function_body();
                self.allocate(upvalues, start);
                Form::Cheap
            }
            "{" => {
                let room = self.fields();
                self.allocate(room, start);
                Form::Cheap
            }
            "(" => {
                let inner = self.expression(0).form;
                self.take();
                self.suffixes(if inner == Form::Cheap { inner } else { Form::Other })
            }
            _ if token.kind == Kind::Name => self.suffixes(Form::Path),
            _ if may_be_costly(&token) => Form::Other,
            _ => Form::Cheap,
        };
        Expression { span: start..self.at, form }
    }

    fn suffixes(&mut self, mut form: Form) -> Form {
        loop {
            let (start, token) = (self.at, self.peek_at(0));
            if token.kind != Kind::String && !matches!(token.text, "." | ":" | "[" | "(" | "{") {
                return form;
            }
            self.take();
            form = match token.text {
                "." | ":" => {
                    self.take();
                    if form == Form::Path { form } else { Form::Other }
                }
                "[" => {
                    self.key();
                    Form::Other
                }
                "(" => {
                    self.expressions();
                    self.take();
                    Form::Call
                }
                "{" => {
                    let room = self.fields();
                    self.allocate(room, start);
                    Form::Call
                }
                _ => Form::Call,
            };
            self.calls += usize::from(form == Form::Call);
        }
    }

    /// What follows a `[`.
    fn key(&mut self) {
        let key = self.expression(0);
        self.compare(&key);
        self.take();
    }

    /// What follows a `{`. Gives the number of fields for which room could be taken without being
    /// paid for: Lua makes the room first, and a call among the fields may do the same again.
    fn fields(&mut self) -> usize {
        let (calls, mut count) = (self.calls, 0);
        while !matches!(self.peek(), "}" | "") {
            if self.accept("[") {
                self.key();
                self.take();
            } else if self.peek_at(1).text == "=" {
                self.at += 2;
            }
            self.expression(0);
            count += 1;
            let _ = self.accept(",") || self.accept(";");
        }
        self.take();
        if self.calls > calls { count } else { 0 }
    }

    /// Pays for the table or the function from `start` to here, before it is made.
    fn allocate(&mut self, size: usize, start: usize) {
        if size > SMALL {
            let before = format!("({}({}) and ", self.edits.name(Helper::Allocated), size / 2);
            self.edits.surround(&(start..self.at), &before, ")");
        }
    }

    fn compare(&mut self, value: &Expression) {
        if self.strings == Strings::Costly && value.form != Form::Cheap {
            self.edits.surround(&value.span, "(", ")");
            self.edits.call(Helper::Compared, "", &value.span);
        }
    }

    /// Turns `a .. b` into `helper("a b ", a, (b))`. The names are for messages.
    fn replace_operator(&mut self, helper: Helper, start: usize, operands: &[Expression]) {
        let mut names = String::new();
        for (index, Expression { span, form }) in operands.iter().enumerate() {
            if span.start > start {
                self.edits.replace(span.start - 1, if index == 0 { "" } else { "," });
            }
            let path = self.tokens.get(span.clone()).filter(|_| *form == Form::Path);
            names.extend(path.unwrap_or_default().iter().map(|token| token.text).chain([" "]));
        }
        // Only one value of the last operand counts, whatever it is or has become.
        if let Some(last) = operands.last() {
            self.edits.surround(&last.span, "(", ")");
        }
        self.edits.call(helper, &format!("\"{names}\","), &(start..self.at));
    }
}
