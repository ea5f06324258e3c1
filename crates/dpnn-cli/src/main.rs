//! The dpnn command: forecast the lows and highs in a file.

fn main() {}
