//! `olymp solve`.

use std::fs;
use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::{Exit, Globals, console};
use crate::classics::{self, Builtin};
use crate::contest::is_only_answer;
use crate::files::find_in;
use crate::text::{Encoding, Error, InputError, Result, Text, atomic, bail, ensure, phrase};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!("lcs, chips, life or bulls", "lcs, chips, life или bulls"))]
    problem: String,
    #[arg(help = help!(
        "The folder that holds Input.txt [default: this one]",
        "Папка, в которой лежит Input.txt [по умолчанию: текущая]"
    ))]
    dir: Option<PathBuf>,
    #[arg(help = help!(
        "Read this file instead; - is stdin",
        "Читать из этого файла; - означает stdin"
    ))]
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[arg(help = help!(
        "Write this file instead; - is stdout",
        "Писать в этот файл; - означает stdout"
    ))]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let rules = rules(&args.problem, globals)?;
    let dir = args.dir.as_deref().unwrap_or(Path::new(""));
    ensure!(
        !dir.is_file(),
        phrase!(
            "{0} is a file, not a folder\n  to read it, write -i {0}",
            "{0} — файл, а не папка\n  чтобы прочитать его, напишите -i {0}",
            dir.display()
        )
    );
    let input = args
        .input
        .or_else(|| find_in(dir, "Input.txt"))
        .unwrap_or_else(|| dir.join("Input.txt"));
    let beside_input = input.parent().filter(|_| args.dir.is_none()).unwrap_or(dir);
    let output = args
        .output
        .unwrap_or_else(|| beside_input.join("Output.txt"));
    if output.exists()
        && fs::canonicalize(&input)
            .is_ok_and(|input| input.is_file() && fs::canonicalize(&output).ok() == Some(input))
    {
        bail!(phrase!(
            "{} is the input; give -o another file",
            "{} — это входной файл; укажите в -o другой",
            output.display()
        ));
    }

    let text = read(&input, globals.encoding)?;
    if Encoding::LEGACY.contains(&text.encoding) && globals.encoding.is_none() {
        console::note(phrase!(
            "{} is read as {}; if that is wrong, name its --encoding",
            "{} прочитан в кодировке {}; если это неверно, укажите --encoding",
            text.name,
            text.encoding
        ));
    }
    let answer = rules.solve(&text, &Progress::new(phrase!("solving", "решение")))?;
    if console::is_stream(&output) {
        console::finish_with_data(answer.as_bytes())?;
    } else if let Some(precious) = is_only_answer(&output) {
        let is_same =
            Text::read(&precious, globals.encoding).is_ok_and(|earlier| earlier.body == answer);
        ensure!(
            is_same,
            phrase!(
                "{} is this test's only answer, so it is left as it is\n  give -o another file, or move this one away",
                "{} — единственный ответ к этому тесту, поэтому он не изменён\n  укажите в -o другой файл или перенесите этот",
                precious.display()
            )
        );
    } else {
        atomic::write(&output, answer)?;
    }
    Ok(Exit::Done)
}

/// A built-in id needs no contest. Any other problem may have opted in to built-in rules.
fn rules(argument: &str, globals: &Globals) -> Result<&'static dyn Builtin> {
    if let Some(rules) = classics::find(argument) {
        return Ok(rules);
    }
    let ids = classics::ALL.map(Builtin::id).join(", ");
    match globals.problem(argument) {
        Ok((_, problem)) => problem.builtin().ok_or_else(|| {
            Error::from(phrase!(
                "olymp cannot solve '{}'; it solves {ids}",
                "olymp не умеет решать задачу «{}»; он решает {ids}",
                problem.id
            ))
        }),
        Err(error) => bail!(phrase!(
            "{error}\n  olymp solves {ids}",
            "{error}\n  olymp решает {ids}"
        )),
    }
}

fn read(path: &Path, encoding: Option<Encoding>) -> Result<Text, InputError> {
    if console::is_stream(path) {
        return Text::decode(
            "stdin",
            Text::read_bytes_from("stdin", std::io::stdin().lock(), 0)?,
            encoding,
        );
    }
    Text::read(path, encoding).map_err(|error| match path.exists() {
        true => error,
        false => error.hint(phrase!(
            "run olymp in the folder that holds Input.txt, or name the file with -i",
            "запустите olymp в папке, где лежит Input.txt, или укажите файл через -i"
        )),
    })
}
