//! A small SAT solver by conflict-driven clause learning (CDCL), in the manner of MiniSat.
//!
//! It watches two literals of each clause, learns the first-UIP clause of each conflict, restarts
//! at a fixed interval, and forgets the learned clauses with the highest literal block distance
//! (LBD). Besides clauses it knows *groups*, of whose variables exactly one is true. Written as
//! clauses, a group would take one for each pair of its variables.

use std::cmp::Reverse;

use super::assignment::{Antecedent, Assignment, Literal, Variable};
use super::branching::Branching;
use crate::host::Budget;
use crate::outcome::Stop;

const CONFLICTS_PER_RESTART: u64 = 50;
/// Half the learned clauses are forgotten when there are this many. The limit then grows by a
/// tenth.
const FIRST_LEARNED_LIMIT: usize = 4000;
/// The work of analysing one variable of a conflict. The unit is one look at a watched clause.
const ANALYSIS_WORK: u64 = 4;

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// Some literal of the clause: while it holds, the clause need not be read.
    blocker: Literal,
}

struct LearnedClause {
    clause: u32,
    /// Its LBD: how many decision levels its literals had among them when it was learned.
    decision_levels: usize,
}

pub(super) struct Cdcl {
    /// The first two literals of each are watched. A forgotten clause is empty.
    clauses: Vec<Box<[Literal]>>,
    /// By literal: the clauses to look at when it becomes false.
    watchers: Vec<Vec<Watcher>>,
    learned: Vec<LearnedClause>,
    learned_limit: usize,
    groups: Vec<Vec<Variable>>,
    /// By variable.
    groups_of: Vec<[u32; 2]>,
    assignment: Assignment,
    branching: Branching,
    /// By variable: whether the conflict in hand involves it. Between conflicts, all are false.
    is_involved: Vec<bool>,
    is_refuted: bool,
    work: u64,
}

impl Cdcl {
    /// A solver with so many groups, in which variable `v` is in the two groups `groups_of[v]`.
    pub fn new(groups_of: Vec<[u32; 2]>, group_count: usize) -> Self {
        let variables = groups_of.len();
        let mut groups = vec![Vec::new(); group_count];
        for (variable, pair) in (0..).zip(&groups_of) {
            pair.iter().for_each(|&group| groups[group as usize].push(variable));
        }
        let mut solver = Self {
            clauses: Vec::new(),
            watchers: vec![Vec::new(); 2 * variables],
            learned: Vec::new(),
            learned_limit: FIRST_LEARNED_LIMIT,
            groups: groups.clone(),
            groups_of,
            assignment: Assignment::new(variables),
            branching: Branching::new(variables),
            is_involved: vec![false; variables],
            is_refuted: false,
            work: 0,
        };
        // "At least one" is a clause. "At most one" is left to `falsify_rest_of_groups`.
        for group in groups {
            solver.require(group.into_iter().map(Literal::yes));
        }
        solver
    }

    /// Requires one of some distinct `literals` to hold.
    pub fn require(&mut self, literals: impl Iterator<Item = Literal>) {
        self.backtrack(0);
        let clause: Vec<Literal> =
            literals.filter(|&literal| !self.assignment.holds(!literal)).collect();
        if clause.iter().any(|&literal| self.assignment.holds(literal)) {
            return;
        }
        match clause[..] {
            [] => self.is_refuted = true,
            [only] => self.assignment.assign(only, Antecedent::Unforced),
            _ => _ = self.add_clause(clause),
        }
    }

    /// The work that it has done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Whether `variable` is true in the solution just found.
    pub fn is_true(&self, variable: Variable) -> bool {
        self.assignment.holds(Literal::yes(variable))
    }

