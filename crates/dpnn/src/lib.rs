//! Forecasts and regression for data that comes as ranges, with calibrated enclosures.
