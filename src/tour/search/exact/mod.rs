//! The exact search: backtracking over edges, pruned by all that a [cover] can tell.
//!
//! At each node of the search tree these rules are applied, cheapest first, until none has more to
//! say:
//!
//! 1. [degrees and short cycles](decisions), and then [given steps](numbering);
//! 2. a complete cover must exist, and if it can be made one cycle, that is the tour;
//! 3. an edge that no complete cover uses is banned;
//! 4. the graph must be biconnected.
//!
//! The two cases of a choice leave no tour out, and every rule drops only edges that no tour uses.
//! So running out of choices proves that there is no tour.

mod decisions;
mod numbering;
#[cfg(test)]
mod tests;

use decisions::{Conflict, EdgeDecisions};
use numbering::Numbering;
pub(in crate::tour) use numbering::VertexAtStep;

use super::cover::{self, Cover, NoCover, TrailSearch, UsableEdges};
use super::hubs::HubGraph;
use super::refute;
use super::strides::{NONE, StrideGraph, VertexId};
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;

/// The most bytes that the search takes for each vertex, and for each of a vertex's moves.
const BYTES_PER_VERTEX: usize = 352;
const BYTES_PER_MOVE: usize = 24;
/// The hubs add at most this many arcs for each cell: one to each hub, and one back.
const HUB_ARCS_PER_CELL: u64 = 4;
/// Urgency is a ratio, in fixed point with this many bits of fraction.
const URGENCY_BITS: u32 = 24;

/// Checks that an exact search of `graph` fits in memory, and its arcs in 32 bits.
pub(in crate::tour) fn fit(graph: &StrideGraph, budget: &Budget) -> Result<(), Stop> {
    let moves = graph.mean_degree_bound();
    graph.fit(BYTES_PER_VERTEX + BYTES_PER_MOVE * moves, budget)?;
    match u32::try_from(graph.len() as u64 * (moves as u64 + HUB_ARCS_PER_CELL)) {
        Ok(_) => Ok(()),
        Err(_) => Err(Stop::Method(MethodLimit::ExhaustiveSearchMoves)),
    }
}

/// How one turn of a complete search ended.
pub(in crate::tour) enum TourVerdict {
    Tour(Vec<VertexId>),
    NoTour,
    Undecided,
}

/// What a node of the search tree turns out to be.
enum NodeKind {
    Tour(Vec<VertexId>),
    /// No tour keeps the decisions, as came to light at this vertex.
    Failure(VertexId),
    Branch(TwoCases),
}

/// Two cases, one of which must hold.
#[derive(Clone, Copy)]
enum TwoCases {
    /// The edge is taken, or else banned.
    Edge(VertexId, VertexId),
    /// The vertex has the one step, or else the other.
    Step(VertexId, [u32; 2]),
}

/// A choice whose second case is still to be tried, and the lengths of the histories before it.
#[derive(Clone, Copy)]
struct ChoicePoint {
    cases: TwoCases,
    edge_history: usize,
    pin_history: usize,
}

pub(in crate::tour) struct ExactSearch {
    edges: EdgeDecisions,
    /// A cover that is kept in line with the decisions. Taking decisions back never spoils it.
    cover: Cover,
    trails: TrailSearch,
    /// By vertex: how often it was involved in a failure. Branching where failures arise (the
    /// dom/wdeg heuristic) finds a local obstacle without first trying every way to tour the rest.
    failures: Vec<u64>,
    /// By vertex: its taken edges when it last had two. Trying those first (phase saving) makes
    /// restarts cheap.
    saved_bonds: Vec<[VertexId; 2]>,
    /// Only if steps are given.
    numbering: Option<Numbering>,
    /// A tour that was found already, and must not be found again.
    excluded: Vec<VertexId>,
}

impl ExactSearch {
    pub(crate) fn new(graph: &impl HubGraph) -> Self {
        Self {
            edges: EdgeDecisions::new(graph),
            cover: Cover::new(graph),
            trails: TrailSearch::new(graph),
            failures: vec![1; graph.len()],
            saved_bonds: vec![[NONE; 2]; graph.len()],
            numbering: None,
            excluded: Vec::new(),
        }
    }

    /// Admits only tours whose steps are `pins`, wherever that is not [`NONE`].
    pub(crate) fn with_pins(self, pins: &[VertexId], is_bipartite: bool) -> Self {
        Self { numbering: Some(Numbering::new(&self.edges, pins, is_bipartite)), ..self }
    }

    /// Takes over a cover whose remaining cycles show where the difficulty lies.
    pub(crate) fn begin_with(&mut self, cover: Cover) {
        self.cover = cover;
    }

