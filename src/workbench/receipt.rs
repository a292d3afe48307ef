//! Where a piece of the user's work was saved.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Document {
    pub file: String,
    /// `None` for a document that has no file yet.
    pub revision: Option<String>,
}

/// What was last written under a ticket.
pub(super) struct Receipt {
    pub document: Document,
    pub edits: u64,
}
