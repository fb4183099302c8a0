//! The symmetries (automorphisms) of a graph, by individualisation and refinement.
//!
//! The vertices are sorted into classes, at first by degree. A symmetry keeps distances, so once
//! it is decided that a vertex goes to some image, each class splits by distance: from the vertex
//! among the originals, and from the image among the images. A choice after which the two sides
//! split differently is wrong. When every class has one member, the classes pair each vertex with
//! its image, and the edges are checked. So only true symmetries come out, and none is missed.

use super::{Adjacency, Graph, Vertex, distances};

/// Every symmetry of `graph`, as the image of each vertex, in lexicographic order: the identity is
/// first. There can be factorially many, so they are found as they are asked for.
///
/// `go_on` is called before each choice, which costs two breadth-first searches. If it says no,
/// the list ends early.
pub(crate) fn symmetries<V: Vertex>(
    graph: &Adjacency<V>,
    mut go_on: impl FnMut() -> bool,
) -> impl Iterator<Item = Vec<V>> {
    let degrees: Vec<u32> = graph.vertices().map(|vertex| graph[vertex].len() as u32).collect();
    let (by_degree, _) = Classes(vec![0; graph.len()]).split_by(&degrees);
    let mut stack = vec![Matching { originals: by_degree.clone(), images: by_degree, tried: 0 }];
    std::iter::from_fn(move || {
        while let Some(matching) = stack.last_mut() {
            let Some(vertex) = matching.originals.first_undecided() else {
                let map = stack.pop()?.into_map();
                if keeps_edges(graph, &map) {
                    return Some(map);
                }
                continue;
            };
            match matching.next_image(vertex) {
                None => _ = stack.pop(),
                Some(_) if !go_on() => stack.clear(),
                Some(image) => {
                    let narrower = matching.with(graph, V::new(vertex), V::new(image));
                    stack.extend(narrower);
                }
            }
        }
        None
    })
}

/// By vertex: the number of its class, which is how many vertices lie in earlier classes.
#[derive(Clone)]
struct Classes(Vec<u32>);

impl Classes {
    /// Splits each class by `keys`. Also returns each vertex's old class and key, sorted.
    fn split_by(&self, keys: &[u32]) -> (Self, Vec<(u32, u32)>) {
        let pairs = || self.0.iter().copied().zip(keys.iter().copied());
        let mut sorted: Vec<(u32, u32)> = pairs().collect();
        sorted.sort_unstable();
        let class = |pair: (u32, u32)| sorted.partition_point(|&other| other < pair) as u32;
        (Self(pairs().map(class).collect()), sorted)
    }

    /// The lowest vertex that shares its class.
    fn first_undecided(&self) -> Option<usize> {
        let mut sizes = vec![0_u32; self.0.len()];
        self.0.iter().for_each(|&class| sizes[class as usize] += 1);
        self.0.iter().position(|&class| sizes[class as usize] > 1)
    }
}

/// The maps that take each class of `originals` to the class of `images` with the same number.
struct Matching {
    originals: Classes,
    images: Classes,
    /// The vertices below this have been tried as the image of the first undecided one.
    tried: usize,
}

impl Matching {
    fn next_image(&mut self, vertex: usize) -> Option<usize> {
        let class = self.originals.0[vertex];
        let image =
            (self.tried..self.images.0.len()).find(|&other| self.images.0[other] == class)?;
        self.tried = image + 1;
        Some(image)
    }

    /// Those of the maps that take `vertex` to `image`, unless distances rule that out.
    fn with<V: Vertex>(&self, graph: &Adjacency<V>, vertex: V, image: V) -> Option<Self> {
        let (originals, original_keys) = self.originals.split_by(&distances(graph, [vertex]));
        let (images, image_keys) = self.images.split_by(&distances(graph, [image]));
        (original_keys == image_keys).then_some(Self { originals, images, tried: 0 })
    }

    /// The one map that is left when every class has one member.
    fn into_map<V: Vertex>(self) -> Vec<V> {
        let mut by_class = vec![V::new(0); self.images.0.len()];
        for (image, &class) in self.images.0.iter().enumerate() {
            by_class[class as usize] = V::new(image);
        }
        self.originals.0.iter().map(|&class| by_class[class as usize]).collect()
    }
}

/// Whether the permutation `map` takes every edge to an edge.
fn keeps_edges<V: Vertex>(graph: &Adjacency<V>, map: &[V]) -> bool {
    let is_kept = |a: V, b: V| graph[map[a.index()]].binary_search(&map[b.index()]).is_ok();
    graph.vertices().all(|a| graph[a].iter().all(|&b| is_kept(a, b)))
}
