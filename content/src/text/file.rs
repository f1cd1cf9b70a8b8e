//! Reads a file of bounded size as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::decode::decode;
use crate::diagnostics::{Diagnostic, Source};
use crate::limits;

pub(crate) fn open_source(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let name = path.display().to_string();
    match read_bounded(path) {
        Ok(bytes) => decode_source(name, bytes),
        Err(error) => {
            Err(Diagnostic::error(format!("cannot read `{name}`: {error}")).in_file(name))
        }
    }
}

pub(crate) fn decode_source(name: String, bytes: Vec<u8>) -> Result<Arc<Source>, Diagnostic> {
    if bytes.len() > limits::FILE_BYTES {
        let message = format!("the file is over the limit of {} MiB", limits::FILE_BYTES >> 20);
        return Err(Diagnostic::error(message).in_file(name));
    }
    let text = decode(bytes).map_err(|error| error.in_file(&name))?;
    Ok(Arc::new(Source { name, text }))
}

/// Stops one byte past the limit, which is enough to tell that a file is over it.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let most = limits::FILE_BYTES as u64 + 1;
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
