//! A dense interior-point solver for tall, thin convex programs.
//!
//! Every problem of this crate has the form
//!
//! ```text
//! minimise  cᵀx + Σᵢ cost(aᵢᵀx − bᵢ)   over   lower ≤ x ≤ upper.
//! ```
//!
//! It has no constraint but the box, so every point gives an upper bound on the optimum, and every
//! vector y of slopes of the cost gives a lower bound (weak duality):
//!
//! ```text
//! −bᵀy − Σᵢ cost*(yᵢ) + min over the box of (c + Aᵀy)ᵀx.
//! ```
//!
//! Both are computed afresh from the data, so no claim rests on the iteration having gone well.

mod algebra;
mod iterate;
mod mehrotra;
mod program;
mod tall;

pub(crate) use program::{Effort, Program};
