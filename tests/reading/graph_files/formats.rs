//! The formats that are no tables.

use super::{PAW, assert_refused, graph, read};

/// Each holds the [`PAW`].
pub(super) const PAWS: &[(&str, &str)] = &[
    ("col", "c a comment\np edge 4 4\nd 2 x\ne 1 2\ne 2 3\ne 3 4\ne 4 2\nf 1 2 3\n"),
    ("col", "p 4 8\nc both ways\na 1 2\na 2 1\na 2 3\na 3 2\na 3 4\na 4 3\na 2 4\na 4 2\n"),
    ("gr", "p tw 4 4\n1 2\n2 3\n3 4\n2 4\n"),
    ("HCP", "NAME : x\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n2 4\n-1\nEOF\n"),
    (
        "hcp",
        "DIMENSION: 4\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n2 1 3 4 -1\n3 4 -1\n-1\n",
    ),
    ("hcp", "DIMENSION : 4\nFIXED_EDGES_SECTION\n1 2\n-1\nEDGE_DATA_SECTION\n2 3\n3 4\n2 4\nEOF\n"),
    (
        "json",
        r#"{"nodes": [{"id": 1}, {"id": "2"}, {"id": 3}, {"id": [4]}], "edges": [{"source": 1, "target": 2},
            {"source": 2, "target": 3}, {"source": 3, "target": [4]}, {"source": 2, "target": 4}]}"#,
    ),
    (
        "json",
        r#"{"nodes": [{"name": 1}, {"name": 2}, {"name": 3}, {"name": 4}], "links": [{"source": 0, "target": 1},
            {"source": 1, "target": 2}, {"source": 2, "target": 3}, {"source": 1, "target": 3}]}"#,
    ),
    (
        "graphml",
        r#"<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="v_name" for="node" attr.name="name"/><graph edgedefault="undirected">
        <edge source="n0" target="n1"/><edge source="n1" target="n2"/>
        <node id="n0"><data key="v_name">1</data></node><node id="n1"><data key="v_name">2</data></node>
        <node id="n2"><data key="v_name">3</data></node><node id="n3"><data key="v_name">4</data></node>
        <edge source="n2" target="n3"/><edge source="n1" target="n3"/></graph></graphml>"#,
    ),
    (
        "gexf",
        r#"<gexf xmlns="http://gexf.net/1.3"><graph defaultedgetype="directed"><nodes>
        <node id="1" label="x"/><node id="2" label="x"/><node id="3"/><node id="4"/></nodes><edges>
        <edge source="1" target="2"/><edge source="2" target="1"/><edge source="2" target="3" type="mutual"/>
        <edge source="3" target="4" type="undirected"/><edge source="2" target="4" type="undirected"/>
        </edges></graph></gexf>"#,
    ),
    (
        "dot",
        "/* igraph */\nstrict Graph G {\n node [shape=box]; 1 -- 2 -- {3 \"4\"} // 1 -- 4\n 3:n -- 4 }",
    ),
    (
        "gv",
        "digraph {\n rankdir=LR\n 1 -> 2 -> 1 [label=<<b>5</b>>]\n subgraph s { edge [dir=none]\n 2 -> 3, 4 }\n 3 -> 4 [dir=both] }",
    ),
];

#[test]
fn a_format_is_known_by_its_first_lines_under_any_extension() {
    for (_, text) in PAWS.iter().filter(|(_, text)| !text.starts_with("p 4")) {
        assert_eq!(graph("txt", text), PAW, "{text}");
    }
    assert_eq!(graph("hcp", "1 2\n2 3\n3 4\n2 4\n"), PAW);
    assert_eq!(graph("txt", ">>graph6<<Cj\n"), "0-1 1-2 1-3 2-3");
}

#[test]
fn numbered_vertices_count_from_0_where_the_file_has_one() {
    assert_eq!(graph("clq", "p edge 4 2\ne 0 1\ne 1 2\n"), "0-1 1-2 3");
    assert_eq!(graph("s6", ":Fa@x^"), "0-1 0-2 1-2 3 4 5-6");
    // With 4 vertices, the padding of this line could be taken for a loop or an edge.
    assert_eq!(graph("s6", ":CcJ"), "0-1 0-2 1-2 3");
}

