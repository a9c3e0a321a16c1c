//! The paths that a file's text names, found without running it.

use blitz_dom::DocumentConfig;
use blitz_html::HtmlDocument;
use tree_sitter::{Node, Parser};

use crate::program::{Syntax, is_path, join, join_url, name_of, require_candidates};

const FOLDER_READERS: [&str; 5] = ["readdir", "readdirSync", "opendir", "opendirSync", ".static"];
/// To these, even a bare word is a name.
const PATH_TAKERS: [&str; 11] = [
    "readFile",
    "createReadStream",
    "open",
    "stat",
    "access",
    "exists",
    "mkdir",
    "rmdir",
    "rename",
    "unlink",
    "copyFile",
];
/// How the name of the module ends where it is loaded.
pub const FS_NAMES: [&str; 3] = ["fs'", "fs\"", "fs/promises"];

pub const OWN_FOLDER: &str = "/.";
const OWN_FOLDER_NAMES: [&str; 5] = [".", "./", "__dirname", "process.cwd()", "import.meta.dirname"];

/// For each mention in the file of this name, the names that it may mean. Only the first that exists counts.
/// One that ends in a slash is a whole folder, but [`OWN_FOLDER`] stands for the names in the program's own.
pub fn mentions(name: &str, within: &str, text: &str, syntax: Syntax) -> Vec<Vec<String>> {
    let path = &join(within, name);
    let paths = match syntax {
        Syntax::Css | Syntax::Data => Vec::new(),
        Syntax::Html => in_markup(within, path, text),
        _ => in_script(within, path, text),
    };
    let name = |path: String| if path == OWN_FOLDER { path } else { name_of(&path, within) };
    paths.into_iter().map(|paths| paths.into_iter().map(name).collect()).collect()
}

fn in_markup(within: &str, path: &str, markup: &str) -> Vec<Vec<String>> {
    let config = DocumentConfig {
        base_url: Some("https://localhost/".into()),
        ua_stylesheets: Vec::new(),
        ..Default::default()
    };
    let (document, mut found) = (HtmlDocument::from_html(markup, config), Vec::new());
    for id in document.query_selector_all("*").unwrap_or_default() {
        let node = &document.tree()[id];
        let Some(element) = node.element_data() else { continue };
        for attribute in element.attrs() {
            match (&*element.name.local, &*attribute.name.local) {
                ("script" | "img", "src") | ("link", "href") => {
                    found.push(Vec::from_iter(join_url(path, &attribute.value)))
                }
                (_, name) if name.starts_with("on") => found.extend(in_script(within, path, &attribute.value)),
                _ => {}
            }
        }
        if &*element.name.local == "script" {
            found.extend(in_script(within, path, &node.text_content()));
        }
    }
    found
}

