//! The contents of one file, wherever they are kept.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::results::Excerpt;
use crate::text::{CleanReader, Encoding, InputError, Phrase, Sample, Text, show};

/// How much of a large file its encoding is told by.
const SAMPLE_BYTES: u64 = 64 * 1024;

const MAX_SPOOLED_BYTES: u64 = 2 << 30;

/// Cheap to clone. Nothing is read until it is asked for.
#[derive(Clone, Debug)]
pub struct Blob {
    label: Arc<str>,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    /// The label is the path, unless that is not Unicode.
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
        Self { label: path.to_string_lossy().into(), place: Place::Disk(not_unicode) }
    }

    pub fn in_memory(label: impl Into<Arc<str>>, bytes: impl AsRef<[u8]>) -> Self {
        Self { label: label.into(), place: Place::Memory(bytes.as_ref().into()) }
    }

    pub fn embedded(label: impl Into<Arc<str>>, bytes: &'static [u8]) -> Self {
        Self { label: label.into(), place: Place::Embedded(bytes) }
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
            return Err(io::Error::other(format!(
                "the stream is longer than the limit of {}",
                show::bytes(MAX_SPOOLED_BYTES)
            )));
        }
        Self::from_file(label, file)
    }

    pub(super) fn stretch(label: impl Into<Arc<str>>, file: Arc<Mutex<File>>, range: Range<u64>) -> Self {
        Self { label: label.into(), place: Place::Stretch(file, range) }
    }

    pub fn refused(label: impl Into<Arc<str>>, refusal: Refusal, reason: Phrase) -> Self {
        Self { label: label.into(), place: Place::Refused(Arc::new((refusal, reason))) }
    }

    /// Its path as messages give it, such as `class/anna.zip/lcs.cpp`.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(not_unicode) => Some(not_unicode.as_deref().unwrap_or(Path::new(&*self.label))),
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
            let size = file.metadata().map_err(|error| self.io_error(&error))?.len();
            return Ok((Box::new(file), size));
        }
        let reader: Box<dyn ReadSeek> = match &self.place {
            Place::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Place::Embedded(bytes) => Box::new(Cursor::new(*bytes)),
            Place::Stretch(file, range) => Box::new(StretchReader { file: file.clone(), range: range.clone(), at: 0 }),
            Place::Disk(_) | Place::Refused(_) => Box::new(io::empty()),
        };
        Ok((reader, self.size()?))
    }

    pub fn size(&self) -> Result<u64, InputError> {
        match &self.place {
            Place::Disk(_) => {
                let metadata = fs::metadata(self.path().unwrap_or(Path::new("")));
                metadata.map(|metadata| metadata.len()).map_err(|error| self.io_error(&error))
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
        let (reader, size) = self.open_sized()?;
        if size > limit {
            return Ok(self.clone());
        }
        Ok(Self::in_memory(self.label.clone(), Text::read_bytes_from(&self.label, reader, size)?))
    }

    /// The contents, if they are in memory.
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match &self.place {
            Place::Memory(bytes) => Some(bytes),
            Place::Embedded(bytes) => Some(bytes),
            _ => None,
        }
    }

    pub fn text(&self, forced: Option<Encoding>) -> Result<Text, InputError> {
        Text::decode(&self.label, self.bytes()?, forced)
    }

    /// Lends a [`Sample`] to tell the encoding by, in constant memory.
    pub fn with_sample<T>(&self, look: impl FnOnce(Sample<'_>) -> T) -> Result<T, InputError> {
        if let Some(bytes) = self.as_bytes() {
            return Ok(look(Sample(bytes)));
        }
        let mut reader = self.open()?;
        let mut next_piece = |sample: &mut Vec<u8>, size| {
            reader.by_ref().take(size).read_to_end(sample).map_err(|error| self.io_error(&error))
        };
        let mut sample = Vec::new();
        let head = next_piece(&mut sample, SAMPLE_BYTES)?;
        let mut checked = 0;
        while head > 0 && sample[checked..].is_ascii() {
            sample.truncate(head);
            checked = head;
            if next_piece(&mut sample, SAMPLE_BYTES)? == 0 {
                break;
            }
        }
        // One piece more, so that the letters are many; then no character may be left cut in two.
        if next_piece(&mut sample, SAMPLE_BYTES)? as u64 == SAMPLE_BYTES
            && let Err(error) = std::str::from_utf8(&sample)
            && error.error_len().is_none()
        {
            sample.truncate(error.valid_up_to());
        }
        Ok(look(Sample(&sample)))
    }

    /// What a program receives of a test or a compiler of a source: LF line ends, no byte order mark,
    /// UTF-16 as UTF-8, and every other byte as it was.
    pub fn open_tidied(&self) -> Result<CleanReader<Box<dyn ReadSeek>>, InputError> {
        let head = self.head(4096)?;
        Ok(match Sample(&head).encodings(None)[0] {
            wide if wide.is_utf16() => CleanReader::new(self.open()?, wide),
            _ => CleanReader::undecoded(self.open()?),
        })
    }

    /// The start of the file for people to read. Bytes that cannot be decoded show as `�`.
    pub fn excerpt(&self, max_bytes: usize, forced: Option<Encoding>) -> Excerpt {
        // UTF-16 with CRLF takes up to four bytes for each one that is shown.
        let wanted = 4 * max_bytes + 8;
        let Ok(mut head) = self.head(wanted) else { return Excerpt::default() };
        if head.len() == wanted
            && let Err(error) = std::str::from_utf8(&head)
            && error.error_len().is_none()
        {
            head.truncate(error.valid_up_to());
        }
        let (decoded, _) = Sample(&head).encodings(forced)[0].codec().decode_without_bom_handling(&head);
        Excerpt::new(&Text::new("", decoded).body, max_bytes)
    }

    fn head(&self, size: usize) -> Result<Vec<u8>, InputError> {
        let mut head = Vec::new();
        self.open()?.take(size as u64).read_to_end(&mut head).map_err(|error| self.io_error(&error))?;
        Ok(head)
    }

    pub fn hash(&self) -> Result<blake3::Hash, InputError> {
        if let Some(bytes) = self.as_bytes() {
            return Ok(blake3::hash(bytes));
        }
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(self.open()?).map_err(|error| self.io_error(&error))?;
        Ok(hasher.finalize())
    }

    pub fn io_error(&self, error: &io::Error) -> InputError {
        InputError::io(&self.label, error)
    }
}

struct StretchReader {
    file: Arc<Mutex<File>>,
    range: Range<u64>,
    at: u64,
}

impl Read for StretchReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = (self.range.end - self.range.start).saturating_sub(self.at);
        if left == 0 {
            return Ok(0);
        }
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.range.start + self.at))?;
        let count = (&*file).take(left).read(buffer)?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for StretchReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::Current(offset) => self.at.checked_add_signed(offset),
            SeekFrom::End(offset) => (self.range.end - self.range.start).checked_add_signed(offset),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encodings_of_large(bytes: &[u8]) -> Vec<Encoding> {
        Blob::spooled("f", bytes).unwrap().with_sample(|sample| sample.encodings(None)).unwrap()
    }

    #[test]
    fn a_large_file_is_told_by_its_first_letters_however_late() {
        for digits in [0, 65_535, 131_071, 300_001] {
            let text = "1".repeat(digits) + &" ответ найден".repeat(20_000);
            assert_eq!(encodings_of_large(text.as_bytes()), [Encoding::Utf8]);
            assert_eq!(encodings_of_large(&Encoding::Cp866.codec().encode(&text).0)[0], Encoding::Cp866);
        }
    }

    #[test]
    fn a_program_receives_lf_and_its_own_legacy_bytes() {
        let tidied = |bytes: &[u8]| {
            let mut out = Vec::new();
            Blob::in_memory("f", bytes).open_tidied().unwrap().read_to_end(&mut out).unwrap();
            out
        };
        assert_eq!(tidied(b"\xE4\xE0\r\n"), b"\xE4\xE0\n");
        assert_eq!(tidied(b"\xEF\xBB\xBF1\r\n"), b"1\n");
        assert_eq!(tidied(b"\xFF\xFE\x34\x04\r\0\n\0"), "д\n".as_bytes());
    }
}
