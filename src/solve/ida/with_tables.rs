//! One pass of IDA* with tables: depth first, a batch at a time, on any number of threads.
//!
//! The stack holds whole nodes and no shared path, so a batch can take its top few nodes, and an
//! idle thread can take any.

use std::ops::ControlFlow;

use super::pass::{Pass, Poll};
use crate::host::threads::together;
use crate::host::work_pool::Exchange;
use crate::slide::Slide;
use crate::solve::tables::kernel::expand::{Batch, Node, with_room_for};
use crate::solve::tables::kernel::lookup::{Lookups, Reading};

/// The steps of a batch: enough to overlap the misses, and few enough to stay in the cache.
const BATCH: usize = 56;

/// A thread reports after this many nodes.
const STRIDE: u64 = 4096;

/// A pass that is still going after this many strides is worth starting threads for.
const STRIDES_ALONE: u64 = 4;

/// How many threads a pass may have just now.
type Threads<'a> = &'a dyn Fn() -> usize;

/// Looks for a solution of `bound` slides, given that there is none shorter.
pub fn pass(
    lookups: &Lookups,
    start: &Reading,
    bound: usize,
    threads: Threads,
    poll: Poll,
) -> Pass {
    with_room_for!(lookups.groups.len(), solve(lookups, start, bound, threads, poll))
}

/// A node remembers only its first slides. The rest are found by searching again from where those
/// end, which is next to no work, since most of the bound is used up by then.
fn solve<const GROUPS: usize>(
    lookups: &Lookups,
    start: &Reading,
    bound: usize,
    threads: Threads,
    poll: Poll,
) -> Pass {
    let mut root = Node::<GROUPS>::root(lookups, start, bound as u32);
    let mut slides: Vec<Slide> = Vec::with_capacity(bound);
    while slides.len() < bound {
        let goal = match search(lookups, root, (bound - slides.len()) as u32, threads, poll) {
            Some(Ending::Goal(goal)) => goal,
            Some(Ending::Interrupted) => return Pass::Interrupted,
            None => return Pass::Refuted,
        };
        let mut classes = *root.classes();
        for arrow in goal.trail(lookups, &root) {
            classes.swap(arrow.from.into(), arrow.to.into());
            slides.push(lookups.tables.shape.slide(arrow.from, arrow.to));
        }
        root = Node::root(lookups, &lookups.read(classes), (bound - slides.len()) as u32);
    }
    Pass::Solved(slides)
}

enum Ending<const GROUPS: usize> {
    Goal(Node<GROUPS>),
    Interrupted,
}

fn search<const GROUPS: usize>(
    lookups: &Lookups,
    root: Node<GROUPS>,
    bound: u32,
    threads: Threads,
    poll: Poll,
) -> Option<Ending<GROUPS>> {
    let mut first = Stack::new(lookups, bound);
    first.take(vec![root]);
    for _ in (0..).take_while(|&strides| strides < STRIDES_ALONE || threads() == 1) {
        if let ControlFlow::Break(ending) = first.stride(poll) {
            return ending;
        }
    }
    let exchange = Exchange::new(first.give(1));
    let _ = together(threads(), || {
        let mut stack = Stack::new(lookups, bound);
        exchange.serve(|nodes| {
            stack.take(nodes);
            while !exchange.is_closed() {
                if let ControlFlow::Break(ending) = stack.stride(poll) {
                    return ending;
                }
                if exchange.is_wanted() {
                    exchange.offer(stack.give(2));
                }
            }
            None
        });
        Ok(())
    });
    exchange.into_result()
}

/// The nodes that one thread has still to expand.
struct Stack<'a, const GROUPS: usize> {
    batch: Batch<'a, GROUPS>,
    bound: u32,
    /// Nodes stay where they are made. `open` lists the unexpanded, and `free` the vacant places.
    nodes: Vec<Node<GROUPS>>,
    open: Vec<u32>,
    free: Vec<u32>,
}

impl<'a, const GROUPS: usize> Stack<'a, GROUPS> {
    fn new(lookups: &'a Lookups, bound: u32) -> Self {
        let (nodes, open, free) = Default::default();
        Self { batch: Batch::new(lookups), bound, nodes, open, free }
    }

    /// Starts over with `nodes`.
    fn take(&mut self, nodes: Vec<Node<GROUPS>>) {
        self.open = (0..nodes.len() as u32).collect();
        self.free.clear();
        self.nodes = nodes;
    }

    /// Hands over one in `every` of the open nodes, and so a fair share of each depth.
    fn give(&mut self, every: usize) -> Vec<Node<GROUPS>> {
        let (mut given, mut seen) = (Vec::new(), 0);
        self.open.retain(|&node| {
            seen += 1;
            let stays = seen % every != 0;
            if !stays {
                given.push(self.nodes[node as usize]);
                self.free.push(node);
            }
            stays
        });
        given
    }

    /// Searches for a moment. Breaks with no ending if the stack is empty.
    fn stride(&mut self, poll: Poll) -> ControlFlow<Option<Ending<GROUPS>>> {
        let (nodes, goal) = self.run();
        match (goal, poll(nodes)) {
            (Some(goal), _) => ControlFlow::Break(Some(Ending::Goal(self.nodes[goal]))),
            _ if self.open.is_empty() => ControlFlow::Break(None),
            (_, ControlFlow::Break(())) => ControlFlow::Break(Some(Ending::Interrupted)),
            _ => ControlFlow::Continue(()),
        }
    }

    /// Returns how many nodes were generated, and the goal if it was among them.
    fn run(&mut self) -> (u64, Option<usize>) {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn modern<const GROUPS: usize>(stack: &mut Stack<GROUPS>) -> (u64, Option<usize>) {
                stack.run_anywhere()
            }
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
                // SAFETY: the processor has just been seen to have these features.
                return unsafe { modern(self) };
            }
        }
        self.run_anywhere()
    }

    #[inline(always)]
    fn run_anywhere(&mut self) -> (u64, Option<usize>) {
        let mut generated = 0;
        while generated < STRIDE && !self.open.is_empty() {
            // SAFETY: the stack holds a root of its lookups, and what `advance` has made of it.
            let (rest, steps, survivors) =
                unsafe { self.batch.expand(&self.nodes, &self.open, BATCH) };
            generated += steps as u64;

            while self.free.len() < survivors {
                self.free.push(self.nodes.len() as u32);
                self.nodes.push(self.nodes[0]);
            }
            // The children take vacant places, and their parents' places fall vacant afterwards.
            let places = self.free.len() - survivors;
            self.open.extend(self.free.drain(places..));
            self.free.extend(self.open.drain(rest..self.open.len() - survivors));
            // The first survivor goes on top, so the search keeps to the automaton's order.
            let (nodes, bound) = (&mut self.nodes[..], self.bound);
            for (survivor, &place) in self.open[rest..].iter().rev().enumerate() {
                let (parent, place) = (self.batch.origin(survivor).0 as usize, place as usize);
                nodes[place] = nodes[parent];
                self.batch.advance(survivor, &mut nodes[place]);
                // With no slides left, every estimate is 0, and so every token is at home.
                if nodes[place].depth() == bound {
                    return (generated, Some(place));
                }
            }
        }
        (generated, None)
    }
}
