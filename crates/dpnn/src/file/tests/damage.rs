//! Damaged files are refused, and a failed write damages none.

use super::*;

/// The file after `edit` has changed all but its checksum, which is then made to match.
fn resealed(bytes: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    edit(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn damage_is_named() {
    let message = |bytes: &[u8]| ModelFile::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(message(b"date,low,high\n"), "this is not a dpnn model file");
    let mut flipped = PANEL_1.to_vec();
    flipped[1000] ^= 4;
    for bytes in [&flipped, &PANEL_1[..9], &PANEL_1[..2000], &[PANEL_1, b"\n"].concat()] {
        assert_eq!(message(bytes), "the model file is damaged: its checksum does not match");
    }
    let later = resealed(PANEL_1, |bytes| bytes[8] = 99);
    assert_eq!(
        message(&later),
        "the model has format version 99, but this release reads up to 2; upgrade dpnn"
    );
    // The first id claims 70 TB.
    let huge = resealed(PANEL_1, |bytes| bytes[29] = 64);
    for bytes in [huge, resealed(PANEL_1, |bytes| bytes.push(0))] {
        assert!(message(&bytes).ends_with("its content is one whole record"));
    }
}

#[test]
fn what_loads_after_any_change_can_be_used() {
    let current = sample_series().to_bytes().unwrap();
    for (bytes, stride) in [(SERIES_1, 211), (&current, 7)] {
        let (mut refused, mut forecast) = (0, 0);
        for place in (12..400).chain((400..bytes.len() - 4).step_by(stride)) {
            let Ok(mut model) = Model::from_bytes(&resealed(bytes, |bytes| bytes[place] ^= 0x41))
            else {
                refused += 1;
                continue;
            };
            if let Ok(time) = model.calendar().next(model.last_time()) {
                let row = Row { time, range: Interval::UNIT, past: vec![0.0], known: vec![0.0] };
                let _ = model.push(&row);
            }
            if let Ok(steps) = model.forecast_steps(1) {
                assert!(steps[0].enclosure.is_bounded(), "byte {place}");
                forecast += 1;
            }
        }
        assert!(refused > 100 && forecast > 100, "{refused} refused, {forecast} forecast");
    }
}

#[test]
fn a_failed_write_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, missing) = (folder.path().join("kept"), folder.path().join("no/such/folder"));
    write_atomically(&kept, PANEL_1).unwrap();
    assert!(write_all_atomically(&[(&kept, b"new"), (&missing, b"new")]).is_err());
    assert_eq!(Panel::load(&kept).unwrap().len(), 2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let message = Model::load(&kept).unwrap_err().to_string();
    assert_eq!(
        message,
        "the file holds the forecasters of many series, not the forecaster of one series"
    );
}

#[test]
fn saving_replaces_no_other_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("history.csv");
    std::fs::write(&table, "date,low,high\n").unwrap();
    assert!(sample_series().save(&table).is_err());
    assert_eq!(std::fs::read_to_string(&table).unwrap(), "date,low,high\n");
}
