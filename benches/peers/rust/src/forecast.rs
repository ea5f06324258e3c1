//! From file to forecast with augurs: non-seasonal AutoETS on the lows and on the highs.

use anyhow::Result;
use augurs_core::{Fit, Predict};
use augurs_ets::AutoETS;
use nalgebra::DMatrix;

use crate::Outcome;
use crate::timing::least_seconds;

const HORIZON: usize = 5;
const LEVEL: f64 = 0.9;

pub(crate) fn forecast(path: &str) -> Result<Outcome> {
    let answer = from_file(path)?;
    Ok((least_seconds(|| from_file(path)), answer))
}

pub(crate) fn from_file(path: &str) -> Result<Vec<DMatrix<f64>>> {
    let (mut reader, mut record) = (csv::Reader::from_path(path)?, csv::StringRecord::new());
    let mut bounds = [Vec::new(), Vec::new()];
    while reader.read_record(&mut record)? {
        for (values, cell) in bounds.iter_mut().zip(record.iter().skip(1)) {
            values.push(cell.parse()?);
        }
    }
    let forecast = |values: &Vec<f64>| {
        let model = AutoETS::non_seasonal().fit(values)?;
        Ok(DMatrix::from_vec(HORIZON, 1, model.predict(HORIZON, LEVEL)?.point))
    };
    bounds.iter().map(forecast).collect()
}
