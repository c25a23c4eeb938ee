//! Runs a snippet on a model of Node's or the browser's event loop.
