//! Reads the index of a `.big` archive.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use phalanx_content::{Diagnostic, StoredFile};

const HEADER: u64 = 16;
/// An offset, a size and the zero that ends an empty path.
const LEAST_ENTRY: u64 = 9;
const MOST_ENTRIES: u64 = 1_000_000;
const LONGEST_PATH: u64 = 1024;
/// Tools store equal files once, but a small archive must not stand for gigabytes.
const MOST_SHARING: u64 = 64;

/// Whether a file is meant as an archive. Launchers give the archives of mods other endings.
pub(super) fn is_archive(path: &Path) -> bool {
    let mut start = [0; 4];
    let mut read = || File::open(path)?.read_exact(&mut start);
    path.is_file()
        && (path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("big"))
            || read().is_ok() && [b"BIGF", b"BIG4"].contains(&&start))
}

/// The files in an archive, in the order of its index.
pub(super) fn entries(path: &Path) -> Result<Vec<StoredFile>, Diagnostic> {
    read_index(path).map_err(|cause| {
        let name = path.display().to_string();
        Diagnostic::error(format!("cannot read the archive `{name}`: {cause}")).in_file(name)
    })
}

fn read_index(path: &Path) -> io::Result<Vec<StoredFile>> {
    let refuse = |cause: String| Err(io::Error::other(cause));
    let file = File::open(path)?;
    let (length, mut input) = (file.metadata()?.len(), BufReader::new(file));
    if length < HEADER {
        return refuse(format!("it has only {length} bytes, and a header takes {HEADER}"));
    }
    let [signature, _, count, _] = words(&mut input)?;
    match &signature.to_be_bytes() {
        b"BIGF" => {}
        b"BIG4" => return refuse("it is a BIG4 archive, from a later game than Zero Hour".into()),
        _ => return refuse("it does not start with `BIGF`".into()),
    }
    let count = u64::from(count);
    if count > (length - HEADER) / LEAST_ENTRY {
        return refuse(format!(
            "its {length} bytes cannot hold the {count} entries that it counts"
        ));
    } else if count > MOST_ENTRIES {
        return refuse(format!("it has {count} entries, and the limit is {MOST_ENTRIES}"));
    }

    let (mut files, mut total) = (Vec::new(), 0);
    for number in 1..=count {
        let cut_short = |_| io::Error::other(format!("it ends inside entry {number} of its index"));
        let [offset, size] = words(&mut input).map_err(cut_short)?.map(u64::from);
        let mut name = Vec::new();
        input.by_ref().take(LONGEST_PATH + 1).read_until(0, &mut name)?;
        if name.pop() != Some(0) {
            return refuse(format!("the path of entry {number} of its index has no end"));
        }
        let name = String::from_utf8(name)
            .unwrap_or_else(|other| other.as_bytes().iter().copied().map(char::from).collect());
        let bytes = if size == 0 { 0..0 } else { offset..offset + size };
        if bytes.end > length {
            let (name, end) = (name.escape_debug(), bytes.end);
            return refuse(format!("`{name}` ends at byte {end}, but there are only {length}"));
        }
        total += size;
        files.push(StoredFile::packed(path, &name, bytes));
    }
    if total / MOST_SHARING > length {
        return refuse(format!("its entries overlap, and add up to {total} bytes of its {length}"));
    }
    Ok(files)
}

fn words<const N: usize>(input: &mut impl Read) -> io::Result<[u32; N]> {
    let mut words = [[0; 4]; N];
    input.read_exact(words.as_flattened_mut())?;
    Ok(words.map(u32::from_be_bytes))
}
