//! GraphML and GEXF. Both have `node` elements with an `id`, and `edge` elements with a `source` and
//! a `target`.

use roxmltree::{Document, Node};
use rustc_hash::FxHashSet;

use super::{GraphDraft, Source};
use crate::caps;
use crate::error::{Error, Result};
use crate::words::quoted;

/// yEd puts a node's label and an edge's arrows within this many of the elements below it.
const NEAR: usize = 64;

pub(super) fn read(text: &str, draft: &mut GraphDraft) -> Result<Source> {
    let document = Document::parse(text.trim_start()).map_err(|error| {
        Error::new(format!("this XML cannot be read: {error}"))
            .fix("save the whole graph again, as GraphML or GEXF with no DOCTYPE")
    })?;
    let root = document.root_element();
    let source = match root.tag_name().name() {
        "graphml" => "GraphML",
        "gexf" => "GEXF",
        _ => return Err(Error::new("this XML is not a graph").fix("save it as GraphML or GEXF")),
    };
    let graphs = Vec::from_iter(root.children().filter(|child| child.has_tag_name("graph")));
    let [graph] = graphs[..] else {
        return Err(Error::new(format!("the file holds {} graphs", graphs.len()))
            .fix("put one in each file"));
    };
    if elements(graph, "hyperedge").next().is_some() {
        return Err(Error::new("the graph has a hyperedge").fix("give each edge two ends"));
    }
    let ends = |edge| Ok([required(edge, "source")?, required(edge, "target")?]);
    let edges: Vec<[&str; 2]> = elements(graph, "edge").map(ends).collect::<Result<_>>()?;
    add_nodes(graph, &edges, draft)?;
    for (edge, [source, target]) in elements(graph, "edge").zip(edges) {
        draft.join(draft.declared(source)?, draft.declared(target)?, is_one_way(edge, graph))?;
    }
    Ok(source)
}

/// The elements below `graph` with this name, in its own namespace.
fn elements<'a>(graph: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    let namespace = graph.tag_name().namespace();
    graph
        .descendants()
        .filter(move |node| node.has_tag_name(name) && node.tag_name().namespace() == namespace)
}

fn required<'a>(element: Node<'a, 'a>, attribute: &str) -> Result<&'a str> {
    element.attribute(attribute).ok_or_else(|| {
        let (name, place) =
            (element.tag_name().name(), element.document().text_pos_at(element.range().start));
        Error::new(format!("line {}: the {name} has no `{attribute}`", place.row))
            .fix("give it one")
    })
}

/// Adds the nodes, but for those that only group others. They are called by their ids, unless those
/// are serial numbers, such as `0` or `n0`, and each node has a label of its own.
fn add_nodes<'a>(graph: Node<'a, 'a>, edges: &[[&str; 2]], draft: &mut GraphDraft) -> Result<()> {
    let joined: FxHashSet<&str> = edges.iter().flatten().copied().collect();
    let label_keys = label_keys(graph);
    let mut nodes = Vec::new();
    for node in elements(graph, "node") {
        let id = required(node, "id")?;
        let is_a_group =
            node.children().any(|child| matches!(child.tag_name().name(), "graph" | "nodes"));
        if !is_a_group || joined.contains(id) {
            nodes.push((id, label(node, &label_keys).unwrap_or_default().trim()));
        }
    }
    let is_serial = |id: &str| id.chars().all(|c| c.is_ascii_digit() || "n:.".contains(c));
    let is_a_name = |label: &str| (1..=caps::NAME.most).contains(&(label.len() as u64));
    let labels: FxHashSet<&str> = nodes.iter().map(|&(_, label)| label).collect();
    let uses_labels = labels.len() == nodes.len()
        && nodes.iter().all(|&(id, label)| is_serial(id) && is_a_name(label));
    if uses_labels && nodes.iter().any(|(id, label)| id != label) {
        draft.notes.push("the cells are called by their labels".to_owned());
    }
    nodes.into_iter().try_for_each(|(id, label)| {
        if draft.known(id).is_some() {
            return Err(Error::new(format!("two nodes have the id {}", quoted(id)))
                .fix("give each its own"));
        }
        draft.add(id, if uses_labels { label } else { id }).map(drop)
    })
}

/// The keys under which GraphML's `data` elements hold a node's name.
fn label_keys<'a>(graph: Node<'a, 'a>) -> FxHashSet<&'a str> {
    let keys = graph
        .prev_siblings()
        .filter(|key| matches!(key.attribute("attr.name"), Some("name" | "label")));
    keys.filter_map(|key| key.attribute("id")).collect()
}

/// GEXF has the label in an attribute; igraph and Gephi write GraphML's as `data`, and yEd its own way.
fn label<'a>(node: Node<'a, 'a>, keys: &FxHashSet<&str>) -> Option<&'a str> {
    let holds_it = |inner: &Node| {
        inner.has_tag_name("NodeLabel")
            || inner.attribute("key").is_some_and(|key| keys.contains(key))
    };
    node.attribute("label").or_else(|| node.descendants().take(NEAR).find(holds_it)?.text())
}

fn is_one_way(edge: Node, graph: Node) -> bool {
    // yEd calls every graph directed, and draws an edge that is not with no arrows, or with two.
    if let Some(arrows) = edge.descendants().take(NEAR).find(|inner| inner.has_tag_name("Arrows")) {
        return (arrows.attribute("source") == Some("none"))
            != (arrows.attribute("target") == Some("none"));
    }
    let own = edge.attribute("directed").or(edge.attribute("type"));
    let of_graphml = || edge.parent()?.attribute("edgedefault");
    matches!(
        own.or_else(of_graphml).or(graph.attribute("defaultedgetype")),
        Some("true" | "1" | "directed")
    )
}
