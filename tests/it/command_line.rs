//! The documented commands, and what each kind of bad input gets.

use std::fs;

use crate::support::{loopscope, repository, run_in, run_source};

/// The `loopscope ...` lines of a page's `sh` blocks, as arguments.
fn commands_in(page: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(repository().join(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let arguments = |line: &str| {
        let rest =
            line.strip_prefix("loopscope ").or(line.strip_prefix("cargo run --release -- "))?;
        Some(shell_words::split(rest.split(" > ").next()?).unwrap())
    };
    blocks.flat_map(str::lines).filter_map(arguments).filter(|words| !words.is_empty()).collect()
}

#[test]
fn the_commands_in_the_readme_work_from_any_folder() {
    for page in ["README.md", "README.zh-CN.md", "docs/commands.md"] {
        let (commands, folder) = (commands_in(page), tempfile::tempdir().unwrap());
        assert!(commands.len() >= 2, "{page}");
        for words in commands {
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            let done = run_in(folder.path(), &words);
            // The example of `check` has something to find.
            assert_eq!(done.exit, i32::from(words.contains(&"check")), "{words:?}: {done:?}");
            let written = words.iter().skip_while(|&&word| word != "-o").nth(1);
            let result = written
                .map_or(done.stdout, |file| fs::read_to_string(folder.path().join(file)).unwrap());
            assert!(!result.is_empty(), "{words:?}");
        }
    }
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    for page in ["docs/explaining.md", "docs/findings.md", "docs/races.md"] {
        let text = fs::read_to_string(repository().join(page)).unwrap();
        let examples: Vec<_> = text.split("```console\n$ loopscope ").skip(1).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (command, rest) = example.split_once('\n').unwrap();
            let done = run_in(&repository(), &command.split(' ').collect::<Vec<_>>());
            assert_eq!(rest.split("```").next(), Some(&*done.stdout), "{page}: {command}");
        }
    }
}

#[test]
fn a_syntax_error_shows_its_place_and_exits_1() {
    let done = run_source("console.log('never');\nlet 名 = = 1;\n", &["run", "-"]);
    assert_eq!((done.exit, done.stdout.as_str()), (1, ""));
    assert!(done.stderr.contains(":2\nlet 名 = = 1;\n         ^\n\nSyntaxError: "), "{done:?}");
}

#[test]
fn what_cannot_be_run_exits_2_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("binary.js"), b"\x7fELF\0\0\xff\xfe").unwrap();
    fs::write(
        folder.path().join("spawn.js"),
        "\ntry { require('child_process').exec('ls') } catch {}",
    )
    .unwrap();
    for (arguments, cause) in [
        (&["run", "node-six-phase"][..], "node-six-phases"),
        (&["run", "."], "folder"),
        (&["run", "binary.js"], "text"),
        (&["run", "alert-order", "--runtime", "deno"], "deno"),
        (&["run", "alert-order", "--schedule", "soon"], "loopscope races"),
        (&["run", "spawn.js"], "line 2"),
    ] {
        let done = run_in(folder.path(), arguments);
        assert!(done.exit == 2 && done.stderr.contains(cause), "{arguments:?}: {done:?}");
    }
}

#[test]
fn an_empty_file_runs_quietly() {
    for runtime in ["node", "browser"] {
        let done = run_source("", &["run", "-", "--runtime", runtime]);
        assert_eq!((done.exit, done.stdout + &done.stderr), (0, String::new()));
    }
}

const PRINTING_COMMANDS: [&[&str]; 8] = [
    &["run", "node-six-phases"],
    &["record", "node-six-phases"],
    &["node-six-phases"],
    &["races", "timeout-vs-immediate"],
    &["ir", "node-six-phases"],
    &["samples"],
    &["completions", "zsh"],
    &["man"],
];

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in PRINTING_COMMANDS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = loopscope().args(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for arguments in PRINTING_COMMANDS {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = loopscope().args(arguments).stdout(full).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && stderr.contains("No space"),
            "{arguments:?}: {stderr}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_recording_replays_in_the_time_zone_that_it_was_made_in() {
    let source = "console.log('offset', new Date(0).getTimezoneOffset())";
    let recorded = crate::support::finish(
        loopscope().env("TZ", "CST-8").args(["record", "-", "--format", "json"]),
        source,
    );
    let replayed = run_source(&recorded.stdout, &["replay", "-"]);
    assert!(replayed.stdout.contains("offset -480"), "{replayed:?}");
}

#[test]
fn a_misspelt_command_gets_a_hint() {
    for (words, meant) in [(&["rn", "alert-order"][..], "run"), (&["smaples"], "samples")] {
        let done = run_source("", words);
        assert!(
            done.exit == 2 && done.stderr.contains(&format!("`loopscope {meant}`?")),
            "{done:?}"
        );
    }
    assert!(run_source("", &["rn", "a.js", "--lang", "zh"]).stderr.contains("没有这个命令"));
    for words in [&["run"][..], &["nothing-like-it.js"], &["alert-order", "extra"]] {
        assert!(!run_source("", words).stderr.contains("no such command"), "{words:?}");
    }
}

#[test]
fn ir_names_the_scripts_that_it_does_not_list() {
    let done = run_source("<p></p><script src=ui.js></script>", &["ir", "-"]);
    assert!(done.stdout.contains("the page itself"), "{done:?}");
    assert!(done.stderr.contains("not listed: ui.js"), "{done:?}");
}

#[test]
fn a_click_under_node_gets_a_note_and_changes_nothing() {
    let done = run_source("console.log(1)", &["run", "-", "--click", "#save@1"]);
    assert_eq!((&*done.stdout, done.exit), ("1\n", 0));
    assert!(done.stderr.contains("--click '#save@1' is ignored"), "{done:?}");
}

#[cfg(windows)]
#[test]
fn on_windows_a_snippet_sees_posix_paths_and_may_give_either_kind() {
    let folder = crate::folder::Folder::with(
        "const fs = require('fs'), path = require('path'), url = require('url');
        const native = process.argv[2], own = path.resolve(__dirname, 'b.json');
        const address = 'file:///' + native.replaceAll('\\\\', '/');
        const ways = [own, native, url.pathToFileURL(own), url.fileURLToPath(address)];
        console.log(/^\\/c\\/[^\\\\]+$/.test(__filename), require(native), require(own));
        console.log(ways.map((way) => fs.readFileSync(way, 'utf8')).join(''));",
    );
    folder.write("b.json", "7");
    let finished = folder.run(&["run", "a.js", "--", folder.path("b.json").to_str().unwrap()]);
    assert_eq!(finished.stdout, "true 7 7\n7777\n", "{finished:?}");
}
