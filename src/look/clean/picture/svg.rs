//! SVG, written anew from what a browser draws.
//!
//! That leaves out comments, titles, descriptions, `<metadata>`, and all that editors keep in namespaces
//! and attributes of their own. A drawing is shown as an image, which runs no script and fetches nothing,
//! so scripts and the paths of other files go too. An embedded picture is cleaned like any other.

use data_url::DataUrl;
use roxmltree::{Attribute, Document, NS_XML_URI, Node, ParsingOptions};

use super::svg_names::{ATTRIBUTES, ELEMENTS};
use super::{css, picture_at};
use crate::look::clean::{Cleaned, Flaw};
use crate::words::printable;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const HTML: &str = "http://www.w3.org/1999/xhtml";
const MATHML: &str = "http://www.w3.org/1998/Math/MathML";

/// How deep elements may lie in one another, and drawings in drawings. These bound the recursion.
const DEEPEST_ELEMENT: usize = 200;
const DEEPEST_DRAWING: usize = 2;

/// The first bytes of each kind of font. A drawing's text needs its fonts, so they stay whole.
const FONTS: [(&[u8], &str); 4] = [
    (b"wOFF", "font/woff"),
    (b"wOF2", "font/woff2"),
    (b"OTTO", "font/otf"),
    (b"\0\x01\0\0", "font/ttf"),
];

/// Cleans a drawing that lies inside `depth` others.
pub(super) fn clean(bytes: &[u8], depth: usize) -> Result<String, Flaw> {
    let text = str::from_utf8(bytes).unwrap_or_default().trim_start_matches('\u{feff}').trim();
    if !text.starts_with('<') || !text.contains("svg") {
        return Err(Flaw::NotAPicture);
    } else if depth > DEEPEST_DRAWING {
        return Err(Flaw::CannotClean("too many drawings inside one another"));
    } else if !has_modest_entities(text) {
        return Err(Flaw::CannotClean("XML entities that expand too far"));
    }
    // Illustrator names its namespaces by entities.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| Flaw::NotXml(printable(&error.to_string())))?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" {
        return Err(Flaw::NotAPicture);
    } else if root.tag_name().namespace() != Some(SVG) {
        return Err(Flaw::NoNamespace);
    }
    let mut drawing = Drawing { text: String::new(), depth };
    drawing.write_element(root, 0)?;
    Ok(drawing.text)
}

/// Whether no entity names another, and their uses add at most four times the text's own length.
fn has_modest_entities(text: &str) -> bool {
    let uses = text.matches('&').count() - text.matches("&#").count();
    text.split("<!ENTITY").skip(1).all(|declaration| {
        let mut rest = declaration.trim_start_matches(|c| c != '"' && c != '\'').chars();
        let value = rest.next().and_then(|quote| rest.as_str().split_once(quote));
        value.is_some_and(|(value, _)| {
            !value.contains('&') && value.len().saturating_mul(uses) <= 4 * text.len()
        })
    })
}

/// A clean drawing, as it is written.
struct Drawing {
    text: String,
    /// How many others it lies in.
    depth: usize,
}

impl Drawing {
    fn write_element(&mut self, element: Node, ancestors: usize) -> Result<(), Flaw> {
        if ancestors > DEEPEST_ELEMENT {
            return Err(Flaw::CannotClean("too many elements inside one another"));
        }
        let (name, namespace) = (element.tag_name().name(), element.tag_name().namespace());
        self.text.extend(["<", name]);
        if element.parent_element().is_none_or(|parent| parent.tag_name().namespace() != namespace)
        {
            self.write_attribute("xmlns", namespace.unwrap_or_default());
        }
        for attribute in element.attributes() {
            self.copy_attribute(element, attribute)?;
        }
        self.text.push('>');
        if name == "style" {
            let texts = element.children().filter(Node::is_text).filter_map(|text| text.text());
            let style = self.cleaned_style(&String::from_iter(texts))?;
            self.write_text(&style);
        } else {
            let shows_text =
                namespace != Some(SVG) || matches!(name, "text" | "tspan" | "textPath" | "a");
            for child in element.children() {
                if is_drawn(child) {
                    self.write_element(child, ancestors + 1)?;
                } else if child.is_text() && shows_text {
                    self.write_text(child.text().unwrap_or_default());
                }
            }
        }
        self.text.extend(["</", name, ">"]);
        Ok(())
    }

    fn copy_attribute(&mut self, element: Node, attribute: Attribute) -> Result<(), Flaw> {
        let (name, value) = (attribute.name(), attribute.value());
        let is_link = |other: Attribute| other.namespace().is_none() && other.name() == "href";
        let prefix = match (attribute.namespace(), name) {
            (None, _) if ATTRIBUTES.contains(name) => "",
            (Some(NS_XML_URI), "space" | "lang") => "xml:",
            // Browsers take a plain `href` for this one, and prefer it.
            (Some(XLINK), "href") if !element.attributes().any(is_link) => "",
            _ => return Ok(()),
        };
        let value = match name {
            "href" | "src" => self.cleaned_address(value)?,
            "values" | "from" | "to" if value.contains("data:") => {
                return Err(Flaw::CannotClean("an animation of embedded files"));
            }
            _ if name == "style" || value.contains("url(") => self.cleaned_style(value)?,
            _ => value.to_owned(),
        };
        self.write_attribute(&format!("{prefix}{name}"), &value);
        Ok(())
    }

    fn cleaned_style(&self, style: &str) -> Result<String, Flaw> {
        css::clean(style, |address| self.cleaned_address(address))
    }

    /// An address within the drawing stays, an embedded file is cleaned, and any other becomes empty.
    fn cleaned_address(&self, address: &str) -> Result<String, Flaw> {
        if address.trim_start().starts_with('#') {
            return Ok(address.to_owned());
        }
        let Ok(embedded) = DataUrl::process(address) else { return Ok(String::new()) };
        let (bytes, _) = embedded.decode_to_vec().map_err(|_| Flaw::Damaged)?;
        let font = FONTS.iter().find(|(signature, _)| bytes.starts_with(signature));
        let cleaned = match picture_at(&bytes, self.depth + 1) {
            Err(Flaw::NotAPicture) => {
                let unknown = Flaw::CannotClean("an embedded file that is no picture or font");
                Cleaned { media_type: font.ok_or(unknown)?.1, bytes }
            }
            picture => picture?,
        };
        Ok(cleaned.address())
    }

    fn write_attribute(&mut self, name: &str, value: &str) {
        self.text.extend([" ", name, "=\""]);
        self.write_text(value);
        self.text.push('"');
    }

    fn write_text(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '&' => self.text += "&amp;",
                '<' => self.text += "&lt;",
                '>' => self.text += "&gt;",
                '"' => self.text += "&quot;",
                _ => self.text.push(c),
            }
        }
    }
}

fn is_drawn(node: Node) -> bool {
    let name = node.tag_name().name();
    match node.tag_name().namespace() {
        Some(SVG) => ELEMENTS.contains(name),
        // Programs for diagrams set their labels in these.
        Some(HTML | MATHML) => !matches!(name, "script" | "title" | "meta" | "link" | "annotation"),
        _ => false,
    }
}
