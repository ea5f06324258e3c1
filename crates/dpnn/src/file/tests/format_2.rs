//! Format 2 holds all that a model was given.

use super::*;

#[test]
fn a_forecaster_is_its_settings_and_rows() {
    let settings =
        Forecaster { horizon: 2, season: Some(5), cap: Some(99.0), ..Default::default() };
    let model = settings.fit(&days(0..40).with_last(vec![25.0; 40]).unwrap()).unwrap();
    let bytes = model.to_bytes().unwrap();
    let loaded = Model::from_bytes(&bytes).unwrap();
    assert_eq!((loaded.settings(), loaded.history()), (&settings, model.history()));
    assert_eq!(loaded.forecast().unwrap(), model.forecast().unwrap());
    // One series is also the panel that stands for it.
    assert!(Panel::from_bytes(&bytes).unwrap().to_bytes().unwrap() == bytes);
}

#[test]
fn two_updaters_of_one_file_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    sample_series().save(&path).unwrap();
    std::thread::scope(|scope| {
        for day in 40..48 {
            let path = &path;
            scope.spawn(move || {
                let _lock = Lock::acquire(path).unwrap();
                let mut model = Model::load(path).unwrap();
                model.update(&days(day..day + 1)).unwrap();
                model.save(path).unwrap();
            });
        }
    });
    assert_eq!(Model::load(&path).unwrap().history().unwrap().ranges(), days(0..48).ranges());
}
