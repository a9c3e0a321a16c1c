//! The `host` module's functions that only convert or examine values.

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use boa_engine::builtins::promise::Promise;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::{AlignedVec, JsArrayBuffer, JsUint8Array};
use boa_engine::{Context, JsArgs, JsResult, JsValue};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::json;
use url::{Url, quirks};

use super::arguments;
use crate::simulator::native::{self, Native, text_argument};
use crate::simulator::observe::with;

pub const PRIMITIVES: [(&str, Native); 8] = [
    ("parseUrl", parse_url),
    ("hasPublicSuffix", |_, args, context| {
        Ok(psl::suffix(text_argument(args, 0, context)?.as_bytes()).is_some_and(|suffix| suffix.is_known()).into())
    }),
    ("encode", encode),
    ("decode", decode),
    ("zoneOffset", zone_offset),
    ("expectDefaultReply", expect_default_reply),
    ("isProxy", |_, args, _| {
        let value = with(|agent| agent.unwatched(args.get_or_undefined(0)));
        Ok(value.as_object().is_some_and(|object| object.is::<Proxy>()).into())
    }),
    ("isPromise", |_, args, _| {
        Ok(args.get_or_undefined(0).as_object().is_some_and(|object| object.is::<Promise>()).into())
    }),
];

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Encoding {
    Utf8,
    Base64,
    Hex,
}

/// The web forgives missing padding and stray bits.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

fn parse_url(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let text = text_argument(args, 0, context)?;
    let parsed = match args.get_or_undefined(1).is_undefined() {
        true => Url::parse(&text),
        false => Url::parse(&text_argument(args, 1, context)?).and_then(|base| base.join(&text)),
    };
    let Ok(url) = &parsed else { return Ok(JsValue::null()) };
    let parts = json!({
        "href": quirks::href(url), "origin": quirks::origin(url), "protocol": quirks::protocol(url),
        "username": quirks::username(url), "password": quirks::password(url), "host": quirks::host(url),
        "hostname": quirks::hostname(url), "port": quirks::port(url), "pathname": quirks::pathname(url),
        "search": quirks::search(url), "hash": quirks::hash(url),
    });
    JsValue::from_json(&parts, context)
}

fn encode(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let text = text_argument(args, 0, context)?;
    let bytes = match arguments::name(args, 1) {
        Encoding::Base64 => BASE64.decode(text).map_err(|error| native::type_error(error.to_string()))?,
        Encoding::Hex => hex::decode(text).map_err(|error| native::type_error(error.to_string()))?,
        Encoding::Utf8 => text.into_bytes(),
    };
    byte_array(&bytes, context)
}

pub fn array_buffer(bytes: &[u8], context: &mut Context) -> JsResult<JsArrayBuffer> {
    JsArrayBuffer::from_byte_block(AlignedVec::from_slice(0, bytes), context)
}

pub fn byte_array(bytes: &[u8], context: &mut Context) -> JsResult<JsValue> {
    JsUint8Array::from_array_buffer(array_buffer(bytes, context)?, context).map(Into::into)
}

fn decode(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = arguments::bytes(args, 0, context)?;
    Ok(native::string(&match arguments::name(args, 1) {
        Encoding::Base64 => BASE64.encode(bytes),
        Encoding::Hex => hex::encode(bytes),
        Encoding::Utf8 => String::from_utf8_lossy(&bytes).into_owned(),
    }))
}

fn zone_offset(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let time = Timestamp::from_millisecond(args.get_or_undefined(1).to_number(context)? as i64).unwrap_or_default();
    Ok(TimeZone::get(&text_argument(args, 0, context)?)
        .map_or(JsValue::null(), |zone| zone.to_offset(time).seconds().into()))
}

fn expect_default_reply(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (body, url) = (args.get_or_undefined(0).to_string(context)?, text_argument(args, 1, context)?);
    with(|agent| agent.expect_default_reply(body, url));
    Ok(JsValue::undefined())
}
