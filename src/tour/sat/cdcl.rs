//! A small conflict-driven clause-learning solver, whose constraints are clauses and groups of
//! variables of which at most one is true.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::sat::branching::Branching;

/// Twice a variable for "it is true", and one more for "it is false".
pub(crate) type Literal = u32;

pub(crate) fn yes(variable: u32) -> Literal {
    2 * variable
}

pub(crate) fn no(variable: u32) -> Literal {
    2 * variable + 1
}

fn is_yes(literal: Literal) -> bool {
    literal & 1 == 0
}

fn variable(literal: Literal) -> usize {
    literal as usize / 2
}

/// The conflicts from one restart to the next.
const RESTART: u64 = 50;
/// Half the learned clauses are forgotten when there are this many, which then grows by a tenth.
const REMEMBERED: usize = 4000;

/// Why a literal holds, or which constraint is broken.
#[derive(Clone, Copy)]
enum Cause {
    Decision,
    Clause(u32),
    /// These two variables share a group.
    Rivals(u32, u32),
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// Some literal of the clause: while it holds, the clause needs no look.
    blocker: Literal,
}

pub(crate) struct Cdcl {
    /// The first two literals of each are watched. A forgotten clause is empty.
    clauses: Vec<Box<[Literal]>>,
    /// The learned clauses, each after the number of levels that it spanned.
    learned: Vec<(usize, u32)>,
    remembered: usize,
    groups: Vec<Vec<u32>>,
    /// By variable.
    groups_of: Vec<[u32; 2]>,
    causes: Vec<(usize, Cause)>,
    marked: Vec<bool>,
    /// By literal.
    holds: Vec<bool>,
    watchers: Vec<Vec<Watcher>>,
    /// The literals that hold, how many are propagated, and where each decision stands among them.
    trail: Vec<Literal>,
    propagated: usize,
    levels: Vec<usize>,
    guesses: Branching,
    refuted: bool,
    work: u64,
}

impl Cdcl {
    /// Variable `v` is in the two groups `groups_of[v]`, and each group needs exactly one.
    pub fn new(groups_of: Vec<[u32; 2]>, groups: usize) -> Self {
        let variables = groups_of.len();
        let mut groups = vec![Vec::new(); groups];
        for (variable, pair) in (0..).zip(&groups_of) {
            pair.iter().for_each(|&group| groups[group as usize].push(variable));
        }
        let mut solver = Self {
            clauses: Vec::new(),
            learned: Vec::new(),
            remembered: REMEMBERED,
            groups: groups.clone(),
            groups_of,
            causes: vec![(0, Cause::Decision); variables],
            marked: vec![false; variables],
            holds: vec![false; 2 * variables],
            watchers: vec![Vec::new(); 2 * variables],
            trail: Vec::new(),
            propagated: 0,
            levels: Vec::new(),
            guesses: Branching::new(variables),
            refuted: false,
            work: 0,
        };
        groups.into_iter().for_each(|group| solver.require(group.into_iter().map(yes)));
        solver
    }

