//! Files that a command writes.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::page::printable;

/// An open file that names itself in its errors.
pub(crate) struct Output {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Output {
    /// Opens the files that were asked for. Unless all of them can be, none is changed.
    pub(crate) fn create_all<const N: usize>(
        paths: [&Option<PathBuf>; N],
        scenario: Option<&Path>,
    ) -> Result<[Option<Self>; N], Failure> {
        let wanted = || paths.into_iter().flatten();
        let new: Vec<_> = wanted().filter(|path| path.symlink_metadata().is_err()).collect();
        let mut outputs = [const { None }; N];
        for (index, path) in paths.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let earlier = paths[..index].iter().copied().flatten();
            match vet(path, scenario, earlier).and_then(|()| Self::open(path)) {
                Ok(output) => outputs[index] = Some(output),
                Err(cause) => {
                    drop(outputs);
                    new.iter().for_each(|path| drop(fs::remove_file(path)));
                    return Err(Failure::write(path, cause));
                }
            }
        }
        // A pipe or a device has nothing to empty.
        for output in outputs.iter_mut().flatten().filter(|output| output.path.is_file()) {
            output.write(|file| file.get_ref().set_len(0))?;
        }
        Ok(outputs)
    }

    pub(crate) fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        write(&mut self.file).map_err(|cause| Failure::write(&self.path, cause))
    }

    /// Dropping the file would hide a failure to write its end.
    pub(crate) fn close(mut self) -> Result<(), Failure> {
        self.write(Write::flush)
    }

    fn open(path: &Path) -> io::Result<Self> {
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
        Ok(Self { path: path.to_owned(), file: BufWriter::with_capacity(1 << 16, file) })
    }
}

/// Refuses a path that leads to an input, or to one of the `earlier` outputs.
fn vet<'a>(
    path: &Path,
    scenario: Option<&Path>,
    mut earlier: impl Iterator<Item = &'a PathBuf>,
) -> io::Result<()> {
    // Comparing opens both, which for a pipe would block.
    let is_same = |other: &Path| {
        path.is_file() && other.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
    };
    let is_ini = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ini"));
    let objection = if scenario.is_some_and(is_same) {
        "it is the scenario"
    } else if is_ini(path) || path.canonicalize().is_ok_and(|real| is_ini(&real)) {
        "an .ini file is content"
    } else if earlier.any(|other| is_same(other)) {
        "another option writes to it"
    } else {
        return Ok(());
    };
    Err(io::Error::other(objection))
}

/// Text as one cell of a CSV file, which a spreadsheet will not take for a formula.
pub(crate) fn csv_cell(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| character.is_alphanumeric() || character == '_') {
        return text.into();
    }
    let text = printable(text).replace('"', "\"\"");
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{text}\"").into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn cells_stay_text() {
        let cells = ["Tank_2", "a,\"b\"", "=1+1"].map(super::csv_cell);
        assert_eq!(cells, ["Tank_2", r#""a,""b""""#, r#""'=1+1""#]);
    }
}
