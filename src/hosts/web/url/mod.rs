//! `host:url`: the URL standard's parser.

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result};
use url::{Url, form_urlencoded, quirks};

use super::encoding::Text;

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let exports = Object::new(ctx.clone())?;
    exports.set("parse", Func::from(parse))?;
    exports.set("change", Func::from(change))?;
    exports.set("parseQuery", Func::from(parse_query))?;
    exports.set("serializeQuery", Func::from(serialize_query))?;
    Ok(exports)
}

fn parse(ctx: Ctx, Text(input): Text, base: Option<Text>) -> Result<Option<Object>> {
    let url = base.map_or_else(|| Url::parse(&input), |base| Url::parse(&base.0)?.join(&input));
    url.ok().map(|url| parts(ctx, &url)).transpose()
}

fn change(ctx: Ctx, href: String, field: String, Text(value): Text) -> Result<Option<Object>> {
    let Ok(mut url) = Url::parse(&href) else {
        return Ok(None);
    };
    // The standard has a setter ignore a value that does not fit.
    match field.as_str() {
        "protocol" => _ = quirks::set_protocol(&mut url, &value),
        "username" => _ = quirks::set_username(&mut url, &value),
        "password" => _ = quirks::set_password(&mut url, &value),
        "host" => _ = quirks::set_host(&mut url, &value),
        "hostname" => _ = quirks::set_hostname(&mut url, &value),
        "port" => _ = quirks::set_port(&mut url, &value),
        "pathname" => quirks::set_pathname(&mut url, &value),
        "search" => quirks::set_search(&mut url, &value),
        "hash" => quirks::set_hash(&mut url, &value),
        _ => {}
    }
    parts(ctx, &url).map(Some)
}

fn parts<'js>(ctx: Ctx<'js>, url: &Url) -> Result<Object<'js>> {
    let parts = Object::new(ctx)?;
    for (field, value) in [
        ("href", quirks::href(url)),
        ("origin", &quirks::origin(url)),
        ("protocol", quirks::protocol(url)),
        ("username", quirks::username(url)),
        ("password", quirks::password(url)),
        ("host", quirks::host(url)),
        ("hostname", quirks::hostname(url)),
        ("port", quirks::port(url)),
        ("pathname", quirks::pathname(url)),
        ("search", quirks::search(url)),
        ("hash", quirks::hash(url)),
    ] {
        parts.set(field, value)?;
    }
    Ok(parts)
}

fn parse_query(Text(query): Text) -> Vec<Vec<String>> {
    let pairs = form_urlencoded::parse(query.as_bytes()).into_owned();
    pairs.map(|(name, value)| vec![name, value]).collect()
}

fn serialize_query(pairs: Vec<Vec<Text>>) -> String {
    let pairs = pairs.iter().filter_map(|pair| Some((&pair.first()?.0, &pair.get(1)?.0)));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}
