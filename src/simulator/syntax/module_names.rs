//! The names that pass between modules, where they must be known before any code has run.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::span::GetSpan;

use super::{Goal, parse_loosely};

/// All that a file could import by name, also from a page's script or through `import()`.
pub fn between_braces(text: &str) -> impl Iterator<Item = &str> {
    let lists = text.split('{').filter_map(|rest| Some(rest.split_once('}')?.0));
    lists
        .flat_map(|names| names.split(','))
        .filter_map(|item| item.split([' ', '\n', '\t', ':']).find(|word| !word.is_empty()))
}

/// Those that Node.js sees a CommonJS file export. In an object it reads on only while each value is one word.
pub fn exported_by_commonjs(text: &str) -> Vec<String> {
    let allocator = Allocator::default();
    let (semantic, mut names) = (parse_loosely(&allocator, text, Goal::CommonJs), Vec::new());
    let nodes = semantic.iter().flat_map(|semantic| semantic.nodes().iter());
    for assignment in nodes.filter_map(|node| AstKind::as_assignment_expression(node.kind())) {
        let Some(target) = assignment.left.as_member_expression() else { continue };
        match (target.object().span().source_text(text), target.static_property_name(), &assignment.right) {
            ("exports" | "module.exports", Some(name), _) => names.push(name.into()),
            ("module", Some("exports"), Expression::ObjectExpression(object)) => {
                for property in object.properties.iter().filter_map(ObjectPropertyKind::as_property) {
                    let starts_with_word = property.value.span().source_text(text).starts_with(char::is_alphabetic);
                    names.extend(
                        property.key.static_name().filter(|_| property.method || starts_with_word).map(Into::into),
                    );
                    if !property.value.is_identifier_reference() {
                        break;
                    }
                }
            }
            _ => {}
        }
    }
    names
}
