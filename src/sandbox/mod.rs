//! Confines and measures one process.

pub fn serve_if_worker() -> Option<std::process::ExitCode> {
    None
}
