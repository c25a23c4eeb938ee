//! The source keeps to the map: the two tables under "Code map" in `docs/architecture.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

/// What the files in each folder of `hosts` may not name.
const APART: [(&str, &[&str]); 3] =
    [("web", &["node", "browser"]), ("node", &["browser"]), ("browser", &["node"])];

/// A row of one of the map's tables: the name in its first cell, and its second cell.
struct Row {
    name: String,
    rule: String,
}

/// A file under `src`, without its comments.
struct File {
    /// Its folders and its name, from `src`.
    path: Vec<String>,
    code: String,
}

#[test]
fn the_map_lists_every_part() {
    let listed: BTreeSet<_> = table("part").into_iter().map(|row| row.name).collect();
    let found: BTreeSet<_> = files().iter().map(|file| file.part().to_owned()).collect();
    assert_eq!(listed, found, "docs/architecture.md (left) must list the modules of src (right)");
}

#[test]
fn the_map_has_no_cycle() {
    let parts = table("part");
    for (index, part) in parts.iter().enumerate() {
        for name in quoted(&part.rule) {
            let is_above = parts[..index].iter().any(|above| above.name == name);
            assert!(is_above, "`{}` names `{name}`, which is not in a row above it", part.name);
        }
    }
}

#[test]
fn each_part_imports_only_what_its_row_allows() {
    let (parts, mut faults) = (table("part"), BTreeSet::new());
    for file in files() {
        let Some(index) = parts.iter().position(|row| row.name == file.part()) else { continue };
        let allowed = allowed(&parts[index], &parts[..index]);
        for path in file.references() {
            // `tr!` is exported from the crate's root.
            let part = if path[0] == "tr" { "lang" } else { &path[0] };
            let is_another = part != file.part() && parts.iter().any(|row| row.name == part);
            if is_another && !allowed.contains(&part) {
                faults.insert(format!("{} imports {part}", file.path.join("/")));
            }
        }
    }
    assert!(faults.is_empty(), "docs/architecture.md does not allow {faults:#?}");
}

#[test]
fn each_crate_stays_in_the_parts_that_its_row_names() {
    let (files, mut faults) = (files(), Vec::new());
    for Row { name, rule } in table("crate") {
        let users: Vec<_> = files.iter().filter(|it| it.paths_from(&name).count() > 0).collect();
        assert!(!users.is_empty(), "nothing uses {name}");
        let strays = users.iter().filter(|file| !quoted(&rule).contains(&file.part()));
        faults.extend(strays.map(|file| format!("{} uses {name}", file.path.join("/"))));
    }
    assert!(faults.is_empty(), "docs/architecture.md does not allow {faults:#?}");
}

#[test]
fn the_hosts_share_only_what_is_in_web() {
    let mut faults = BTreeSet::new();
    for file in files().iter().filter(|file| file.part() == "hosts") {
        let Some((_, others)) = APART.iter().find(|it| it.0 == file.path[1]) else { continue };
        for path in file.references() {
            if path[0] == "hosts" && path.get(1).is_some_and(|host| others.contains(&&**host)) {
                faults.insert(format!("{} names {}", file.path.join("/"), path.join("/")));
            }
        }
    }
    assert!(faults.is_empty(), "go through the embedder instead: {faults:#?}");
}

