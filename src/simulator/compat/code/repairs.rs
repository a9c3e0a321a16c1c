//! What a rule works with: the tree around its node, and the edits so far.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::semantic::{NodeId, Scoping, Semantic, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use crate::simulator::syntax::Edits;
use crate::trace::Outcome;

pub struct Repairs<'r, 'a> {
    pub edits: Edits,
    pub refusal: Option<Outcome>,
    /// The `try` statements that jumps are led out of.
    pub exits: FxHashSet<NodeId>,
    pub scoping: &'r Scoping,
    semantic: &'r Semantic<'a>,
}

impl<'r, 'a> Repairs<'r, 'a> {
    pub fn new(semantic: &'r Semantic<'a>) -> Self {
        Self {
            edits: Edits::default(),
            refusal: None,
            exits: FxHashSet::default(),
            scoping: semantic.scoping(),
            semantic,
        }
    }

    pub fn refuse(&mut self, form: &str) {
        self.refusal = Some(Outcome::Unsupported { name: form.into() });
    }

    pub fn text(&self) -> &'a str {
        self.semantic.source_text()
    }

    pub fn code(&self, span: Span) -> &'a str {
        span.source_text(self.text())
    }

    pub fn node(&self, id: NodeId) -> AstKind<'a> {
        self.semantic.nodes().kind(id)
    }

    pub fn parent(&self, node: AstKind) -> AstKind<'a> {
        self.semantic.nodes().parent_kind(node.node_id())
    }

    /// Innermost first.
    pub fn around(&self, node: AstKind) -> impl Iterator<Item = AstKind<'a>> + use<'r, 'a> {
        self.semantic.nodes().ancestor_kinds(node.node_id())
    }

    /// A node and all inside it, but for each that `is_skipped` and what is inside that.
    pub fn inside<F: Fn(AstKind) -> bool>(
        &self,
        id: NodeId,
        is_skipped: F,
    ) -> impl Iterator<Item = AstKind<'a>> + use<'r, 'a, F> {
        let nodes = self.semantic.nodes();
        let later = (id.index()..nodes.len()).map(NodeId::new);
        // Nodes are numbered parents first, so those inside one follow it, and have no parent before it.
        let is_within = move |node: NodeId, top: NodeId| nodes.parent_id(node) >= top;
        let mut skipped = None;
        later.take_while(move |node| *node == id || is_within(*node, id)).filter_map(move |node| {
            skipped = skipped.filter(|top| is_within(node, *top)).or(is_skipped(nodes.kind(node)).then_some(node));
            skipped.is_none().then(|| nodes.kind(node))
        })
    }

    /// What a piece of code does itself, leaving out the functions in it.
    pub fn own(&self, id: NodeId) -> impl Iterator<Item = AstKind<'a>> + use<'r, 'a> {
        self.inside(id, (|node| node.is_function_like()) as fn(AstKind) -> bool)
    }

    /// Whether evaluating `value` may call a function.
    pub fn runs_code(&self, value: &Expression) -> bool {
        use AstKind::*;
        self.own(value.node_id()).any(|node| match node {
            NewExpression(it) => {
                !(it.arguments.is_empty() && (it.callee.is_specific_id("Map") || it.callee.is_specific_id("Set")))
            }
            SpreadElement(_) | CallExpression(_) | TaggedTemplateExpression(_) => true,
            AssignmentExpression(_) | UpdateExpression(_) => true,
            other => other.is_member_expression_kind(),
        })
    }

    pub fn symbol_of(&self, reference: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(reference.reference_id.get()?).symbol_id()
    }

    pub fn is_written(&self, reference: &IdentifierReference) -> bool {
        reference.reference_id.get().is_some_and(|id| self.scoping.get_reference(id).is_write())
    }

    /// Where a statement can stand before all others of a function.
    pub fn start_of(body: &FunctionBody) -> u32 {
        body.directives.last().map_or(body.span.start + 1, |last| last.span.end)
    }

    /// Gives a variable another name where `identifier` stands. A shorthand property keeps its key.
    pub fn rename(&mut self, identifier: AstKind, name: &str) {
        let holder = self.around(identifier).find(|node| !matches!(node, AstKind::AssignmentPattern(_)));
        let is_shorthand = holder.is_some_and(|holder| {
            holder.span().start == identifier.span().start
                && match holder {
                    AstKind::ObjectProperty(it) => it.shorthand,
                    AstKind::BindingProperty(it) => it.shorthand,
                    other => matches!(other, AstKind::AssignmentTargetPropertyIdentifier(_)),
                }
        });
        let key = if is_shorthand { format!("{}:", self.code(identifier.span())) } else { String::new() };
        self.edits.respell(identifier.span(), key + name);
    }
}

pub fn is_simple(parameters: &FormalParameters) -> bool {
    parameters.items.iter().all(|item| item.initializer.is_none() && item.pattern.is_binding_identifier())
}

/// The parameters and the block of a function or an arrow.
pub fn function_parts<'a>(node: AstKind<'a>) -> Option<(&'a FormalParameters<'a>, Option<&'a FunctionBody<'a>>)> {
    match node {
        AstKind::Function(it) => Some((&it.params, it.body.as_deref())),
        AstKind::ArrowFunctionExpression(it) => match &it.body {
            ArrowFunctionBody::FunctionBody(body) => Some((&it.params, Some(body))),
            _ => Some((&it.params, None)),
        },
        _ => None,
    }
}
