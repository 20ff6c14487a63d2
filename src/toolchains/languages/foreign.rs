//! Languages that pupils write in and the built-in table lacks. Work in them must wait, and not count as missing.

// Not a message: names of languages.
const BY_EXTENSION: [(&[&str], &str); 34] = [
    (&["kum"], "КуМир"),
    (&["bas", "vb", "vbs"], "Basic"),
    (&["sb"], "Small Basic"),
    (&["sb2", "sb3"], "Scratch"),
    (&["ipynb"], "Python (Jupyter)"),
    (&["rb"], "Ruby"),
    (&["php"], "PHP"),
    (&["pl"], "Perl"),
    (&["hs"], "Haskell"),
    (&["lua"], "Lua"),
    (&["swift"], "Swift"),
    (&["scala"], "Scala"),
    (&["d"], "D"),
    (&["ts"], "TypeScript"),
    (&["dart"], "Dart"),
    (&["r"], "R"),
    (&["m"], "MATLAB"),
    (&["f", "f90", "f95", "for"], "Fortran"),
    (&["asm"], "Assembler"),
    (&["fs", "fsx"], "F#"),
    (&["ml"], "OCaml"),
    (&["jl"], "Julia"),
    (&["nim"], "Nim"),
    (&["zig"], "Zig"),
    (&["erl"], "Erlang"),
    (&["ex", "exs"], "Elixir"),
    (&["lisp", "lsp", "scm", "rkt"], "Lisp"),
    (&["clj"], "Clojure"),
    (&["groovy"], "Groovy"),
    (&["kts"], "Kotlin Script"),
    (&["bsl", "os"], "1С"),
    (&["adb"], "Ada"),
    (&["lgo"], "Logo"),
    (&["ps1"], "PowerShell"),
];

pub fn language_of(extension: &str) -> Option<&'static str> {
    let is_among = |known: &[&str]| known.iter().any(|it| it.eq_ignore_ascii_case(extension));
    let found = BY_EXTENSION
        .iter()
        .find(|(extensions, _)| is_among(extensions));
    found.map(|(_, name)| *name)
}
