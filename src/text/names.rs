//! Names as people type them: in any letter case, in natural order, and sometimes misspelt.

use unicode_normalization::UnicodeNormalization;

use super::show::lookalike;
use super::{Phrase, phrase};

/// The form in which two spellings of one name are equal. macOS stores `й` as two characters.
pub fn fold(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfc().flat_map(char::to_lowercase).collect()
    }
}

/// [`fold`], without the `.txt` that Notepad adds to a name and Windows then hides.
pub fn fold_file(name: &str) -> String {
    let mut folded = fold(name);
    const DOUBLED: [&str; 6] = [
        ".txt.txt",
        ".in.txt",
        ".out.txt",
        ".ans.txt",
        ".toml.txt",
        ".md.txt",
    ];
    while DOUBLED.iter().any(|doubled| folded.ends_with(doubled)) {
        folded.truncate(folded.len() - ".txt".len());
    }
    folded
}

/// The name that a path ends in, whichever slashes it is written with.
pub fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// `name` without `.extension`, in any letter case.
pub fn strip_extension<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    let (dotted, found) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
    (dotted.strip_suffix('.')).filter(|_| found.eq_ignore_ascii_case(extension))
}

/// `name` without an ASCII `prefix`, in any letter case.
pub fn strip_prefix<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    name.split_at_checked(prefix.len())
        .filter(|(found, _)| found.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// The 3 of `03-ties`.
pub fn leading_number(name: &str) -> Option<u64> {
    name[..name.bytes().take_while(u8::is_ascii_digit).count()]
        .parse()
        .ok()
}

pub fn is_plain_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
        && !name.contains(['/', '\\', ':'])
        && !name.contains(char::is_control)
}

/// A jury's notes to itself.
pub fn is_notes(name: &str) -> bool {
    strip_extension(name, "md").is_some() || strip_prefix(name, "readme").is_some()
}

/// The name without the extension of an archive that is not a zip, and so cannot be read.
pub fn strip_other_archive(name: &str) -> Option<&str> {
    const EXTENSIONS: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "xz", "bz2"];
    let stem = EXTENSIONS
        .iter()
        .find_map(|extension| strip_extension(name, extension))?;
    Some(strip_extension(stem, "tar").unwrap_or(stem))
}

/// What compilers and editors leave beside a source.
pub fn is_build_litter(name: &str) -> bool {
    const EXTENSIONS: [&str; 12] = [
        "exe", "o", "obj", "bak", "class", "pyc", "pdb", "ppu", "dcu", "ilk", "swp", "tmp",
    ];
    name.ends_with('~')
        || name == "a.out"
        || EXTENSIONS
            .iter()
            .any(|extension| strip_extension(name, extension).is_some())
}

/// Sorts as 1, 2, 10, with or without leading zeros, whatever the letter case.
/// Each number is led by its length, and the name itself breaks ties.
pub fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(2 * name.len() + 4);
    let folded = fold(name).replace('ё', "е");
    for run in folded
        .as_bytes()
        .chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len().min(255) as u8]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    key.push(0);
    key.extend(name.bytes());
    key
}

/// The valid name that `typed` is closest to. Letters that are drawn alike count as one.
pub fn nearest<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let drawn = |name: &str| {
        fold(name)
            .to_uppercase()
            .chars()
            .filter_map(lookalike)
            .collect::<String>()
    };
    let typed = drawn(typed);
    valid
        .into_iter()
        .min_by_key(|name| strsim::damerau_levenshtein(&typed, &drawn(name)))
}

/// `; did you mean 'lcs'?`, or nothing if there is no valid name.
pub fn suggestion<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> Phrase {
    nearest(typed, valid)
        .map(|name| {
            phrase!(
                "; did you mean '{name}'?",
                "; возможно, вы имели в виду «{name}»?"
            )
        })
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = [
            "10",
            "2",
            "01",
            "Test10",
            "test9",
            "003",
            "Ёлкин",
            "Жуков",
            "Дуров",
        ];
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(
            names,
            [
                "01",
                "2",
                "003",
                "10",
                "test9",
                "Test10",
                "Дуров",
                "Ёлкин",
                "Жуков"
            ]
        );
    }

    #[test]
    fn file_names_fold_to_one_spelling() {
        assert_eq!(fold_file("OUTPUT.TXT.txt"), "output.txt");
        assert_eq!(fold("И\u{306}"), "й");
    }

    #[test]
    fn swapped_letters_are_one_mistake() {
        assert_eq!(nearest("lsc", ["life", "lcs", "chips"]), Some("lcs"));
    }
}