    /// Requires one of some distinct `literals` to hold.
    pub fn require(&mut self, literals: impl Iterator<Item = Literal>) {
        self.backtrack(0);
        let clause: Vec<Literal> = literals.filter(|&literal| !self.holds(literal ^ 1)).collect();
        match clause[..] {
            _ if clause.iter().any(|&literal| self.holds(literal)) => {}
            [] => self.refuted = true,
            [only] => self.assign(only, Cause::Decision),
            _ => drop(self.attach(clause)),
        }
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal as usize]
    }

    /// Whether the constraints can all hold, unless `work` is too little to tell.
    pub fn solve(&mut self, work: u64, budget: &Budget) -> Result<Option<bool>, Stop> {
        let (deadline, mut conflicts) = (self.work.saturating_add(work), 0);
        while !self.refuted {
            budget.check()?;
            if let Err(conflict) = self.propagate() {
                conflicts += 1;
                self.resolve(conflict);
            } else if self.work > deadline {
                return Ok(None);
            } else if conflicts >= RESTART {
                conflicts = 0;
                self.restart();
            } else if let Some((open, value)) =
                self.guesses.next(|at| self.holds[2 * at..][..2] == [false; 2])
            {
                self.levels.push(self.trail.len());
                self.assign(yes(open as u32) + u32::from(!value), Cause::Decision);
            } else {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }

    fn attach(&mut self, literals: Vec<Literal>) -> u32 {
        let clause = self.clauses.len() as u32;
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watchers[watched as usize].push(Watcher { clause, blocker });
        }
        self.clauses.push(literals.into());
        clause
    }

    #[inline]
    fn assign(&mut self, literal: Literal, cause: Cause) {
        self.holds[literal as usize] = true;
        self.causes[variable(literal)] = (self.levels.len(), cause);
        self.trail.push(literal);
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&kept) = self.levels.get(level) else { return };
        for literal in self.trail.drain(kept..) {
            self.holds[literal as usize] = false;
            self.guesses.reopen(variable(literal), is_yes(literal));
        }
        self.levels.truncate(level);
        self.propagated = kept;
    }

    fn restart(&mut self) {
        self.backtrack(0);
        if self.learned.len() > self.remembered {
            self.learned.sort_unstable_by_key(|&(levels, clause)| (levels, u32::MAX - clause));
            for (_, clause) in self.learned.drain(self.remembered / 2..) {
                self.clauses[clause as usize] = Box::default();
            }
            self.remembered += self.remembered / 10;
        }
    }

    fn propagate(&mut self) -> Result<(), Cause> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if is_yes(literal) {
                self.exclude_rivals(literal / 2)?;
            }
            let mut watchers = std::mem::take(&mut self.watchers[literal as usize ^ 1]);
            let mut outcome = Ok(());
            self.work += 1 + watchers.len() as u64;
            watchers.retain_mut(|watcher| {
                outcome.is_err()
                    || self.holds(watcher.blocker)
                    || self.rewatch(watcher, literal ^ 1, &mut outcome)
            });
            self.watchers[literal as usize ^ 1] = watchers;
            outcome?;
        }
        Ok(())
    }

    fn exclude_rivals(&mut self, winner: u32) -> Result<(), Cause> {
        for group in self.groups_of[winner as usize] {
            for at in 0..self.groups[group as usize].len() {
                let rival = self.groups[group as usize][at];
                if rival == winner || self.holds(no(rival)) {
                    continue;
                } else if self.holds(yes(rival)) {
                    return Err(Cause::Rivals(winner, rival));
                }
                self.assign(no(rival), Cause::Rivals(winner, rival));
            }
        }
        Ok(())
    }

    /// Looks at a clause whose watched literal has `failed`, and tells whether to go on watching it.
    #[inline]
    fn rewatch(
        &mut self,
        watcher: &mut Watcher,
        failed: Literal,
        outcome: &mut Result<(), Cause>,
    ) -> bool {
        let [first, second, rest @ ..] = &mut *self.clauses[watcher.clause as usize] else {
            return false;
        };
        (*first, *second) = (*first ^ *second ^ failed, failed);
        watcher.blocker = *first;
        if self.holds[*first as usize] {
            return true;
        }
        if let Some(other) = rest.iter_mut().find(|other| !self.holds[**other as usize ^ 1]) {
            std::mem::swap(second, other);
            self.watchers[*second as usize].push(*watcher);
            return false;
        }
        if self.holds(watcher.blocker ^ 1) {
            *outcome = Err(Cause::Clause(watcher.clause));
        } else {
            self.assign(watcher.blocker, Cause::Clause(watcher.clause));
        }
        true
    }

    /// The clause that `cause` amounts to.
    fn literals(&self, cause: Cause) -> impl Iterator<Item = Literal> + '_ {
        let (clause, pair) = match cause {
            Cause::Decision => (&[][..], None),
            Cause::Clause(clause) => (&*self.clauses[clause as usize], None),
            Cause::Rivals(a, b) => (&[][..], Some([no(a), no(b)])),
        };
        clause.iter().copied().chain(pair.into_iter().flatten())
    }

    fn level(&self, literal: Literal) -> usize {
        self.causes[variable(literal)].0
    }

    /// Learns a clause from a conflict, and goes back to where that clause forces a literal.
    fn resolve(&mut self, conflict: Cause) {
        if self.levels.is_empty() {
            self.refuted = true;
            return;
        }
        let mut clause = self.analyse(conflict);
        clause.sort_by_key(|&literal| usize::MAX - self.level(literal));
        let (forced, levels) =
            (clause[0], clause.chunk_by(|&a, &b| self.level(a) == self.level(b)).count());
        self.backtrack(clause.get(1).map_or(0, |&literal| self.level(literal)));
        if clause.len() == 1 {
            return self.assign(forced, Cause::Decision);
        }
        let clause = self.attach(clause);
        self.learned.push((levels, clause));
        self.assign(forced, Cause::Clause(clause));
    }

    /// Resolves a conflict with the causes of its literals, until one of the last level is left.
    fn analyse(&mut self, mut cause: Cause) -> Vec<Literal> {
        let mut marked = std::mem::take(&mut self.marked);
        let (mut involved, mut clause, mut pending) = (Vec::new(), Vec::new(), 0);
        let mut recent = self.trail.iter().rev();
        let last = loop {
            for literal in self.literals(cause).filter(|&literal| self.level(literal) > 0) {
                if !std::mem::replace(&mut marked[variable(literal)], true) {
                    involved.push(variable(literal));
                    if self.level(literal) == self.levels.len() {
                        pending += 1
                    } else {
                        clause.push(literal)
                    }
                }
            }
            let literal = *recent
                .find(|&&literal| marked[variable(literal)])
                .expect("a conflict has a last literal");
            (pending, cause) = (pending - 1, self.causes[variable(literal)].1);
            if pending == 0 {
                break literal ^ 1;
            }
        };
        // A literal whose causes are all in the clause adds nothing to it.
        clause.retain(|&literal| match self.causes[variable(literal)].1 {
            Cause::Decision => true,
            cause => {
                self.literals(cause).any(|other| !marked[variable(other)] && self.level(other) > 0)
            }
        });
        clause.push(last);
        involved.iter().for_each(|&variable| marked[variable] = false);
        self.marked = marked;
        self.work += 4 * involved.len() as u64;
        let sound = self.trail[..self.levels[self.levels.len() - 1]].iter();
        self.guesses.learn(involved, sound.map(|&literal| (variable(literal), is_yes(literal))));
        clause
    }
}
