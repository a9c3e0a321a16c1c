//! A program's files, and the one resolver that finds them for modules, `require`, a page's links and the opener.
//!
//! A file's name leads to it from the entry's folder. Its path does so from the root of the site, or from `/app`.
//! The two differ only if the user has allowed a folder further up.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Folder, Program, Syntax};

/// What `require` tries after a name, in order.
const REQUIRE_SUFFIXES: [&str; 5] = ["", ".js", ".json", "/index.js", "/index.json"];

/// A file of one program, as a trace numbers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(u32);

/// The same file through edits of the program, which can change its number.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum FileKey {
    #[default]
    Entry,
    Page,
    Named(String),
}

impl FileId {
    pub const ENTRY: Self = Self(0);
    pub const PAGE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Program {
    /// The entry, the page even if there is none, and the other files by name.
    pub fn file_ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32 + 2).map(FileId)
    }

    pub fn key_of(&self, file: FileId) -> FileKey {
        match file {
            FileId::ENTRY => FileKey::Entry,
            FileId::PAGE => FileKey::Page,
            _ => FileKey::Named(self.file_name(file)),
        }
    }

    pub fn id_of(&self, key: &FileKey) -> Option<FileId> {
        match key {
            FileKey::Entry => Some(FileId::ENTRY),
            FileKey::Page => Some(FileId::PAGE),
            FileKey::Named(name) => self.files.keys().position(|other| other == name).map(|at| FileId(at as u32 + 2)),
        }
    }

    pub fn file_name(&self, file: FileId) -> String {
        match file {
            FileId::ENTRY => self.name.clone(),
            FileId::PAGE => self.unused_name("index.html"),
            _ => self.files.keys().nth(file.index() - 2).cloned().unwrap_or_default(),
        }
    }

    /// `name`, or else `name` with the first number that is free.
    pub fn unused_name(&self, name: &str) -> String {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let mut names = [name.into()].into_iter().chain((2..).map(|number| format!("{stem}-{number}{extension}")));
        names.find(|name: &String| *name != self.name && !self.files.contains_key(name)).unwrap_or_default()
    }

    pub fn text(&self, file: FileId) -> &str {
        match file {
            FileId::ENTRY => &self.source,
            FileId::PAGE => &self.page,
            _ => self.files.values().nth(file.index() - 2).map_or("", String::as_str),
        }
    }

    /// What the program gets when it reads the file.
    pub fn contents(&self, file: FileId) -> Cow<'_, str> {
        let has_crlf = self.folder.as_ref().is_some_and(|folder| folder.crlf.contains(&self.file_name(file)));
        if has_crlf { self.text(file).replace('\n', "\r\n").into() } else { self.text(file).into() }
    }

    /// Adds the file if there is none.
    pub fn text_mut(&mut self, key: &FileKey) -> &mut String {
        match key {
            FileKey::Entry => &mut self.source,
            FileKey::Page => &mut self.page,
            FileKey::Named(name) => self.files.entry(name.clone()).or_default(),
        }
    }

    pub fn has_file(&self, file: FileId) -> bool {
        file != FileId::PAGE || !self.page.is_empty()
    }

    pub fn size(&self) -> usize {
        self.source.len() + self.page.len() + self.files.values().map(String::len).sum::<usize>()
    }

    pub fn syntax_of(&self, file: FileId) -> Syntax {
        match Syntax::of_name(&self.file_name(file)) {
            Syntax::JavaScript | Syntax::Data if file == FileId::ENTRY && starts_with_markup(&self.source) => {
                Syntax::Html
            }
            Syntax::Data | Syntax::Css if file == FileId::ENTRY => Syntax::JavaScript,
            syntax => syntax,
        }
    }

    /// Whether `package.json` tells Node.js that `.js` files are modules.
    pub fn is_module_package(&self) -> bool {
        let is_inherited = || self.folder.as_ref().is_some_and(|folder| folder.is_in_module_package);
        self.files.get("package.json").map_or_else(is_inherited, |text| declares_modules(text))
    }

    /// The path of the entry's folder: empty, or with a slash at its end.
    pub fn within(&self) -> &str {
        self.folder.as_ref().map_or("", |folder| &folder.within)
    }

    pub fn path_of(&self, file: FileId) -> String {
        join(self.within(), &self.file_name(file))
    }

    pub fn find_path(&self, path: &str) -> Option<FileId> {
        self.find(&name_of(path, self.within()))
    }

    /// The file that a URL in the page names.
    pub fn find_url(&self, url: &str) -> Option<FileId> {
        self.find_path(&join_url(self.within(), url)?)
    }

    pub fn find(&self, name: &str) -> Option<FileId> {
        let is_meant = |other: &String| other == name || join("", other) == name;
        let other = || Some(FileId(self.files.keys().position(is_meant)? as u32 + 2));
        let page = || (self.has_file(FileId::PAGE) && self.file_name(FileId::PAGE) == name).then_some(FileId::PAGE);
        (name == self.name).then_some(FileId::ENTRY).or_else(other).or_else(page)
    }
}

