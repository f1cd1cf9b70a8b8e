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
    ///
    /// The `save` is only checked, since it is replaced all at once at the end.
    pub(crate) fn create_all<'a, const N: usize>(
        paths: [&'a Option<PathBuf>; N],
        save: &'a Option<PathBuf>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<[Option<Self>; N], Failure> {
        let inputs = Vec::from_iter(inputs);
        let wanted = || paths.into_iter().flatten();
        let new: Vec<_> = wanted().filter(|path| path.symlink_metadata().is_err()).collect();
        let mut outputs = [const { None }; N];
        let opened = paths.into_iter().enumerate().try_for_each(|(index, path)| {
            let Some(path) = path else { return Ok(()) };
            let earlier = paths[..index].iter().copied().flatten();
            let output = vet(path, &inputs, earlier).and_then(|()| Self::open(path));
            outputs[index] = Some(output.map_err(|cause| Failure::write(path, cause))?);
            Ok(())
        });
        let vet_save = |path: &PathBuf| {
            let vetted = vet(path, &inputs, wanted()).and_then(|()| has_room(path));
            vetted.map_err(|cause| Failure::write(path, cause))
        };
        if let Err(failure) = opened.and_then(|()| save.iter().try_for_each(vet_save)) {
            drop(outputs);
            new.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(failure);
        }
        // A pipe or a device has nothing to empty.
        for output in outputs.iter_mut().flatten().filter(|output| output.path.is_file()) {
            output.write(|file| file.get_ref().set_len(0))?;
        }
        Ok(outputs)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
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

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Finds out before a long run whether a file could be put here.
fn has_room(path: &Path) -> io::Result<()> {
    match File::create_new(path) {
        Ok(_) => fs::remove_file(path),
        Err(_) if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}

/// Refuses a path that leads to an input, or to one of the `earlier` outputs.
fn vet<'a>(
    path: &Path,
    inputs: &[&Path],
    mut earlier: impl Iterator<Item = &'a PathBuf>,
) -> io::Result<()> {
    // Comparing opens both, which for a pipe would block.
    let is_same = |other: &Path| {
        path.is_file() && other.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
    };
    let is_ini = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ini"));
    let objection = if inputs.iter().any(|input| is_same(input)) {
        "it is the scenario or another input"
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
