//! Guesses which ints are often big, so that no guard bets against them.
//!
//! They come from big constants, such as `sys.maxsize` used as an infinity, and from masks of 63 or 64 bits.

use petgraph::graph::{DiGraph, NodeIndex};

use super::{Graph, Node, NodeId, Operation, Range};
use crate::ids::EntityRef;
use crate::mir::Prim;

/// By node index.
pub fn find(graph: &Graph, users: &DiGraph<(), ()>, ranges: &[Range]) -> Vec<bool> {
    let mut is_large = vec![false; graph.len()];
    let mut waiting: Vec<NodeId> =
        graph.keys().filter(|&id| is_source(&graph[id], ranges[id.index()])).collect();
    while let Some(id) = waiting.pop() {
        if ranges[id.index()].is_small() || std::mem::replace(&mut is_large[id.index()], true) {
            continue;
        }
        let users = users.neighbors(NodeIndex::new(id.index())).map(|user| NodeId::new(user.index()));
        waiting.extend(users.filter(|&user| inherited(&graph[user]).contains(&id)));
    }
    is_large
}

fn is_source(node: &Node, range: Range) -> bool {
    let is_masked = range.is_unsigned() && range.most >= Range::SIGNED.most;
    match node {
        Node::Fixed(_) => range.meet(Range::SMALL).is_empty(),
        Node::Apply { operation: Operation::Prim(Prim::IntAnd | Prim::IntMod), .. } => is_masked,
        _ => false,
    }
}

/// The inputs that make a node large if they are.
fn inherited(node: &Node) -> &[NodeId] {
    use Prim::*;
    match node {
        Node::Join(inputs) => inputs,
        Node::Refine { subject, .. } => std::slice::from_ref(subject),
        Node::Apply { operation: Operation::Square, operands, .. } => operands,
        Node::Apply { operation: Operation::Prim(prim), operands, .. } => match prim {
            IntAdd | IntSub | IntMul | IntOr | IntXor => operands,
            IntShl => &operands[..1],
            IntMod => &operands[1..],
            _ => &[],
        },
        _ => &[],
    }
}
