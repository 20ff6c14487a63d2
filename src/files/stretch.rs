//! Reading one stretch of a file that many readers share.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

pub struct StretchReader {
    file: Arc<Mutex<File>>,
    range: Range<u64>,
    at: u64,
}

impl StretchReader {
    pub fn new(file: Arc<Mutex<File>>, range: Range<u64>) -> Self {
        Self { file, range, at: 0 }
    }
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
