//! The course is whole, fits a small screen, and prints what the real runtimes printed.

use std::collections::BTreeSet;
use std::fs;

use loopscope::lang::Lang;
use loopscope::model::simulate;
use loopscope::options::Options;
use loopscope::snippet::{course, samples};
use unicode_width::UnicodeWidthStr;

use crate::cases::Case;
use crate::support::{repository, run_source};

/// Output with each measured time, such as `22 ms`, made the same.
fn without_times(stdout: &str) -> Vec<&str> {
    let measured = |line| {
        let number = str::strip_suffix(line, " ms").filter(|start| start.contains(' '));
        number.map_or(line, |start| start.trim_end_matches(|c: char| c.is_ascii_digit()))
    };
    stdout.lines().map(measured).collect()
}

#[test]
fn each_sample_prints_what_the_real_runtime_printed() {
    let cases = Case::all_at(repository().join("samples"));
    let recorded: BTreeSet<_> = cases.iter().map(|case| case.name.as_str()).collect();
    assert_eq!(recorded, samples::all().iter().map(|sample| sample.file.as_str()).collect());
    let differs = |case: &Case| {
        let ours = run_source("", &case.command_line("run"));
        let real = &case.results[0];
        let is_same =
            without_times(&ours.stdout) == without_times(&real.stdout) && ours.exit == real.exit;
        (!is_same).then(|| {
            format!("{} on {}\n  real: {real:?}\n  ours: {ours:?}", case.name, case.runtime)
        })
    };
    let failures: Vec<_> = cases.iter().filter_map(differs).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_sample_chooses_a_runtime_that_it_was_recorded_on() {
    let cases = Case::all_at(repository().join("samples"));
    for sample in samples::all() {
        let snippet = sample.snippet();
        let options = Options { model: snippet.model().unwrap(), ..Options::default() };
        let runtime = simulate(&snippet, &options).unwrap().platform.runtime.key();
        assert!(
            cases.iter().any(|case| case.name == sample.file && case.runtime == runtime),
            "{}",
            sample.file
        );
    }
}

#[test]
fn printed_times_show_the_lesson() {
    let last_line =
        |sample| run_source("", &["run", sample]).stdout.lines().last().unwrap().to_owned();
    assert_eq!(last_line("io-delays-timer"), "timer ran after 22 ms");
    assert_eq!(last_line("timeout-zero-clamp"), "timer 8: 4 ms");
    assert_ne!(last_line("thread-pool"), "stat took 0 ms");
}

#[test]
fn each_file_is_in_the_course_in_both_languages_and_fits_the_screen() {
    assert_eq!(
        fs::read_dir(repository().join("samples")).unwrap().count(),
        samples::all().len() + 2
    );
    for sample in samples::all() {
        let text = sample.snippet().text;
        assert!(text.lines().next().unwrap().contains(" Watch "), "{}", sample.file);
        assert!(
            text.lines().count() <= 21 && text.lines().all(|line| line.len() <= 48),
            "{}",
            sample.file
        );
        for words in [&sample.group, &sample.watch, &sample.lesson] {
            assert!(words.get(Lang::En).is_ascii() && !words.get(Lang::Zh).is_ascii(), "{words:?}");
        }
    }
}

#[test]
fn a_samples_chinese_comment_fits_and_moves_no_line() {
    for (english, chinese) in course::of_samples(Lang::En).iter().zip(course::of_samples(Lang::Zh))
    {
        assert!(english.code().lines().skip(2).eq(chinese.code().lines().skip(2)));
        let mut comment = chinese.code().lines().take(2);
        assert!(
            comment.all(|line| line.width() <= 56 && !line.contains("Watch")),
            "{}",
            chinese.code()
        );
    }
}

#[test]
fn the_list_comes_as_text_and_as_json() {
    let listed: serde_json::Value =
        serde_json::from_str(&run_source("", &["samples", "--json"]).stdout).unwrap();
    assert_eq!(listed.as_array().unwrap().len(), samples::all().len());
    assert_eq!(
        (&listed[0]["name"], &listed[0]["title"]),
        (&"call-stack".into(), &"The call stack".into())
    );
    assert!(
        run_source("", &["samples", "--lang", "zh"])
            .stdout
            .starts_with("调用栈与定时器\n  call-stack ")
    );
}
