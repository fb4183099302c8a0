//! The exact search: branch on an edge, and prune by everything that a cover by cycles can tell.
//!
//! The two cases of a choice leave no tour out, and every pruning rule drops only edges that no
//! tour uses, so running out of branches proves that there is no tour.

pub(super) mod decisions;
pub(super) mod numbering;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::cover::Cover;
use crate::tour::cover::trails::{NoCover, TrailSearch};
use crate::tour::cover::usable::UsableEdges;
use crate::tour::exact::decisions::{Conflict, EdgeDecisions};
use crate::tour::exact::numbering::Numbering;
use crate::tour::hubs::HubGraph;
use crate::tour::refute::cuts;
use crate::tour::strides::{NONE, StrideGraph, VertexId};

/// Checks that an exact search of `graph` fits in memory.
pub(crate) fn fit(graph: &StrideGraph, budget: &Budget) -> Result<(), Stop> {
    graph.fit(352 + 24 * graph.most_moves(), budget)
}

/// How a spell of searching ended.
pub(crate) enum TourVerdict {
    Tour(Vec<VertexId>),
    NoTour,
    Undecided,
}

/// What the decisions so far amount to.
enum Prospect {
    Tour(Vec<VertexId>),
    Hopeless(VertexId),
    Branch(Choice),
}

/// Two cases, one of which must hold.
#[derive(Clone, Copy)]
enum Choice {
    /// The edge is taken, or else banned.
    Edge(VertexId, VertexId),
    /// The node has one step, or else the other.
    Step(VertexId, [u32; 2]),
}

/// A point in the history of the edges, and one in that of the numbering.
type Mark = [usize; 2];

pub(crate) struct ExactSearch {
    edges: EdgeDecisions,
    /// A cover that follows the decisions. Taking decisions back never spoils it.
    cover: Cover,
    trails: TrailSearch,
    /// How often each node had a part in a conflict. Branching where conflicts arise finds a local
    /// obstacle without first trying every way to tour the rest of the board.
    blame: Vec<u64>,
    /// The links that each node had when it last had two. Trying those first makes restarts cheap.
    recalled: Vec<[VertexId; 2]>,
    numbering: Option<Numbering>,
    /// A tour that does not count.
    excluded: Vec<VertexId>,
}

impl ExactSearch {
    pub fn new(moves: &impl HubGraph) -> Self {
        Self {
            edges: EdgeDecisions::new(moves),
            cover: Cover::new(moves),
            trails: TrailSearch::new(moves.len()),
            blame: vec![1; moves.len()],
            recalled: vec![[NONE; 2]; moves.len()],
            numbering: None,
            excluded: Vec::new(),
        }
    }

    /// Admits only tours whose steps are `cells`, wherever that is not `NONE`.
    pub fn numbered(self, cells: &[VertexId], alternates: bool) -> Self {
        Self { numbering: Some(Numbering::new(&self.edges, cells, alternates)), ..self }
    }

    /// Takes over a cover whose remaining cycles show where the difficulty lies.
    pub fn begin_with(&mut self, cover: Cover) {
        self.cover = cover;
    }

    /// Rules out one tour.
    pub fn exclude(&mut self, tour: Vec<VertexId>) {
        self.excluded = tour;
    }

    /// Each step from 0 with each node that can still take it, unless there are more than `most`.
    pub fn candidates(&mut self, most: usize) -> Option<Vec<(u32, VertexId)>> {
        while self.deduce().ok()? {}
        let numbering = self.numbering.as_ref()?;
        numbering.candidates().nth(most).is_none().then(|| numbering.candidates().collect())
    }

