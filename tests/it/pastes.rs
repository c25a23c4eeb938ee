//! Each kind of damage gives back the clean code on its true lines, and clean code is left alone.

use std::fs;
use std::path::Path;

use loopscope::lang::Lang;
use loopscope::snippet::{LoadError, MAX_SOURCE_BYTES, Repair, Snippet, load, samples};
use loopscope::syntax::Language;

use crate::support::{repository, run_source};

const CLEAN: &str = "\
const wait = (ms) => new Promise((r) => setTimeout(r, ms));

wait(5).then(() => {
  console.log('it’s “done”，真的', `a
  b`);
});
console.log(\"start\");
";

fn paste(text: &str) -> Snippet {
    Snippet::from_paste("paste", text, None).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Checks that `damaged` gives `CLEAN`, below `above` empty lines, with exactly these repairs.
#[track_caller]
fn assert_restores(damaged: &str, above: usize, repairs: &[Repair]) {
    for name in ["paste", "paste.js"] {
        let snippet = Snippet::from_paste(name, damaged, None).unwrap();
        assert_eq!(snippet.text.trim_end(), "\n".repeat(above) + CLEAN.trim_end(), "{damaged}");
        assert_eq!(Vec::from_iter(snippet.paste.repairs.iter().copied()), repairs, "{damaged}");
        assert_eq!(snippet.notes(Lang::En).len(), usize::from(!repairs.is_empty()));
    }
}

fn with_margin(text: &str, margin: impl Fn(usize) -> String) -> String {
    text.lines()
        .zip(1..)
        .map(|(line, number)| format!("{}{line}", margin(number)).trim_end().to_owned() + "\n")
        .collect()
}

/// Every recorded case and sample, with its file name.
fn corpus() -> Vec<(String, String)> {
    let root = repository();
    let folders =
        fs::read_dir(root.join("tests/cases")).unwrap().map(|entry| entry.unwrap().path());
    let files = folders.chain([root.join("samples")]).flat_map(fs::read_dir).flatten();
    let names = files.map(|entry| entry.unwrap().path()).filter(|path| {
        path.extension()
            .is_some_and(|it| ["js", "mjs", "cjs", "ts", "html"].iter().any(|known| it == *known))
    });
    let read = |path: &Path| {
        (
            path.file_name().unwrap().to_string_lossy().into_owned(),
            fs::read_to_string(path).unwrap(),
        )
    };
    let mut corpus: Vec<_> = names
        .map(|path| read(&path))
        .filter(|(_, text)| !text.contains(['\r', '\u{feff}']))
        .collect();
    corpus.sort();
    assert!(corpus.len() > 300);
    corpus
}

#[test]
fn line_ends_and_a_mark_need_no_note() {
    assert_restores(&CLEAN.replace('\n', "\r\n"), 0, &[]);
    assert_restores(&CLEAN.replace('\n', "\r"), 0, &[]);
    assert_restores(&format!("\u{feff}{CLEAN}"), 0, &[]);
}

#[test]
fn fences() {
    for opening in ["```", "```js", "``` JavaScript", "```js title=\"a.js\" {1,3}"] {
        assert_restores(&format!("{opening}\n{CLEAN}```\n"), 1, &[Repair::Fence]);
    }
    assert_restores(&format!("~~~js\n{CLEAN}~~~"), 1, &[Repair::Fence]);
    assert_restores(&format!("```js\n{CLEAN}"), 1, &[Repair::Fence]);
    assert_restores(&format!("{CLEAN}```"), 0, &[Repair::Fence]);
    assert_restores(&format!("```{}```", CLEAN.trim_end()), 0, &[Repair::Fence]);
    let in_list = with_margin(&format!("```js\n{CLEAN}```"), |_| "   ".into());
    assert_restores(&format!("1. Run it:\n{in_list}"), 2, &[Repair::Fence, Repair::Prose]);
}

#[test]
fn a_fence_that_parses_as_templates_is_still_a_fence() {
    assert_eq!(&*paste("```js\nconsole.log(1);\n```\n").text, "\nconsole.log(1);\n");
}

#[test]
fn prose_around_bare_code() {
    for (before, after) in [
        ("Why doesn't this print in order?", "Thanks for any help."),
        ("## Question", "Output:\nstart\ndone"),
        ("Question 1", "if you can, explain (briefly)."),
        ("下面的代码输出什么？", "解析：先执行 console.log(1)，然后才是微任务。"),
        (
            "setTimeout(fn, 0) is not what I thought it was (see below):",
            "I expected `start` to be last!",
        ),
    ] {
        assert_restores(&format!("{before}\n\n{CLEAN}\n{after}\n"), 2, &[Repair::Prose]);
        assert_restores(&format!("{before}\n{CLEAN}"), 1, &[Repair::Prose]);
    }
}

#[test]
fn a_title_or_output_that_parses_as_names() {
    assert_restores(&format!("{CLEAN}\nOutput:\nstart\ndone\n"), 0, &[Repair::Prose]);
    assert_restores(&format!("{CLEAN}\n输出结果\nstart\ndone\n"), 0, &[Repair::Prose]);
    assert_restores(&format!("下面的代码输出什么\n{CLEAN}"), 1, &[Repair::Label]);
}

#[test]
fn colour_codes() {
    let coloured =
        CLEAN.replace("const", "\x1b[1;34mconst\x1b[0m").replace("start", "\x1b[32mstart\x1b[m");
    assert_restores(&coloured, 0, &[Repair::Colours]);
}

#[test]
fn a_mistake_is_not_taken_for_prose() {
    for text in [
        "cosnt a = 1\nconsole.log(a)",
        "console.log(1);\nconsole.log('a'",
        "console.log(1);\nconst b = ;",
        "console.log(1);\nfoo bar\n",
        "console.log(1);\n}\n",
        "setTimeout(() => {\n  this is not code\n});",
        "console.log(1);\nthis is not code\nconsole.log(2);",
        "only some words here",
        "const big = f(1\n> (g(2);",
    ] {
        assert_eq!(&*Snippet::from_paste("a.js", text, None).unwrap().text, text);
    }
}

#[test]
fn copy_button_labels() {
    assert_restores(&format!("javascript复制代码{CLEAN}"), 0, &[Repair::Label]);
    assert_restores(&format!("js 代码解读复制代码{CLEAN}"), 0, &[Repair::Label]);
    assert_restores(&format!("{CLEAN}复制代码\n"), 0, &[Repair::Label]);
    assert_restores(&format!("{}复制代码", CLEAN.trim_end()), 0, &[Repair::Label]);
    assert_restores(&format!("JavaScript\nCopy code\n{CLEAN}"), 2, &[Repair::Label]);
    assert_restores(&format!("```\n{CLEAN}复制代码\n```"), 1, &[Repair::Fence, Repair::Label]);
}

#[test]
fn quoting() {
    for margin in ["> ", ">", "> > ", "  > "] {
        let code = if margin == ">" { "a();\nb();\n" } else { CLEAN };
        assert_eq!(&*paste(&with_margin(code, |_| margin.into())).text, code);
    }
    let quoted = with_margin(&format!("```js\n{CLEAN}```"), |_| "> ".into());
    assert_restores(&quoted, 1, &[Repair::Fence]);
    let reply = format!("You wrote:\n{}\nDid you try it?", with_margin(CLEAN, |_| "> ".into()));
    assert_restores(&reply, 1, &[Repair::Prose, Repair::Quoting]);
}

#[test]
fn gutters() {
    let margins: [fn(usize) -> String; 7] = [
        |n| format!("{n} "),
        |n| format!("{n}"),
        |n| format!("{n}. "),
        |n| format!("{n:02}: "),
        |n| format!("{:>6}\t", n + 6),
        |n| format!("{:>3} | ", n + 95),
        |n| format!("{n}、"),
    ];
    for margin in margins {
        assert_restores(&with_margin(CLEAN, margin), 0, &[Repair::Gutter]);
    }
    let both = with_margin(CLEAN, |n| format!("> {n}  "));
    assert_restores(&both, 0, &[Repair::Quoting, Repair::Gutter]);
}

#[test]
fn characters_in_code_but_not_in_strings() {
    assert_restores(&CLEAN.replace("\"start\"", "“start”"), 0, &[Repair::CurlyQuotes]);
    assert_restores(&CLEAN.replace("'it", "‘it").replace("的'", "的’"), 0, &[Repair::CurlyQuotes]);
    let wide = CLEAN.replace('(', "（").replace(')', "）").replace(';', "；").replace(", ", "， ");
    assert_restores(&wide, 0, &[Repair::FullWidth]);
    let invisible = CLEAN.replace("console", "\u{200b}con\u{200b}sole").replace(" =>", "\u{a0}=>");
    assert_restores(&invisible, 0, &[Repair::Invisible]);
    assert_eq!(
        &*paste("f（/（/，'（\u{200b}'，`（${g（）}`）// （").text,
        "f(/（/,'（\u{200b}',`（${g()}`)// （"
    );
    assert_eq!(&*paste("f(“say \"hi\" now”)").text, r#"f("say \"hi\" now")"#);
}

#[test]
fn a_page_has_its_scripts_mended_and_keeps_its_text() {
    let page = paste("<p>“Hi”，there</p>\n<script>alert(“a”)；</script>");
    assert_eq!(page.language, Language::Html);
    assert_eq!(&*page.text, "<p>“Hi”，there</p>\n<script>alert(\"a\");</script>");
}

#[test]
fn the_language_is_recognised_without_an_extension() {
    assert_eq!(paste("const n: number = 1;").language, Language::TypeScript);
    assert_eq!(paste("new Promise<void>((r) => r());").language, Language::TypeScript);
    assert_eq!(paste("```ts\nf(1);\n```").language, Language::TypeScript);
    assert_eq!(paste("<!doctype html>\n<p>hi</p>").language, Language::Html);
    assert_eq!(paste("const o = { a: 1 };").language, Language::JavaScript);
    let named = Snippet::from_paste("a.js", "const n: number = 1;", None).unwrap();
    assert_eq!(named.language, Language::JavaScript);
    assert_eq!(Snippet::from_text("A.HTML", "").language, Language::Html);
}

#[test]
fn an_article_needs_a_block_to_be_chosen() {
    let article =
        "# One\n```js\na();\n```\n```\n1\n2\n```\n```sh\nnode a.js\n```\n```js\nb();\n```\n";
    let error = Snippet::from_paste("a.md", article, None).unwrap_err();
    assert!(matches!(&error, LoadError::SeveralBlocks { blocks, .. } if blocks.len() == 2));
    assert!(error.render(Lang::En).contains("--block 2   lines 13-13: b();"), "{error}");
    let second = Snippet::from_paste("a.md", article, Some(2)).unwrap();
    assert_eq!(*second.text, "\n".repeat(12) + "b();\n");
    let without_code = Snippet::from_paste("a.md", "# Notes\nNothing to run here.", None);
    assert!(matches!(without_code, Err(LoadError::NoCode { .. })));
    for asked in [0, 3] {
        let error = Snippet::from_paste("a.md", article, Some(asked)).unwrap_err();
        assert!(matches!(error, LoadError::NoSuchBlock { count: 2, .. }));
    }
}

#[test]
fn valid_code_that_looks_damaged_is_left_alone() {
    for text in [
        "/*\n```js\nexample();\n```\n*/\nreal();\n",
        "const quote = `\n> a(1)\n> b(2)\n~~~\n1 c()\n2 d()\n`;\n",
        "const 复制代码 = 1;\n复制代码\n",
        "const copy = () => 1;\nconst f =\ncopy\n",
        "console.log('\x1b[31mred');\n",
        "const result = f(1) ?\noutput :\nother\n",
        "const answer = f(1) ? // which\noutput:\nother\n",
        "let n = 0;\nsetTimeout(() => console.log(n));\nresult:\nn++\n",
        "console.log(1);\noutput:\nthrow 'late'\n",
        "const form = { edit: 1 };\nconsole.log(1), form.\ncopy\n",
        "const tag = () => (console.log(1), tag);\ntag\n```\nf()\n```\n",
        "const big = f(1)\n> g(2);\n",
        "let\u{a0}a = '“（';\n",
        "console.log('javascript复制代码'); // 复制代码\n",
        "",
    ] {
        let snippet = paste(text);
        assert_eq!((&*snippet.text, snippet.notes(Lang::En)), (text, vec![]));
    }
}

#[test]
fn cleaning_leaves_every_case_unchanged() {
    for (name, text) in corpus() {
        let snippet = Snippet::from_paste(&name, &text, None).unwrap();
        assert_eq!(snippet, Snippet::from_text(&name, &text));
        assert_eq!(snippet.notes(Lang::En), [""; 0], "{name}");
    }
}

#[test]
fn every_sample_survives_every_wrapping() {
    for sample in samples::all() {
        let clean = sample.snippet();
        let wrappings = [
            (format!("What does this print?\n```\n{}```\nThanks in advance!", clean.text), 2),
            (with_margin(&clean.text, |_| "> ".into()), 0),
            (with_margin(&clean.text, |n| format!("{n:>2}  ")), 0),
        ];
        for (wrapped, above) in wrappings {
            let repaired = paste(&wrapped);
            assert_eq!(*repaired.text, "\n".repeat(above) + &clean.text);
            assert_eq!(repaired.language, clean.language, "{wrapped}");
        }
        if clean.language == Language::JavaScript {
            let told = paste(&format!("Here is my code:\n{}\nIs that a bug in Node?", clean.text));
            assert_eq!(told.text.trim_end(), format!("\n{}", clean.text.trim_end()));
        }
    }
}

#[test]
fn every_case_is_found_whole_between_sentences() {
    let differs = |(name, text): &(String, String)| {
        let told = format!("下面的代码输出什么？\n{text}\nI expected another order.");
        let found = Snippet::from_paste(name, &told, None);
        !found.is_ok_and(|found| found.text.trim_end() == format!("\n{}", text.trim_end()))
    };
    let scripts = corpus()
        .into_iter()
        .filter(|(name, text)| !name.ends_with(".html") && !text.starts_with("#!"));
    assert_eq!(scripts.filter(differs).map(|(name, _)| name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_line_that_has_lost_a_quote_is_not_taken_for_prose() {
    let text = "function f() { log('a); log('it is not there'); }\nf();";
    assert_eq!(&*Snippet::from_paste("a.js", text, None).unwrap().text, text);
}

#[test]
fn a_slip_of_the_finger_is_never_repaired() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut repaired = Vec::new();
    for (name, text) in
        corpus().into_iter().filter(|(name, text)| name.ends_with(".js") && text.is_ascii())
    {
        for _ in 0..4 {
            let mut slipped = text.clone();
            let first_line = text.find('\n').unwrap_or(0);
            let marks =
                text.match_indices(|c| "(){}[].,'=".contains(c)).filter(|&(at, _)| at > first_line);
            slipped.remove(random.choice(marks.collect::<Vec<_>>()).unwrap().0);
            if *Snippet::from_paste(&name, &slipped, None).unwrap().text != slipped {
                repaired.push(slipped);
            }
        }
    }
    assert!(repaired.is_empty(), "{}", repaired.join("\n"));
}

#[test]
fn any_mix_of_damage_keeps_each_surviving_line_where_it_was() {
    #[rustfmt::skip]
    const PIECES: [&str; 32] = [
        "\n", "\n", "\n", "\n```", "```js\n", "~~~", "> ", "1 ", "2. ", "3", "‘", "’", "“", "'", "`", "${",
        "}", "（", ")", "/", "//", "/*", "\\", "\u{200b}", "复制代码", "js", "a b c", "f(x);", "输出：",
        "<script>", "// Output: ", "console.log(",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..1500 {
        let mut text: String =
            (0..random.usize(..24)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        text += "\nlandmark();\n";
        let Ok(snippet) = Snippet::from_paste("paste", &text, random.bool().then_some(1)) else {
            continue;
        };
        let line_in = |text: &str| text.lines().position(|line| line.contains("landmark"));
        assert!(line_in(&snippet.text).is_none_or(|line| Some(line) == line_in(&text)), "{text:?}");
        assert!(snippet.notes(Lang::Zh).len() <= 2);
        assert!(snippet.prediction().is_none_or(|lines| !lines.is_empty()), "{text:?}");
    }
}

#[test]
fn a_comment_that_swallows_code_gets_a_warning() {
    for text in [
        "console.log(1); // first setTimeout(() => console.log(2), 0); console.log(3);",
        "a();\nconsole.log(1); // 同步任务 setTimeout(() => console.log(2))\nb();",
    ] {
        let notes = paste(text).notes(Lang::En);
        assert!(notes[0].contains("swallows code, from `setTimeout` on"), "{notes:?}");
    }
    for text in [
        "a();\n// console.log(1);",
        "a();\n// if (x) console.log(1);",
        "a();\nb(); // the same as setTimeout(() => b(), 0);",
        "a();\nb(); // unlike setTimeout(f, 0), this is not clamped",
        "a('http://x console.log(1);');",
    ] {
        assert_eq!(paste(text).notes(Lang::En), [""; 0], "{text}");
    }
}

#[test]
fn expected_output_becomes_the_prediction() {
    let code = "setTimeout(() => console.log('the end'));\nconsole.log('start');\n";
    for comment in [
        "// Output: start, the end",
        "// 输出：start the end",
        "// prints 'start' -> 'the end'",
        "// Expected output:\n// start\n// the end\n// Actual output:\n// the end\n// start",
        "// Actual: the end, start\n// Expected: start, the end",
        "/*\n * 运行结果\n * 1. start\n * 2. the end (after 1 ms)\n */",
        "// start\n// the end",
        "// 完整的输出为start，the end。",
        "// 所以结果是 start, the end",
        "// 依次打印出start、the end",
        "// So the output is start, the end. Why?",
        "// The result is surprising.\n// Output: start, the end",
        "\n完整的输出为start，the end。（请注意版本）\n\n作者：某人",
        "\nThe output of this code will be start, the end.",
        "\nOutput:\nstart\nthe end\n\nWhy is that so?",
    ] {
        assert_eq!(
            paste(&format!("{code}{comment}")).prediction().unwrap(),
            ["start", "the end"],
            "{comment}"
        );
    }
    let article = format!("```js\n{code}```\nIt prints:\n```\nstart\nthe end\n```");
    assert_eq!(paste(&article).prediction().unwrap(), ["start", "the end"]);
    let article = format!("```js\n{code}```\n\nThe output is start, the end.\n");
    assert_eq!(paste(&article).prediction().unwrap(), ["start", "the end"]);
    let numbered = "f(() => console.log('b')); // 2\nconsole.log('a'); // 1";
    assert_eq!(paste(numbered).prediction().unwrap(), ["a", "b"]);
}

#[test]
fn ordinary_comments_are_no_prediction() {
    assert_eq!(paste("console.log('a');\n// Result: see the docs\n// TODO").prediction(), None);
    assert_eq!(paste("f(1 + 2); // so the result is 3, as we hoped").prediction(), None);
    for sample in samples::all() {
        assert_eq!(sample.snippet().prediction(), None, "{}", sample.file);
    }
}

#[test]
fn a_snippet_sets_its_model_but_never_access_or_limits() {
    let model = |text: &str| paste(text).model();
    assert_eq!(model("// loopscope: --io-ms 2").unwrap().io_ms, Some(2.0));
    let page = model("<!-- loopscope: --click #a@1 --click 'p b@2' -->\n<p></p>").unwrap();
    assert_eq!(
        page.events.0.iter().map(|click| &*click.value).collect::<Vec<_>>(),
        ["#a@1", "p b@2"]
    );
    for flags in ["--allow-read /", "--env=A=b", "--io-ms 1 --max-seconds 99"] {
        let error = model(&format!("// loopscope: {flags}")).unwrap_err();
        assert!(matches!(error, LoadError::ForbiddenOption { line: 1, .. }), "{error}");
    }
    let error = model("\n// loopscope: --io-ms soon").unwrap_err().to_string();
    assert!(error.contains("paste:2") && error.contains("milliseconds"), "{error}");
    assert_eq!(model("const s = `\n// loopscope: --io-ms 2\n`;").unwrap().io_ms, None);
}

#[test]
fn files_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        load(path.to_str().unwrap(), None)
    };
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let utf16 =
        |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(&*saved("résumé 练习.JS", &bytes).unwrap().text, CLEAN);
    }
    assert_eq!(&*saved("empty", b"").unwrap().text, "");
    assert!(matches!(saved("gbk.js", b"f('\xc4\xe3\xba\xc3')"), Err(LoadError::NotText { .. })));
    assert!(matches!(saved("binary", b"\x7fELF\x02\0\0\0"), Err(LoadError::NotText { .. })));
    assert!(saved("full.js", &vec![b' '; MAX_SOURCE_BYTES]).is_ok());
    assert!(matches!(
        saved("over.js", &vec![b' '; MAX_SOURCE_BYTES + 1]),
        Err(LoadError::TooLarge { .. })
    ));
    assert!(matches!(load(folder.path().to_str().unwrap(), None), Err(LoadError::Folder { .. })));
}

#[test]
fn a_near_miss_names_the_sample() {
    assert!(load("node-six-phase", None).unwrap_err().to_string().contains("`node-six-phases`"));
    assert_eq!(samples::nearest("real-click"), Some("real-vs-scripted-click"));
    assert!(matches!(load("zzz.js", None), Err(LoadError::NotFound { meant: None, .. })));
}

#[test]
fn a_repaired_paste_runs_with_one_note_and_true_lines() {
    let run = run_source("Why?\n```js\n> console.log(“a”)；\n> f(;\n```\n", &["run", "-"]);
    assert!(run.stderr.contains("stdin:4"), "{run:?}");
    let run = run_source("Why?\n```js\n> console.log(“a”)；\n```\n", &["run", "-"]);
    assert_eq!((&*run.stdout, run.stderr.lines().count(), run.exit), ("a\n", 1, 0));
    let article = "```js\nconsole.log(1)\n```\n```js\nconsole.log(2)\n```\n";
    assert_eq!(run_source(article, &["run", "-"]).exit, 2);
    assert_eq!(run_source(article, &["run", "-", "--block", "2"]).stdout, "2\n");
}

#[test]
fn html_entities() {
    let escaped = CLEAN.replace('>', "&gt;").replace('"', "&quot;");
    assert_restores(&escaped, 0, &[Repair::Entities]);
    assert_eq!(&*paste("f(a &amp;&amp; '&amp;lt;')").text, "f(a && '&lt;')");
    for valid in ["f('&gt;');", "x = a &lt; b;"] {
        assert_eq!(&*paste(valid).text, valid);
    }
}

#[test]
fn a_syntax_error_that_starts_with_a_number_is_no_gutter() {
    let mistakes = [
        "1 + (2;",
        "0 = 1;",
        "1.toString();",
        "1..toString(;\n2..toString();",
        "switch (x) {\n1: a();\n2: b();\n3: c();\n}",
        "const o = {\n  1: f(),\n  2: g(),\n  3: h(\n};",
    ];
    for mistake in mistakes {
        let finished = run_source(mistake, &["run", "-"]);
        assert!(finished.stderr.contains("SyntaxError"), "{finished:?}");
        assert!(!finished.stderr.contains("gutter"), "{finished:?}");
    }
}

#[test]
fn every_block_of_a_long_article_is_listed() {
    let article: String = (1..=120).map(|n| format!("```js\nconsole.log({n});\n```\n")).collect();
    let listed = run_source(&article, &["run", "-"]).stderr;
    assert_eq!(listed.matches("\n  --block ").count(), 120, "{listed}");
}

#[test]
fn a_block_without_its_closing_fence_ends_at_the_next() {
    let article =
        "```js\nconsole.log(1);\n\n## Next\n\nSome words here.\n\n```js\nconsole.log(2);\n```\n";
    for block in ["1", "2"] {
        assert_eq!(run_source(article, &["run", "-", "--block", block]).stdout.trim(), block);
    }
}
