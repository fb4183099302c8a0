//! Node-link JSON, as NetworkX and D3 have it.

use serde::Deserialize;

use super::GraphDraft;
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::words::quoted;

#[derive(Deserialize)]
struct NodeLinkFile {
    #[serde(default)]
    directed: bool,
    nodes: Vec<FileNode>,
    #[serde(alias = "links")]
    edges: Vec<FileEdge>,
}

#[derive(Deserialize)]
struct FileNode {
    id: Option<NodeId>,
    name: Option<NodeId>,
}

#[derive(Deserialize)]
struct FileEdge {
    source: NodeId,
    target: NodeId,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a node must be a number, a string or a list of numbers")]
enum NodeId {
    Number(serde_json::Number),
    Text(String),
    /// As NetworkX names the nodes of a grid.
    Point(Vec<u64>),
}

impl NodeId {
    fn name(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Point(point) => Vec::from_iter(point.iter().map(u64::to_string)).join("_"),
        }
    }
}

pub(super) fn read(text: &str, draft: &mut GraphDraft) -> Result<()> {
    let file: NodeLinkFile = serde_json::from_str(text).map_err(|error: serde_json::Error| {
        Error::new(format!("this is not a graph in node-link JSON: {error}"))
            .fix("give `nodes` that have an `id`, and `edges` that have a `source` and a `target`")
    })?;
    for (place, node) in file.nodes.iter().enumerate() {
        let name = node.id.as_ref().or(node.name.as_ref()).map(NodeId::name);
        draft.add_cell(&name.unwrap_or_else(|| place.to_string()))?;
    }
    // Where nodes have no `id`, an edge knows them by their places.
    let has_ids = file.nodes.iter().any(|node: &FileNode| node.id.is_some());
    for FileEdge { source, target } in &file.edges {
        let cell = |id: &NodeId| {
            let known = match id {
                NodeId::Number(place) if !has_ids => (place.as_u64())
                    .filter(|&place: &u64| place < file.nodes.len() as u64)
                    .map(|place: u64| Cell::new(place as usize)),
                _ => draft.known(&id.name()),
            };
            known.ok_or_else(|| {
                Error::new(format!("an edge leads to {}, which is no node", quoted(&id.name())))
                    .fix("add it to `nodes`")
            })
        };
        let (a, b) = (cell(source)?, cell(target)?);
        draft.join(a, b, file.directed);
    }
    Ok(())
}
