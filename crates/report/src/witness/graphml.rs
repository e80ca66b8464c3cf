//! GraphML 1.0: an automaton with one path, which has an edge for each input and a last one for the failure.

use super::{Draft, Outline, PRODUCER, Step, VERSION, constraint, source_line};
use crate::text::printable;
use anyhow::{Context, bail, ensure};
use beanproof_contract::Location;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use roxmltree::Node;
use std::collections::HashMap;
use std::io;

type Xml = Writer<Vec<u8>>;

const VERIFIER: &str = "org.sosy_lab.sv_benchmarks.Verifier";
const UNLISTED: &str = "beanproof.inputs";

/// The id, the element, the name and the type of each key.
const KEYS: [[&str; 4]; 17] = [
    ["witness-type", "graph", "witness-type", "string"],
    ["witness-format-version", "graph", "witness-format-version", "string"],
    ["sourcecodelang", "graph", "sourcecodelang", "string"],
    ["producer", "graph", "producer", "string"],
    ["specification", "graph", "specification", "string"],
    ["programfile", "graph", "programfile", "string"],
    ["programhash", "graph", "programhash", "string"],
    ["architecture", "graph", "architecture", "string"],
    ["creationtime", "graph", "creationtime", "string"],
    [UNLISTED, "graph", UNLISTED, "string"],
    ["entry", "node", "isEntryNode", "boolean"],
    ["violation", "node", "isViolationNode", "boolean"],
    ["originfile", "edge", "originFileName", "string"],
    ["startline", "edge", "startline", "int"],
    ["assumption", "edge", "assumption", "string"],
    ["assumption.scope", "edge", "assumption.scope", "string"],
    ["assumption.resultfunction", "edge", "assumption.resultfunction", "string"],
];

pub(super) fn write(draft: &Draft) -> anyhow::Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let root = xml.create_element("graphml").with_attribute(("xmlns", "http://graphml.graphdrawing.org/xmlns"));
    root.write_inner_content(|xml| {
        for values in KEYS.into_iter().filter(|[id, ..]| *id != UNLISTED || draft.unlisted.is_some()) {
            let attributes = ["id", "for", "attr.name", "attr.type"].into_iter().zip(values);
            xml.create_element("key").with_attributes(attributes).write_empty()?;
        }
        let graph = xml.create_element("graph").with_attribute(("edgedefault", "directed"));
        graph.write_inner_content(|xml| write_metadata(xml, draft).and_then(|()| write_path(xml, draft))).map(drop)
    })?;
    Ok(printable(str::from_utf8(xml.get_ref())?) + "\n")
}

fn write_metadata(xml: &mut Xml, draft: &Draft) -> io::Result<()> {
    let outermost = draft.violation.frames.last().and_then(|frame| draft.sources.find(&frame.location.file));
    let main = outermost.and_then(|source| draft.files.iter().find(|(file, _)| source.path == file));
    let (file, digest) = main.or(draft.files.first()).cloned().unwrap_or_default();
    let data = [
        ("witness-type", "violation_witness".into()),
        ("witness-format-version", "1.0".into()),
        ("sourcecodelang", "Java".into()),
        ("producer", format!("{PRODUCER} {VERSION}")),
        ("specification", draft.violation.property.formula().into()),
        ("programfile", file),
        ("programhash", digest),
        ("architecture", "64bit".into()),
        ("creationtime", draft.creation_time.clone()),
    ];
    write_data(xml, data.into_iter().chain(draft.unlisted.clone().map(|json| (UNLISTED, json))))
}

fn write_path(xml: &mut Xml, draft: &Draft) -> io::Result<()> {
    let place = |location: &Location| [("originfile", location.file.clone()), ("startline", location.line.to_string())];
    let inputs = draft.listed.iter().map(|(input, location)| {
        let function = source_line::method_of_type(input.value.type_name());
        let assumption = [
            ("assumption", constraint::for_graphml(&input.value)),
            ("assumption.scope", location.file.trim_end_matches(".java").replace('/', ".")),
            ("assumption.resultfunction", format!("{VERIFIER}.{function}")),
        ];
        place(location).into_iter().chain(assumption).collect::<Vec<_>>()
    });
    let failure = draft.violation.location.iter().filter(|location| location.line > 0).flat_map(place).collect();
    write_node(xml, 0, Some("entry"))?;
    for (from, data) in inputs.chain([failure]).enumerate() {
        write_node(xml, from + 1, (from == draft.listed.len()).then_some("violation"))?;
        let (source, target) = (format!("n{from}"), format!("n{}", from + 1));
        let edge = xml.create_element("edge").with_attributes([("source", &*source), ("target", &*target)]);
        edge.write_inner_content(|xml| write_data(xml, data))?;
    }
    Ok(())
}

