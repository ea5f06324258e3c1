//! The results, as a Markdown table and as `ratios.csv`.

use std::path::Path;

use anyhow::{Context, Result};

use super::case::Case;
use super::duration::duration;
use super::peers::Timing;

/// One shape of one case, against its fastest peer if any is installed.
pub(super) struct Row {
    pub(super) case: Case,
    pub(super) shape: String,
    pub(super) seconds: f64,
    pub(super) peer: Option<Timing>,
}

pub(super) fn print(rows: &[Row]) {
    if !rows.is_empty() {
        println!("\n| case | shape | dpnn | fastest peer | its time | ratio |");
        println!("| --- | --- | ---: | --- | ---: | ---: |");
    }
    for row in rows {
        let peer = row.peer.map_or("none installed | |".to_owned(), |Timing { peer, seconds }| {
            format!("{} | {} | {:.1}x", peer.name(), duration(seconds), seconds / row.seconds)
        });
        println!("| {} | {} | {} | {peer} |", row.case.name(), row.shape, duration(row.seconds));
    }
}

/// A row without a peer leaves the peer's two cells empty.
pub(super) fn write(rows: &[Row], path: &Path) -> Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["case", "shape", "peer", "our_seconds", "peer_seconds"])?;
    for row in rows {
        let (peer, seconds) = row
            .peer
            .map(|timing| (timing.peer.name(), format!("{:e}", timing.seconds)))
            .unwrap_or_default();
        let ours = format!("{:e}", row.seconds);
        table.write_record([&row.case.name(), &row.shape, peer, &ours, &seconds])?;
    }
    std::fs::write(path, table.into_inner()?).with_context(|| format!("writing {}", path.display()))
}
