//! The scripts in an HTML file.

use std::ops::Range;
use std::sync::Arc;

use super::recent;
use super::tree::{HTML, Node, Syntax};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HtmlScript {
    /// The whole `<script>` element.
    pub element: Range<usize>,
    /// The text between its tags.
    pub body: Range<usize>,
    /// The line on which the element starts.
    pub line: u32,
    /// Names in lower case, with their values as written.
    pub attributes: Vec<(String, String)>,
}

impl HtmlScript {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn is_module(&self) -> bool {
        self.attribute("type").is_some_and(|kind| kind.trim().eq_ignore_ascii_case("module"))
    }

    /// Whether a browser runs it, unlike a template or a block of data.
    pub fn is_javascript(&self) -> bool {
        let kind = self.attribute("type").unwrap_or_default().trim().to_ascii_lowercase();
        kind.is_empty()
            || self.is_module()
            || kind.ends_with("javascript")
            || kind.ends_with("ecmascript")
    }
}

/// Every `<script>` element, in source order.
pub fn html_scripts(text: &str) -> Vec<HtmlScript> {
    scripts(&parse(text))
}

pub(super) fn parse(text: &str) -> Arc<Syntax> {
    recent::or_parse(&HTML, text, (0..text.len(), recent::Extent::Whole), || {
        Syntax::parse(&HTML, text, 0..text.len())
    })
}

pub(super) fn scripts(page: &Syntax) -> Vec<HtmlScript> {
    page.nodes().filter(|node| node.kind() == "script_element").filter_map(script).collect()
}

fn script(element: Node) -> Option<HtmlScript> {
    let start_tag = element.parts().next()?;
    let end_tag = element.parts().find(|part| part.kind() == "end_tag");
    Some(HtmlScript {
        element: element.range(),
        body: start_tag.end()..end_tag.map_or(element.end(), Node::start),
        line: element.span().line,
        attributes: start_tag.parts().filter_map(attribute).collect(),
    })
}

fn attribute(node: Node) -> Option<(String, String)> {
    let name = node.parts().next()?.text().to_ascii_lowercase();
    let value = node.descendants().find(|part| part.kind() == "attribute_value");
    Some((name, value.map_or("", Node::text).to_owned()))
}
