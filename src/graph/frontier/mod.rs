//! Breadth-first search of a graph that is too large to store, on several threads.
//!
//! A vertex is known by its *key*, a few words that are not all 0. In an undirected graph, a neighbour of
//! the last layer lies in that layer, in the one before, or in the next. So only those three are searched for
//! repeats (Korf's frontier search). Older layers stay as plain lists, which serve to find the way back.
//!
//! Repeats are removed late (delayed duplicate detection). First each thread lists the neighbours of its
//! share of the layer, and sorts them into *shards* by their hashes. Then each shard is sifted by itself, in
//! a hash table that fits the processor's cache. Every list has the same order on any number of threads.

mod keys;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

pub(crate) use keys::KeyPattern;
use keys::{KeySet, shard_of, with_constant};

use crate::host::Budget;
use crate::host::threads::{lock, on_each};
use crate::outcome::Stop;

/// A layer has a shard for about this many keys of the layer before it. With more than the most
/// shards, sorting keys into them misses the cache.
const KEYS_PER_SHARD: usize = 2048;
const MOST_SHARDS: usize = 1024;
/// Neighbours are listed in batches of about this many words.
const BATCH_WORDS: usize = 2048;
/// Listing fewer words than this does not repay starting a thread.
const WORDS_PER_THREAD: usize = 1 << 15;
/// The neighbours that wait to be sifted take about this share of the memory.
const WAITING_SHARE: u64 = 16;

/// An undirected graph whose vertices are keys. Lists of keys stand end to end.
pub(crate) trait KeyGraph: Send + Sync {
    fn key_words(&self) -> usize;

    /// Appends the neighbours of each of `keys` to `neighbours`.
    fn expand(&self, keys: &[u64], neighbours: &mut Vec<u64>);
}

/// Lists of keys, by shard. Their number is a power of two.
type Shards = Vec<Vec<u64>>;

/// The vertices within some edges of the nearest root, by layer.
pub(crate) struct Frontier {
    graph: Arc<dyn KeyGraph>,
    words: usize,
    layers: Vec<Shards>,
    /// By layer: its number of keys.
    counts: Vec<u64>,
    /// By thread: the neighbours that wait to be sifted. The memory serves every layer.
    waiting: Vec<Mutex<Shards>>,
    /// How many neighbours have been generated, with repeats; and the branching factor of the last
    /// layer that was expanded.
    nodes: u64,
    branching: usize,
    is_exhausted: bool,
}

impl Frontier {
    /// The `roots` must be distinct, and there must be one.
    pub(crate) fn new(graph: Arc<dyn KeyGraph>, roots: &[u64]) -> Self {
        let words = graph.key_words();
        let mut layer = vec![Vec::new(); shards_after(roots.len() / words)];
        distribute(words, roots, &mut layer);
        let mut neighbours = Vec::new();
        graph.expand(&roots[..words], &mut neighbours);
        Self {
            graph,
            words,
            layers: vec![layer],
            counts: vec![(roots.len() / words) as u64],
            waiting: Vec::new(),
            nodes: 0,
            branching: (neighbours.len() / words).max(1),
            is_exhausted: false,
        }
    }

    /// The depth of the last layer. That layer is never empty.
    pub(crate) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    /// By layer: its number of vertices.
    pub(crate) fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of vertices met.
    pub(crate) fn len(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The neighbours listed, with repeats.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// About how many neighbours must be generated to make the next layer.
    pub(crate) fn forecast(&self) -> u64 {
        self.counts[self.depth()].saturating_mul(self.branching as u64)
    }

    /// Whether every vertex that can be reached has been met.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    pub(crate) fn bytes(&self) -> u64 {
        let waiting: u64 = self.waiting.iter().map(|shards| bytes_of(&lock(shards))).sum();
        self.len() * (self.words * size_of::<u64>()) as u64 + waiting
    }

    /// The keys at one depth.
    fn layer(&self, depth: usize) -> impl Iterator<Item = &[u64]> {
        self.layers[depth].iter().flat_map(|shard| shard.chunks_exact(self.words))
    }

