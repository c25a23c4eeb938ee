//! The integration tests, as one binary so that they link once.
mod cases;
mod command_line;
mod dashboard;
mod generated;
mod language;
mod limits;
mod microtask_queue;
mod pastes;
mod probes;
mod quiz;
mod races;
mod samples;
mod stand_ins;
mod support;
mod variables;
