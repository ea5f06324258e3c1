//! What a network does on a whole box of inputs, by branch and bound.
//!
//! Each piece of the box is bounded by the forward pass, by backward linear relaxation and by the
//! mean value form. Outputs at chosen points show what is reached, and the pieces whose bounds go
//! furthest beyond that, or beyond a limit, are cut down and halved first.

mod bounder;
mod centred;
mod goals;
mod lines;
mod pass;
mod piece;
mod queue;
mod range;
mod search;
mod segments;
mod verify;

pub use range::{Bounds, Refinement};
pub use search::SearchProgress;
pub use verify::{Property, Verdict, Verification};
