//! Fits 3 sin 2x, with nothing to choose.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

fn main() -> Result<(), dpnn::Error> {
    let x: Vec<f64> = (0..=100).map(|step| f64::from(step) * 0.0628).collect();
    let y: Vec<f64> = x.iter().map(|x| 3.0 * (2.0 * x).sin()).collect();
    let curve = dpnn::Regression::default().fit(&x, &y)?;
    println!("{curve}");
    println!(
        "at 1: {:.4}, truly {:.4}",
        curve.predict_one(&[1.0])?[0].expected.mid(),
        3.0 * 2f64.sin()
    );
    Ok(())
}
