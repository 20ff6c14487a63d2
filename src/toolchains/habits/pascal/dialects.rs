//! The ways in which Free Pascal's modes read one source differently.

use super::SYNTAX;
use crate::text::names;
use crate::toolchains::habits::Draft;
use crate::toolchains::habits::tokens::Tokens;

/// In its own body, a function's bare name is a call, and not its result so far.
const NAME_CALLS: u32 = 1;
const LONG_STRINGS: u32 = 2;
const WIDE_INTEGER: u32 = 4;
const NESTED_COMMENTS: u32 = 8;
/// A mode that is not known here, which may differ in anything.
const UNKNOWN: u32 = 16;
/// `Assert` works out its condition, and stops the program if that is false.
const ASSERTIONS: u32 = 32;

/// Those of the dialect's traits that can matter to this program.
pub fn meaning(draft: &Draft, dialect: &[String]) -> u32 {
    let texts = draft.files.iter().chain(&draft.headers);
    traits(dialect) & texts.fold(0, |all, (_, text)| all | what_matters(text))
}

/// Only Delphi saves a program as .dpr.
pub fn is_delphi_at_home(draft: &Draft, dialect: &[String]) -> bool {
    let is_project = |(name, _): &(String, _)| names::strip_extension(name, "dpr").is_some();
    draft.files.iter().any(is_project)
        && dialect.iter().any(|it| it.eq_ignore_ascii_case("-mdelphi"))
}

fn traits(dialect: &[String]) -> u32 {
    let add = |traits: u32, flag: &String| match flag.to_lowercase().as_str() {
        "-mdelphi" => NAME_CALLS | LONG_STRINGS | WIDE_INTEGER,
        "-mobjfpc" => WIDE_INTEGER | NESTED_COMMENTS,
        "-mfpc" => NESTED_COMMENTS,
        "-mtp" => NAME_CALLS,
        "-sh" => traits | LONG_STRINGS,
        "-sa" => traits | ASSERTIONS,
        _ => traits | UNKNOWN,
    };
    dialect.iter().fold(NESTED_COMMENTS, add)
}

fn what_matters(source: &[u8]) -> u32 {
    let tokens = Tokens::of(source, &SYNTAX);
    let comments = || {
        tokens
            .comments
            .iter()
            .map(|span| source[span.clone()].to_ascii_lowercase())
    };
    let in_any_mode = UNKNOWN
        | if tokens.has("assert (") {
            ASSERTIONS
        } else {
            0
        };
    // Under `{$ifdef}` a mode may be meant for another compiler.
    if comments().any(|comment| comment.starts_with(b"{$mode "))
        && !comments().any(|comment| comment.starts_with(b"{$if"))
    {
        return in_any_mode;
    }
    let signs = [
        (
            NAME_CALLS,
            tokens.has("function _ :") || tokens.has("function _ ( )"),
        ),
        (LONG_STRINGS, tokens.has("string")),
        (WIDE_INTEGER, tokens.has("integer|maxint")),
        (
            NESTED_COMMENTS,
            comments().any(|comment| comment[0] == b'{' && comment[1..].contains(&b'{')),
        ),
    ];
    let present = signs.into_iter().filter(|(_, is_there)| *is_there);
    present.fold(in_any_mode, |all, (sign, _)| all | sign)
}
