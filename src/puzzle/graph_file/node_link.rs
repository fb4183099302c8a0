//! Node-link JSON, as NetworkX, D3 and Gephi write it.

use serde::Deserialize;
use serde_json::Value;

use super::{GraphDraft, Source};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::words::json_mistake;

#[derive(Deserialize)]
struct NodeLinkFile {
    #[serde(default)]
    directed: bool,
    /// Gephi says here whether its graph is directed.
    #[serde(default)]
    options: Value,
    nodes: Vec<FileNode>,
    #[serde(alias = "links")]
    edges: Vec<FileEdge>,
}

#[derive(Deserialize)]
struct FileNode {
    id: Option<Value>,
    key: Option<Value>,
    name: Option<Value>,
}

#[derive(Deserialize)]
struct FileEdge {
    source: Value,
    target: Value,
}

pub(super) fn read(text: &str, draft: &mut GraphDraft) -> Result<Source> {
    let file: NodeLinkFile = serde_json::from_str(text).map_err(|error| {
        Error::new(format!("this is not a graph in node-link JSON: {}", json_mistake(&error)))
            .fix("give `nodes` that have an `id`, and `edges` that have a `source` and a `target`")
    })?;
    for (place, node) in file.nodes.iter().enumerate() {
        let id = node.id.as_ref().or(node.name.as_ref()).or(node.key.as_ref());
        let name = id.map_or_else(|| place.to_string(), name_of);
        draft.add(&name, &name)?;
    }
    // Where nodes have no `id`, an edge may know them by their places.
    let has_ids = file
        .nodes
        .iter()
        .any(|node| node.id.is_some() || (node.name.is_none() && node.key.is_some()));
    let is_directed = file.directed || file.options["type"] == "directed";
    for FileEdge { source, target } in &file.edges {
        let cell = |id: &Value| match id.as_u64().filter(|_| !has_ids) {
            Some(place) if place < file.nodes.len() as u64 => Ok(Cell::new(place as usize)),
            Some(place) => Err(Error::new(format!("an edge leads to node {place}, past the last"))
                .fix("count the nodes from 0, or give each an `id`")),
            None => draft.declared(&name_of(id)),
        };
        let (a, b) = (cell(source)?, cell(target)?);
        draft.join(a, b, is_directed)?;
    }
    Ok("node-link JSON")
}

/// A list is a tuple of NetworkX, such as a point of a grid: `[0, 1]` is called `0_1`. The parser
/// limits how deep lists are nested. D3 puts a whole node in the place of its id.
fn name_of(id: &Value) -> String {
    match id {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(name_of)).join("_"),
        other => other.get("id").map_or_else(|| other.to_string(), name_of),
    }
}