    /// Begins the cover with edges drawn at random, which leads to another tour where there are
    /// several.
    pub(crate) fn begin_at_random(&mut self, random: &mut Random) {
        let mut edges: Vec<(VertexId, VertexId)> = self.edges.open_edges().collect();
        random.shuffle(&mut edges);
        for (a, b) in edges {
            if self.cover.is_loose(a) && self.cover.is_loose(b) && !self.cover.is_bonded(a, b) {
                self.cover.bond(a, b);
            }
        }
    }

    /// Rules out one tour, in place of any that was ruled out before.
    pub(crate) fn exclude(&mut self, tour: Vec<VertexId>) {
        self.excluded = tour;
    }

    /// Each step from 0 with each vertex that can still take it. `None` if there are more than
    /// `most`, or if the pins prove contradictory.
    pub(crate) fn placements(&mut self, most: usize) -> Option<Vec<VertexAtStep>> {
        let numbering = self.deduced_numbering()?;
        let are_too_many = numbering.placements().nth(most).is_some();
        (!are_too_many).then(|| numbering.placements().collect())
    }

    /// The number of [`Self::placements`], up to `most`. It is 0 if the pins prove contradictory.
    pub(crate) fn count_placements(&mut self, most: usize) -> usize {
        self.deduced_numbering().map_or(0, |numbering| numbering.placements().take(most).count())
    }

    /// The numbering once all deductions are made, unless they end in a conflict.
    fn deduced_numbering(&mut self) -> Option<&Numbering> {
        while self.deduce().ok()? {}
        self.numbering.as_ref()
    }

