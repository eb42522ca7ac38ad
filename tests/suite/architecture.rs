//! The import directions that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those in later layers only.
const LAYERS: &[&[&str]] = &[
    &["cli", "fuzz"],
    &["server"],
    &["net"],
    &["session"],
    &["hub", "store", "library"],
    &["class", "config", "metrics"],
    &["player", "dungeon"],
    &["game"],
    &["command", "files", "pace", "text"],
];

const MUST_NOT_KNOW: &[(&str, &[&str])] = &[
    ("text", &["anstyle", "tokio"]),
    ("game", &["tokio", "std::time", "std::fs", "std::net", "rand::random", "crate::files"]),
    ("dungeon", &["tokio", "std::fs", "crate::files"]),
    ("hub", &["std::fs", "tokio::net", "tokio::io", "crate::files"]),
    ("session", &["rusqlite", "tokio::net", "axum", "::rules"]),
    ("net", &["crate::game", "crate::dungeon", "rusqlite"]),
];

fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|kind| kind == "rs") => {
            vec![(path.to_owned(), fs::read_to_string(path).unwrap())]
        }
        Err(_) => Vec::new(),
    }
}

fn module_of(path: &Path) -> &str {
    Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap()
}

#[test]
fn modules_use_only_the_layers_below_them() {
    let layer = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    for (path, source) in sources(Path::new("src")) {
        let module = module_of(&path);
        if ["lib", "main"].contains(&module) {
            continue;
        }
        assert!(layer(module).is_some(), "{module} has no layer");
        for import in source.split("crate::").skip(1) {
            let used = import.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            let is_allowed =
                [module, "seeded_cases"].contains(&used) || layer(used) > layer(module);
            assert!(is_allowed, "{} uses '{used}'", path.display());
        }
    }
}

#[test]
fn modules_do_not_know_what_they_must_not() {
    for (module, forbidden) in MUST_NOT_KNOW {
        let files = sources(&Path::new("src").join(module));
        assert!(!files.is_empty(), "{module} is gone");
        for (path, source) in files {
            let known = forbidden.iter().find(|words| source.contains(**words));
            assert_eq!(known, None, "in {}", path.display());
        }
    }
}
