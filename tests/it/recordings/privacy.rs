//! What a recording must not give away.

use crate::folder::{Folder, invoke};

#[test]
fn json_holds_no_secret_or_path_that_a_replay_can_do_without() {
    let folder = Folder::with(
        "if (!process.env.TOKEN) throw 1;
        require('fs').readFile('c.txt', 'utf8', (_, text) => console.log(text, require('./b')));",
    );
    folder.write("b.js", "module.exports = process.env.WORD + process.argv[2];");
    folder.write("c.txt", "read");
    let given = "--env TOKEN=hush1 --env UNREAD=hush2 --env WORD=shown -- ! hush3";
    let command = format!("record a.js --format json {given}");
    let recorded = folder.run(&command.split(' ').collect::<Vec<_>>()).stdout;
    let own_folder = folder.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for private in ["hush", "UNREAD", &own_folder] {
        assert!(!recorded.contains(private), "{private} is in {recorded}");
    }
    folder.write("r.json", &recorded);
    assert!(folder.run(&["replay", "r.json"]).stdout.contains("1  read shown!"));
}

#[test]
fn a_path_that_the_program_prints_is_replayed_as_printed() {
    let folder = Folder::with("console.log(__filename);");
    let printed = folder.run(&["run", "a.js"]).stdout;
    folder.run(&["record", "a.js", "-o", "r.json"]);
    assert!(folder.run(&["replay", "r.json"]).stdout.contains(&printed));
}

#[test]
fn an_env_value_that_is_not_printed_is_in_no_format() {
    let asks =
        "fetch('https://api.test/?key=' + encodeURIComponent(key)).then(() => console.log('in'));";
    // The first takes the same steps without the value, and the second does not.
    for guard in ["", "if (key.length === 11)"] {
        let source = format!("const key = process.env.KEY;\n{guard} {asks}");
        for format in ["text", "markdown", "json", "cast"] {
            let args = ["record", "a.js", "--format", format, "--env", "KEY=hush+ hush."];
            let recorded = invoke(&source, &args).stdout;
            assert!(recorded.contains("api.test"), "{recorded}");
            assert!(!recorded.contains("hush"), "{recorded}");
        }
    }
}

#[test]
fn json_holds_nothing_that_steers_a_terminal() {
    let source = "console.log('a\\x9b2J\\u202e');\nsetTimeout(() => console.log('b'));";
    let commands =
        ["record --format json", "record --format cast", "races --json", "compare --json"];
    for command in commands.into_iter().chain(["why --json @1 @2"]) {
        let mut args: Vec<_> = command.split(' ').collect();
        args.insert(1, "a.js");
        let json = invoke(source, &args).stdout;
        assert!(json.contains("2J") && !json.contains(['\u{9b}', '\u{202e}']), "{command}: {json}");
    }
}