    /// Searches at most this many `nodes`. The next call restarts from the root, but keeps what was
    /// proved there, and the counts of failures.
    pub(crate) fn search(
        &mut self,
        nodes: u64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<TourVerdict, Stop> {
        let mut choices: Vec<ChoicePoint> = Vec::new();
        let mut last_decision = Ok(());
        let mut verdict = TourVerdict::Undecided;
        for _ in 0..nodes {
            let kind = match last_decision {
                Ok(()) => self.examine(random, budget)?,
                Err(Conflict(vertex)) => NodeKind::Failure(vertex),
            };
            last_decision = match kind {
                NodeKind::Tour(path) => {
                    verdict = TourVerdict::Tour(path);
                    break;
                }
                NodeKind::Branch(cases) => {
                    choices.push(self.choice_point(cases));
                    self.decide_first(cases)
                }
                NodeKind::Failure(vertex) => {
                    let Some(choice) = choices.pop() else { return Ok(TourVerdict::NoTour) };
                    self.failures[vertex as usize] += 1;
                    self.undo_to(choice);
                    self.decide_second(choice.cases)
                }
            };
        }
        if let Some(&first_choice) = choices.first() {
            self.undo_to(first_choice);
        }
        Ok(verdict)
    }

    fn decide_first(&mut self, cases: TwoCases) -> Result<(), Conflict> {
        match cases {
            TwoCases::Edge(a, b) => self.edges.take(a, b),
            TwoCases::Step(vertex, [step, _]) => self.pin(VertexAtStep { step, vertex }),
        }
    }

    /// Goes on with the second case, once the first has failed.
    fn decide_second(&mut self, cases: TwoCases) -> Result<(), Conflict> {
        match cases {
            TwoCases::Edge(a, b) => {
                self.failures[a as usize] += 1;
                self.failures[b as usize] += 1;
                self.edges.ban(a, b);
                Ok(())
            }
            TwoCases::Step(vertex, [_, step]) => self.pin(VertexAtStep { step, vertex }),
        }
    }

    fn pin(&mut self, placement: VertexAtStep) -> Result<(), Conflict> {
        self.numbering.as_mut().expect("only a numbering offers steps").pin(placement)
    }

    fn choice_point(&self, cases: TwoCases) -> ChoicePoint {
        let pin_history = self.numbering.as_ref().map_or(0, Numbering::history_len);
        ChoicePoint { cases, edge_history: self.edges.history_len(), pin_history }
    }

    fn undo_to(&mut self, choice: ChoicePoint) {
        let taken = self.edges.taken();
        for vertex in self.edges.vertices().filter(|&vertex| !taken.is_loose(vertex)) {
            self.saved_bonds[vertex as usize] = taken.bonds(vertex);
        }
        self.edges.undo_to(choice.edge_history);
        if let Some(numbering) = &mut self.numbering {
            numbering.undo_to(choice.pin_history);
        }
    }

    /// Applies the pruning rules until none has more to say.
    fn examine(&mut self, random: &mut Random, budget: &Budget) -> Result<NodeKind, Stop> {
        loop {
            budget.check()?;
            match self.deduce() {
                Ok(true) => continue,
                Ok(false) => self.align_cover(),
                Err(Conflict(vertex)) => return Ok(NodeKind::Failure(vertex)),
            }
            if let Some(numbering) = &self.numbering
                && let Some((vertex, steps)) = numbering.beside_a_pin(&self.edges)
            {
                return Ok(NodeKind::Branch(TwoCases::Step(vertex, steps)));
            }
            let completed =
                cover::complete(&self.edges, &mut self.cover, &mut self.trails, random, budget)?;
            if let Err(NoCover(vertex)) = completed {
                return Ok(NodeKind::Failure(vertex));
            }
            let cycles = cover::merge_by_swaps(&self.edges, &mut self.cover, budget)?;
            if cycles == 1 {
                let path = self.cover.path(&self.edges);
                if self.counts_as_tour(&path) {
                    return Ok(NodeKind::Tour(path));
                }
            }
            if !self.ban_unusable_edges(budget)? {
                return self.branch(cycles, budget);
            }
        }
    }

    /// Applies the rules that need no cover, and tells whether they may have more to say.
    fn deduce(&mut self) -> Result<bool, Conflict> {
        self.edges.propagate()?;
        self.numbering.as_mut().map_or(Ok(false), |numbering| numbering.prune(&mut self.edges))
    }

    fn counts_as_tour(&self, path: &[VertexId]) -> bool {
        path != self.excluded && self.numbering.as_ref().is_none_or(|pins| pins.agrees_with(path))
    }

    /// Drops the cover's banned edges, and gives it the taken ones.
    fn align_cover(&mut self) {
        let (edges, cover) = (&self.edges, &mut self.cover);
        for vertex in edges.vertices() {
            let taken = edges.taken().bonds(vertex);
            let needs_room = taken.iter().any(|&to| to != NONE && !cover.is_bonded(vertex, to));
            for to in cover.bonds(vertex) {
                if to != NONE && !taken.contains(&to) && (needs_room || !edges.allows(vertex, to)) {
                    cover.unbond(vertex, to);
                }
            }
        }
        for vertex in edges.vertices() {
            for to in edges.taken().bonds(vertex) {
                if to != NONE && !cover.is_bonded(vertex, to) {
                    cover.bond(vertex, to);
                }
            }
        }
    }

    /// Bans the open edges that no complete cover uses, and tells whether there were any.
    fn ban_unusable_edges(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let usable = UsableEdges::new(&self.edges, &self.cover, budget)?;
        let unusable: Vec<(VertexId, VertexId)> =
            self.edges.open_edges().filter(|&(a, b)| !usable.allows(a, b)).collect();
        for &(a, b) in &unusable {
            self.edges.ban(a, b);
        }
        Ok(!unusable.is_empty())
    }

    /// Branches on an edge that could mend what is wrong with the cover, which has this many
    /// `cycles`.
    fn branch(&self, cycles: usize, budget: &Budget) -> Result<NodeKind, Stop> {
        // A Hamiltonian cycle holds the graph together, even without any one vertex.
        if let Some(vertex) = refute::find_separator(&self.edges, budget)? {
            return Ok(NodeKind::Failure(vertex));
        }
        let edge = if self.numbering.as_ref().is_some_and(Numbering::has_several_gaps) {
            self.most_urgent_edge(|_, _| true)
        } else if cycles == 1 {
            // This tour does not count, and any other has an edge that it lacks.
            self.most_urgent_edge(|a, b| !self.cover.is_bonded(a, b))
        } else {
            // A tour has an edge from one of these cycles to another.
            let cycle_of = self.cover.cycles(budget)?.cycle_of;
            self.most_urgent_edge(|a, b| cycle_of[a as usize] != cycle_of[b as usize])
        };
        Ok(match edge {
            Some((a, b)) => NodeKind::Branch(TwoCases::Edge(a, b)),
            None => NodeKind::Failure(self.edges.head()),
        })
    }

    /// An open edge that `is_wanted`, at the vertex with the highest ratio of failures to open
    /// choices (dom/wdeg).
    fn most_urgent_edge(
        &self,
        is_wanted: impl Fn(VertexId, VertexId) -> bool,
    ) -> Option<(VertexId, VertexId)> {
        let urgency = |vertex: VertexId| {
            let steps = self.numbering.as_ref().map_or(1, |pins| pins.possible_steps(vertex));
            let freedom = u64::from(self.edges.degree(vertex) - 1) * u64::from(steps);
            (self.failures[vertex as usize] << URGENCY_BITS) / freedom
        };
        let wanted = self.edges.open_edges().filter(|&(a, b)| is_wanted(a, b));
        wanted.max_by_key(|&(a, b)| {
            let is_saved = self.saved_bonds[a as usize].contains(&b);
            (urgency(a), a, is_saved, urgency(b))
        })
    }
}
