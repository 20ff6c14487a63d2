//! Problems in other tools' formats.

use super::Problem;
use crate::files::Folder;
use crate::text::InputError;

/// Whether `folder` is an ICPC or a Polygon package.
pub fn is_package(folder: &Folder) -> bool {
    folder.file("problem.yaml").is_some() || folder.file("problem.xml").is_some()
}

pub fn load(_id: &str, _folder: &Folder) -> Result<Problem, InputError> {
    todo!()
}