    /// Whether the constraints can all hold, unless `work` is too little to tell. The next call
    /// goes on from where this one stops.
    pub fn solve(&mut self, work: u64, budget: &Budget) -> Result<Option<bool>, Stop> {
        let work_limit = self.work.saturating_add(work);
        let mut conflicts = 0;
        while !self.is_refuted {
            budget.check()?;
            if let Err(conflict) = self.propagate() {
                conflicts += 1;
                self.learn_from(conflict);
            } else if self.work > work_limit {
                return Ok(None);
            } else if conflicts >= CONFLICTS_PER_RESTART {
                conflicts = 0;
                self.restart();
            } else {
                match self.branching.next_decision(|variable| self.assignment.is_open(variable)) {
                    Some(literal) => self.assignment.decide(literal),
                    None => return Ok(Some(true)),
                }
            }
        }
        Ok(Some(false))
    }

    /// Stores a clause of two or more literals, and returns its number.
    fn add_clause(&mut self, literals: Vec<Literal>) -> u32 {
        let clause = self.clauses.len() as u32;
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watchers[watched.index()].push(Watcher { clause, blocker });
        }
        self.clauses.push(literals.into());
        clause
    }

    fn backtrack(&mut self, decision_level: usize) {
        self.assignment.backtrack(decision_level, |literal| self.branching.on_undo(literal));
    }

    fn restart(&mut self) {
        self.backtrack(0);
        if self.learned.len() > self.learned_limit {
            // Among equals, the newest are kept.
            self.learned.sort_unstable_by_key(|each| (each.decision_levels, Reverse(each.clause)));
            for forgotten in self.learned.drain(self.learned_limit / 2..) {
                self.clauses[forgotten.clause as usize] = Box::default();
            }
            self.learned_limit += self.learned_limit / 10;
        }
    }

    /// Assigns every literal that is forced (unit propagation), or returns a broken constraint.
    fn propagate(&mut self) -> Result<(), Antecedent> {
        while let Some(literal) = self.assignment.next_to_propagate() {
            if literal.value() {
                self.falsify_rest_of_groups(literal.variable())?;
            }
            let falsified = !literal;
            let mut watchers = std::mem::take(&mut self.watchers[falsified.index()]);
            let mut outcome = Ok(());
            self.work += 1 + watchers.len() as u64;
            watchers.retain_mut(|watcher| {
                outcome.is_err()
                    || self.assignment.holds(watcher.blocker)
                    || self.visit_clause(watcher, falsified, &mut outcome)
            });
            self.watchers[falsified.index()] = watchers;
            outcome?;
        }
        Ok(())
    }

    /// Makes false every variable that shares a group with `chosen`, which is true.
    fn falsify_rest_of_groups(&mut self, chosen: Variable) -> Result<(), Antecedent> {
        for group in self.groups_of[chosen as usize] {
            for &other in &self.groups[group as usize] {
                if other == chosen || self.assignment.holds(Literal::no(other)) {
                    continue;
                }
                let antecedent = Antecedent::SameGroup(chosen, other);
                if self.assignment.holds(Literal::yes(other)) {
                    return Err(antecedent);
                }
                self.assignment.assign(Literal::no(other), antecedent);
            }
        }
        Ok(())
    }

    /// Looks at a clause, one of whose watched literals is now `falsified`, and tells whether to go
    /// on watching that one. If the whole clause is false, it goes into `outcome`.
    #[inline]
    fn visit_clause(
        &mut self,
        watcher: &mut Watcher,
        falsified: Literal,
        outcome: &mut Result<(), Antecedent>,
    ) -> bool {
        let [first, second, unwatched @ ..] = &mut *self.clauses[watcher.clause as usize] else {
            // The clause is forgotten.
            return false;
        };
        let other_watched = falsified.other_of([*first, *second]);
        (*first, *second) = (other_watched, falsified);
        watcher.blocker = other_watched;
        if self.assignment.holds(other_watched) {
            return true;
        }
        let is_not_false = |literal: &&mut Literal| !self.assignment.holds(!**literal);
        if let Some(replacement) = unwatched.iter_mut().find(is_not_false) {
            std::mem::swap(second, replacement);
            self.watchers[second.index()].push(*watcher);
            return false;
        }
        if self.assignment.holds(!other_watched) {
            *outcome = Err(Antecedent::Clause(watcher.clause));
        } else {
            self.assignment.assign(other_watched, Antecedent::Clause(watcher.clause));
        }
        true
    }

    /// Learns a clause from a conflict, and jumps back to where that clause forces a literal.
    fn learn_from(&mut self, conflict: Antecedent) {
        if self.assignment.decision_level() == 0 {
            self.is_refuted = true;
            return;
        }
        let mut literals = self.analyse(conflict);
        let level_of = |literal: &Literal| self.assignment.decision_level_of(*literal);
        literals.sort_by_key(|literal| Reverse(level_of(literal)));
        let decision_levels = literals.chunk_by(|a, b| level_of(a) == level_of(b)).count();
        let forced = literals[0];
        self.backtrack(literals.get(1).map_or(0, level_of));
        if literals.len() == 1 {
            self.assignment.assign(forced, Antecedent::Unforced);
        } else {
            let clause = self.add_clause(literals);
            self.learned.push(LearnedClause { clause, decision_levels });
            self.assignment.assign(forced, Antecedent::Clause(clause));
        }
    }

    /// The clause to learn from `conflict`. Its literals are all false, and just one of them became
    /// so since the latest decision.
    fn analyse(&mut self, conflict: Antecedent) -> Vec<Literal> {
        let mut is_involved = std::mem::take(&mut self.is_involved);
        let mut involved: Vec<Variable> = Vec::new();
        let mut clause: Vec<Literal> = Vec::new();
        // The literals since the latest decision are replaced by their antecedents (resolution),
        // newest first, until one is left: the first unique implication point (UIP).
        let mut unresolved = 0;
        let mut antecedent = conflict;
        let mut newest_first = self.assignment.history().iter();
        let first_uip = loop {
            for literal in self.unsettled_literals(antecedent) {
                if !std::mem::replace(&mut is_involved[literal.variable() as usize], true) {
                    involved.push(literal.variable());
                    if self.assignment.decision_level_of(literal)
                        == self.assignment.decision_level()
                    {
                        unresolved += 1;
                    } else {
                        clause.push(literal);
                    }
                }
            }
            let newest = newest_first.rfind(|literal| is_involved[literal.variable() as usize]);
            let newest = *newest.expect("a conflict involves the latest decision level");
            unresolved -= 1;
            if unresolved == 0 {
                break newest;
            }
            antecedent = self.assignment.antecedent_of(newest);
        };
        clause.retain(|&literal| !self.is_redundant(literal, &is_involved));
        clause.push(!first_uip);

        for &variable in &involved {
            is_involved[variable as usize] = false;
        }
        self.is_involved = is_involved;
        self.work += ANALYSIS_WORK * involved.len() as u64;
        self.branching.on_conflict(&involved, self.assignment.before_last_decision());
        clause
    }

    /// Whether `literal` adds nothing to a learned clause, which has all the literals that forced
    /// it.
    fn is_redundant(&self, literal: Literal, is_involved: &[bool]) -> bool {
        match self.assignment.antecedent_of(literal) {
            Antecedent::Unforced => false,
            antecedent => self
                .unsettled_literals(antecedent)
                .all(|other| is_involved[other.variable() as usize]),
        }
    }

    /// The literals of the clause that `antecedent` amounts to, but for those of decision level 0,
    /// whose values are settled for good.
    fn unsettled_literals(&self, antecedent: Antecedent) -> impl Iterator<Item = Literal> + '_ {
        let (clause, pair) = match antecedent {
            Antecedent::Unforced => (&[][..], None),
            Antecedent::Clause(clause) => (&*self.clauses[clause as usize], None),
            Antecedent::SameGroup(a, b) => (&[][..], Some([Literal::no(a), Literal::no(b)])),
        };
        let literals = clause.iter().copied().chain(pair.into_iter().flatten());
        literals.filter(|&literal| self.assignment.decision_level_of(literal) > 0)
    }
}
