//! Project chores: reproduce, accuracy, bench, conformance.

fn main() {}
