//! The contest is embedded in the binary, so a new test folder must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=testdata");
}
