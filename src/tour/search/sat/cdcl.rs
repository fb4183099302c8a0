//! A small SAT solver by conflict-driven clause learning (CDCL), in the manner of MiniSat.
//!
//! It watches two literals of each clause, learns the first-UIP clause of each conflict, restarts
//! at a fixed interval, and forgets the learned clauses with the highest literal block distance
//! (LBD). Constraints that would take too many clauses are left to a [`Theory`].

use std::cmp::Reverse;

use super::analysis::Analysis;
use super::assignment::{Antecedent, Assignment, Literal, Variable};
use super::branching::Branching;
use crate::host::Budget;
use crate::outcome::Stop;

/// Half the learned clauses are forgotten when there are this many. The limit then grows by a
/// tenth.
const FIRST_LEARNED_LIMIT: usize = 4000;
/// The work of analysing one variable of a conflict. The unit is one look at a watched clause.
const ANALYSIS_WORK: u64 = 4;

/// Constraints that draw their own consequences, and are put as clauses only where a conflict needs
/// them (lazy clause generation).
pub(super) trait Theory {
    /// Names one of the constraints.
    type Rule: Copy;

    const CONFLICTS_PER_RESTART: u64;

    /// Forces what follows from `literal`, or returns a broken rule. It is shown the literals that
    /// hold, in order.
    fn propagate(
        &mut self,
        literal: Literal,
        assignment: &mut Assignment<Self::Rule>,
    ) -> Result<(), Self::Rule>;

    /// Adds to `clause` the false literals for which `rule` forced a literal or was broken.
    fn explain(
        &self,
        rule: Self::Rule,
        assignment: &Assignment<Self::Rule>,
        clause: &mut Vec<Literal>,
    );

    /// Forgets all that it was shown but the first `kept` literals.
    fn backtrack(&mut self, _kept: usize) {}

    /// A clause that every solution keeps and `assignment` breaks. This is for tests that cost too
    /// much to make for each literal: it may look only now and then, by the solver's `work`.
    fn audit(&mut self, _assignment: &Assignment<Self::Rule>, _work: u64) -> Option<Vec<Literal>> {
        None
    }
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// Some literal of the clause: while it holds, the clause need not be read.
    blocker: Literal,
}

/// The better of two is the lesser.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LearnedClause {
    /// Its LBD: how many decision levels its literals had among them when it was learned.
    decision_levels: usize,
    /// Its number. Among equals, the newest is the better.
    clause: Reverse<u32>,
}

pub(super) struct Cdcl<T: Theory> {
    /// The first two literals of each are watched. A forgotten clause is empty.
    clauses: Vec<Box<[Literal]>>,
    /// By literal: the clauses to look at when it becomes false.
    watchers: Vec<Vec<Watcher>>,
    learned: Vec<LearnedClause>,
    learned_limit: usize,
    theory: T,
    assignment: Assignment<T::Rule>,
    branching: Branching,
    analysis: Analysis,
    is_refuted: bool,
    work: u64,
}

impl<T: Theory> Cdcl<T> {
    /// A solver for this many `variables`, with no clauses yet.
    pub(super) fn new(variables: usize, theory: T) -> Self {
        Self {
            clauses: Vec::new(),
            watchers: vec![Vec::new(); 2 * variables],
            learned: Vec::new(),
            learned_limit: FIRST_LEARNED_LIMIT,
            theory,
            assignment: Assignment::new(variables),
            branching: Branching::new(variables),
            analysis: Analysis::new(variables),
            is_refuted: false,
            work: 0,
        }
    }

    /// Requires one of the literals of `clause`, which are distinct, to hold.
    pub(super) fn require(&mut self, mut clause: Vec<Literal>) {
        self.backtrack(0);
        clause.retain(|&literal| !self.assignment.holds(!literal));
        if clause.iter().any(|&literal| self.assignment.holds(literal)) {
            return;
        }
        match clause[..] {
            [] => self.is_refuted = true,
            [only] => self.assignment.assign(only, Antecedent::Unforced),
            _ => _ = self.add_clause(clause),
        }
    }

    pub(super) fn theory(&self) -> &T {
        &self.theory
    }

