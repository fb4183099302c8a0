//! Tables, as pandas, R, NumPy, NetworkX, Gephi and spreadsheets write them.

use super::{assert_refused, graph, read};

/// Each holds the [`PAW`](super::PAW).
pub(super) const PAWS: &[(&str, &str)] = &[
    // Edges.
    ("edgelist", "# a comment\n1 2 {}\n2  3 {'weight': 2}\n3\t4\n2 4 # last\n4 4\n"),
    ("csv", "Source,Target,Type\n1,2,Undirected\n2,3,Directed\n3,2,Directed\n3,4,\n2,4,\n,,\n"),
    ("csv", "\"Id\",\"Source\",\"Target\"\n7,\"1\",\"2\"\n8,2,3\n9,3,4\n10,2,4\n"),
    ("csv", "sep=,\nReport,2024\n\nfrom,to\n1,2\n2,3\nfrom,to\n3,4\n2,4\n"),
    ("csv", "von;nach;km\n1;2;0,5\n2;3;1,5\n3;4;0\n2;4;2,5\n"),
    ("csv", "1, 2\n2, 3\n3, 4\n2, 4"),
    ("csv", ",,\n,1,2\n,2,3\n,3,4\n,2,4\n"),
    ("csv", "km,from_town,to_town\n1,1,2\n2,2,3\n3,3,4\n4,2,4\n"),
    ("csv", ",0,1\n0,1,2\n1,2,3\n2,3,4\n3,2,4\n"),
    ("csv", "\"\",\"a\",\"b\"\n\"1\",1,2\n\"2\",2,3\n\"3\",3,4\n\"4\",2,4\n"),
    ("txt", "\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 4\n\"4\" 2 4\n"),
    ("csv", "source,target\n1,2.0\n2,3.0\n3,4.0\n2,4.0\n"),
    ("txt", "1.000e+00 2.000e+00\n2.000e+00 3.000e+00\n3.000e+00 4.000e+00\n2.000e+00 4.000e+00\n"),
    ("csv", "1,2,3\n2,3,1\n3,4,2\n2,4,4\n"),
    // Matrices.
    ("csv", ",1,2,3,4\n1,0,1,0,0\n2,1,0,1,1\n3,0,1,0,1\n4,0,1,1,0\n"),
    ("csv", "Roads\nto,4,3,2,1\n1,,,x,\n2,x,x,,x\n3,x,,x,\n4,,x,x,\n"),
    ("csv", "1,2,3,4\n0.0,2.5,0.0,0.0\n2.5,0.0,1.0,7.0\n0.0,1.0,0.0,3.0\n0.0,7.0,3.0,0.0\n"),
    ("tsv", "1\t0\t5\t0\t0\n2\t0\t0\t6\t7\n3\t0\t0\t0\t8\n4\t0\t0\t0\t0\n"),
    ("csv", "\"\",V1,V2,V3,V4\n1,0,1,0,0\n2,1,0,1,1\n3,0,1,0,1\n4,0,1,1,0\n"),
    // Lists of neighbours.
    ("txt", "1 2\n2 3 4\n3 4\n4\n"),
    ("csv", "1;2\n2;1;3;4\n3;2;4\n4;2;3\n"),
    ("adjlist", "2 1 3 4\n3 4\n"),
    ("txt", "1: 2\n2: 3, 4\n3: 4\n"),
    ("csv", "node,neighbors\n1,[2]\n2,\"[1, 3, 4]\"\n3,2;4\n"),
];

