//! engine

pub mod inspect;
