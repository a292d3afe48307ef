//! The shared library that Python loads. Its code is the crate's `src/python`; it is linked here so that Rust
//! programs that use the crate do not build a shared library too.

extern crate hampton;
