fn main() -> std::process::ExitCode {
    olymp::main()
}
