//! TypeScript, JSX, bundles and packages: whose lines are shown, what is said, and what is reached.

use std::fs;

use loopscope::options::Options;
use loopscope::trace::{PlaceKind, Trace};
use tempfile::TempDir;

use crate::support::{Finished, run_in, run_source};

const PRIVATE: &str = "not-for-the-snippet";

/// From esbuild, with `--bundle --minify --sourcemap`. The map holds the sources.
const BUNDLE: &str = include_str!("fixtures/bundle/out.js");
const BUNDLE_MAP: &str = include_str!("fixtures/bundle/out.js.map");

/// A project, `app`, beside a folder that it has no business in, `other`.
struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let root = TempDir::new().unwrap();
        let code = format!("export const secret = '{PRIVATE}';");
        let config = format!(r#"{{ "compilerOptions": {{ "jsxFactory": "{PRIVATE}" }} }}"#);
        let around =
            [("package.json", "{}"), ("../other/a.ts", &code), ("../other/tsconfig.json", &config)];
        for (name, text) in around.iter().chain(files) {
            let path = root.path().join("app").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(root)
    }

    fn run(&self, arguments: &[&str]) -> Finished {
        run_in(&self.0.path().join("app"), arguments)
    }

    fn trace(&self, name: &str) -> Trace {
        let path = self.0.path().join("app").join(name);
        let snippet = loopscope::snippet::load(path.to_str().unwrap(), None).unwrap();
        loopscope::model::simulate(&snippet, &Options::default()).unwrap()
    }
}

/// Each place of this kind that a step points at, as `file:line text`.
fn shown(trace: &Trace, kind: PlaceKind) -> Vec<String> {
    let places = trace.steps.iter().filter_map(|step| Some(trace[step.at?]));
    let describe = |place: loopscope::trace::Place| {
        let file = &trace[place.file];
        format!("{}:{} {}", file.name, place.span.line, &file.text[place.span.range()])
    };
    let mut shown: Vec<_> = places.filter(|place| place.kind == kind).map(describe).collect();
    shown.dedup();
    shown
}

#[test]
fn steps_and_errors_point_at_the_users_own_text() {
    let main = "import { wait } from './wait';\nenum E { A }\ninterface I {\n}\n\
        for (const n of ['é😀'] as string[]) wait<number>(E.A)\n  .then((x: I) => x!.y.z);";
    let wait = "type T = 1;\n\nexport const wait = async <A>(a: A): Promise<A> => a;";
    let project = Project::with(&[("main.ts", main), ("wait.ts", wait)]);
    let trace = project.trace("main.ts");
    assert_eq!(
        shown(&trace, PlaceKind::Statement),
        [
            "main.ts:1 import { wait } from './wait';",
            "wait.ts:3 const wait = async <A>(a: A): Promise<A> => a;",
            "main.ts:2 enum E { A }",
            "main.ts:5 for (const n of ['é😀'] as string[])",
            "main.ts:5 wait<number>(E.A)\n  .then((x: I) => x!.y.z)",
        ]
    );
    assert_eq!(shown(&trace, PlaceKind::Call), ["main.ts:6 then((x: I) => x!.y.z)"]);
    let failed = project.run(&["run", "main.ts"]);
    assert!(failed.stderr.contains("main.ts:6:24"), "{failed:?}");
    assert_eq!(project.run(&["ir", "main.ts", "--json"]).json()[0]["line"], 6);
}

#[test]
fn a_bundle_is_shown_through_its_source_map() {
    let project = Project::with(&[("dist/out.js", BUNDLE), ("dist/out.js.map", BUNDLE_MAP)]);
    let trace = project.trace("dist/out.js");
    assert_eq!(shown(&trace, PlaceKind::Await), ["../src/main.ts:4 await sleep(5)"],);
    assert!(
        shown(&trace, PlaceKind::Call)
            .contains(&"../src/sleep.ts:2 setTimeout(resolve, ms)".into())
    );
    let failed = project.run(&["run", "dist/out.js"]);
    assert!(failed.stderr.contains("src/main.ts:5:9"), "{failed:?}");
    let sites = project.run(&["ir", "dist/out.js", "--json"]).json();
    assert_eq!((&sites[0]["file"], &sites[0]["line"]), (&"../src/sleep.ts".into(), &2.into()));
}

#[test]
fn a_syntax_error_has_its_line_whoever_finds_it() {
    for mistake in ["let b: = 1;", "let a = 2;", "const c = <p>{</p>;", "\"b"] {
        let broken = format!("interface I {{\n}}\nlet a: number;\n{mistake}");
        let project = Project::with(&[("main.ts", "import './b';"), ("b.tsx", &broken)]);
        for entry in ["main.ts", "b.tsx"] {
            let failed = project.run(&["run", entry]);
            assert!(failed.stderr.contains("b.tsx:4") && failed.exit == 1, "{failed:?}");
        }
    }
}

