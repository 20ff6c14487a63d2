//! The built-in problem `life`.

use super::{Builtin, Checker, Watcher};
use crate::engines::random::Random;
use crate::text::{InputError, Text};

pub struct Life;

impl Builtin for Life {
    fn id(&self) -> &'static str {
        "life"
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