fn write_node(xml: &mut Xml, number: usize, role: Option<&'static str>) -> io::Result<()> {
    let node = xml.create_element("node").with_attribute(("id", &*format!("n{number}")));
    match role {
        Some(role) => node.write_inner_content(|xml| write_data(xml, [(role, "true".into())])).map(drop),
        None => node.write_empty().map(drop),
    }
}

fn write_data(xml: &mut Xml, data: impl IntoIterator<Item = (&'static str, String)>) -> io::Result<()> {
    data.into_iter().try_for_each(|(key, text)| {
        xml.create_element("data").with_attribute(("key", key)).write_text_content(BytesText::new(&text)).map(drop)
    })
}

pub(super) fn read(text: &str) -> anyhow::Result<Outline> {
    let document = match roxmltree::Document::parse(text) {
        Err(cause @ (roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode)) => {
            bail!("it is cut off: {cause}")
        }
        parsed => parsed.context("it is not well-formed XML")?,
    };
    let graph = children(document.root_element(), "graph").next().context("it has no <graph> element")?;
    if let Some(kind) = data(graph, "witness-type") {
        ensure!(kind == "violation_witness", "it is a {kind}, and not a violation_witness");
    }
    let (program_file, mut steps, mut target) = (data(graph, "programfile"), Vec::new(), None);
    for edge in path(graph)? {
        let line =
            data(edge, "startline").map(|line| line.parse().with_context(|| format!("`{line}` is no startline")));
        let file = data(edge, "originfile").or(program_file);
        let location = file.zip(line.transpose()?).map(|(file, line)| Location { file: file.into(), line });
        target = None;
        match data(edge, "assumption") {
            Some(constraint) => {
                let function = data(edge, "assumption.resultfunction").map(Into::into);
                steps.push(Step { location, column: None, function, constraint: constraint.into() });
            }
            None => target = location,
        }
    }
    let [specification, unlisted] = ["specification", UNLISTED].map(|key| data(graph, key).map(Into::into));
    Ok(Outline { specification, steps, unlisted, target })
}

/// The edges from the entry node to a violation node.
fn path<'a>(graph: Node<'a, 'a>) -> anyhow::Result<Vec<Node<'a, 'a>>> {
    let nodes: HashMap<_, _> = children(graph, "node").map(|node| (node.attribute("id"), node)).collect();
    let is = |role, id| nodes.get(&id).is_some_and(|&node| data(node, role) == Some("true"));
    let mut leaving: HashMap<_, Vec<_>> = HashMap::new();
    for edge in children(graph, "edge").filter(|edge| !is("sink", edge.attribute("target"))) {
        leaving.entry(edge.attribute("source")).or_default().push(edge);
    }
    let mut ids = children(graph, "node").map(|node| node.attribute("id"));
    let (mut at, mut path) = (ids.find(|&id| is("entry", id)).context("it has no entry node")?, Vec::new());
    while !is("violation", at) {
        let name = at.unwrap_or_default();
        // Taking the edges out ends a cycle.
        let edges = leaving.remove(&at).with_context(|| format!("no violation node follows the node `{name}`"))?;
        let [edge] = edges[..] else { bail!("it branches at the node `{name}`, and a replay needs one path") };
        at = edge.attribute("target");
        path.push(edge);
    }
    Ok(path)
}

fn children<'a>(parent: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.has_tag_name(name))
}

fn data<'a>(parent: Node<'a, 'a>, key: &str) -> Option<&'a str> {
    children(parent, "data").find(|data| data.attribute("key") == Some(key))?.text().map(str::trim)
}
