//! Reading and writing whole files.

mod read;
mod source;
mod stored;
mod write;

pub(crate) use read::{decode, extension, is_same, named_in, read, read_text, stem};
pub(crate) use source::FileSource;
pub(crate) use stored::Stored;
pub(crate) use write::{check_writable, create_folder, is_same_destination, keep_copy, write};
