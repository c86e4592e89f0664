//! Finds ranges that satisfy the constraints, one strongly connected component at a time.
//!
//! A cycle is solved upwards from nothing, with widening. What each node gives in that solution is then a
//! cap for another attempt, which takes back most of what widening gave away.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Graph, Node, NodeId, Range, counters};
use crate::ids::EntityRef;

const ATTEMPTS: usize = 3;
/// How often a node may change before it is widened, if it can grow by itself and if it cannot.
const PATIENCE: [u8; 2] = [3, 24];

/// The edges from each node to those that take it as an input.
pub fn users(graph: &Graph) -> DiGraph<(), ()> {
    edges(graph, |node, add| for_each_input(node, add))
}

/// The edges to each node from those that `sources` names.
pub fn edges(graph: &Graph, sources: impl Fn(&Node, &mut dyn FnMut(NodeId))) -> DiGraph<(), ()> {
    let mut edges = DiGraph::with_capacity(graph.len(), 2 * graph.len());
    graph.keys().for_each(|_| _ = edges.add_node(()));
    for (id, node) in graph {
        sources(node, &mut |source| {
            _ = edges.add_edge(NodeIndex::new(source.index()), NodeIndex::new(id.index()), ())
        });
    }
    edges
}

pub fn solve(graph: &Graph, users: &DiGraph<(), ()>) -> Vec<Range> {
    let mut solver =
        Solver { graph, users, ranges: vec![Range::EMPTY; graph.len()], is_stale: vec![false; graph.len()] };
    for mut component in kosaraju_scc(users).into_iter().rev() {
        if let [single] = component[..] {
            // The only node that can be its own input is a join, to which that adds nothing.
            solver.ranges[single.index()] = solver.evaluate(single);
        } else {
            component.sort_unstable();
            solver.solve_cycle(&component);
        }
    }
    solver.ranges
}

fn for_each_input(node: &Node, visit: impl FnMut(NodeId)) {
    match *node {
        Node::Fixed(_) => {}
        Node::Join(ref inputs) => inputs.iter().copied().for_each(visit),
        Node::Apply { operands, reach, .. } => operands.into_iter().chain(reach).for_each(visit),
        Node::Refine { subject, other, .. } => [subject, other].into_iter().for_each(visit),
        Node::Reach { starts, added, subtracted } => [starts, added, subtracted].into_iter().for_each(visit),
    }
}

struct Solver<'a> {
    graph: &'a Graph,
    users: &'a DiGraph<(), ()>,
    ranges: Vec<Range>,
    is_stale: Vec<bool>,
}

impl Solver<'_> {
    fn node(&self, index: NodeIndex) -> &Node {
        &self.graph[NodeId::new(index.index())]
    }

    fn evaluate(&self, index: NodeIndex) -> Range {
        let of = |node: NodeId| self.ranges[node.index()];
        match *self.node(index) {
            Node::Fixed(range) => range,
            Node::Join(ref inputs) => inputs.iter().fold(Range::EMPTY, |all, &input| all.join(of(input))),
            Node::Refine { subject, relation, other } => relation.restrict(of(subject), of(other)),
            Node::Reach { starts, added, subtracted } => {
                counters::reach(of(starts), of(added), of(subtracted))
            }
            Node::Apply { operation, operands: [left, right], lane, reach } => {
                // A word that may wrap does not move in steps.
                let reach = reach.map(of).filter(|reach| reach.within(lane)).unwrap_or(Range::ALL);
                let result = operation.apply(of(left), of(right)).meet(reach);
                if result.within(lane) { result } else { lane }
            }
        }
    }

    fn solve_cycle(&mut self, members: &[NodeIndex]) {
        let lane = |&member: &NodeIndex| match self.node(member) {
            Node::Apply { lane, .. } => *lane,
            _ => Range::ALL,
        };
        let mut caps: Vec<Range> = members.iter().map(lane).collect();
        for _ in 0..ATTEMPTS {
            if !self.ascend(members, &caps) {
                return;
            }
            let mut has_shrunk = false;
            for (&member, cap) in members.iter().zip(&mut caps) {
                *cap = self.evaluate(member).meet(self.ranges[member.index()]);
                has_shrunk |= std::mem::replace(&mut self.ranges[member.index()], *cap) != *cap;
            }
            if !has_shrunk {
                return;
            }
        }
    }

    /// Gives whether anything was widened.
    fn ascend(&mut self, members: &[NodeIndex], caps: &[Range]) -> bool {
        for member in members {
            self.ranges[member.index()] = Range::EMPTY;
            self.is_stale[member.index()] = true;
        }
        let mut changes = vec![0u8; members.len()];
        let (mut has_widened, mut has_changed) = (false, true);
        while std::mem::take(&mut has_changed) {
            for (at, &member) in members.iter().enumerate() {
                if !std::mem::take(&mut self.is_stale[member.index()]) {
                    continue;
                }
                let before = self.ranges[member.index()];
                let mut after = before.join(self.evaluate(member).meet(caps[at]));
                if after == before {
                    continue;
                }
                let can_grow =
                    matches!(self.node(member), Node::Apply { operation, .. } if operation.can_grow());
                changes[at] = changes[at].saturating_add(1);
                if changes[at] > PATIENCE[usize::from(!can_grow)] {
                    after = after.widened_from(before).meet(caps[at]);
                    has_widened = true;
                }
                self.ranges[member.index()] = after;
                self.users.neighbors(member).for_each(|user| self.is_stale[user.index()] = true);
                has_changed = true;
            }
        }
        has_widened
    }
}
