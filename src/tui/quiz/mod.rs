//! The quiz in a terminal: on the dashboard's panes, or line by line.

pub mod plain;
pub mod screen;
