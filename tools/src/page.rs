//! Lays out text for a terminal or a browser. Whatever passes through here cannot control either.

use std::fmt::{self, Display};

use anstyle::Style;
pub(crate) use comfy_table::CellAlignment as Align;
use comfy_table::{Table, presets};
use unicode_width::UnicodeWidthStr;

const HEADING: Style = Style::new().bold();
const WIDTH: usize = 100;
/// A cell that is wider than this would push the columns after it too far.
const WIDEST_CELL: usize = WIDTH * 2 / 3;
/// The last cell pushes nothing, but a table counts its width in 16 bits.
const WIDEST_LAST_CELL: usize = 1 << 12;

#[derive(Default)]
pub(crate) struct Page {
    text: String,
    is_html: bool,
}

impl Page {
    /// One that gives the inside of an HTML `body`.
    pub(crate) fn html() -> Self {
        Self { text: String::new(), is_html: true }
    }

    /// How many rows a table that lists the largest of something should have.
    pub(crate) fn most_rows(&self) -> usize {
        if self.is_html { 25 } else { 6 }
    }

    /// Starts a section.
    pub(crate) fn heading(&mut self, text: impl Display) {
        let (gap, text) = (if self.text.is_empty() { "" } else { "\n" }, text.to_string());
        self.text += &match self.is_html {
            true => format!("<h2>{}</h2>\n", escaped(&text)),
            false => format!("{gap}{HEADING}{}{HEADING:#}\n", printable(&text)),
        };
    }

    pub(crate) fn line(&mut self, text: impl Display) {
        let text = text.to_string();
        self.text += &match self.is_html {
            true => format!("<p>{}</p>\n", escaped(&text)),
            false => format!("  {}\n", printable(text.trim_end())),
        };
    }

    /// Keeps two tables apart.
    pub(crate) fn gap(&mut self) {
        self.text.push('\n');
    }

    /// Items with commas between them, on as many lines as they need.
    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = impl Display>) {
        let mut line = String::new();
        for item in items.into_iter().map(|item| item.to_string()) {
            if !line.is_empty() {
                line += ", ";
                if line.width() + item.width() > WIDTH {
                    self.line(std::mem::take(&mut line));
                }
            }
            line += &item;
        }
        self.line(line);
    }

    /// Names, each with its value.
    pub(crate) fn facts<'a>(&mut self, facts: impl IntoIterator<Item = (&'a str, String)>) {
        let rows = facts.into_iter().map(|(name, value)| [name.to_owned(), value]);
        self.rows([Align::Left; 2], rows);
    }

    /// Rows under column titles.
    pub(crate) fn table<const N: usize>(
        &mut self,
        columns: [(&str, Align); N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let (titles, aligns) =
            (columns.map(|(title, _)| title.to_owned()), columns.map(|(_, align)| align));
        match self.is_html {
            true => self.html_table(Some(titles), aligns, rows),
            false => self.rows(aligns, std::iter::once(titles).chain(rows)),
        }
    }

    fn html_table<const N: usize>(
        &mut self,
        titles: Option<[String; N]>,
        aligns: [Align; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        self.text += "<table>\n";
        for (tag, row) in
            titles.map(|it| ("th", it)).into_iter().chain(rows.into_iter().map(|it| ("td", it)))
        {
            self.text += "<tr>";
            for (cell, align) in row.iter().zip(aligns) {
                let class = if align == Align::Right { " class=\"number\"" } else { "" };
                self.text += &format!("<{tag}{class}>{}</{tag}>", escaped(cell));
            }
            self.text += "</tr>\n";
        }
        self.text += "</table>\n";
    }

    /// Rows whose cells line up. A row with a very wide cell is left out of the alignment.
    pub(crate) fn rows<const N: usize>(
        &mut self,
        aligns: [Align; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        if self.is_html {
            return self.html_table(None, aligns, rows);
        }
        let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
        let fits = |row: &&[String; N]| {
            row.split_last().is_some_and(|(last, rest)| {
                last.width() <= WIDEST_LAST_CELL
                    && rest.iter().all(|cell| cell.width() <= WIDEST_CELL)
            })
        };
        let mut table = Table::new();
        table.load_style(presets::NOTHING).add_rows(rows.iter().filter(fits));
        for (column, align) in table.column_iter_mut().zip(aligns) {
            column.set_padding((0, 2)).set_cell_alignment(align);
        }
        let mut aligned = table.lines();
        for row in &rows {
            let line = if fits(&row) { aligned.next() } else { None };
            self.line(line.unwrap_or_else(|| row.join("  ")));
        }
    }
}

impl Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Replaces whatever could move the cursor, start an escape sequence or reorder the text.
pub(crate) fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' | '\r' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(harmless).collect()
}

pub(crate) fn escaped(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let end = text.len();
    (3..digits).step_by(3).for_each(|from_end| text.insert(end - from_end, ','));
    text
}

/// A number and a noun whose plural takes an s.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub(crate) fn bytes(bytes: u64) -> String {
    match bytes as f64 / 1024.0 {
        kibibytes @ ..1024.0 => format!("{kibibytes:.1} KiB"),
        kibibytes => format!("{:.1} MiB", kibibytes / 1024.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let numbers = [0, 999, 1000, -123_456, 1_234_567];
        assert_eq!(numbers.map(grouped), ["0", "999", "1,000", "-123,456", "1,234,567"]);
    }

    #[test]
    fn columns_line_up_by_their_width_on_screen() {
        let mut page = Page::default();
        let rows = [["戦車", "7"], ["a\x1bb", "12"]].map(|row| row.map(String::from));
        page.rows([Align::Left, Align::Right], rows);
        assert_eq!(page.to_string(), "  戦車   7\n  a\u{fffd}b   12\n");
    }

    #[test]
    fn a_very_wide_cell_moves_no_other_row() {
        let (mut page, wide) = (Page::default(), "w".repeat(70_000));
        let rows = [["a", "1"], [&wide, "2"], ["b", &wide], ["ccc", "4"]];
        page.rows([Align::Left; 2], rows.map(|row| row.map(String::from)));
        assert_eq!(page.to_string(), format!("  a    1\n  {wide}  2\n  b  {wide}\n  ccc  4\n"));
    }
}
