//! The forms in which values cross between the page and the server.

use base64::Engine;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{Error, Result};

/// Bytes in one request.
pub(super) const BODY_BYTES: usize = 32 << 20;

pub(super) fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|cause| Error::input(format!("cannot read the request: {cause}")))
}

/// A seed comes as text, because a JavaScript number cannot hold 64 bits.
pub(super) fn seed(text: &str) -> Result<u64> {
    text.trim().parse().map_err(|_| Error::input("the seed must be a whole number, with no sign and under 20 digits"))
}

/// A file for the page to offer as a download.
pub(super) fn download(name: &str, bytes: &[u8], notes: &[String]) -> Value {
    json!({ "name": name, "content": base64::prelude::BASE64_STANDARD.encode(bytes), "notes": notes })
}