#[test]
fn references_are_found_however_they_are_written() {
    let references = |path: &str, code: &str| {
        let file = File { path: path.split('/').map(Into::into).collect(), code: code.into() };
        file.references().iter().map(|path| path.join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(references("a/b.rs", "use crate::{c::{d, e as f}, g};"), ["c d", "c e", "g"]);
    assert_eq!(references("a/b/mod.rs", "x(super::super::c::d())"), ["c d"]);
    assert_eq!(references("a/b.rs", "load(\"hosts/c/d.js\")"), ["hosts c d.js"]);
    assert_eq!(references("a/b/c.js", "require('../../d/e.js').f"), ["d e.js"]);
}

/// The rows of the map's table whose first heading is `heading`.
fn table(heading: &str) -> Vec<Row> {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let lines = page.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |")));
    let row = |line: &str| {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        Row { name: quoted(cells[1])[0].to_owned(), rule: cells[2].to_owned() }
    };
    let rows: Vec<_> = lines.skip(2).take_while(|line| line.starts_with('|')).map(row).collect();
    assert!(!rows.is_empty(), "docs/architecture.md has no table of {heading}s");
    rows
}

/// A rule lists parts, or reads "all above", with "but" before any exceptions.
fn allowed<'a>(part: &'a Row, above: &'a [Row]) -> Vec<&'a str> {
    let named = quoted(&part.rule);
    if !part.rule.starts_with("all above") {
        return named;
    }
    above.iter().map(|row| row.name.as_str()).filter(|name| !named.contains(name)).collect()
}

fn quoted(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

/// The Rust and JavaScript of every part.
fn files() -> Vec<File> {
    let root = repository().join("src");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let names = path.strip_prefix(&root).unwrap().iter();
        File {
            path: names.map(|name| name.to_string_lossy().into_owned()).collect(),
            code: code.collect::<Vec<_>>().join("\n"),
        }
    };
    let is_code = |path: &PathBuf| path.extension().is_some_and(|it| it == "rs" || it == "js");
    let files = paths_under(&root).into_iter().filter(is_code).map(read);
    files.filter(|file| !["lib", "main"].contains(&file.part())).collect()
}

fn paths_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { paths_under(&path) } else { vec![path] }).collect()
}

impl File {
    fn part(&self) -> &str {
        self.path[0].trim_end_matches(".rs")
    }

    /// The modules and library files that it names, each as a path from `src`.
    fn references(&self) -> Vec<Vec<String>> {
        let (name, folder) = self.path.split_last().unwrap();
        let mut found = Vec::new();
        if name.ends_with(".js") {
            let relative = self.strings('\'', "../").map(|path| path.split('/'));
            return relative.map(|steps| resolve(folder, steps)).collect();
        }
        let module = if name == "mod.rs" { folder } else { &self.path };
        found.extend(self.paths_from("crate").map(|path| resolve(&[], path[1..].iter().copied())));
        found.extend(self.paths_from("super").map(|path| resolve(module, path.into_iter())));
        found.extend(self.strings('"', "hosts/").map(|path| resolve(&[], path.split('/'))));
        found.retain(|path| !path.is_empty());
        found
    }

    /// The string literals that begin with `start`.
    fn strings(&self, quote: char, start: &str) -> impl Iterator<Item = &str> {
        self.code.split(quote).filter(move |text| text.starts_with(start))
    }

    /// The Rust paths that begin with `root`, with every group in braces spelt out.
    fn paths_from(&self, root: &str) -> impl Iterator<Item = Vec<&str>> {
        let goes_on = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        let starts = self.code.match_indices(root).map(|(start, _)| start);
        starts
            .filter(move |&start| !self.code[..start].ends_with(goes_on))
            .filter(move |&start| self.code[start + root.len()..].starts_with("::"))
            .flat_map(|start| spell_out(&mut &self.code[start..]))
    }
}

/// Reads `a::{b, c}` from the start of `code`, as `a b` and `a c`.
fn spell_out<'a>(code: &mut &'a str) -> Vec<Vec<&'a str>> {
    let mut paths = Vec::new();
    if code.starts_with('{') {
        while !code.starts_with('}') {
            *code = code[1..].trim_start();
            paths.extend(spell_out(code));
            *code = code.trim_start_matches(|c| c != ',' && c != '}');
        }
        *code = &code[1..];
        return paths;
    }
    let end = code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(code.len());
    let (name, rest) = code.split_at(end);
    *code = rest.trim_start_matches("::");
    let tails = if rest.starts_with("::") { spell_out(code) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [vec![name], tail].concat()).collect()
}

fn resolve<'a>(from: &[String], steps: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut path = from.to_vec();
    for step in steps {
        match step {
            "super" | ".." => drop(path.pop()),
            name => path.push(name.to_owned()),
        }
    }
    path
}