#[test]
fn json_may_have_negative_and_nested_ids() {
    let text = r#"{"nodes": [{"id": -1}, {"id": [[0, 1], -2]}, {"id": "(3, 4)"}], "edges": [
        {"source": -1, "target": [[0, 1], -2]}, {"source": -1, "target": "(3, 4)"}]}"#;
    assert_eq!(graph("json", text), r#""-1"-"0_1_-2" "-1"-3_4"#);
}

#[test]
fn a_drawing_of_yed_has_its_labels_and_no_cell_for_a_group() {
    let text = r#"<graphml xmlns:y="http://www.yworks.com/xml/graphml"><graph edgedefault="directed">
        <node id="n0"><data><y:ShapeNode><y:NodeLabel>Elm End</y:NodeLabel></y:ShapeNode></data></node>
        <node id="n1"><graph><node id="n1::n0"><data><y:NodeLabel>Mill</y:NodeLabel></data></node></graph></node>
        <edge source="n0" target="n1::n0"><data><y:Arrows source="none" target="none"/></data></edge>
        </graph></graphml>"#;
    assert_eq!(graph("graphml", text), r#""Elm End"-Mill"#);
    let with_an_arrow = text.replace(r#"target="none""#, r#"target="standard""#);
    assert_refused(&[("graphml", &with_an_arrow, "none back")]);
}

#[test]
fn what_was_read_and_left_out_is_said() {
    let remarks = read("dot", "graph { a -- a -- b -- a; c }").unwrap().remarks();
    assert_eq!(remarks.notes, ["read 3 cells and 1 edge from DOT, and left out 1 loop"]);
    assert_eq!(read("col", "p 3 2\ne 1 2").unwrap().remarks().warnings.len(), 1);
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    assert_refused(&[
        ("col", "p edge 3 3\ne 1 2\ne 2 3\n", "announces 3 edges, but 2 follow"),
        (
            "col",
            "p edge 3 2\ne 0 2\ne 1 3\n",
            "line 3: there is no vertex 3 among 3 that count from 0",
        ),
        ("col", "e 1 2\n", "out of place"),
        ("col", "p sp 2 1\na 1 2 7\n", "from `1` to `2`, but none back"),
        ("hcp", "DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2", "do not end"),
        ("hcp", "DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n-1\n2 3\n", "follows the edges"),
        ("hcp", "DIMENSION : 3\nNODE_COORD_SECTION\n", "no `EDGE_DATA_SECTION`"),
        ("tour", "TYPE : TOUR\nTOUR_SECTION\n1 2\n-1\n", "not a graph"),
        ("g6", "Cj\nCj\n", "several graphs"),
        ("g6", "K??", "not a whole graph"),
        (
            "json",
            r#"{"nodes": [{"id": 1}], "edges": [{"source": 1, "target": 2}]}"#,
            "`2`, which is not among the nodes",
        ),
        (
            "json",
            r#"{"directed": true, "nodes": [{}, {}], "links": [{"source": 0, "target": 1}]}"#,
            "none back",
        ),
        ("json", "[1, 2]", "not a graph in node-link JSON"),
        ("graphml", "<graphml><graph><node id='a'/>", "cannot be read"),
        ("graphml", "<graphml><graph/><graph/></graphml>", "2 graphs"),
        ("graphml", "<graphml><graph><hyperedge/></graph></graphml>", "hyperedge"),
        ("dot", "digraph { a -> b }", "none back"),
        ("dot", "graph {\n a -- b\n c -- ", "line 3: the file ends"),
        ("dot", "graph { a } graph { b }", "follows the graph"),
        ("txt", "Creator \"x\"\ngraph\n[\n node [ id 0 ]\n]", "this is GML"),
        ("net", "*Vertices 2\n*Edges\n1 2", "Pajek"),
        ("map", "type octile\nheight 1\nwidth 2\nmap\n..", "MovingAI"),
        ("mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1", "Matrix Market"),
    ]);
}

#[test]
fn deep_nesting_and_huge_counts_are_errors() {
    let deep = |open: &str| open.repeat(20_000);
    assert_refused(&[
        ("dot", &format!("graph {}", deep("{")), "too many subgraphs"),
        ("graphml", &format!("<graphml>{}", deep("<graph>")), "cannot be read"),
        ("json", &format!(r#"{{"nodes": [{{"id": {}"#, deep("[")), "recursion limit"),
        ("col", "p edge 99999999999 0\n", "too many cells"),
        ("s6", ":~~~~~~~~", "too many cells"),
        ("g6", "~~~~~~~~", "not a whole graph"),
    ]);
}
