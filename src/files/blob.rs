//! The contents of one file, wherever they are kept.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::stretch::StretchReader;
use crate::results::{Digest, Fingerprinted};
use crate::text::{InputError, Lang, Phrase, Text, phrase, show};

const MAX_SPOOLED_BYTES: u64 = 2 << 30;

/// Cheap to clone. Nothing is read until it is asked for.
#[derive(Clone, Debug)]
pub struct Blob {
    label: Arc<str>,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    /// The label is the path, unless one is given.
    Disk(Option<Arc<Path>>),
    Memory(Arc<[u8]>),
    Embedded(&'static [u8]),
    Stretch(Arc<Mutex<File>>, Range<u64>),
    Refused(Arc<(Refusal, Phrase)>),
}

/// Why a file that has a name has no contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    /// A link, a pipe, a device, or a zip entry that points outside its zip.
    NotAFile,
    Unreadable,
}

pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

impl Blob {
    pub fn on_disk(path: &Path) -> Self {
        let not_unicode = path.to_str().is_none().then(|| path.into());
        Self {
            label: path.to_string_lossy().into(),
            place: Place::Disk(not_unicode),
        }
    }

    /// A file that messages call by another name than its path.
    pub fn on_disk_as(label: &str, path: &Path) -> Self {
        Self {
            label: label.into(),
            place: Place::Disk(Some(path.into())),
        }
    }

    pub fn in_memory(label: impl Into<Arc<str>>, bytes: impl AsRef<[u8]>) -> Self {
        Self {
            label: label.into(),
            place: Place::Memory(bytes.as_ref().into()),
        }
    }

    pub fn embedded(label: impl Into<Arc<str>>, bytes: &'static [u8]) -> Self {
        Self {
            label: label.into(),
            place: Place::Embedded(bytes),
        }
    }

    /// All of an open regular file, such as a program's output.
    pub fn from_file(label: impl Into<Arc<str>>, file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        Ok(Self::stretch(label, Arc::new(Mutex::new(file)), 0..size))
    }

    /// Keeps what can be read only once, such as stdin, in a temporary file.
    pub fn spooled(label: impl Into<Arc<str>>, source: impl Read) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        if io::copy(&mut source.take(MAX_SPOOLED_BYTES + 1), &mut file)? > MAX_SPOOLED_BYTES {
            return Err(io::Error::other(phrase!(
                "the stream is longer than the limit of {}",
                "длина потока превышает ограничение в {}",
                show::bytes(MAX_SPOOLED_BYTES)
            )));
        }
        Self::from_file(label, file)
    }

    pub(super) fn stretch(
        label: impl Into<Arc<str>>,
        file: Arc<Mutex<File>>,
        range: Range<u64>,
    ) -> Self {
        Self {
            label: label.into(),
            place: Place::Stretch(file, range),
        }
    }

    pub fn refused(label: impl Into<Arc<str>>, refusal: Refusal, reason: Phrase) -> Self {
        Self {
            label: label.into(),
            place: Place::Refused(Arc::new((refusal, reason))),
        }
    }

    /// The same contents under another label. Not for a file on disk, whose label is its path.
    pub(super) fn labelled(self, label: String) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }

    /// Its path as messages give it, such as `class/anna.zip/lcs.cpp`.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(not_unicode) => {
                Some(not_unicode.as_deref().unwrap_or(Path::new(&*self.label)))
            }
            _ => None,
        }
    }

    pub fn refusal(&self) -> Option<(Refusal, &Phrase)> {
        match &self.place {
            Place::Refused(refused) => Some((refused.0, &refused.1)),
            _ => None,
        }
    }

    /// Each reader has a position of its own.
    pub fn open(&self) -> Result<Box<dyn ReadSeek>, InputError> {
        Ok(self.open_sized()?.0)
    }

    fn open_sized(&self) -> Result<(Box<dyn ReadSeek>, u64), InputError> {
        if let Some(path) = self.path() {
            let file = File::open(path).map_err(|error| self.io_error(&error))?;
            let size = file
                .metadata()
                .map_err(|error| self.io_error(&error))?
                .len();
            return Ok((Box::new(file), size));
        }
        let reader: Box<dyn ReadSeek> = match &self.place {
            Place::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Place::Embedded(bytes) => Box::new(Cursor::new(*bytes)),
            Place::Stretch(file, range) => {
                Box::new(StretchReader::new(file.clone(), range.clone()))
            }
            Place::Disk(_) | Place::Refused(_) => Box::new(io::empty()),
        };
        Ok((reader, self.size()?))
    }

    pub fn size(&self) -> Result<u64, InputError> {
        match &self.place {
            Place::Disk(_) => {
                let metadata = fs::metadata(self.path().unwrap_or(Path::new("")));
                metadata
                    .map(|metadata| metadata.len())
                    .map_err(|error| self.io_error(&error))
            }
            Place::Memory(bytes) => Ok(bytes.len() as u64),
            Place::Embedded(bytes) => Ok(bytes.len() as u64),
            Place::Stretch(_, range) => Ok(range.end - range.start),
            Place::Refused(refused) => Err(InputError::in_file(&self.label, &refused.1)),
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, InputError> {
        let (reader, size) = self.open_sized()?;
        Text::read_bytes_from(&self.label, reader, size)
    }

    /// The same file held in memory if it has at most `limit` bytes, so that it is read just once.
    pub fn loaded(&self, limit: u64) -> Result<Self, InputError> {
        if matches!(self.place, Place::Memory(_) | Place::Embedded(_)) {
            return Ok(self.clone());
        }
        let (mut reader, size) = self.open_sized()?;
        if size > limit {
            return Ok(self.clone());
        }
        // A read that stops just at the stated size has met the end, and needs no second call to show it.
        let mut bytes = vec![0; size as usize + 1];
        let count = reader.read(&mut bytes).map_err(|it| self.io_error(&it))?;
        bytes.truncate(count);
        if count as u64 != size {
            bytes = Text::read_bytes_from(&self.label, bytes.as_slice().chain(reader), size)?;
        }
        Ok(Self::in_memory(self.label.clone(), bytes))
    }

    /// The contents, if they are in memory.
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match &self.place {
            Place::Memory(bytes) => Some(bytes),
            Place::Embedded(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The first `size` bytes, or all if there are fewer.
    pub fn head(&self, size: usize) -> Result<Vec<u8>, InputError> {
        let mut head = Vec::new();
        self.open()?
            .take(size as u64)
            .read_to_end(&mut head)
            .map_err(|error| self.io_error(&error))?;
        Ok(head)
    }

    pub fn hash(&self) -> Result<blake3::Hash, InputError> {
        if let Some(bytes) = self.as_bytes() {
            return Ok(blake3::hash(bytes));
        }
        let mut hasher = blake3::Hasher::new();
        hasher
            .update_reader(self.open()?)
            .map_err(|error| self.io_error(&error))?;
        Ok(hasher.finalize())
    }

    pub fn io_error(&self, error: &io::Error) -> InputError {
        InputError::io(&self.label, error)
    }
}

/// A file counts as its contents or, if it has none, as the reason why.
impl Fingerprinted for Blob {
    fn feed(&self, digest: &mut Digest) {
        let contents = self.hash();
        let refusal = contents.as_ref().err();
        let reason = refusal.map(|error| error.cause.get(Lang::En));
        (contents.as_ref().ok(), reason).feed(digest);
    }
}
