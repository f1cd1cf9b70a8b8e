//! Reads a file of bounded size as text.

use std::path::Path;
use std::sync::Arc;

use super::decode::decode;
use super::stored::StoredFile;
use crate::diagnostics::{Diagnostic, Source};
use crate::limits;

pub(crate) fn open_source(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    read_source(&StoredFile::loose(path, ""))
}

pub(crate) fn read_source(file: &StoredFile) -> Result<Arc<Source>, Diagnostic> {
    decode_source(file.name(), file.read(limits::FILE_BYTES)?)
}

pub(crate) fn decode_source(name: String, bytes: Vec<u8>) -> Result<Arc<Source>, Diagnostic> {
    if bytes.len() > limits::FILE_BYTES {
        let message = format!("the file is over the limit of {} MiB", limits::FILE_BYTES >> 20);
        return Err(Diagnostic::error(message).in_file(name));
    }
    let text = decode(bytes).map_err(|error| error.in_file(&name))?;
    Ok(Arc::new(Source { name, text }))
}
