//! The promises of a whole run, which of them leads to which, and when each is the subject.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::trace::*;

const SHORT_NAME: usize = 12;

/// Its place in [`PromiseGraph::nodes`].
pub type NodeIndex = usize;

#[derive(Default)]
pub struct PromiseGraph {
    /// In order of creation.
    pub nodes: Vec<Node>,
    links: FxHashMap<(NodeIndex, NodeIndex), Link>,
    /// In order of steps.
    pub touches: Vec<Touch>,
    /// Whether at least half of them do.
    pub has_short_names: bool,
}

pub struct Node {
    pub object: ObjectId,
    /// The length of the longest chain that leads to it.
    pub layer: usize,
    /// How many of the program's callbacks and calls wait for it at the most.
    pub most_waiters: usize,
}

#[derive(Clone)]
pub struct Link {
    pub steps: Range<u32>,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LinkKind {
    /// `then`, `catch` or `finally` returned the second promise.
    Chain,
    /// The second combines the first with others.
    Input,
    /// The second follows the first, or its async function awaits it.
    Wait,
}

/// A step at which a promise must be in sight.
#[derive(Clone, Copy)]
pub struct Touch {
    pub step: u32,
    pub node: NodeIndex,
    pub next: Option<u32>,
}

pub fn is_drawn(trace: &Trace, promise: &Promise) -> bool {
    !trace.is_spare(promise)
}

/// Whether a reaction is the program's own, and so has a card inside its promise.
pub fn is_own(trace: &Trace, card: CardId) -> bool {
    matches!(
        trace.cards[card].card.kind,
        CardKind::Await { .. } | CardKind::Reaction { role: Role::Then | Role::Catch | Role::Finally, .. }
    )
}

impl PromiseGraph {
    pub fn new(trace: &Trace) -> Self {
        let promises: Vec<&Promise> = trace.promises.iter().filter(|promise| is_drawn(trace, promise)).collect();
        let nodes = promises.iter().map(|promise| Node { object: promise.object, layer: 0, most_waiters: 0 });
        let mut graph = Self { nodes: nodes.collect(), ..Self::default() };
        promises.into_iter().enumerate().for_each(|(node, promise)| graph.add(trace, node, promise));
        graph.touches.sort_by_key(|touch| touch.step);
        let mut next = vec![None; graph.nodes.len()];
        graph.touches.iter_mut().rev().for_each(|touch| touch.next = next[touch.node].replace(touch.step));
        graph.find_layers();
        let sample = &graph.nodes[..graph.nodes.len().min(40)];
        graph.has_short_names =
            2 * sample.iter().filter(|node| trace.object_name(node.object).len() <= SHORT_NAME).count() >= sample.len();
        graph
    }

    pub fn node_of(&self, object: ObjectId) -> Option<NodeIndex> {
        self.nodes.binary_search_by_key(&object, |node| node.object).ok()
    }

    pub fn link(&self, from: NodeIndex, to: NodeIndex) -> Option<&Link> {
        self.links.get(&(from, to))
    }

    /// How many of the nodes have been made by a step.
    pub fn made_by(&self, at: Snapshot) -> usize {
        self.nodes.partition_point(|node| at.trace.objects[node.object].seen_at <= at.index)
    }

    fn touch(&mut self, step: u32, node: NodeIndex) {
        self.touches.push(Touch { step, node, next: None });
    }

    fn add(&mut self, trace: &Trace, node: NodeIndex, promise: &Promise) {
        self.touch(trace.objects[promise.object].seen_at, node);
        promise.settled.inspect(|(step, _)| self.touch(*step, node));
        if let Some((step, leader)) = promise.leaders.at(u32::MAX)
            && let Some(leader) = self.node_of(*leader)
        {
            self.links.insert((leader, node), Link { steps: step..u32::MAX, kind: LinkKind::Wait });
            self.touch(step, leader);
            self.touch(step, node);
        }
        for card in &promise.reactions {
            let life = &trace.cards[*card];
            let job = life.job.map(|job| &trace.jobs[job]);
            let (next, kind, until) = match life.card.kind {
                CardKind::Await { activation, .. } => {
                    (trace.promise_of_call(activation), LinkKind::Wait, job.and_then(|job| job.dequeued_at))
                }
                CardKind::Reaction { role: Role::Combine(_), derived, .. } => (derived, LinkKind::Input, None),
                CardKind::Reaction { derived, .. } => (derived.filter(|_| is_own(trace, *card)), LinkKind::Chain, None),
                _ => continue,
            };
            if let Some(next) = next.and_then(|next| self.node_of(next)) {
                self.links.insert((node, next), Link { steps: life.made_at..until.unwrap_or(u32::MAX), kind });
            }
            self.touch(life.made_at, node);
            job.inspect(|job| self.touch(job.queued_at, node));
            let waits = job.is_none_or(|job| job.queued_at > life.made_at);
            self.nodes[node].most_waiters += usize::from(waits && is_own(trace, *card));
        }
    }

    /// Promises that wait for each other in a circle keep the layer that they had reached.
    fn find_layers(&mut self) {
        let mut links: Vec<(NodeIndex, NodeIndex)> = self.links.keys().copied().collect();
        links.sort_unstable();
        let mut sources = vec![0_u32; self.nodes.len()];
        links.iter().for_each(|(_, to)| sources[*to] += 1);
        let mut ready: Vec<NodeIndex> = (0..self.nodes.len()).filter(|node| sources[*node] == 0).collect();
        while let Some(node) = ready.pop() {
            let first = links.partition_point(|(from, _)| *from < node);
            for (_, to) in links[first..].iter().take_while(|(from, _)| *from == node) {
                self.nodes[*to].layer = self.nodes[*to].layer.max(self.nodes[node].layer + 1);
                sources[*to] -= 1;
                ready.extend((sources[*to] == 0).then_some(*to));
            }
        }
    }
}
