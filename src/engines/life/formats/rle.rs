//! Run-length encoded patterns. Memory follows the live cells, never the size that the header claims.

use std::io::Write;

use anyhow::{Context, Result};

use super::super::cells::{MAX_COORDINATE, Word};
use super::super::grid::low_bits;
use super::super::{Bounds, Cells, Pattern};
use super::{Reader, write_ribbon_comment};
use crate::text::{InputError, Line, is_blank, show, words};

/// How many words of cells a file may unfold to, beyond one for each of its bytes.
const SPARE_WORDS: usize = 1 << 20;
const MAX_WRITTEN_WORDS: usize = 1 << 25;
const LINE_LENGTH: usize = 70;

pub fn is_header(line: &str) -> bool {
    line.trim_ascii_start().strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_ascii_start().starts_with('='))
}

pub fn read(reader: &mut Reader) -> Result<(), InputError> {
    let text = reader.text;
    let mut start = 0;
    for line in text.lines() {
        let trimmed = line.text.trim_ascii();
        if let Some(settings) = trimmed.strip_prefix("#CXRLE") {
            read_extension(reader, line, settings)?;
        } else if let Some(rule) = trimmed.strip_prefix("#r ") {
            reader.set_rule(line, rule)?;
        } else if is_header(trimmed) && reader.draft.size.is_none() {
            read_header(reader, line)?;
        } else if !trimmed.is_empty() && !trimmed.starts_with('#') {
            break;
        }
        start += line.text.len() + 1;
    }
    let body = text.body.get(start..).unwrap_or_default();
    let words = read_runs(body, reader.draft.position.unwrap_or((0, 0)));
    reader.draft.cells = Cells::Words(words.map_err(|(at, cause)| text.error(text.line_at(start + at), cause))?);
    Ok(())
}

fn read_extension(reader: &mut Reader, line: Line, settings: &str) -> Result<(), InputError> {
    for setting in words(settings) {
        if let Some(position) = setting.strip_prefix("Pos=") {
            let (x, y) = position.split_once(',').unwrap_or((position, ""));
            reader.draft.position = Some((reader.coordinate(line, x)?, reader.coordinate(line, y)?));
        } else if let Some(age) = setting.strip_prefix("Gen=") {
            reader.set_age(line, age)?;
        }
    }
    Ok(())
}

fn read_header(reader: &mut Reader, line: Line) -> Result<(), InputError> {
    let malformed = || {
        let cause = format!("the header {} cannot be read", show::quote(line.text.trim_ascii()));
        reader.text.error(line.number, cause).hint("it should be like: x = 3, y = 3, rule = B3/S23")
    };
    let mut rest = line.text;
    let mut side = |name: &str| {
        let digits = value_of(name, rest)?;
        let end = digits.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(digits.len());
        rest = &digits[end..];
        (end > 0).then(|| digits[..end].parse().unwrap_or(u64::MAX))
    };
    reader.draft.size = Some(side("x").zip(side("y")).ok_or_else(malformed)?);
    match value_of("rule", rest) {
        Some(rule) => reader.set_rule(line, rule.trim_ascii_end().trim_end_matches(',')),
        None if rest.bytes().all(|byte| byte == b',' || is_blank(byte)) => Ok(()),
        None => Err(malformed()),
    }
}

/// All that follows `name =`, if the text goes on with that.
fn value_of<'a>(name: &str, text: &'a str) -> Option<&'a str> {
    let (key, value) = text.split_once('=')?;
    key.trim_ascii().trim_start_matches(',').trim_ascii().eq_ignore_ascii_case(name).then(|| value.trim_ascii_start())
}

/// What a byte does. In a soup digits, live and dead runs come in no order, so they are told apart without branches.
#[derive(Clone, Copy)]
struct Effect {
    /// The count is multiplied by this, and then `digit` is added.
    scale: u8,
    digit: u8,
    /// All ones for the letter of a run.
    run: i8,
    /// All ones for the letter of a live run.
    alive: i8,
}

const BLANK: Effect = Effect { scale: 1, digit: 0, run: 0, alive: 0 };

/// None for the bytes that need a closer look.
const EFFECTS: [Option<Effect>; 256] = {
    let mut effects = [None; 256];
    let mut byte = 0;
    while byte < 128u8 {
        effects[byte as usize] = match byte {
            b'0'..=b'9' => Some(Effect { scale: 10, digit: byte - b'0', ..BLANK }),
            b'b' | b'.' => Some(Effect { run: -1, ..BLANK }),
            b'o' | b'A' => Some(Effect { run: -1, alive: -1, ..BLANK }),
            _ if is_blank(byte) => Some(BLANK),
            _ => None,
        };
        byte += 1;
    }
    effects
};

