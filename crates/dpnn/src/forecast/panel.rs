//! Many series, each with its own model.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{Forecaster, Model};
use crate::{Error, Series};

/// Models by id, in the order in which they were added. Of two with one id the later stays.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    models: Vec<(String, Model)>,
    places: HashMap<String, usize>,
}

impl Forecaster {
    /// Fits each series on rayon's threads, and calls `on_done` after each.
    ///
    /// A series that cannot be fitted does not stop the others: it comes back with its error.
    pub fn fit_many(
        &self,
        series: &[(String, Series)],
        on_done: impl Fn() + Sync,
    ) -> (Panel, Vec<(String, Error)>) {
        let fit = |(id, series): &(String, Series)| {
            let model = self.fit(series);
            on_done();
            (id.clone(), model)
        };
        let (mut panel, mut failures) = (Panel::default(), Vec::new());
        for (id, model) in series.par_iter().map(fit).collect::<Vec<_>>() {
            match model {
                Ok(model) => panel.insert(id, model),
                Err(error) => failures.push((id, error)),
            }
        }
        (panel, failures)
    }
}

impl Panel {
    /// Adds a model, or replaces the one that has this id.
    pub fn insert(&mut self, id: String, model: Model) {
        match self.get_mut(&id) {
            Some(held) => *held = model,
            None => {
                self.places.insert(id.clone(), self.models.len());
                self.models.push((id, model));
            }
        }
    }

    /// The model with this id.
    pub fn get(&self, id: &str) -> Option<&Model> {
        self.places.get(id).map(|&place| &self.models[place].1)
    }

    /// The model with this id, to update it.
    pub fn get_mut(&mut self, id: &str) -> Option<&mut Model> {
        self.places.get(id).map(|&place| &mut self.models[place].1)
    }

    /// The ids and their models.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Model)> {
        self.models.iter().map(|(id, model)| (id.as_str(), model))
    }

    /// The number of models.
    pub fn len(&self) -> usize {
        self.models.len()
    }

    /// Whether there is no model.
    pub fn is_empty(&self) -> bool {
        self.models.is_empty()
    }
}

impl FromIterator<(String, Model)> for Panel {
    fn from_iter<I: IntoIterator<Item = (String, Model)>>(models: I) -> Self {
        let mut panel = Self::default();
        models.into_iter().for_each(|(id, model)| panel.insert(id, model));
        panel
    }
}

impl IntoIterator for Panel {
    type Item = (String, Model);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.models.into_iter()
    }
}