    /// One of the keys at `depth`, by its place among them.
    pub(crate) fn key(&self, depth: usize, index: usize) -> &[u64] {
        let mut start = index * self.words;
        for shard in &self.layers[depth] {
            match start.checked_sub(shard.len()) {
                Some(further) => start = further,
                None => return &shard[start..][..self.words],
            }
        }
        panic!("the layer has no key {index}")
    }

    /// Every key, nearest first.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &[u64]> {
        (0..self.layers.len()).flat_map(|depth| self.layer(depth))
    }

    /// Whether `key` lies at `depth`. This reads one shard.
    pub(crate) fn has_at(&self, key: &[u64], depth: usize) -> bool {
        self.layers.get(depth).is_some_and(|layer| {
            let shard = &layer[shard_of(key, layer.len())];
            shard.chunks_exact(self.words).any(|own| own[0] == key[0] && own == key)
        })
    }

    /// The keys on a shortest path to a root from `key`, which lies at `depth`. Both ends are included.
    pub(crate) fn way_back(&self, key: &[u64], depth: usize) -> Vec<Vec<u64>> {
        let mut way = vec![key.to_vec()];
        for nearer in (0..depth).rev() {
            let mut neighbours = Vec::new();
            self.graph.expand(&way[way.len() - 1], &mut neighbours);
            let next = neighbours.chunks(self.words).find(|next| self.has_at(next, nearer));
            way.push(next.expect("a vertex has a neighbour in the layer before").to_vec());
        }
        way
    }

    /// A key that is in the last layers of both searches.
    pub(crate) fn meeting(&self, other: &Self) -> Option<Vec<u64>> {
        let (own, theirs) = (&self.layers[self.depth()], &other.layers[other.depth()]);
        let (shards, mut set) = (own.len().max(theirs.len()), KeySet::new(self.words));
        (0..shards).find_map(|shard| {
            set.refill(covering(own, shard, shards).iter());
            let mut keys = covering(theirs, shard, shards)[0].chunks_exact(self.words);
            keys.find(|key| set.contains(key)).map(<[u64]>::to_vec)
        })
    }

    /// Adds a layer, unless it meets a key that fits one of the `wanted` patterns. It then returns that key,
    /// which lies one deeper than the last layer. If it stops, it adds nothing.
    pub(crate) fn grow(
        &mut self,
        wanted: &[KeyPattern],
        budget: &Budget,
    ) -> Result<Option<Vec<u64>>, Stop> {
        let (words, parents) = (self.words, self.counts[self.depth()] as usize);
        let work = parents.saturating_mul(self.branching * words);
        let threads = budget.threads().min(work / WORDS_PER_THREAD).max(1);
        let mut next: Shards = vec![Vec::new(); shards_after(parents)];
        self.waiting.resize_with(threads, Mutex::default);

        let batch_keys = (BATCH_WORDS / (self.branching * words)).max(1);
        let batch_bytes = (batch_keys * self.branching * words * size_of::<u64>()) as u64;
        let last = self.layers[self.depth()].iter();
        let batches = Vec::from_iter(last.flat_map(|shard| shard.chunks(batch_keys * words)));
        let round_batches = (budget.memory() / WAITING_SHARE / batch_bytes).max(1);
        let mut nodes = 0;
        for round in batches.chunks(round_batches.try_into().unwrap_or(usize::MAX)) {
            // The lists that wait may be half empty, and all that is in them may be new.
            budget.fit(self.bytes() + bytes_of(&next) + 3 * batch_bytes * round.len() as u64)?;
            let found = self.list_neighbours(round, next.len(), wanted, budget)?;
            nodes += self.waiting_keys();
            if found.is_some() {
                self.nodes += nodes;
                return Ok(found);
            }
            self.sift(&mut next, budget)?;
        }
        self.nodes += nodes;
        self.branching = (nodes.div_ceil(parents as u64) as usize).max(1);
        self.add_layer(next);
        Ok(None)
    }

    /// Grows until every vertex is met or `is_enough`.
    pub(crate) fn grow_until(
        &mut self,
        is_enough: impl Fn(&Self) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while !self.is_exhausted && !is_enough(self) {
            self.grow(&[], budget)?;
        }
        Ok(())
    }

    fn add_layer(&mut self, mut layer: Shards) {
        layer.iter_mut().for_each(Vec::shrink_to_fit);
        match layer.iter().map(Vec::len).sum::<usize>() / self.words {
            0 => (self.is_exhausted, self.waiting) = (true, Vec::new()),
            count => {
                self.layers.push(layer);
                self.counts.push(count as u64);
            }
        }
    }

    fn waiting_keys(&self) -> u64 {
        let words = |shards: &Mutex<Shards>| lock(shards).iter().map(Vec::len).sum::<usize>();
        (self.waiting.iter().map(words).sum::<usize>() / self.words) as u64
    }

    /// Generates the neighbours of the `batches`, and sorts them by shard into the waiting lists.
    /// It stops at the first that is `wanted`.
    fn list_neighbours(
        &self,
        batches: &[&[u64]],
        shards: usize,
        wanted: &[KeyPattern],
        budget: &Budget,
    ) -> Result<Option<Vec<u64>>, Stop> {
        let (threads, first_finder) = (self.waiting.len(), AtomicUsize::new(usize::MAX));
        let found = on_each(threads, |thread| {
            let (mut waiting, mut neighbours) = (lock(&self.waiting[thread]), Vec::new());
            waiting.resize(shards, Vec::new());
            waiting.iter_mut().for_each(Vec::clear);
            let share = batches.len() * thread / threads..batches.len() * (thread + 1) / threads;
            // A wanted key that an earlier thread finds takes precedence, so this one can then
            // stop.
            for batch in batches[share].iter().take_while(|_| first_finder.load(Relaxed) > thread) {
                budget.check()?;
                neighbours.clear();
                self.graph.expand(batch, &mut neighbours);
                distribute(self.words, &neighbours, &mut waiting);
                if let Some(key) = KeyPattern::first_fit(wanted, &neighbours) {
                    first_finder.fetch_min(thread, Relaxed);
                    return Ok(Some(key.to_vec()));
                }
            }
            Ok(None)
        });
        found.into_iter().find_map(Result::transpose).transpose()
    }

    /// Adds the waiting keys that are new to the `next` layer.
    fn sift(&self, next: &mut Shards, budget: &Budget) -> Result<(), Stop> {
        let (shards, recent) = (next.len(), &self.layers[self.depth().saturating_sub(1)..]);
        let guards = Vec::from_iter(self.waiting.iter().map(lock));
        let waiting = Vec::from_iter(guards.iter().map(|guard| &**guard));
        let sift_shard = |set: &mut KeySet, (shard, new): (usize, &mut Vec<u64>)| {
            budget.check()?;
            let known = recent.iter().flat_map(|layer| covering(layer, shard, shards));
            set.refill(known.chain([&*new]));
            waiting.iter().for_each(|lists| set.add_new(&lists[shard], new));
            Ok(())
        };
        let on_these_threads = budget.rest().threads(waiting.len()).start();
        let new_set = || KeySet::new(self.words);
        on_these_threads.share(next.iter_mut().enumerate(), new_set, sift_shard).map(drop)
    }
}

/// The number of shards for the layer after one of this many `keys`.
fn shards_after(keys: usize) -> usize {
    (keys / KEYS_PER_SHARD).next_power_of_two().min(MOST_SHARDS)
}

/// The lists of `layer` that hold every key which belongs to `shard` when there are `shards` in
/// all. They may hold other keys too.
fn covering(layer: &Shards, shard: usize, shards: usize) -> &[Vec<u64>] {
    &layer[shard * layer.len() / shards..][..(layer.len() / shards).max(1)]
}

/// Appends each of `keys` to its shard.
fn distribute(words: usize, keys: &[u64], shards: &mut Shards) {
    if let [only] = &mut shards[..] {
        return only.extend_from_slice(keys);
    }
    with_constant(
        words,
        #[inline(always)]
        |words| {
            for key in keys.chunks_exact(words) {
                let shard = shard_of(key, shards.len());
                shards[shard].extend_from_slice(key);
            }
        },
    );
}

fn bytes_of(shards: &Shards) -> u64 {
    shards.iter().map(|shard| (shard.capacity() * size_of::<u64>()) as u64).sum()
}
