//! The crate's tests, through its public API.

mod derivatives;
mod levenberg_marquardt;
mod own_loss;
mod running_ridge;
mod samples;
mod trainers;
