//! The forms in which a state stores types that have a serde form of their own for users, so that
//! those can change while stored states keep opening. It serves `#[serde(with = "stored")]`.

use dpnn_series::{
    Calendar, SeriesError, Time,
    parts::{Grid, Kind},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::settings::{
    conventions::DateOrder,
    period::Period,
    selection::{Absent, Dates, Last, Ranges, Selection},
};

pub(crate) fn serialize<T: Stored, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.to_form().serialize(serializer)
}

pub(crate) fn deserialize<'de, T: Stored, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::from_form(T::Form::deserialize(deserializer)?).map_err(de::Error::custom)
}

pub(crate) trait Stored: Sized {
    type Form: Serialize + de::DeserializeOwned;

    fn to_form(&self) -> Self::Form;
    fn from_form(form: Self::Form) -> Result<Self, SeriesError>;
}

impl Stored for Time {
    type Form = (Kind, i64);

    fn to_form(&self) -> Self::Form {
        self.to_parts()
    }

    fn from_form((kind, ticks): Self::Form) -> Result<Self, SeriesError> {
        Self::from_parts(kind, ticks)
    }
}

impl Stored for Calendar {
    type Form = (Kind, Grid);

    fn to_form(&self) -> Self::Form {
        self.to_parts()
    }

    fn from_form((kind, grid): Self::Form) -> Result<Self, SeriesError> {
        Self::from_parts(kind, grid)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SelectionForm {
    is_numbered: bool,
    dates: Option<String>,
    date_order: Option<DateOrder>,
    low: Option<String>,
    high: Option<String>,
    past: Vec<String>,
    known: Vec<String>,
    per: Option<Period>,
    has_no_last: bool,
    last: Option<String>,
    absent_is_zero: bool,
}

impl Stored for Selection {
    type Form = SelectionForm;

    fn to_form(&self) -> SelectionForm {
        let [low, high] = self.bounds().map(|name| name.map(str::to_owned));
        SelectionForm {
            is_numbered: self.dates == Dates::Numbered,
            dates: if let Dates::Column(name) = &self.dates { Some(name.clone()) } else { None },
            date_order: self.date_order,
            low,
            high,
            past: self.past.clone(),
            known: self.known.clone(),
            per: self.period(),
            has_no_last: self.last == Last::None,
            last: if let Last::Column(name) = &self.last { Some(name.clone()) } else { None },
            absent_is_zero: self.absent == Absent::Zero,
        }
    }

    fn from_form(form: SelectionForm) -> Result<Self, SeriesError> {
        let dates = if form.is_numbered { Dates::Numbered } else { Dates::Found };
        let last = if form.has_no_last { Last::None } else { Last::Found };
        Ok(Self {
            dates: form.dates.map_or(dates, Dates::Column),
            date_order: form.date_order,
            ranges: Ranges::Bounds { low: form.low, high: form.high },
            past: form.past,
            known: form.known,
            per: form.per,
            last: form.last.map_or(last, Last::Column),
            absent: if form.absent_is_zero { Absent::Zero } else { Absent::Unknown },
        })
    }
}

impl<T: Stored> Stored for Option<T> {
    type Form = Option<T::Form>;

    fn to_form(&self) -> Self::Form {
        self.as_ref().map(T::to_form)
    }

    fn from_form(form: Self::Form) -> Result<Self, SeriesError> {
        form.map(T::from_form).transpose()
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Form = Vec<T::Form>;

    fn to_form(&self) -> Self::Form {
        self.iter().map(T::to_form).collect()
    }

    fn from_form(form: Self::Form) -> Result<Self, SeriesError> {
        form.into_iter().map(T::from_form).collect()
    }
}

impl<T: Stored> Stored for (T, usize) {
    type Form = (T::Form, usize);

    fn to_form(&self) -> Self::Form {
        (self.0.to_form(), self.1)
    }

    fn from_form((form, count): Self::Form) -> Result<Self, SeriesError> {
        Ok((T::from_form(form)?, count))
    }
}
