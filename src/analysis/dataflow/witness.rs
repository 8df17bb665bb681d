//! Finds a path that shows why a fact holds at a point of the fixed point, or why it does not.

use super::sets::{BitSet, GenKill, SetProblem};
use super::solver::{Direction, Port, Solution};
use crate::analysis::OrderedMap;
use crate::ir::{Block, Body};

pub struct Witness {
    /// The blocks in the order in which they run. The point that was asked about is at one end, and the cause at the other.
    pub path: Vec<Block>,
    pub cause: Cause,
}

/// What generates the fact if it holds, and kills it if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Block(Block),
    Edge(Block, Block),
    /// Nothing on the path touches the fact, so it is as at the entry, or the exit.
    Boundary,
}

/// Gives a shortest witness. There is none where all paths go round a loop for ever.
pub fn witness(
    body: &Body,
    problem: &SetProblem,
    solution: &Solution<BitSet>,
    (block, port, fact): (Block, Port, usize),
) -> Option<Witness> {
    let direction = problem.direction;
    let leaving = direction.ports()[1];
    let holds = solution.at(block, port).contains(fact);
    let verdict = |sets: &GenKill| match sets.generated.contains(fact) {
        true => Some(true),
        false => sets.killed.contains(fact).then_some(false),
    };
    if port == leaving && verdict(&problem.blocks[block]).is_some() {
        return Some(Witness { path: vec![block], cause: Cause::Block(block) });
    }
    // The search goes against the flow. Each block that it has reached has the place of the one that it came from.
    let mut reached: OrderedMap<Block, Option<usize>> = OrderedMap::from_iter([(block, None)]);
    let mut place = 0;
    while let Some((&current, _)) = reached.get_index(place) {
        let found = |last: Option<Block>, cause| {
            let places = std::iter::successors(Some(place), |&place| reached[place]);
            let mut path = Vec::from_iter(last.into_iter().chain(places.map(|place| reached.keys()[place])));
            if direction == Direction::Backward {
                path.reverse();
            }
            Some(Witness { path, cause })
        };
        let sources = solution.sources(body, direction, current);
        if sources.is_empty() {
            return found(None, Cause::Boundary);
        }
        let mut onward = Vec::new();
        for source in sources {
            let (from, to) = direction.edge(source, current);
            match problem.edges.get(&(from, to)).and_then(verdict) {
                Some(on_edge) if on_edge == holds => return found(Some(source), Cause::Edge(from, to)),
                Some(_) => {}
                None if solution.at(source, leaving).contains(fact) != holds => {}
                None if verdict(&problem.blocks[source]).is_some() => {
                    return found(Some(source), Cause::Block(source));
                }
                None => onward.push(source),
            }
        }
        for source in onward {
            reached.entry(source).or_insert(Some(place));
        }
        place += 1;
    }
    None
}