    /// Searches for at most so many `branches`. What it proves outright, and the blame, carry over
    /// to the next call.
    pub fn run(
        &mut self,
        branches: u64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<TourVerdict, Stop> {
        let (mut choices, mut taking, mut verdict) = (Vec::new(), Ok(()), TourVerdict::Undecided);
        for _ in 0..branches {
            let prospect = match taking {
                Ok(()) => self.examine(random, budget)?,
                Err(Conflict(node)) => Prospect::Hopeless(node),
            };
            taking = match prospect {
                Prospect::Tour(path) => {
                    verdict = TourVerdict::Tour(path);
                    break;
                }
                Prospect::Branch(choice) => {
                    choices.push((self.mark(), choice));
                    self.decide(choice, true)
                }
                Prospect::Hopeless(node) => {
                    let Some((mark, choice)) = choices.pop() else {
                        return Ok(TourVerdict::NoTour);
                    };
                    self.blame[node as usize] += 1;
                    self.undo(mark);
                    self.decide(choice, false)
                }
            };
        }
        if let Some(&(mark, _)) = choices.first() {
            self.undo(mark);
        }
        Ok(verdict)
    }

    /// Goes on with the `first` case of a choice, or else with the second, once that has failed.
    fn decide(&mut self, choice: Choice, first: bool) -> Result<(), Conflict> {
        match choice {
            Choice::Edge(a, b) if first => self.edges.take(a, b),
            Choice::Edge(a, b) => {
                self.blame[a as usize] += 1;
                self.blame[b as usize] += 1;
                self.edges.ban(a, b);
                Ok(())
            }
            Choice::Step(node, steps) => {
                let step = steps[usize::from(!first)];
                self.numbering.iter_mut().try_for_each(|numbering| numbering.pin(step, node))
            }
        }
    }

    fn mark(&self) -> Mark {
        [self.edges.mark(), self.numbering.as_ref().map_or(0, Numbering::mark)]
    }

    fn undo(&mut self, [edges, steps]: Mark) {
        let taken = self.edges.taken();
        for node in self.edges.nodes().filter(|&node| !taken.is_loose(node)) {
            self.recalled[node as usize] = taken.links(node);
        }
        self.edges.undo(edges);
        self.numbering.iter_mut().for_each(|numbering| numbering.undo(steps));
    }

    /// Applies the pruning rules, cheapest first, until none has more to say.
    fn examine(&mut self, random: &mut Random, budget: &Budget) -> Result<Prospect, Stop> {
        loop {
            budget.check()?;
            match self.deduce() {
                Ok(true) => continue,
                Ok(false) => self.obey_decisions(),
                Err(Conflict(node)) => return Ok(Prospect::Hopeless(node)),
            }
            if let Some((node, steps)) =
                self.numbering.as_ref().and_then(|numbering| numbering.unsettled(&self.edges))
            {
                return Ok(Prospect::Branch(Choice::Step(node, steps)));
            }
            if let Err(NoCover(node)) =
                self.trails.complete(&self.edges, &mut self.cover, random, budget)?
            {
                return Ok(Prospect::Hopeless(node));
            }
            let cycles = self.cover.merge(&self.edges, budget)?;
            if let Some(path) = (cycles == 1).then(|| self.cover.path(&self.edges))
                && path != self.excluded
                && self.numbering.as_ref().is_none_or(|numbering| numbering.fits(&path))
            {
                return Ok(Prospect::Tour(path));
            }
            let useless = self.useless_edges(budget)?;
            useless.iter().for_each(|&(a, b)| self.edges.ban(a, b));
            if !useless.is_empty() {
                continue;
            }
            // Branch on what is wrong with the cover.
            return if self.numbering.as_ref().is_some_and(Numbering::is_binding) {
                self.branch(|_, _| true, budget)
            } else if cycles == 1 {
                self.branch(|a, b| !self.cover.is_linked(a, b), budget)
            } else {
                let cycle = self.cover.cycles(budget)?.of;
                self.branch(|a, b| cycle[a as usize] != cycle[b as usize], budget)
            };
        }
    }

    /// Applies the rules that need no cover, and tells whether they may have more to say.
    fn deduce(&mut self) -> Result<bool, Conflict> {
        self.edges.propagate()?;
        self.numbering.as_mut().map_or(Ok(false), |numbering| numbering.prune(&mut self.edges))
    }

    /// Drops the cover's banned edges, and makes room in it for the taken ones.
    fn obey_decisions(&mut self) {
        let (edges, cover) = (&self.edges, &mut self.cover);
        for node in edges.nodes() {
            let taken = edges.taken().links(node);
            let crowded = taken.iter().any(|&to| to != NONE && !cover.is_linked(node, to));
            for to in cover.links(node) {
                if to != NONE && !taken.contains(&to) && (crowded || !edges.allows(node, to)) {
                    cover.unlink(node, to);
                }
            }
        }
        for node in edges.nodes() {
            for to in edges.taken().links(node) {
                if to != NONE && !cover.is_linked(node, to) {
                    cover.link(node, to);
                }
            }
        }
    }

    /// The open edges that no complete cover uses.
    fn useless_edges(&self, budget: &Budget) -> Result<Vec<(VertexId, VertexId)>, Stop> {
        let usable = UsableEdges::new(&self.edges, &self.cover, budget)?;
        let useless = self.open_edges().filter(|&(a, b)| !usable.allows(a, b));
        Ok(useless.collect())
    }

    /// Every open edge, once each way.
    fn open_edges(&self) -> impl Iterator<Item = (VertexId, VertexId)> {
        let edges = &self.edges;
        let loose = edges.nodes().filter(|&node| edges.taken().is_loose(node));
        let arcs = loose.flat_map(move |a| edges.neighbours(a).map(move |b| (a, b)));
        arcs.filter(|&(a, b)| !edges.is_fixed(a, b))
    }

    /// Chooses an open edge that is `wanted`, at the node with the fewest edges for its blame.
    fn branch(
        &self,
        wanted: impl Fn(VertexId, VertexId) -> bool,
        budget: &Budget,
    ) -> Result<Prospect, Stop> {
        let edges = &self.edges;
        // A cycle through every node survives the loss of any one of them.
        if let Some(node) = cuts::weak_point(edges.len(), |node| edges.neighbours(node), budget)? {
            return Ok(Prospect::Hopeless(node));
        }
        let urgency = |node: VertexId| {
            let steps = self.numbering.as_ref().map_or(1, |numbering| numbering.options(node));
            (self.blame[node as usize] << 24)
                / (u64::from(edges.degree(node) - 1) * u64::from(steps))
        };
        let choices = self.open_edges().filter(|&(a, b)| wanted(a, b));
        let best = choices.max_by_key(|&(a, b)| {
            (urgency(a), a, self.recalled[a as usize].contains(&b), urgency(b))
        });
        // With no edge wanted, the decisions leave one cover, which is not a tour that counts.
        Ok(best.map_or(Prospect::Hopeless(edges.head()), |(a, b)| {
            Prospect::Branch(Choice::Edge(a, b))
        }))
    }
}
