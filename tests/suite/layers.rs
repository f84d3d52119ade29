//! A module uses only those in lower layers, as ARCHITECTURE.md lists them.

use std::fs;

use crate::fixtures::*;

#[test]
fn modules_use_only_lower_layers() {
    let map = fs::read_to_string(in_project("ARCHITECTURE.md")).unwrap();
    let layer_of = |module: &str| {
        let rows = map.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
        let mut listing = rows
            .filter(|(_, rest)| rest.split('|').next().unwrap().contains(&format!("`{module}`")));
        listing.find_map(|(layer, _)| layer.parse::<u8>().ok())
    };
    let (source, mut uses) = (in_project("src"), 0);
    for path in files_under(&source, "rs") {
        let module = path
            .strip_prefix(&source)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        if matches!(module, "lib" | "main") {
            continue;
        }
        let ours =
            layer_of(module).unwrap_or_else(|| panic!("ARCHITECTURE.md does not list {module}"));
        let text = fs::read_to_string(&path).unwrap();
        let code = text
            .lines()
            .take_while(|line| *line != "#[cfg(test)]")
            .filter(|line| !line.trim().starts_with("//"));
        for used in imports(&code.collect::<String>()) {
            let home = match used {
                "Engine" | "Frame" | "LinearFrame" | "Request" => "engine",
                "View" => "view",
                "FileError" => "file",
                "Scene" => "scene",
                "World" => "world",
                "Span" => "raster",
                module => module,
            };
            assert!(home == module || layer_of(home).unwrap() < ours, "{path:?} uses {used}");
            uses += 1;
        }
        assert!(module == "gui" || !text.contains("egui::"), "{path:?} knows egui");
    }
    assert!(uses > 200, "found only {uses} imports");
}

/// The first name of every path that starts with `crate::`.
fn imports(code: &str) -> Vec<&str> {
    fn first_name(path: &str) -> &str {
        path.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        names.push(first_name(path));
        let mut depth = 0;
        for (at, symbol) in path.char_indices() {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            match (depth, symbol) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}
