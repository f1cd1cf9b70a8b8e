//! Writes rows of CSV whose names a spreadsheet shows as text.

use std::io::{self, Write};

use crate::page::printable;

/// Appends rows to a file.
pub(crate) fn write_rows(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    // Some spreadsheets also split at `;`. Calling it the comment sign has cells with one quoted.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    writer.flush()?;
    out.write_all(writer.get_ref())
}

/// The cells of a row of titles, which are given with spaces between them.
pub(crate) fn titles(names: &str) -> Vec<String> {
    names.split(' ').map(str::to_owned).collect()
}

/// A name from content, as a cell that a spreadsheet will not take for a formula.
pub(crate) fn text_cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text() {
        let (mut file, names) = (Vec::new(), ["Tank_2", "a,\"b\"", " =1+1", "a;=1", "a\n=1"]);
        write_rows(&mut file, [names.map(text_cell).into()]).unwrap();
        let expected = r#"Tank_2,"a,""b""",' =1+1,"a;=1",a =1"#;
        assert_eq!(String::from_utf8(file).unwrap(), format!("{expected}\n"));
    }
}
