//! The results as text and as Markdown.

use super::Row;

/// Columns padded to line up.
pub fn text(rows: &[Row]) -> String {
    let headings = Row::HEADINGS.map(str::to_owned);
    let lines: Vec<_> = [headings].into_iter().chain(rows.iter().map(Row::cells)).collect();
    let width = |column: usize| lines.iter().map(|cells| cells[column].chars().count()).max();
    let pad = |(column, cell)| format!("{cell:0$}  ", width(column).unwrap_or(0));
    let padded = lines.iter().map(|cells| cells.iter().enumerate().map(pad).collect::<String>());
    padded.map(|line| line.trim_end().to_owned() + "\n").collect()
}

pub fn markdown(rows: &[Row]) -> String {
    let line = |cells: String| format!("| {cells} |\n");
    let rule = "|---".repeat(Row::HEADINGS.len()) + "|\n";
    let body: String = rows.iter().map(|row| line(row.cells().join(" | "))).collect();
    line(Row::HEADINGS.join(" | ")) + &rule + &body
}