impl Folder {
    /// Which file or folder outside is meant by a file that a run has missed. There, `..` stops at the root.
    pub fn outside_as(&self, missed: &str) -> Option<&String> {
        let place = |name: &str| split_climb(name.trim_start_matches('/')).1.to_owned();
        self.outside.iter().find(|name| format!("{}/", place(missed)).starts_with(&format!("{}/", place(name))))
    }
}

/// How many folders a name goes up, and the rest of it.
pub fn split_climb(name: &str) -> (usize, &str) {
    let rest = name.trim_start_matches("../");
    ((name.len() - rest.len()) / "../".len(), rest)
}

/// The name of the file at `path`, for an entry in the folder `within`.
pub fn name_of(path: &str, within: &str) -> String {
    if within.strip_suffix('/') == Some(path) {
        return String::new();
    }
    let shared = within.match_indices('/').map(|(at, _)| at + 1).take_while(|end| path.starts_with(&within[..*end]));
    let shared = shared.last().unwrap_or(0);
    "../".repeat(within[shared..].matches('/').count()) + &path[shared..]
}

pub fn declares_modules(package: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(package).is_ok_and(|package| package["type"] == "module")
}

/// No script starts with a tag, so a page pasted into a `.js` file is still a page.
fn starts_with_markup(source: &str) -> bool {
    let rest = source.trim_start().strip_prefix('<');
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!'))
}

/// The path that `reference` names in the file at `from`. It starts with `..` if it leaves the root.
pub fn join(from: &str, reference: &str) -> String {
    let folder = from.rsplit_once('/').filter(|_| !reference.starts_with('/')).unwrap_or_default().0;
    let mut parts = Vec::new();
    for part in folder.split('/').chain(reference.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// As [`join`], for a URL. `None` if it is on another site.
pub fn join_url(from: &str, url: &str) -> Option<String> {
    let path = url.trim().split(['?', '#']).next().filter(|path| !path.contains(':') && !path.starts_with("//"))?;
    Some(join(from, &percent_encoding::percent_decode_str(path).decode_utf8_lossy()))
}

/// The paths that `require` tries, in order.
pub fn require_candidates(from: &str, specifier: &str) -> Vec<String> {
    let path = join(from, specifier);
    REQUIRE_SUFFIXES.map(|suffix| format!("{path}{suffix}").trim_start_matches('/').into()).into()
}

/// Whether a module's specifier names a file, and not a package.
pub fn is_path(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("" | "." | ".."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_start_from_their_own_file() {
        assert_eq!(join("lib/a.js", "./b.js"), "lib/b.js");
        assert_eq!(join("lib/a.js", "../b.js"), "b.js");
        assert_eq!(join("lib/a.js", "../../b.js"), "../b.js");
        assert_eq!(join_url("lib/a.js", "/my%20data.json?v=2").unwrap(), "my data.json");
        assert_eq!(join_url("a.js", "https://cdn.test/b.js"), None);
        assert_eq!(require_candidates("lib/a.js", "..")[3..], ["index.js", "index.json"]);
    }

    #[test]
    fn a_name_takes_the_shortest_way_from_the_entry() {
        let names = ["src/one/a.js", "src/one-more/a.js", "a.js", "../a.js"].map(|path| name_of(path, "src/one/"));
        assert_eq!(names, ["a.js", "../one-more/a.js", "../../a.js", "../../../a.js"]);
    }
}
