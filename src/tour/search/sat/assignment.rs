//! The values that a solver has given to its variables so far, in order, and the reason for each.

use std::ops::Not;

/// Variables are numbered from 0.
pub(super) type Variable = u32;

/// The claim that a variable is true, or that it is false: twice the variable, plus 1 for false.
#[derive(Clone, Copy)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) fn new(variable: Variable, value: bool) -> Self {
        Self(2 * variable + u32::from(!value))
    }

    pub(super) fn yes(variable: Variable) -> Self {
        Self::new(variable, true)
    }

    pub(super) fn no(variable: Variable) -> Self {
        Self::new(variable, false)
    }

    pub(super) fn variable(self) -> Variable {
        self.0 / 2
    }

    /// The value that it claims for its variable.
    pub(super) fn value(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a list that is by literal.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    /// Whichever of `pair` this one is not, without a branch.
    pub(super) fn other_of(self, pair: [Self; 2]) -> Self {
        Self(pair[0].0 ^ pair[1].0 ^ self.0)
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The constraint that forced a literal, or that is broken.
#[derive(Clone, Copy)]
pub(super) enum Antecedent<Rule> {
    /// None: the literal is a decision, or holds whatever is decided.
    Unforced,
    /// The clause with this number.
    Clause(u32),
    /// A rule of the [theory](super::cdcl::Theory).
    Rule(Rule),
}

#[derive(Clone, Copy)]
struct Justification<Rule> {
    decision_level: usize,
    antecedent: Antecedent<Rule>,
}

/// A partial assignment. A literal's *decision level* is the number of decisions up to it.
pub(super) struct Assignment<Rule> {
    /// By literal. For an open variable, neither holds.
    holds: Vec<bool>,
    /// By variable, if it is not open.
    justifications: Vec<Justification<Rule>>,
    /// The literals that hold, oldest first: what SAT solvers call the trail.
    history: Vec<Literal>,
    /// Where each decision stands in `history`.
    decisions: Vec<usize>,
    /// How many literals of `history` have had their consequences drawn.
    propagated: usize,
}

impl<Rule: Copy> Assignment<Rule> {
    pub(super) fn new(variables: usize) -> Self {
        let unset = Justification { decision_level: 0, antecedent: Antecedent::Unforced };
        Self {
            holds: vec![false; 2 * variables],
            justifications: vec![unset; variables],
            history: Vec::new(),
            decisions: Vec::new(),
            propagated: 0,
        }
    }

    #[inline]
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    pub(super) fn is_open(&self, variable: Variable) -> bool {
        !self.holds(Literal::yes(variable)) && !self.holds(Literal::no(variable))
    }

    /// The number of decisions that stand.
    pub(super) fn decision_level(&self) -> usize {
        self.decisions.len()
    }

    /// The decision level at which the variable of `literal` got its value.
    pub(super) fn decision_level_of(&self, literal: Literal) -> usize {
        self.justifications[literal.variable() as usize].decision_level
    }

    /// What gave the variable of `literal` its value.
    pub(super) fn antecedent_of(&self, literal: Literal) -> Antecedent<Rule> {
        self.justifications[literal.variable() as usize].antecedent
    }

    /// The literals that hold, oldest first.
    pub(super) fn history(&self) -> &[Literal] {
        &self.history
    }

    /// The literals that held before the latest decision.
    pub(super) fn before_last_decision(&self) -> &[Literal] {
        &self.history[..self.decisions.last().copied().unwrap_or(0)]
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.history.len());
        self.assign(literal, Antecedent::Unforced);
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, antecedent: Antecedent<Rule>) {
        self.holds[literal.index()] = true;
        self.justifications[literal.variable() as usize] =
            Justification { decision_level: self.decision_level(), antecedent };
        self.history.push(literal);
    }

    /// Makes `literal` hold because of `rule`, which is broken if the literal is false.
    #[inline]
    pub(super) fn force(&mut self, literal: Literal, rule: Rule) -> Result<(), Rule> {
        if self.holds(!literal) {
            return Err(rule);
        } else if !self.holds(literal) {
            self.assign(literal, Antecedent::Rule(rule));
        }
        Ok(())
    }

    /// The oldest literal whose consequences are still to be drawn. The caller must draw them.
    #[inline]
    pub(super) fn next_to_propagate(&mut self) -> Option<Literal> {
        let literal = *self.history.get(self.propagated)?;
        self.propagated += 1;
        Some(literal)
    }

    /// Takes back every literal above `decision_level`, and shows each to `on_undo`.
    pub(super) fn backtrack(&mut self, decision_level: usize, mut on_undo: impl FnMut(Literal)) {
        let Some(&kept) = self.decisions.get(decision_level) else { return };
        for literal in self.history.drain(kept..) {
            self.holds[literal.index()] = false;
            on_undo(literal);
        }
        self.decisions.truncate(decision_level);
        self.propagated = kept;
    }
}
