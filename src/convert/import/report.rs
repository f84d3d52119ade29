//! How a file was understood.

use std::fmt;

use super::Role;

/// Candidates that a sentence names.
const MOST_NAMED: usize = 24;

/// How a file was understood.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What was found and what was guessed, a sentence each.
    pub remarks: Vec<String>,
    /// What is missing from the scene, a sentence each.
    pub warnings: Vec<String>,
    /// Everything that could be taken for walls.
    pub candidates: Vec<Candidate>,
    /// The names of the file's levels, if its format has levels.
    pub levels: Vec<String>,
}

/// A layer, class, property or value of a level that could be taken for walls.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// Its name for `--walls`.
    pub name: String,
    /// Its cells, objects and collision shapes.
    pub count: usize,
    /// How many of them got their role from it, and not from a name that says more.
    pub taken: usize,
    /// What it was guessed or chosen to be, if anything.
    pub role: Option<Role>,
}

impl Report {
    /// Says what became of the candidates.
    pub(super) fn tell_of_walls(&mut self, was_guessed: bool) {
        let is_used = |it: &&Candidate| it.taken > 0 && it.role != Some(Role::Floor);
        let used =
            list(self.candidates.iter().filter(is_used).map(|it| {
                format!("{} ({} × {})", it.name, it.taken, it.role.map_or("", Role::name))
            }));
        let others = list(
            self.candidates
                .iter()
                .filter(|it| !is_used(it))
                .map(|it| format!("{} ({})", it.name, it.count)),
        );
        match (used.is_empty(), others.is_empty()) {
            (true, true) => {
                self.warnings.push("No walls were found, and nothing that could be one.".into())
            }
            (true, false) => self
                .warnings
                .push(format!("No walls were found. --walls can name any of: {others}.")),
            (false, _) => {
                self.remarks
                    .push(format!("{}: {used}.", if was_guessed { "Guessed" } else { "Chosen" }));
                self.remarks.extend(
                    (!others.is_empty()).then(|| format!("--walls can also name: {others}.")),
                );
            }
        }
    }
}

/// The first few of `names`, with commas between.
pub fn list(mut names: impl Iterator<Item = String>) -> String {
    let first = names.by_ref().take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

impl fmt::Display for Report {
    /// The remarks, a line each.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.remarks.join("\n"))
    }
}
