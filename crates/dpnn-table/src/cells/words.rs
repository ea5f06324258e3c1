//! The words that name columns, totals, months and weekdays.

use std::{
    collections::{HashMap, HashSet},
    iter::repeat,
    sync::LazyLock,
};

/// Names that promise dates.
const DATE: &str = "date datetime timestamp datum fecha data dato dátum päivämäärä tarih дата \
    日期 日付 年月日 날짜 일자 yyyymmdd yyyymm ds dt zeitstempel unix epoch";
/// Names that may stand over dates, times of day or plain counts.
const TIME: &str = "time t ts zeit period periode step day tag jour dia día week month year \
    quarter hour 时间 時間";
pub(crate) const YEAR: &str = "year yr yyyy yy jahr année annee an año ano anno jaar rok år год 年";
/// Words for a low or a high that stand by themselves.
const BOUNDS: &str = "low high lo hi lower upper lowest highest min max minimum maximum tmin tmax";
const TOTAL: &str = "total totals subtotal sum average avg mean median count min max minimum \
    maximum summe gesamt gesamtergebnis mittel mittelwert totaal totale moyenne somme suma razem \
    итого 合计 合計 总计";

/// A month's names in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and
/// Russian. Their first three or more letters count too.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari styczeń stycznia январь января",
    "february februar février fevrier febrero febbraio fevereiro februari luty lutego февраль февраля",
    "march märz mrz maerz mars marzo março maart mrt marzec marca март марта",
    "april avril abril aprile kwiecień kwietnia апрель апреля",
    "may mai mayo maggio maio mei maja май мая",
    "june juni juin junio giugno junho czerwiec czerwca июнь июня",
    "july juli juillet julio luglio julho lipiec lipca июль июля",
    "august août aout agosto augustus sierpień sierpnia август августа",
    "september septembre septiembre settembre setembro wrzesień września сентябрь сентября",
    "october oktober octobre octubre ottobre outubro październik października октябрь октября",
    "november novembre noviembre novembro listopad listopada ноябрь ноября",
    "december dezember décembre decembre diciembre dicembre dezembro grudzień grudnia декабрь декабря",
];
/// Weekdays, of which the first two or more letters count too.
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday montag dienstag \
    mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche \
    lunes martes miércoles jueves viernes sábado domingo maandag dinsdag woensdag donderdag \
    vrijdag zaterdag zondag";
/// Words in a date that say nothing.
const FILLERS: &str = "t st nd rd th er de del of at um uhr à г r 年 月 日 년 월 일";

/// `name` in lower case, without what stands in round or square brackets.
pub(crate) fn bare(name: &str) -> String {
    let mut depth = 0usize;
    let outside = name.chars().filter(|c| {
        let before = depth;
        match c {
            '(' | '[' | '（' => depth += 1,
            ')' | ']' | '）' => depth = depth.saturating_sub(1),
            _ => {}
        }
        before == 0 && depth == 0
    });
    let outside = outside.collect::<String>();
    let kept = if outside.trim().is_empty() { name } else { &outside };
    kept.trim_matches(|c: char| c.is_whitespace() || "<>[]()".contains(c)).to_lowercase()
}

/// The words of `name` in lower case, split at punctuation and at humps: `openTime` has two.
pub(crate) fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let bare = bare(&spaced);
    bare.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

pub(crate) fn has_word(name: &str, list: &str) -> bool {
    split(name).iter().any(|word| is_among(word, list))
}

/// Whether the whole of `name` is a word for a date.
pub(crate) fn is_date(name: &str) -> bool {
    is_among(&split(name).concat(), DATE)
}

/// Whether `name` holds a word for a date, as `MESS_DATUM` does.
pub(crate) fn names_date(name: &str) -> bool {
    is_date(name)
        || split(name).iter().any(|word| word != "data" && word.len() > 2 && is_among(word, DATE))
}

/// Whether `name` holds a word for a date, or is one for a time.
pub(crate) fn names_time(name: &str) -> bool {
    names_date(name) || is_among(&bare(name), TIME)
}

/// Whether `name` is that of a low or a high.
pub(crate) fn names_bound(name: &str) -> bool {
    has_word(name, BOUNDS)
}

/// The minutes by which a zone that is named in lower case is ahead of UTC.
///
/// These are zones that change their clocks. Where a name also has another meaning, as `CST` has,
/// a file's times still stay as they are written: only differences of offset count.
pub(crate) fn zone(word: &str) -> Option<i16> {
    const ZONES: [(&str, &str, i16); 13] = [
        ("wet", "west", 0),
        ("gmt", "bst", 0),
        ("cet", "cest", 60),
        ("mez", "mesz", 60),
        ("eet", "eest", 120),
        ("acst", "acdt", 570),
        ("aest", "aedt", 600),
        ("nzst", "nzdt", 720),
        ("ast", "adt", -240),
        ("est", "edt", -300),
        ("cst", "cdt", -360),
        ("mst", "mdt", -420),
        ("pst", "pdt", -480),
    ];
    ZONES.iter().find_map(|&(winter, summer, offset)| {
        (word == winter).then_some(offset).or((word == summer).then_some(offset + 60))
    })
}

/// Whether a cell labels a row of totals.
pub(crate) fn names_total(text: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| TOTAL.split(' ').collect());
    let text = text.trim_end_matches(':').to_lowercase();
    WORDS.contains(&*text) || text.starts_with("total ") || text.ends_with(" total")
}

/// The month, from 1, that a word in lower case names.
pub(crate) fn month(word: &str) -> Option<u32> {
    static NAMES: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
        let names = MONTHS
            .iter()
            .zip(1..)
            .flat_map(|(names, month)| beginnings(names, 3).zip(repeat(month)));
        // This one begins both juin and juillet.
        names.filter(|&(name, _)| name != "jui").collect()
    });
    NAMES.get(word).copied()
}

/// Whether a word in lower case can stand in a date without changing it.
pub(crate) fn is_filler(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| FILLERS.split(' ').chain(beginnings(WEEKDAYS, 2)).collect());
    WORDS.contains(word)
}

/// Each word of `list`, and its beginnings of at least `least` letters.
fn beginnings(list: &str, least: usize) -> impl Iterator<Item = &str> {
    list.split(' ').flat_map(move |word| {
        word.char_indices().skip(least - 1).map(|(at, letter)| &word[..at + letter.len_utf8()])
    })
}
