//! Benchmarks.

pub fn run(_: &crate::harness::Bench) -> anyhow::Result<()> {
    todo!()
}