/// Every literal counts that is not only printed, since a path often passes through a variable or a helper.
fn in_script(within: &str, path: &str, code: &str) -> Vec<Vec<String>> {
    // `fetch` and `readFile` start from the program's folder, but `__dirname` and `import.meta.url` from the file's own.
    let starts = [within, path];
    let mut parser = Parser::new();
    let tree =
        parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).ok().and_then(|()| parser.parse(code, None));
    let text = |node: Node| &code[node.byte_range()];
    let (mut found, mut ahead) = (Vec::new(), Vec::from_iter(tree.as_ref().map(|tree| (tree.root_node(), ""))));
    let lists_folders = code.contains("readdir") || code.contains("opendir");
    let uses_fs = FS_NAMES.iter().any(|name| code.contains(name));
    let file_or_folder = |literal: &str| {
        let names_one = uses_fs && literal.contains(char::is_alphanumeric);
        whole_folders(starts, literal)
            .filter(|_| names_one)
            .chain(from_either_folder(starts, literal))
            .collect::<Vec<_>>()
    };
    while let Some((node, callee)) = ahead.pop() {
        let children: Vec<Node> = node.named_children(&mut node.walk()).collect();
        let literals = || {
            children.iter().filter(|child| child.kind() == "string").map(|child| text(*child).trim_matches(['"', '\'']))
        };
        let is_own_folder = |value: &Node| OWN_FOLDER_NAMES.contains(&text(*value).trim_matches(['"', '\'', '`']));
        let names_own_folder = match node.kind() {
            "arguments" if callee.ends_with("join") || callee.ends_with("resolve") => {
                children.iter().all(is_own_folder)
            }
            "arguments" => children.first().is_some_and(is_own_folder) && !callee.ends_with("split"),
            "variable_declarator" => children.last().is_some_and(is_own_folder),
            _ => false,
        };
        found.extend((lists_folders && names_own_folder && !children.is_empty()).then(|| vec![OWN_FOLDER.into()]));
        match node.kind() {
            "string_fragment" if callee.starts_with("console.") => {}
            "string_fragment" if matches!(callee, "require" | "require.resolve") => {
                found.extend(is_path(text(node)).then(|| require_candidates(path, text(node))));
            }
            "string_fragment" if callee == "import" => found.push(Vec::from_iter(join_url(path, text(node)))),
            // Whatever is put in, a path like `data/${name}.json` stays in its folder.
            "string_fragment"
                if node.prev_named_sibling().is_none()
                    && node.next_named_sibling().is_some_and(|next| next.kind() == "template_substitution") =>
            {
                found.extend(
                    text(node).rsplit_once('/').into_iter().flat_map(|(folder, _)| whole_folders(starts, folder)),
                );
            }
            "string_fragment" if text(node).starts_with('.') || (uses_fs && takes_path(callee)) => {
                found.extend(file_or_folder(text(node)));
            }
            "string_fragment" if text(node).contains(['.', '/']) => {
                found.extend(from_either_folder(starts, text(node)))
            }
            "arguments" if callee.ends_with("join") || callee.ends_with("resolve") => {
                found.extend(file_or_folder(&literals().collect::<Vec<_>>().join("/")));
            }
            "arguments" if FOLDER_READERS.iter().any(|reader| callee.ends_with(reader)) => {
                // Its first argument is a literal, or a call that joins some.
                let innermost = children.first().and_then(|first| text(*first).rsplit('(').next()).unwrap_or_default();
                let parts = innermost.split(['"', '\'', '`']).skip(1).step_by(2);
                found.extend(whole_folders(starts, &parts.collect::<Vec<_>>().join("/")));
                // Or a variable that is declared with some.
                let declared =
                    code.split_once(&format!(" {innermost} =")).and_then(|(_, rest)| rest.split(['\n', ';']).next());
                let parts = declared.unwrap_or_default().split(['"', '\'', '`']).skip(1).step_by(2);
                found.extend(whole_folders(starts, &parts.collect::<Vec<_>>().join("/")));
            }
            _ => {}
        }
        let callee = match node.kind() {
            "call_expression" => node.child_by_field_name("function").map_or("", text),
            "import_statement" | "export_statement" => "import",
            "arguments" | "string" | "template_string" => callee,
            _ => "",
        };
        ahead.extend(children.into_iter().map(|child| (child, callee)));
    }
    found
}

fn takes_path(callee: &str) -> bool {
    PATH_TAKERS.contains(&callee.rsplit('.').next().unwrap_or_default().trim_end_matches("Sync"))
}

/// A slash in front is the site's root, or follows `__dirname`.
fn from_either_folder(starts: [&str; 2], literal: &str) -> [Vec<String>; 2] {
    let relative = literal.strip_prefix('/').filter(|rest| !rest.starts_with('/')).unwrap_or(literal);
    let urls = |from| [relative, literal].into_iter().filter_map(move |url| join_url(from, url));
    starts.map(|from| [join(from, relative)].into_iter().chain(urls(from)).collect())
}

fn whole_folders(starts: [&str; 2], literal: &str) -> impl Iterator<Item = Vec<String>> {
    let folders = from_either_folder(starts, literal).into_iter().flatten().filter(|name| !name.is_empty());
    folders.map(|name| vec![format!("{}/", name.trim_end_matches('/'))])
}
