//! No files import one another in a circle.
//!
//! Declaring a module is no import, and nor is passing a name on with `pub use`: the name counts as
//! coming from the file that defines it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use crate::fixtures::*;

/// A module's names from the crate's root, as in `["scene", "data"]`.
type Module = Vec<String>;

struct File {
    /// The words and punctuation of the code, without its `use` and `mod` lines.
    body: Vec<String>,
    /// What each `use` leads to, from the crate's root.
    imports: Vec<Vec<String>>,
}

/// The words and punctuation of `text`, without its comments, strings and unit tests.
fn tokens(text: &str) -> Vec<String> {
    let lines = text.lines().take_while(|it| *it != "#[cfg(test)]");
    let code =
        lines.filter(|it| !it.trim().starts_with("//")).flat_map(|it| it.split('"').step_by(2));
    let symbols: Vec<char> = code.collect::<Vec<_>>().join(" ").chars().collect();
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let pieces = symbols.chunk_by(|&a, &b| is_word(a) && is_word(b) || [a, b] == [':'; 2]);
    pieces.map(String::from_iter).filter(|it| it != " ").collect()
}

/// Adds each path of the `use` tree that `tokens` start with to `paths`.
fn read_tree(tokens: &mut impl Iterator<Item = String>, start: &[String], paths: &mut Vec<Module>) {
    let mut path = start.to_vec();
    while let Some(token) = tokens.next() {
        match &*token {
            "{" => read_tree(tokens, &std::mem::replace(&mut path, start.to_vec()), paths),
            "," | "}" | ";" => {
                let whole = std::mem::replace(&mut path, start.to_vec());
                paths.extend((whole.len() > start.len()).then_some(whole));
                if token != "," {
                    return;
                }
            }
            "as" => _ = tokens.next(),
            "::" => {}
            _ => path.push(token),
        }
    }
}

/// `path` from the crate's root, as it is written in `module`.
fn absolute(module: &Module, path: &[String]) -> Module {
    let mut whole = module.clone();
    for name in path {
        match &**name {
            "crate" => whole.clear(),
            "super" => _ = whole.pop(),
            "self" => {}
            _ => whole.push(name.clone()),
        }
    }
    whole
}

fn read(module: &Module, text: &str) -> File {
    let (mut tokens, mut body, mut paths) = (tokens(text).into_iter().peekable(), vec![], vec![]);
    while let Some(token) = tokens.next() {
        match &*token {
            "use" if tokens.peek().is_some_and(|it| it != "<") => {
                read_tree(&mut tokens, &[], &mut paths)
            }
            "mod" => _ = tokens.next(),
            _ => body.push(token),
        }
    }
    File { body, imports: paths.iter().map(|it| absolute(module, it)).collect() }
}

/// The module whose file defines what `path` names; `None` for another crate's. It follows no more
/// than `hops` imports.
fn home(files: &BTreeMap<Module, File>, path: &[String], hops: u8) -> Option<Module> {
    let depth = (0..=path.len()).rev().find(|&it| files.contains_key(&path[..it]))?;
    let (module, file, name) = (&path[..depth], &files[&path[..depth]], path.get(depth)?);
    let defines = ["struct", "enum", "trait", "type", "fn", "const", "static"];
    if file.body.array_windows().any(|[kind, it]| it == name && defines.contains(&&**kind)) {
        return Some(module.into());
    }
    file.imports.iter().filter(|_| hops > 0).find_map(|import| {
        let (_, parent) = import.split_last().filter(|it| it.0 == name || it.0 == "*")?;
        home(files, &[parent, &path[depth..]].concat(), hops - 1)
    })
}

/// The other modules whose items the code of `module` names.
fn used_by(files: &BTreeMap<Module, File>, module: &Module) -> BTreeSet<Module> {
    let body = &files[module].body;
    let starts = (0..body.len()).filter(|&it| it == 0 || !["::", "."].contains(&&*body[it - 1]));
    let path = |start: usize| {
        let more = body[start + 1..].chunks_exact(2).take_while(|it| it[0] == "::");
        let path: Vec<_> =
            [&body[start]].into_iter().chain(more.map(|it| &it[1])).cloned().collect();
        absolute(module, &path)
    };
    let paths: BTreeSet<_> = starts.map(path).collect();
    paths.iter().filter_map(|it| home(files, it, 5)).filter(|it| it != module).collect()
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    let (source, mut files) = (in_project("src"), BTreeMap::new());
    for path in files_under(&source, "rs").into_iter().filter(|it| !it.ends_with("main.rs")) {
        let relative = path.strip_prefix(&source).unwrap().with_extension("");
        let names = relative.iter().map(|it| it.to_str().unwrap().to_owned());
        let module: Module = names.filter(|it| it != "mod" && it != "lib").collect();
        files.insert(module.clone(), read(&module, &fs::read_to_string(path).unwrap()));
    }
    let uses: BTreeMap<_, _> = files.keys().map(|it| (it, used_by(&files, it))).collect();
    assert!(uses.values().map(BTreeSet::len).sum::<usize>() > 1000, "too few imports were found");
    let mut circles = BTreeSet::new();
    for &start in uses.keys() {
        // Breadth first, so that the shortest way back is the one that is told.
        let (mut ways, mut seen) =
            (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(way) = ways.pop_front() {
            let next = &uses[way[way.len() - 1]];
            if next.contains(start) {
                circles.insert(way.iter().map(|it| it.join("::")).collect::<BTreeSet<_>>());
                break;
            }
            ways.extend(
                next.iter().filter(|&it| seen.insert(it)).map(|it| [&way[..], &[it]].concat()),
            );
        }
    }
    assert!(
        circles.is_empty(),
        "{}",
        circles.iter().map(|it| format!("\n{it:?}")).collect::<String>()
    );
}
