//! The kinds of series: each is a small model of how such data comes about.

mod nature;
mod people;
mod processes;
mod shapes;

pub(super) use nature::{bursts, waves, weather};
pub(super) use people::{business, counts, demand, machine, market};
pub(super) use processes::{dynamics, mixture, smooth, steady};
