//! What every host is built on: the clock, the tracer, the limits, and the way to the real world.

pub(crate) mod audit;
pub(crate) mod callback;
pub(crate) mod choices;
pub(crate) mod clock;
pub(crate) mod context;
pub(crate) mod embedder;
pub(crate) mod error;
pub(crate) mod host;
pub(crate) mod lacking;
pub(crate) mod library;
pub(crate) mod limits;
pub(crate) mod microtasks;
pub(crate) mod modules;
pub(crate) mod outside;
pub(crate) mod sources;
pub(crate) mod tracer;
pub(crate) mod variables;

pub use error::SimulateError;
