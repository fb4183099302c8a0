//! The theory of *groups*, of whose variables exactly one is true. Written as clauses, a group would
//! take one for each pair of its variables.

use super::assignment::{Assignment, Literal, Variable};
use super::cdcl::{Cdcl, Theory};

pub(super) struct Groups {
    members: Vec<Vec<Variable>>,
    /// By variable.
    groups_of: Vec<[u32; 2]>,
}

impl Groups {
    /// A solver with so many groups, in which variable `v` is in the two groups `groups_of[v]`.
    pub(super) fn solver(groups_of: Vec<[u32; 2]>, group_count: usize) -> Cdcl<Self> {
        let mut members = vec![Vec::new(); group_count];
        for (variable, pair) in (0..).zip(&groups_of) {
            pair.iter().for_each(|&group| members[group as usize].push(variable));
        }
        let mut solver = Cdcl::new(groups_of.len(), Self { members: members.clone(), groups_of });
        // "At least one" is a clause. Only "at most one" is left to the theory.
        for group in members {
            solver.require(group.into_iter().map(Literal::yes).collect());
        }
        solver
    }
}

impl Theory for Groups {
    /// Two variables that share a group, and so are not both true.
    type Rule = [Variable; 2];

    const CONFLICTS_PER_RESTART: u64 = 50;

    #[inline]
    fn propagate(
        &mut self,
        literal: Literal,
        assignment: &mut Assignment<Self::Rule>,
    ) -> Result<(), Self::Rule> {
        if literal.value() {
            let chosen = literal.variable();
            for group in self.groups_of[chosen as usize] {
                for &other in self.members[group as usize].iter().filter(|&&other| other != chosen)
                {
                    assignment.force(Literal::no(other), [chosen, other])?;
                }
            }
        }
        Ok(())
    }

    fn explain(&self, pair: Self::Rule, _: &Assignment<Self::Rule>, clause: &mut Vec<Literal>) {
        clause.extend(pair.map(Literal::no));
    }
}
