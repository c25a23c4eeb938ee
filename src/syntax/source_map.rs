//! Source maps: from a position in generated code to one in the file that it was made from.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

const MARKS: [&str; 2] = ["//# sourceMappingURL=", "//@ sourceMappingURL="];

pub struct SourceMap {
    pub sources: Vec<MappedSource>,
    /// In the order of the generated code.
    pub(super) segments: Vec<Segment>,
}

pub struct MappedSource {
    /// A path from the map's own folder, or a bundler's address such as `webpack://app/./a.ts`.
    pub name: String,
    pub text: Option<Arc<str>>,
}

/// Both count from 0, and the column counts UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

pub(super) struct Segment {
    pub generated: Position,
    /// An index in `sources`, and the position there. A bundler's own code has none.
    pub original: Option<(usize, Position)>,
}

/// Where the comment at the end of a generated file says that its map is.
#[derive(Debug, PartialEq, Eq)]
pub enum MapLink<'c> {
    /// The map's JSON.
    Inline(String),
    /// A path from the generated file's folder.
    File(&'c str),
}

impl<'c> MapLink<'c> {
    pub fn of(code: &'c str) -> Option<Self> {
        let lines = code.lines().rev().map(str::trim).filter(|line| !line.is_empty());
        let mut comments = lines.take_while(|line| line.starts_with("//"));
        let address =
            comments.find_map(|line| MARKS.iter().find_map(|it| line.strip_prefix(it)))?;
        let Some(data) = address.strip_prefix("data:") else { return Some(Self::File(address)) };
        let json = BASE64_STANDARD.decode(data.split_once("base64,")?.1).ok()?;
        String::from_utf8(json).ok().map(Self::Inline)
    }
}

impl SourceMap {
    pub fn parse(json: &str) -> Option<Self> {
        oxc_sourcemap::SourceMap::from_json_string(json).ok().map(|map| Self::of(&map))
    }

    pub(super) fn of(map: &oxc_sourcemap::SourceMap) -> Self {
        let root = map.get_source_root().unwrap_or_default().trim_end_matches('/');
        let source = |(index, name): (u32, &str)| MappedSource {
            name: if root.is_empty() { name.to_owned() } else { format!("{root}/{name}") },
            text: map.get_source_content(index).map(Arc::from),
        };
        let sources: Vec<_> = (0..).zip(map.get_sources()).map(source).collect();
        let segment = |token: oxc_sourcemap::Token| {
            let source = token.get_source_id().map(|id| id as usize);
            let original = Position { line: token.get_src_line(), column: token.get_src_col() };
            Segment {
                generated: Position { line: token.get_dst_line(), column: token.get_dst_col() },
                original: source.filter(|&id| id < sources.len()).map(|id| (id, original)),
            }
        };
        let mut segments: Vec<_> = map.get_tokens().map(segment).collect();
        segments.sort_by_key(|segment| segment.generated);
        Self { sources, segments }
    }

    /// Which of [`sources`](Self::sources) a generated position comes from, and where in it.
    pub fn original(&self, generated: Position) -> Option<(usize, Position)> {
        let before = self.segments.partition_point(|segment| segment.generated <= generated);
        self.segments[..before].last().filter(|it| it.generated.line == generated.line)?.original
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = r#"{"version":3,"sourceRoot":"src/","sources":["a.ts"],"names":[],
        "sourcesContent":["\n  go()"],"mappings":";AACE,EAAE"}"#;

    #[test]
    fn a_position_goes_by_the_last_segment_before_it_on_its_line() {
        let map = SourceMap::parse(MAP).unwrap();
        let at = |line, column| Position { line, column };
        assert_eq!(map.sources[0].name, "src/a.ts");
        assert_eq!(map.original(at(1, 1)), Some((0, at(1, 2))));
        assert_eq!(map.original(at(1, 9)), Some((0, at(1, 4))));
        assert_eq!(map.original(at(2, 0)), None);
    }

    #[test]
    fn only_a_closing_comment_links_to_a_map() {
        let link = "//# sourceMappingURL=";
        let inline =
            format!("a\n{link}data:application/json;base64,{}", BASE64_STANDARD.encode(MAP));
        assert_eq!(MapLink::of(&inline), Some(MapLink::Inline(MAP.to_owned())));
        assert_eq!(MapLink::of(&format!("a\n{link}a.map\n\n")), Some(MapLink::File("a.map")));
        assert_eq!(MapLink::of(&format!("`\n{link}a.map\n`")), None);
    }
}
