//! Files that a command writes.
//!
//! An output never replaces an input, a write-protected file, or a file of another kind than its own.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use phalanx_content::Dialect;
use phalanx_core::Registry;
use phalanx_core::save::{FileKind, is_same_file, replace_file};

use crate::failure::Failure;
use crate::interrupt;

const CANNOT_RENAME: [ErrorKind; 3] =
    [ErrorKind::PermissionDenied, ErrorKind::ReadOnlyFilesystem, ErrorKind::ResourceBusy];

/// The path that an option gives, if any, and what it writes there.
pub(crate) type OutputRequest<'a> = (&'a Option<PathBuf>, FileKind);

/// What a command reads.
pub(crate) struct Inputs<'a> {
    files: Vec<PathBuf>,
    /// The folders of content, with links resolved.
    folders: Vec<PathBuf>,
    dialect: &'a Dialect,
}

impl<'a> Inputs<'a> {
    pub(crate) fn new<'p>(
        files: impl IntoIterator<Item = &'p Path>,
        folders: &[PathBuf],
        registry: &'a Registry,
    ) -> Self {
        Self {
            files: files.into_iter().map(Path::to_owned).collect(),
            folders: folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect(),
            dialect: registry.dialect(),
        }
    }

    /// Whether a path, or what it links to, is inside a folder of content.
    pub(crate) fn is_in_content(&self, path: &Path) -> bool {
        let places = [Path::new(".").join(path).with_file_name(""), path.to_owned()];
        let mut places = places.iter().filter_map(|place| place.canonicalize().ok());
        places.any(|place| self.folders.iter().any(|folder| place.starts_with(folder)))
    }

    fn refusal(&self, path: &Path) -> Option<&'static str> {
        let real = path.canonicalize().unwrap_or_default();
        let names =
            [path, &real].map(|path| path.file_name().unwrap_or_default().to_string_lossy());
        if self.files.iter().any(|input| is_same_file(path, input)) {
            Some("it is the scenario or another input")
        } else if names.iter().any(|name| name.to_lowercase().ends_with(".ini")) {
            Some("an .ini file is content")
        } else if names.iter().any(|name| self.dialect.is_content(name)) && self.is_in_content(path)
        {
            Some("a file of that name in that folder is content")
        } else {
            None
        }
    }
}

/// An open file that names itself in its errors. What it held stays until the first write.
pub(crate) struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    is_new: bool,
    is_untouched: bool,
}

impl Output {
    /// Opens the files that were asked for, and from then on has Ctrl-C wait for them.
    ///
    /// The `late` ones are only checked, since they are written all at once at the end.
    pub(crate) fn create_all<const N: usize>(
        wanted: [OutputRequest<'_>; N],
        late: &[OutputRequest<'_>],
        inputs: &Inputs<'_>,
    ) -> Result<[Option<Self>; N], Failure> {
        interrupt::defer();
        let mut outputs = Vec::<Option<Self>>::new();
        for (index, &(path, kind)) in wanted.iter().chain(late).enumerate() {
            let open = |path: &PathBuf| {
                let is_taken = outputs.iter().flatten().any(|it| is_same_file(path, &it.path));
                let taken = is_taken.then_some("another option writes to it");
                let refusal = inputs.refusal(path).or(taken).map(io::Error::other);
                let vetted = refusal.map_or_else(|| kind.check(path), Err);
                // Opening a pipe and closing it again would end its reader.
                let is_stream = path.exists() && !path.is_file();
                let opened = vetted
                    .and_then(|()| (index < N || !is_stream).then(|| Self::open(path)).transpose());
                opened.map_err(|cause| Failure::write(path, cause))
            };
            outputs.push(path.as_ref().map(open).transpose()?.flatten());
        }
        let mut outputs = outputs.into_iter();
        Ok(std::array::from_fn(|_| outputs.next().flatten()))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.file().and_then(write).map_err(|cause| Failure::write(&self.path, cause))
    }

    /// Writes the whole file at once, so that a failure leaves what it held.
    pub(crate) fn replace(
        mut self,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if !self.path.is_file() {
            // Opening a pipe again would wait for a reader, who may have gone.
            self.write(|out| write(out))?;
            return self.close();
        }
        replace(&self.path, write)?;
        self.is_untouched = false;
        Ok(())
    }

    /// Dropping the file would hide a failure to write its end.
    pub(crate) fn close(mut self) -> Result<(), Failure> {
        self.write(Write::flush)
    }

    fn open(path: &Path) -> io::Result<Self> {
        let is_new = path.symlink_metadata().is_err();
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
        let file = BufWriter::with_capacity(1 << 16, file);
        Ok(Self { path: path.to_owned(), file, is_new, is_untouched: true })
    }

    fn file(&mut self) -> io::Result<&mut BufWriter<File>> {
        // A pipe or a device has nothing to empty.
        if std::mem::take(&mut self.is_untouched) && self.path.is_file() {
            self.file.get_ref().set_len(0)?;
        }
        Ok(&mut self.file)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file()?.flush()
    }
}

/// A command that fails before it starts leaves no empty files.
impl Drop for Output {
    fn drop(&mut self) {
        if self.is_new && self.is_untouched {
            fs::remove_file(&self.path).ok();
        }
    }
}

/// Writes a file all at once, or in place where its folder or its mount allows no rename.
pub(crate) fn replace(
    path: &Path,
    write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let outcome = match replace_file(path, |out| write(out)) {
        Err(error) if CANNOT_RENAME.contains(&error.kind()) => {
            File::create(path).and_then(|file| {
                let mut out = BufWriter::new(file);
                write(&mut out).and_then(|()| out.flush())
            })
        }
        outcome => outcome,
    };
    outcome.map_err(|cause| Failure::write(path, cause))
}
