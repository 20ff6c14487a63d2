//! `olymp life`, as users run it.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod golly;
mod running;
mod viewing;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn last_line(ran: &common::Ran) -> &str {
    ran.stdout.lines().last().unwrap_or_default()
}