#[test]
fn one_note_says_that_plain_node_would_refuse() {
    let notes = |main: &str| {
        let project = Project::with(&[
            ("main.ts", main),
            ("b.ts", "export type B = 1; enum E {}"),
            ("c.ts", ""),
        ]);
        project.run(&["run", "main.ts"]).stderr.matches("Plain Node would refuse").count()
    };
    assert_eq!(notes("import './b'; enum A {}"), 1);
    assert_eq!(notes("import { B } from './b.ts'; let b: B;"), 1);
    assert_eq!(notes("import './c.ts'; import type { B } from './b'; declare enum A {}"), 0);
}

#[test]
fn plain_javascript_keeps_nodes_rules_and_is_told_why() {
    for (name, main) in [("main.mjs", "import './util';"), ("main.cjs", "require('./util');")] {
        let failed = Project::with(&[(name, main), ("util.ts", "")]).run(&["run", name]);
        assert!(failed.stderr.contains("MODULE_NOT_FOUND") && failed.exit == 1, "{failed:?}");
        assert!(failed.stderr.contains("'./util' to mean util.ts"), "{failed:?}");
        assert!(!failed.stderr.contains("--stand-ins"), "{failed:?}");
    }
}

#[test]
fn what_cannot_be_compiled_is_named() {
    let project = Project::with(&[
        ("standard.ts", "const d = () => {};\nclass A { @d m() {} }"),
        ("page.js", "import App from './App.vue'; document.body;"),
        ("App.vue", "<template></template>"),
        ("deep.ts", &"(".repeat(100_000)),
        ("sub/tsconfig.json", r#"{ "extends": "./absent.json" }"#),
        ("sub/a.ts", ""),
    ]);
    for (entry, words) in [
        ("standard.ts", "standard.ts:2: loopscope cannot compile standard decorators"),
        ("page.js", "App.vue needs a compiler"),
        ("App.vue", "App.vue needs a compiler"),
        ("deep.ts", "nests too deeply"),
        ("sub/a.ts", "absent.json is missing or invalid"),
    ] {
        let failed = project.run(&["run", entry]);
        assert!(failed.stderr.contains(words) && failed.exit == 2, "{failed:?}");
    }
}

#[test]
fn settings_come_from_the_referenced_project_that_has_the_file() {
    let app = r#"{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } }, "include": ["src"] }"#;
    let project = Project::with(&[
        ("tsconfig.json", r#"{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }"#),
        ("tsconfig.app.json", app),
        ("src/main.ts", "import '@/hello';"),
        ("src/hello.ts", "console.log('hello');"),
    ]);
    assert_eq!(project.run(&["run", "src/main.ts"]).stdout, "hello\n");
}

#[test]
fn pasted_jsx_is_compiled() {
    let paste =
        "const React = { createElement: (tag, _, text) => tag + text };\nconsole.log(<b>!</b>);";
    assert_eq!(run_source(paste, &["run", "-"]).stdout, "b!\n");
}

#[test]
fn paths_extends_and_source_maps_reach_no_more_than_an_import() {
    let map = |source: &str| {
        format!(r#"{{"version":3,"sources":["{source}"],"names":[],"mappings":"AAAA"}}"#)
    };
    let project = Project::with(&[
        (
            "paths/tsconfig.json",
            r#"{ "compilerOptions": { "paths": { "@/*": ["../../other/*"] } } }"#,
        ),
        ("paths/a.ts", "import { secret } from '@/a'; console.log(secret);"),
        ("extends/tsconfig.json", r#"{ "extends": "../../other/tsconfig.json" }"#),
        ("extends/a.tsx", "<b />;"),
        (".env", PRIVATE),
        ("maps/hidden.js", "0;\n//# sourceMappingURL=hidden.js.map"),
        ("maps/hidden.js.map", &map("../.env")),
        ("maps/source.js", "0;\n//# sourceMappingURL=source.js.map"),
        ("maps/source.js.map", &map("../../other/a.ts")),
        ("maps/map.js", "0;\n//# sourceMappingURL=../../other/a.js.map"),
        ("../other/a.js.map", &map(PRIVATE)),
    ]);
    let entries =
        ["paths/a.ts", "extends/a.tsx", "maps/hidden.js", "maps/source.js", "maps/map.js"];
    for (entry, runtime) in entries.iter().flat_map(|it| [(it, "node"), (it, "browser")]) {
        let record = ["record", entry, "--format", "json", "--runtime", runtime];
        let confined = format!("{:?}", project.run(&record));
        assert!(!confined.contains(PRIVATE), "{confined}");
        let allowed = project.run(&[&record[..], &["--allow-read", ".."]].concat());
        assert!(format!("{allowed:?}").contains(PRIVATE), "{entry}: {allowed:?}");
    }
}

#[test]
fn a_package_can_catch_what_we_lack_and_the_user_cannot() {
    let attempt = "try { require('vm').runInThisContext('1') } catch { console.log('fell back') }";
    let project = Project::with(&[
        ("node_modules/careful/index.js", attempt),
        ("node_modules/careless/index.js", "require('child_process').spawn('x')"),
        ("careful.js", "require('careful')"),
        ("careless.js", "require('careless')"),
        ("own.js", attempt),
    ]);
    let careful = project.run(&["run", "careful.js"]);
    assert_eq!((careful.stdout.as_str(), careful.exit), ("fell back\n", 0));
    assert!(careful.stderr.contains("A package uses vm.runInThisContext"), "{careful:?}");
    for (entry, api) in [("careless.js", "child_process.spawn"), ("own.js", "vm.runInThisContext")]
    {
        let stopped = project.run(&["run", entry]);
        assert_eq!((stopped.stdout.as_str(), stopped.exit), ("", 2));
        assert!(
            stopped.stderr.contains(api) && stopped.stderr.contains("loopscope trace"),
            "{stopped:?}"
        );
    }
}

#[test]
fn a_page_gets_packages_as_from_a_bundler() {
    let manifest = r#"{ "main": "node.js", "browser": { "./node.js": "./web.js", "fs": false } }"#;
    let web = "require('fs'); Object.assign(exports, { mode: process.env.NODE_ENV, n: require('./n.mjs').default })";
    let project = Project::with(&[
        ("node_modules/p/package.json", manifest),
        ("node_modules/p/node.js", ""),
        ("node_modules/p/web.js", web),
        ("node_modules/p/n.mjs", "export default 7"),
        ("src/a.css", ""),
        ("src/late.ts", "export { n } from 'p';"),
        (
            "src/main.ts",
            "import './a.css'; import { mode } from 'p'; console.log(mode, (await import('./late')).n);",
        ),
        ("index.html", "<script type=module src=/src/main.ts></script>"),
    ]);
    for entry in ["index.html", "src/main.ts"] {
        let page = project.run(&["run", entry, "--runtime", "browser"]);
        assert_eq!(page.stdout, "development 7\n", "{page:?}");
        assert!(page.stderr.contains("a.css is imported but not loaded"), "{page:?}");
    }
}

#[test]
fn what_a_package_draws_as_it_loads_is_not_varied() {
    let project = Project::with(&[
        (
            "node_modules/p/index.js",
            "exports.key = Math.random(); exports.draw = () => Math.random();",
        ),
        ("loads.cjs", "require('p'); setTimeout(() => {});"),
        ("loads.ts", "import 'p'; requestIdleCallback(() => {});"),
        ("draws.cjs", "const { draw } = require('p'); setTimeout(() => {}, draw());"),
    ]);
    let has_seeds = |entry| project.run(&["races", entry]).stdout.contains("Math.random");
    assert_eq!(["loads.cjs", "loads.ts", "draws.cjs"].map(has_seeds), [false, false, true]);
}

#[test]
fn a_package_reads_its_own_code_and_data_but_no_settings() {
    let read = "for (const name of ['data.json', '.npmrc']) \
        try { console.log(require('fs').readFileSync(`${__dirname}/${name}`, 'utf8')) } \
        catch (error) { console.log(error.code) }";
    let project = Project::with(&[
        ("node_modules/p/index.js", read),
        ("node_modules/p/data.json", "1"),
        ("node_modules/p/.npmrc", PRIVATE),
        ("src/main.js", "require('p')"),
    ]);
    assert_eq!(project.run(&["run", "src/main.js"]).stdout, "1\nERR_ACCESS_DENIED\n");
}

#[test]
fn a_lost_update_is_found_across_compiled_imports() {
    let main = "import pause from './pause';\nlet n = 0;\n\
        async function add() { const old = n; await pause(); n = old + 1; }\nadd(); add();";
    let project =
        Project::with(&[("main.ts", main), ("pause.ts", "export default async () => {};")]);
    let checked = project.run(&["check", "main.ts"]);
    assert!(
        checked.stdout.contains("lost-update") && checked.stdout.contains("main.ts:3"),
        "{checked:?}"
    );
}
