//! Conflict analysis: from a broken clause to one that is worth learning.

use super::assignment::{Antecedent, Assignment, Literal, Variable};

#[derive(Default)]
pub(super) struct Analysis {
    /// The variables that the latest conflict involved.
    involved: Vec<Variable>,
    /// By variable: whether it is among them.
    is_involved: Vec<bool>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self { involved: Vec::new(), is_involved: vec![false; variables] }
    }

    pub(super) fn involved(&self) -> &[Variable] {
        &self.involved
    }

    /// The clause to learn from `conflict`. Its literals are all false, and just one of them became
    /// so since the latest decision. `explain` adds to a list the literals of an antecedent.
    pub(super) fn learn<Rule: Copy>(
        &mut self,
        conflict: Vec<Literal>,
        assignment: &Assignment<Rule>,
        explain: impl Fn(Antecedent<Rule>, &mut Vec<Literal>),
    ) -> Vec<Literal> {
        let Self { involved, is_involved } = self;
        involved.drain(..).for_each(|variable| is_involved[variable as usize] = false);
        // The values of decision level 0 are settled for good.
        let is_unsettled = |literal: &Literal| assignment.decision_level_of(*literal) > 0;
        let (mut causes, mut clause) = (conflict, Vec::new());
        // The literals since the latest decision are replaced by their antecedents (resolution),
        // newest first, until one is left: the first unique implication point (UIP).
        let mut unresolved = 0;
        let mut newest_first = assignment.history().iter();
        let first_uip = loop {
            for literal in causes.drain(..).filter(is_unsettled) {
                if !std::mem::replace(&mut is_involved[literal.variable() as usize], true) {
                    involved.push(literal.variable());
                    if assignment.decision_level_of(literal) == assignment.decision_level() {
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
            explain(assignment.antecedent_of(newest), &mut causes);
        };
        // A literal adds nothing to a clause that has all the literals that forced it.
        clause.retain(|&literal| match assignment.antecedent_of(literal) {
            Antecedent::Unforced => true,
            antecedent => {
                explain(antecedent, &mut causes);
                let is_new = |cause: Literal| !is_involved[cause.variable() as usize];
                causes.drain(..).filter(is_unsettled).any(is_new)
            }
        });
        clause.push(!first_uip);
        clause
    }
}
