//! The default forecaster: simple experts with track records, weighed by one pretrained network.
//!
//! | step | modules |
//! | --- | --- |
//! | clean the rows, and put them on their slots | `clean`, `layout` |
//! | summarise them | `history` |
//! | forecast by each expert and candidate | `experts`, `direct`, `candidates` |
//! | keep their track records | `record`, `track`, `state` |
//! | weigh them | `inputs`, `network`, `head` |
//! | answer | `distribution`, `whole` |
//!
//! `engine` joins the steps, and `pretrain` runs the same ones to train the network.

mod candidates;
mod clean;
mod direct;
mod distribution;
mod engine;
mod experts;
mod head;
mod history;
mod inputs;
mod layout;
mod network;
mod normal;
#[cfg(feature = "pretrain")]
pub mod pretrain;
mod record;

mod running;
mod state;
#[cfg(test)]
mod tests;
mod track;
mod whole;

pub(crate) use distribution::Distribution;
pub(crate) use engine::{Ahead, Auto, MIN_ROWS, Options};
pub(crate) use layout::forgotten;
pub(crate) use whole::whole;
