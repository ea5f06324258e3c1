//! Regression from the outside, on data whose truth is known.

mod clean;
mod flaws;