    /// Whether `variable` is true in the solution just found.
    pub(super) fn is_true(&self, variable: Variable) -> bool {
        self.assignment.holds(Literal::yes(variable))
    }

    /// Whether the constraints can all hold, unless `work` is too little to tell. The next call
    /// goes on from where this one stops.
    pub(super) fn solve(&mut self, work: u64, budget: &Budget) -> Result<Option<bool>, Stop> {
        let work_limit = self.work.saturating_add(work);
        let mut conflicts = 0;
        while !self.is_refuted {
            budget.check()?;
            if let Some(conflict) = self.find_conflict() {
                conflicts += 1;
                self.learn_from(conflict);
            } else if self.work > work_limit {
                return Ok(None);
            } else if conflicts >= T::CONFLICTS_PER_RESTART {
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
        self.theory.backtrack(self.assignment.history().len());
    }

    fn restart(&mut self) {
        self.backtrack(0);
        if self.learned.len() > self.learned_limit {
            self.learned.sort_unstable();
            for forgotten in self.learned.drain(self.learned_limit / 2..) {
                self.clauses[forgotten.clause.0 as usize] = Box::default();
            }
            self.learned_limit += self.learned_limit / 10;
        }
    }

    /// Draws every consequence, and returns a clause whose literals are all false, if one turns up.
    fn find_conflict(&mut self) -> Option<Vec<Literal>> {
        let Err(broken) = self.propagate() else {
            return self.theory.audit(&self.assignment, self.work);
        };
        let mut clause = Vec::new();
        self.explain(broken, &mut clause);
        Some(clause)
    }

    /// Adds to `clause` the literals of the clause that `antecedent` amounts to.
    fn explain(&self, antecedent: Antecedent<T::Rule>, clause: &mut Vec<Literal>) {
        match antecedent {
            Antecedent::Unforced => {}
            Antecedent::Clause(number) => clause.extend(&self.clauses[number as usize]),
            Antecedent::Rule(rule) => self.theory.explain(rule, &self.assignment, clause),
        }
    }

    /// Assigns every literal that is forced (unit propagation), or returns a broken constraint.
    fn propagate(&mut self) -> Result<(), Antecedent<T::Rule>> {
        while let Some(literal) = self.assignment.next_to_propagate() {
            self.theory.propagate(literal, &mut self.assignment).map_err(Antecedent::Rule)?;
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

    /// Looks at a clause, one of whose watched literals is now `falsified`, and tells whether to go
    /// on watching that one. If the whole clause is false, it goes into `outcome`.
    #[inline]
    fn visit_clause(
        &mut self,
        watcher: &mut Watcher,
        falsified: Literal,
        outcome: &mut Result<(), Antecedent<T::Rule>>,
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
    fn learn_from(&mut self, conflict: Vec<Literal>) {
        // An audit may find a conflict long after it arose.
        let levels = conflict.iter().map(|&literal| self.assignment.decision_level_of(literal));
        self.backtrack(levels.max().unwrap_or(0));
        if self.assignment.decision_level() == 0 {
            self.is_refuted = true;
            return;
        }
        let mut analysis = std::mem::take(&mut self.analysis);
        let explain = |antecedent, clause: &mut Vec<Literal>| self.explain(antecedent, clause);
        let mut literals = analysis.learn(conflict, &self.assignment, explain);
        self.work += ANALYSIS_WORK * analysis.involved().len() as u64;
        self.branching.on_conflict(analysis.involved(), self.assignment.before_last_decision());
        self.analysis = analysis;

        let level_of = |literal: &Literal| self.assignment.decision_level_of(*literal);
        literals.sort_by_key(|literal| Reverse(level_of(literal)));
        let decision_levels = literals.chunk_by(|a, b| level_of(a) == level_of(b)).count();
        let forced = literals[0];
        self.backtrack(literals.get(1).map_or(0, level_of));
        if literals.len() == 1 {
            self.assignment.assign(forced, Antecedent::Unforced);
        } else {
            let clause = self.add_clause(literals);
            self.learned.push(LearnedClause { decision_levels, clause: Reverse(clause) });
            self.assignment.assign(forced, Antecedent::Clause(clause));
        }
    }
}
