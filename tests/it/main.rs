//! The integration tests, as one binary so that they link once.
mod cases;
mod pastes;
mod support;
