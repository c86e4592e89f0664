//! Bounds the values that only ever move in steps.
//!
//! No run makes more than [`MOST_STEPS`] additions, which would take CPython over ten years. So a value that
//! starts small and changes by a little at a time stays small, whatever loop or memory it goes round.

use petgraph::algo::kosaraju_scc;

use super::{Graph, Node, NodeId, Operation, Range};
use crate::ids::EntityRef;
use crate::mir::Prim;

const MOST_STEPS: i128 = 1 << 56;

pub fn reach(starts: Range, added: Range, subtracted: Range) -> Range {
    let steps = added.join(subtracted.neg()).join(Range::exactly(0));
    if starts.is_empty() { starts } else { starts.add(steps.mul(Range::exactly(MOST_STEPS))) }
}

/// The inputs that a node may give as they are, or moved by a step.
fn carried(node: &Node) -> &[NodeId] {
    use Prim::*;
    match node {
        Node::Join(inputs) => inputs,
        Node::Refine { subject, .. } => std::slice::from_ref(subject),
        Node::Apply { operation: Operation::Prim(IntAdd | WordAdd), operands, .. } => operands,
        Node::Apply { operation: Operation::Prim(IntSub | WordSub), operands, .. } => &operands[..1],
        _ => &[],
    }
}

/// Gives the additions in each cycle of copies and additions a `Reach`.
pub fn bound(graph: &mut Graph) {
    let flow = super::solve::edges(graph, |node, add| carried(node).iter().copied().for_each(add));
    let mut cycle_of = vec![usize::MAX; graph.len()];
    for (index, cycle) in kosaraju_scc(&flow).iter().enumerate().filter(|(_, cycle)| cycle.len() > 1) {
        cycle.iter().for_each(|member| cycle_of[member.index()] = index);
        let is_inside = |node: &NodeId| cycle_of[node.index()] == index;
        let (mut starts, mut added, mut subtracted, mut additions) = (vec![], vec![], vec![], vec![]);
        for id in cycle.iter().map(|member| NodeId::new(member.index())) {
            let Node::Apply { operation, operands: [left, right], .. } = graph[id] else {
                starts.extend(carried(&graph[id]).iter().filter(|input| !is_inside(input)));
                continue;
            };
            additions.push(id);
            match operation {
                Operation::Prim(Prim::IntSub | Prim::WordSub) => subtracted.push(right),
                _ => added.push(if is_inside(&left) { right } else { left }),
            }
        }
        if additions.is_empty() {
            continue;
        }
        let [starts, added, subtracted] =
            [starts, added, subtracted].map(|inputs| graph.push(Node::Join(inputs)));
        let bound = graph.push(Node::Reach { starts, added, subtracted });
        for id in additions {
            if let Node::Apply { reach, .. } = &mut graph[id] {
                *reach = Some(bound);
            }
        }
    }
}
