//! How a file was understood.

use std::fmt;

use super::roles::Role;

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
    /// The candidate's name for `--walls`.
    pub name: String,
    /// The number of cells, objects and collision shapes that have this name.
    pub count: usize,
    /// How many of those got their role from this name, and not from a more specific one.
    pub taken: usize,
    /// The role that was guessed or chosen for this name, if any.
    pub role: Option<Role>,
}

impl Report {
    /// Says what became of the candidates.
    pub(super) fn describe_walls(&mut self, was_guessed: bool) {
        let is_used = |it: &&Candidate| it.taken > 0 && it.role != Some(Role::Floor);
        let (used, others): (Vec<_>, Vec<_>) = self.candidates.iter().partition(is_used);
        let role = |it: &Candidate| it.role.map_or("", Role::name);
        let used = list(used.iter().map(|it| format!("{} ({} × {})", it.name, it.taken, role(it))));
        let others = list(others.iter().map(|it| format!("{} ({})", it.name, it.count)));
        if used.is_empty() {
            return self.warnings.push(match &*others {
                "" => "No walls were found, and nothing that could be one.".into(),
                _ => format!("No walls were found. --walls can name any of: {others}."),
            });
        }
        self.remarks.push(format!("{}: {used}.", if was_guessed { "Guessed" } else { "Chosen" }));
        if !others.is_empty() {
            self.remarks.push(format!("--walls can also name: {others}."));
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
