//! The paths that a file's text names, found without running it.

use blitz_dom::DocumentConfig;
use blitz_html::HtmlDocument;
use tree_sitter::{Node, Parser};

use crate::program::{Syntax, is_path, join, join_url, require_candidates};

const FOLDER_READERS: [&str; 5] = ["readdir", "readdirSync", "opendir", "opendirSync", ".static"];

pub const OWN_FOLDER: &str = "/.";
const OWN_FOLDER_NAMES: [&str; 5] = [".", "./", "__dirname", "process.cwd()", "import.meta.dirname"];

/// For each mention in the file at `path`, the paths that it may mean. Only the first that exists counts.
/// A path that ends in a slash is a whole folder, but [`OWN_FOLDER`] stands for the names in the program's own.
pub fn mentions(path: &str, text: &str, syntax: Syntax) -> Vec<Vec<String>> {
    match syntax {
        Syntax::Css | Syntax::Data => Vec::new(),
        Syntax::Html => in_markup(path, text),
        _ => in_script(path, text),
    }
}

fn in_markup(path: &str, markup: &str) -> Vec<Vec<String>> {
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
                (_, name) if name.starts_with("on") => found.extend(in_script(path, &attribute.value)),
                _ => {}
            }
        }
        if &*element.name.local == "script" {
            found.extend(in_script(path, &node.text_content()));
        }
    }
    found
}

/// Every literal counts that is not only printed, since a path often passes through a variable or a helper.
fn in_script(path: &str, code: &str) -> Vec<Vec<String>> {
    let mut parser = Parser::new();
    let tree =
        parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).ok().and_then(|()| parser.parse(code, None));
    let text = |node: Node| &code[node.byte_range()];
    let (mut found, mut ahead) = (Vec::new(), Vec::from_iter(tree.as_ref().map(|tree| (tree.root_node(), ""))));
    let lists_folders = code.contains("readdir") || code.contains("opendir");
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
                    text(node).rsplit_once('/').into_iter().flat_map(|(folder, _)| whole_folders(path, folder)),
                );
            }
            "string_fragment" if text(node).contains(['.', '/']) => found.extend(from_either_folder(path, text(node))),
            "arguments" if callee.ends_with("join") || callee.ends_with("resolve") => {
                found.extend(from_either_folder(path, &literals().collect::<Vec<_>>().join("/")));
            }
            "arguments" if FOLDER_READERS.iter().any(|reader| callee.ends_with(reader)) => {
                // Its first argument is a literal, or a call that joins some.
                let innermost = children.first().and_then(|first| text(*first).rsplit('(').next()).unwrap_or_default();
                let parts = innermost.split(['"', '\'', '`']).skip(1).step_by(2);
                found.extend(whole_folders(path, &parts.collect::<Vec<_>>().join("/")));
                // Or a variable that is declared with some.
                let declared =
                    code.split_once(&format!(" {innermost} =")).and_then(|(_, rest)| rest.split(['\n', ';']).next());
                let parts = declared.unwrap_or_default().split(['"', '\'', '`']).skip(1).step_by(2);
                found.extend(whole_folders(path, &parts.collect::<Vec<_>>().join("/")));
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

/// `fetch` and `readFile` start from the program's folder, but `__dirname` and `import.meta.url` from the file's own.
fn from_either_folder(path: &str, literal: &str) -> [Vec<String>; 2] {
    let literal = literal.strip_prefix('/').filter(|rest| !rest.starts_with('/')).unwrap_or(literal);
    ["", path].map(|from| join(from, literal).into_iter().chain(join_url(from, literal)).collect())
}

fn whole_folders(path: &str, literal: &str) -> impl Iterator<Item = Vec<String>> {
    let folders = from_either_folder(path, literal).into_iter().flatten().filter(|name| !name.is_empty());
    folders.map(|name| vec![format!("{}/", name.trim_end_matches('/'))])
}
