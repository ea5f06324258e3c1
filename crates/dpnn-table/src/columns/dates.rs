//! Finding the column that holds the dates, or the several that hold their parts.

use crate::{
    cells::{
        cell::{self, Kind},
        spelling::Spelling,
        words::{self, YEAR},
    },
    dates::numbers,
    layout::schema::Layout,
    settings::{conventions::DateOrder, state::Part},
};

/// Empty if the rows have no dates.
pub(crate) type Parts = Vec<(usize, Part)>;

const MONTH: &str = "month mon mo mm monat mois mes mês mese maand miesiąc месяц 月";
const DAY: &str = "day dy dd tag jour día dia giorno dag dzień день 日";
const HOUR: &str =
    "time hour hr hh hhmm he zeit uhrzeit stunde heure hora ora uur tijd время 时间 時刻";

/// The dates among the `free` columns.
pub(crate) fn find(layout: &Layout, free: &[usize]) -> Parts {
    let named = |list: &str| {
        free.iter()
            .copied()
            .find(|&c| words::is_among(&words::split(&layout.names[c]).concat(), list))
    };
    let rank = |&column: &usize| {
        let name = &layout.names[column];
        let mut cells = layout.sample(column);
        let first = cells.next();
        // One that never changes is likely the date of the export.
        let varies = cells.any(|text| Some(text) != first);
        (
            varies || words::is_date(name),
            words::names_time(name),
            !repeats(layout, column),
            words::is_date(name),
        )
    };
    // Of equals, the first wins: a period is named by its start.
    let best = |test: &dyn Fn(usize) -> bool| {
        free.iter().copied().rev().filter(|&c| test(c)).max_by_key(rank)
    };
    let is_number = |column: usize| layout.kinds[column] == Kind::Number;

    let whole = best(&|c| layout.kinds[c] == Kind::Date)
        .filter(|column| rank(column).0 || named(YEAR).is_none())
        .or_else(|| best(&|c| words::names_date(&layout.names[c]) && holds_stamps(layout, c)));
    let mut parts = match (whole, named(YEAR)) {
        (Some(column), _) => vec![(column, Part::Start)],
        (None, Some(year)) => {
            let within = [
                named(MONTH).map(|column| (column, Part::Month)),
                named("doy dayofyear yday").map(|column| (column, Part::DayOfYear)),
                named("week weekofyear kw woche").map(|column| (column, Part::Week)),
                named("quarter qtr quartal").map(|column| (column, Part::Quarter)),
            ];
            let within = within.into_iter().flatten().next();
            let day = named(DAY)
                .or(named("date"))
                .filter(|_| within.is_some_and(|(_, part)| part == Part::Month));
            [Some((year, Part::Start)), within, day.map(|column| (column, Part::Day))]
                .into_iter()
                .flatten()
                .collect()
        }
        (None, None) => {
            let name = |column: usize| &*layout.names[column];
            // A volume can look like a Unix time, but hardly like one YYYYMMDD after another.
            let is_likely = |c: usize| c < 2 || layout.sample(c).all(|text| text.len() == 8);
            let is_stamp = |c: usize| {
                holds_stamps(layout, c)
                    && (words::has_word(name(c), "time ts")
                        || is_likely(c) && moves_one_way(layout, c))
            };
            // A column called `date` is one even if it cannot be read: that is then an error.
            let is_promised =
                |c: usize| words::is_date(name(c)) && layout.sample(c).any(cell::has_digit);
            let is_count =
                |c: usize| is_number(c) && words::names_time(name(c)) && moves_one_way(layout, c);
            let found = best(&is_stamp).or_else(|| best(&is_promised)).or_else(|| best(&is_count));
            found.map(|column| (column, Part::Start)).into_iter().collect()
        }
    };
    add_clock(layout, free, &mut parts);
    parts
}

/// The parts in columns that the caller has listed: a date and its time, or year, month, day, hour
/// and minute.
pub(crate) fn given(layout: &Layout, columns: &[usize], free: &[usize]) -> Parts {
    let is_whole =
        columns.first().is_some_and(|&c| layout.kinds[c] == Kind::Date || holds_stamps(layout, c));
    let order = [Part::Start, Part::Month, Part::Day, Part::Clock, Part::Minute];
    let order =
        order.into_iter().filter(|part| !(is_whole && matches!(part, Part::Month | Part::Day)));
    let mut parts: Parts = columns.iter().copied().zip(order).collect();
    if is_whole && parts.len() == 1 {
        add_clock(layout, free, &mut parts);
    }
    parts
}

/// Adds a column with the time of day. The time of a sunrise or of a maximum is not one.
fn add_clock(layout: &Layout, free: &[usize], parts: &mut Parts) {
    let Some(&(day, part)) = parts.last() else { return };
    let is_day = |text| Spelling::scan(text).is_some_and(|spelling| !spelling.has_clock());
    if !(matches!(part, Part::Day | Part::DayOfYear)
        || layout.sample(day).next().is_some_and(is_day))
    {
        return;
    }
    let repeats = repeats(layout, day);
    let is_called =
        |column: usize, list| words::is_among(&words::bare(&layout.names[column]), list);
    let is_clock = |&column: &usize| {
        let (is_named, adjoins) = (is_called(column, HOUR), column == day + 1);
        match layout.kinds[column] {
            Kind::Clock => {
                (is_named || adjoins) && repeats
                    || adjoins && (is_named || !layout.is_named[column])
            }
            Kind::Number => {
                is_named
                    && repeats
                    && layout
                        .sample(column)
                        .all(|text| text.parse::<u32>().is_ok_and(|n| n <= 240_000))
            }
            _ => false,
        }
    };
    if let Some(clock) = free.iter().copied().find(is_clock) {
        parts.push((clock, Part::Clock));
        let minute = clock + 1;
        if layout.kinds[clock] == Kind::Number
            && free.contains(&minute)
            && is_called(minute, "minute min mi mm")
        {
            parts.push((minute, Part::Minute));
        }
    }
}

/// Whether a cell of `column` is the same as the one above it.
fn repeats(layout: &Layout, column: usize) -> bool {
    layout.sample(column).zip(layout.sample(column).skip(1)).any(|(a, b)| a == b)
}

/// Whether the numbers in `column` are compact dates or Unix times.
fn holds_stamps(layout: &Layout, column: usize) -> bool {
    let is_stamp = |text: &&str| {
        let is_compact = || {
            Spelling::scan(text).is_some_and(|s| s.resolve(DateOrder::YearFirst, 2000).is_some())
        };
        text.parse::<u64>()
            .is_ok_and(|number| numbers::unix_unit(number as f64).is_some() || is_compact())
    };
    let cells = layout.sample(column).take(20);
    layout.kinds[column] == Kind::Number
        && 2 * cells.clone().filter(is_stamp).count() > cells.count()
}

/// Whether the numbers in `column` nearly always rise, or nearly always fall.
pub(crate) fn moves_one_way(layout: &Layout, column: usize) -> bool {
    let values: Vec<f64> =
        layout.sample(column).filter_map(|text| text.replace(',', ".").parse().ok()).collect();
    let rises = values.windows(2).filter(|pair| pair[0] < pair[1]).count();
    let falls = values.windows(2).filter(|pair| pair[0] > pair[1]).count();
    10 * rises.min(falls) < rises.max(falls) || values.len() == 1
}