/// On a fault, its offset and its cause.
fn read_runs(body: &str, (left, top): (i64, i64)) -> Result<Vec<Word>, (usize, String)> {
    let too_far = |at: usize| (at, "the pattern reaches past the limit of 10^18 cells from the origin".to_owned());
    let (bytes, max_words) = (body.as_bytes(), body.len() + SPARE_WORDS);
    let mut words = Vec::new();
    let mut word = Word { y: top, x: left, bits: 0 };
    let (mut filled, mut count, mut at) = (0, 0u64, 0);
    while let Some(&byte) = bytes.get(at) {
        if let Some(effect) = EFFECTS[usize::from(byte)] {
            let (is_run, alive) = (i64::from(effect.run) as u64, i64::from(effect.alive) as u64);
            count = count * u64::from(effect.scale) + u64::from(effect.digit);
            let end = filled + (count.max(1) & is_run);
            count &= !is_run;
            if end | count < 64 {
                word.bits |= ((1 << end) - (1 << filled)) & alive;
                filled = end;
            } else if count > MAX_COORDINATE as u64 || word.x + end as i64 > MAX_COORDINATE {
                return Err(too_far(at));
            } else if end >= 64 {
                let whole = (end / 64 - 1) & alive;
                if words.len() as u64 + whole > max_words as u64 {
                    return Err((at, format!("the runs of live cells pass the limit of {} cells", 64 * SPARE_WORDS)));
                }
                word.bits |= u64::MAX << filled & alive;
                words.extend((word.bits != 0).then_some(word));
                words.extend((1..=whole as i64).map(|index| Word { x: word.x + 64 * index, bits: u64::MAX, ..word }));
                filled = end % 64;
                word = Word { x: word.x + (end - filled) as i64, bits: low_bits(filled as usize) & alive, ..word };
            }
        } else if byte == b'$' {
            words.extend((word.bits != 0).then_some(word));
            word = Word { y: word.y + count.max(1) as i64, x: left, bits: 0 };
            (filled, count) = (0, 0);
            if word.y > MAX_COORDINATE {
                return Err(too_far(at));
            }
        } else if byte == b'#'
            && bytes[..at].iter().rev().take_while(|&&byte| byte != b'\n').all(|&byte| is_blank(byte))
        {
            at += memchr::memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len() - at - 1);
        } else if byte == b'!' {
            break;
        } else {
            return Err((at, stray(body[at..].chars().next().unwrap_or_default())));
        }
        at += 1;
    }
    if count > 0 {
        let end = body[..at].trim_ascii_end().len();
        return Err((end, format!("the pattern ends after the count {count}, with no cell for it")));
    }
    words.extend((word.bits != 0).then_some(word));
    Ok(words)
}

fn stray(found: char) -> String {
    match found {
        'B'..='X' | 'p'..='y' => {
            format!("\"{found}\" is a cell state other than dead and alive, which olymp does not run")
        }
        _ => format!("{} has no meaning in RLE, where b is dead, o is alive and $ ends a row", show::character(found)),
    }
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let bounds = pattern.cells.bounds().unwrap_or(Bounds::new(0, 0, 0, 0));
    let near = |corner: &num_bigint::BigInt| corner.magnitude() <= &MAX_COORDINATE.unsigned_abs().into();
    let fits = [&bounds.left, &bounds.top, &bounds.right(), &bounds.bottom()].into_iter().all(near);
    // The population refuses at once what would take long to unfold.
    let fits = fits && pattern.cells.population() <= (64 * MAX_WRITTEN_WORDS as u64).into();
    let words = match bounds.size() {
        (0, 0) => Some(Vec::new()),
        _ => fits.then(|| pattern.cells.words_within(&bounds, MAX_WRITTEN_WORDS)).flatten(),
    };
    let words = words.context("the pattern is too large or too far out for RLE\n  write .mc instead")?;

    writeln!(out, "#CXRLE Pos={},{} Gen={}", bounds.left, bounds.top, pattern.age)?;
    write_ribbon_comment(pattern, out)?;
    writeln!(out, "x = {}, y = {}, rule = {}{}", bounds.width, bounds.height, pattern.rule, pattern.space.suffix())?;
    let mut runs = Runs { out, line: Vec::new() };
    // The live run that is still growing ends just before `x`.
    let (mut x, mut y, mut live) = (0, 0, 0);
    for cell in words.iter().flat_map(|word| word.cells()) {
        if cell != (x, y) {
            runs.add(std::mem::take(&mut live), b'o')?;
            runs.add(cell.1 - y, b'$')?;
            runs.add(if cell.1 == y { cell.0 - x } else { cell.0 }, b'b')?;
        }
        (x, y, live) = (cell.0 + 1, cell.1, live + 1);
    }
    runs.add(live, b'o')?;
    runs.add(1, b'!')?;
    runs.line.push(b'\n');
    Ok(runs.out.write_all(&runs.line)?)
}

struct Runs<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Runs<'_> {
    fn add(&mut self, count: i64, letter: u8) -> std::io::Result<()> {
        let start = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(letter);
        if self.line.len() > LINE_LENGTH {
            self.line.insert(start, b'\n');
            self.out.write_all(&self.line[..=start])?;
            self.line.drain(..=start);
        }
        Ok(())
    }
}
