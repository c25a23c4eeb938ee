//! The APIs that Node and the browser share.

pub(crate) mod console;
pub(crate) mod core;
pub(crate) mod encoding;
pub(crate) mod globals;
pub(crate) mod inspect;
pub(crate) mod locale;
pub(crate) mod performance;
pub(crate) mod url;
