//! `host:text`: bytes to text and back.

use std::cell::RefCell;

use encoding_rs::{Decoder, DecoderResult, Encoding};
use rquickjs::function::Func;
use rquickjs::{Coerced, Ctx, FromJs, Object, Result, TypedArray, Value};

use crate::engine::inspect::{copy_bytes, to_string};
use crate::engine::meter;

/// A string of the program's. A lone surrogate in it becomes U+FFFD, where `String` would throw.
pub struct Text(pub String);

impl<'js> FromJs<'js> for Text {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> Result<Self> {
        to_string(&Coerced::<rquickjs::String>::from_js(ctx, value)?.0).map(Self)
    }
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let exports = Object::new(ctx.clone())?;
    exports.set("encodeUtf8", Func::from(encode_utf8))?;
    exports.set("decodeUtf8", Func::from(decode_utf8))?;
    exports.set("decodeText", Func::from(decode_text))?;
    exports.set("decodeLatin1", Func::from(decode_latin1))?;
    exports.set("decoder", Func::from(decoder))?;
    Ok(exports)
}

fn charge_for(bytes: usize) {
    meter::charge(meter::TRANSCODING + bytes as f64 * meter::BYTE_OF_TEXT);
}

fn encode_utf8(ctx: Ctx, Text(text): Text) -> Result<TypedArray<u8>> {
    charge_for(text.len());
    TypedArray::new_copy(ctx, text)
}

fn decode_utf8(bytes: TypedArray<u8>) -> String {
    charge_for(bytes.len());
    String::from_utf8_lossy(&copy_bytes(&bytes)).into_owned()
}

fn decode_text(bytes: TypedArray<u8>) -> String {
    charge_for(bytes.len());
    encoding_rs::UTF_8.decode_with_bom_removal(&copy_bytes(&bytes)).0.into_owned()
}

fn decode_latin1(bytes: TypedArray<u8>) -> String {
    encoding_rs::mem::decode_latin1(&copy_bytes(&bytes)).into_owned()
}

fn decoder(ctx: Ctx, label: String, fatal: bool, keep_bom: bool) -> Result<Option<Object>> {
    let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) else {
        return Ok(None);
    };
    let start = move || {
        if keep_bom {
            encoding.new_decoder_without_bom_handling()
        } else {
            encoding.new_decoder_with_bom_removal()
        }
    };
    let current = RefCell::new(start());
    let decode = move |bytes: TypedArray<u8>, last: bool| {
        let text = decode(&mut current.borrow_mut(), &copy_bytes(&bytes), fatal, last);
        if last || text.is_none() {
            current.replace(start());
        }
        text
    };
    let object = Object::new(ctx)?;
    object.set("encoding", encoding.name().to_lowercase())?;
    object.set("decode", Func::from(decode))?;
    Ok(Some(object))
}

fn decode(decoder: &mut Decoder, bytes: &[u8], fatal: bool, last: bool) -> Option<String> {
    charge_for(bytes.len());
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
    if fatal {
        let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, last);
        return (result == DecoderResult::InputEmpty).then_some(text);
    }
    // The capacity is enough for any input, so there is no result to look at.
    let _ = decoder.decode_to_string(bytes, &mut text, last);
    Some(text)
}