#[test]
fn a_table_is_read_by_the_first_rule_that_fits() {
    for (extension, text, edges) in [
        ("csv", "a,b\nb,c\n", "a-b b-c"),
        ("csv", "a,b\n1,2\n", "1-2"),
        ("edgelist", "source target\ntarget b\n", "b-target source-target"),
        ("csv", "origin,destination\na,b\n", "a-b"),
        ("csv", "city_a,city_b\na,b\n", "a-b"),
        ("csv", "here,there,km\na,b,4\n", "a-b"),
        ("csv", "0,1\na,b\nb,c\n", "a-b b-c"),
        ("csv", "0,1\n1,2\n1,0\n", "0-1 1-2"),
        ("edgelist", "0 1\n1 2\n", "0-1 1-2"),
        ("csv", "0,a,b\n1,b,c\n", "a-b b-c"),
        ("csv", "1,2,5\n2,3,7\n3,1,9\n", "1-2 1-3 2-3"),
        ("csv", "0,1,0\n1,0,0\n0,0,0\n", "0-1 2"),
        ("txt", "4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "1-2 1-3 1-4 2-3 3-4"),
        ("edgelist", "a b d\nb c\nc d\n", "a-b a-d b-c c-d"),
        ("txt", "hub a b\na\nb\n", "a-hub b-hub"),
        ("csv", "n=5,n=6\n", "n=5-n=6"),
        ("csv", "1.0,2.0\n2.0,3.0\n", "1.0-2.0 2.0-3.0"),
        ("csv", "1.1,1.10\n1.10,2\n", "1.1-1.10 1.10-2"),
    ] {
        assert_eq!(graph(extension, text), edges, "{text}");
    }
    assert_eq!(read("csv", "a,b\n1,2\n").unwrap().remarks().notes[0], "skipped the header `a b`");
}

#[test]
fn a_name_may_hold_any_other_separator() {
    for (extension, text, edges) in [
        ("csv", "a\tb,c\nc,d\n", r"a\tb-c c-d"),
        ("csv", "\"Doe, J\", \"Ann Lee\"\nAnn Lee,x-y\n", r#""Ann Lee"-"Doe, J" "Ann Lee"-"x-y""#),
        ("txt", "room 1\troom 2\nroom 2\troom 3\n", r#""room 1"-"room 2" "room 2"-"room 3""#),
        ("edgelist", "0,0 0,1\n0,1 1,1\n", r#""0,0"-"0,1" "0,1"-"1,1""#),
        ("edgelist", "(0, 0) (0, -1) {}\n", r#""0_-1"-0_0"#),
        ("csv", "(0, 0),(0, 1)\n\"(0, 1)\",\"(1, 1)\"\n", "0_0-0_1 0_1-1_1"),
        ("csv", "#a,#b\n#b,c\n", r##""#a"-"#b" "#b"-c"##),
    ] {
        assert_eq!(graph(extension, text), edges, "{text}");
    }
}

#[test]
fn where_two_readings_stand_both_are_named() {
    assert_refused(&[
        ("csv", "0,1\n10,11\n11,12\n", "a header, or an edge"),
        ("csv", "0,1\n1,2\n2,0\n", "a header, or an edge"),
        ("csv", "u,v\na,b\nb,c\n", "a header, or an edge"),
        ("csv", "0,1,5\n1,5,2\n2,1,2\n", "a label of each row, or one end of each edge"),
        ("csv", "mon,a,b\nmon,b,c\ntue,c,a\n", "a label of each row, or one end of each edge"),
        (
            "csv",
            "a;b\nb;c;d\n",
            "line 2: `b c d` may be an edge with further data, or a cell and its",
        ),
        ("csv", "a,b,c\nb,c,d\nb,a,d\n", "or a cell and its neighbours"),
        ("csv", "source,target\na,b;c\nb,c\n", "one name, or a list of neighbours"),
        ("csv", "from,to\n(0, 1),\"(0, 2);(1, 1)\"\n(0, 2),(1, 1)\n", "or a list of neighbours"),
        ("txt", "1 2 3\n0 2 3\n0 1 3\n0 1 2\n", "or the neighbours of the cell with its number"),
        ("txt", "3 3\n1 2\n2 3\n3 1\n", "the numbers of cells and edges, or an edge"),
        ("csv", "0,1,1,0\n1,0,1,1\n1,1,0,1\n", "or a row of a matrix"),
        ("csv", "Var1,Var2,value\na,b,1\na,c,0\nb,c,1\n", "an edge, or no edge"),
        ("csv", "Oslo,Rome\nRome,oslo\n", "one cell, or two"),
        ("csv", "from,to\na,b\nb,c\nc,d\nd,a\nTotal,4\n", "line 6: `Total 4` is unlike"),
    ]);
}

#[test]
fn a_faulty_table_is_refused_with_its_cause() {
    assert_refused(&[
        ("csv", "Source,Target,Label,Type\na,b,\"x, y\",Directed\n", "none back"),
        ("csv", "0,1,0\n0,0,1\n1,0,0\n", "none back"),
        ("edgelist", "New York Boston {}\n", "cannot be told apart"),
        ("edgelist", "a b\nb d\n\nc\n", "line 4: `c` does not name the two cells"),
        ("csv", "from,to\n1,2\n2,NA\n", "does not name the two cells"),
        ("csv", "from,to\na,b\nDoe, J,b\n", "more fields than the header"),
        ("csv", "from,to,note\na,b,\"open\nb,c,\n", "line 2: a quotation does not end"),
        ("csv", "from,to\na,b\n#REF!,c\nc,a\n", "a spreadsheet's error, `#REF!`"),
        ("csv", "from,to\na,b\nb,#N/A\nc,a\n", "a spreadsheet's error, `#N/A`"),
        ("adjlist", "a b c\n#NAME? c\n", "a spreadsheet's error"),
        ("edgelist", "# nothing\n", "no graph"),
    ]);
}
