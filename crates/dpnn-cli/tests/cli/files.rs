//! Standard streams, output files, and users' text in them.

use std::{fs::File, io::pipe, process::Stdio};

use super::*;

#[test]
fn an_output_replaces_no_input_and_no_other_output() {
    let folder = Folder::with_days(60);
    folder.succeeds("forecast days.csv --save m");
    fs::hard_link(folder.0.path().join("days.csv"), folder.0.path().join("alias")).unwrap();
    let before = [folder.read("days.csv"), folder.read("m")];
    folder.fails("forecast days.csv --save ./days.csv", 2, "is an input");
    folder.fails("backtest days.csv --forecasts alias", 2, "is an input");
    folder.fails("forecast days.csv --model m --plot m", 2, "is an input");
    folder.fails("forecast days.csv --save new --plot ./new", 2, "two outputs");
    let stdin = File::open(folder.0.path().join("days.csv")).unwrap();
    let status = folder.command("forecast - --plot days.csv").stdin(stdin).output().unwrap().status;
    assert_eq!(status.code(), Some(2));
    assert_eq!([folder.read("days.csv"), folder.read("m")], before);
}

#[test]
fn a_failed_run_leaves_files_as_they_were() {
    let folder = Folder::with_days(60);
    folder.succeeds("forecast days.csv --save m");
    let before = folder.read("m");
    folder.write("days.csv", days("", 0..70));
    folder.fails("forecast days.csv --save m --plot absent/plot.svg", 1, "folder does not exist");
    folder.fails("forecast days.csv --save m --low absent", 1, "no column");
    #[cfg(target_os = "linux")]
    {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let outcome = folder.command("forecast days.csv --save m").stdout(full).output().unwrap();
        assert!(Outcome::from(outcome).err.contains("cannot write to standard output"));
    }
    assert_eq!((folder.read("m"), fs::read_dir(&folder.0).unwrap().count()), (before, 2));
}

#[test]
fn saving_replaces_another_kind_of_file_or_a_read_only_one_only_by_force() {
    let folder = Folder::with_days(60);
    folder.write("m", "a year of notes");
    folder.fails("forecast days.csv --save m", 1, "is not a dpnn model\nhint: ");
    assert_eq!(folder.text("m"), "a year of notes");
    folder.succeeds("forecast days.csv --save m --force");

    let path = folder.0.path().join("m");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    folder.fails("forecast days.csv --save m", 1, "it is read-only");
}

#[cfg(unix)]
#[test]
fn an_output_that_is_standard_output_joins_the_log() {
    let folder = Folder::with_days(60);
    let scores = folder.succeeds("backtest days.csv --forecasts all.csv --format csv");
    for name in ["/dev/stdout", "log"] {
        folder.write("log", "yesterday\n");
        let log = File::options().append(true).open(folder.0.path().join("log")).unwrap();
        let line = format!("backtest days.csv --forecasts {name} --format csv");
        assert!(folder.command(&line).stdout(log).status().unwrap().success());
        assert_eq!(folder.text("log"), format!("yesterday\n{}{scores}", folder.text("all.csv")));
    }
}

#[test]
fn runs_that_update_one_model_at_once_lose_nothing() {
    let folder = Folder::new();
    let shops = ["a", "b", "c", "d", "e", "f"];
    let table = |rows: String| format!("id,date,low,high\n{rows}");
    folder.write("all.csv", table(shops.map(|shop| days(&format!("{shop},"), 0..60)).concat()));
    folder.succeeds("forecast all.csv --id id --save m");
    let runs = shops.map(|shop| {
        folder.write(shop, table(days(&format!("{shop},"), 60..61)));
        let mut command = folder.command(&format!("forecast {shop} --id id --model m --save m"));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    assert!(runs.map(|mut run| run.wait().unwrap().success()) == [true; 6]);
    assert_eq!(folder.succeeds("inspect m").matches("up to 2024-03-01").count(), 6);
}

#[test]
fn standard_input_is_a_file_like_any_other() {
    let folder = Folder::with_days(60);
    let stdin = File::open(folder.0.path().join("days.csv")).unwrap();
    let piped =
        Outcome::from(folder.command("forecast - --format csv").stdin(stdin).output().unwrap());
    assert_eq!((piped.out, &*piped.err), (folder.succeeds("forecast days.csv --format csv"), ""));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::with_days(2000);
    for line in [
        "inspect days.csv --format csv",
        "inspect days.csv --format json",
        "forecast days.csv --save m",
        "completions zsh",
    ] {
        let (_, writer) = pipe().unwrap();
        let outcome = Outcome::from(folder.command(line).stdout(writer).output().unwrap());
        assert_eq!((outcome.status, &*outcome.err), (Some(0), ""), "dpnn {line}");
    }
    assert!(folder.succeeds("inspect m").contains("2,000 rows"));
}

#[test]
fn ids_and_names_stay_text() {
    let folder = Folder::new();
    let rows = ["=1+1,", "-5,", "<b>&\u{1b}[2J,"].map(|id| days(id, 0..40)).concat();
    folder.write("long.csv", format!("id,date,<i>low,<i>high\n{rows}"));
    let csv = folder.succeeds("forecast long.csv --id id --horizon 1 --plot plot.svg --format csv");
    assert_eq!([cells(&csv)[1][0], cells(&csv)[2][0]], ["'=1+1", "-5"]);
    assert!(folder.succeeds("forecast long.csv --id id --format json").contains(r#""id": "=1+1""#));
    assert!(!folder.succeeds("forecast long.csv --id id").contains('\u{1b}'));
    let svg = folder.text("plot.svg");
    assert!(
        svg.contains("&lt;b&gt;&amp; [2J") && svg.contains("&lt;i&gt;low") && !svg.contains("<i>")
    );
}
