//! The built-in problem `lcs`.

use super::{Builtin, Checker, Watcher};
use crate::engines::random::Random;
use crate::text::{InputError, Text};

pub struct Lcs;

impl Builtin for Lcs {
    fn id(&self) -> &'static str {
        "lcs"
    }
    fn solve(&self, _: &Text, _: &dyn Watcher) -> Result<String, InputError> {
        todo!()
    }
    fn validate(&self, _: &Text) -> Result<(), InputError> {
        todo!()
    }
    fn checker(&self, _: &Text, _: Option<&Text>, _: &dyn Watcher) -> Result<Box<dyn Checker>, InputError> {
        todo!()
    }
    fn generate(&self, _: &mut Random, _: usize) -> String {
        todo!()
    }
    fn simpler(&self, _: &Text) -> Box<dyn Iterator<Item = String>> {
        todo!()
    }
}
