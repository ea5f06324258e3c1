//! Separators, preambles, headers and footers.

use super::*;

const READ: &str = "2024-03-13 1.5 4; 2024-03-14 -2 5.25";
const ROWS: &str = "2024-03-13,1.5,4\n2024-03-14,-2,5.25\n";

#[test]
fn separators_padding_and_line_ends() {
    let clean = format!("date,low,high\n{ROWS}");
    for separator in [",", ";", "\t", "|", " ", ", ", " ;  ", "   ", " \t"] {
        for end in ["\n", "\r\n", "\r", "\n\n", " \n  "] {
            check(clean.replace('\n', "~").replace(',', separator).replace('~', end), READ);
        }
    }
    check(
        "\"date\", \"low\", \"high\"\n\"2024-03-13\", \"1,5\", \"4\"\n\"2024-03-14\", \"-2\", \"5,25\"",
        READ,
    );
    check(
        "| date | low | high |\n|:--|--:|---|\n| 2024-03-13 | 1.5 | 4 |\n| 2024-03-14 | -2 | 5.25 |",
        READ,
    );
    check("date low high\n2024-03-13 00:00 1.5 4\n2024-03-14 00:00 -2 5.25", READ);
}

#[test]
fn aligned_wrapped_and_labelled_rows() {
    check(
        "Day          Max Temp  Min Temp\n13 Mar 2024         4       1.5\n14 Mar 2024      5.25        -2",
        READ,
    );
    check("\"date,low,high\"\n\"2024-03-13,1.5,4\"\n\"2024-03-14,-2,\"\"5.25\"\"\"", READ);
    check("date\tlow\thigh\n1\t2024-03-13\t1.5\t4\n2\t2024-03-14\t-2\t5.25", READ);
}

#[test]
fn encodings() {
    let text = format!("\u{feff}date,Min (°C),Max (°C)\n{ROWS}");
    check(&text, READ);
    check(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), READ);
    let old = encoding_rs::WINDOWS_1252
        .encode("día;mínima;máxima\n13/03/2024;1,5;4\n14/03/2024;-2;5,25")
        .0;
    check(old, READ);
    refused(&"\u{1}\u{2}7\0".repeat(20), "the input is not a table");
    refused("1\0,\0x\0\n\0", "the input is not a table");
}

#[test]
fn what_stands_above_the_rows() {
    for above in [
        "",
        "Harbour gauge\n",
        "date,low,high\n",
        "sep=,\ndate,low,high\n",
        "Report of 2024-04-01,,\n,,\ndate,low,high\n",
        "2024-04-01,,\ndate,low,high\n",
        "# from: a, b, c\n# 17, 52.1, 4.3\ndate,low,high\n",
        "TN = least, in tenths (see notes)\n\n# date,low,high\n\n",
        "Latitude,51.1\nElevation,1099\n\nM,Missing\n\ndate,low,high\n",
        "lat,lon,elevation,offset,zone\n51.4,-0.1,23,3600,BST\n\ntime,t_min (°C),t_max (°C)\n",
        ",Temperature,\ndate,low,high\n,°C,°C\n",
        "Date,Temperature,\n,Min,Max\n",
        "from,to,rows\n2024-03-13,2024-03-14,2\n\ndate,low,high\n",
        "Price,Low,High\nTicker,GC=F,GC=F\nDate,,\n",
        "date,low,high\n20d,14n,14n\n2024-03-12,,\n",
    ] {
        check(format!("{above}{ROWS}"), READ);
    }
}

#[test]
fn what_stands_among_and_below_the_rows() {
    for below in [
        ",,\n,,",
        "Total,-0.5,9.25",
        ",-0.5,9.25",
        "\nSource: the harbour, 2024",
        "(2 rows)",
        "```",
        "\x1a",
    ] {
        check(format!("date,low,high\n{ROWS}{below}"), READ);
    }
    for between in [",,", "# a note", "date,low,high", "Thursday", "Subtotal,1.5,4"] {
        check(format!("date,low,high\n2024-03-13,1.5,4\n{between}\n2024-03-14,-2,5.25"), READ);
    }
    let (series, summary) =
        table("low,high\n1,2\n3,4\nTotal,6").series(&Selection::default()).unwrap();
    assert_eq!((series.len(), &summary.notes[1]), (2, &Note::Remarks { lines: 1, first: 4 }));
}

#[test]
fn rows_that_have_slipped_are_refused() {
    refused(&format!("date,low,high\n{ROWS}2024-03-15,1,5,4,5\n"), "line 4 has 5 cells");
    refused("date,low,high\n2024-03-15,1,5,4,5\n2024-03-16,1,5,4,5\n", "line 2 has 5 cells");
    refused(
        "date rain low high\n2024-03-13 0 1 4\n2024-03-14 1 4\n2024-03-15 0 1 4",
        "line 3 has 3 cells",
    );
    let swallowed =
        "date,low,high,note\n2024-03-13,1,4,\"wet\n2024-03-14,1,4,dry\n2024-03-15,1,4,dry";
    refused(swallowed, "line 2: a quote opens");
    refused(
        "date,low,high,note\r\n2024-03-13,1,4,\"wet,\r\ncold\"\r\n\r\n2024-03-14,5,4,",
        "line 5: low",
    );
}

#[test]
fn files_with_no_rows_or_past_a_limit() {
    for text in ["", "\n\n", "date,low,high\n", "Sign in\nplease"] {
        refused(text, "the input has no rows");
    }
    refused(&"1,".repeat(1 << 20), "the input is past the limit of 1048576 bytes in a line");
    refused(&"1,".repeat(20_000), "the input is past the limit of 16384 columns");
    refused(&"\n".repeat(MAX_LINES + 1), "the input is past the limit of 20000000 lines");
}

#[test]
fn in_aligned_columns_a_short_row_shows_which_cell_it_lacks() {
    let file = |march: &str| {
        format!(
            "Town\n  yyyy  mm   rain   tmax   tmin    sun\n  2020   2   50.0   12.0    2.0   80.0\n{march}\n  2020   4   50.0   14.0*   4.0   80.0"
        )
    };
    let all = "2020-02-01 2 12; 2020-03-01 3 13; 2020-04-01 4 14";
    check(file("  2020   3   50.0   13.0    3.0"), all);
    check(file("  2020   3          13.0    3.0   80.0"), all);
    check(file("  2020   3   50.0           3.0   80.0"), "2020-02-01 2 12; 2020-04-01 4 14");
    check(file("  2020   3   50.0   13.0    3.0   80.0  Provisional"), all);
    refused(&file("2020 3 13.0 3.0 80.0"), "line 4 has 5 cells");
}

#[test]
fn other_formats_are_named() {
    refused("[\n {\"date\": \"2024-03-13\", \"low\": 1}\n]", "the input is JSON");
    refused("<html><body>Sign in</body></html>", "the input is a web page");
    check(
        b"\x1f\x8b\x08",
        "the input is compressed with gzip: save its table as CSV or as xlsx, uncompressed",
    );
}
