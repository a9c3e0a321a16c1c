//! The `host` module's functions that hash and compress.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::sync::{Mutex, PoisonError};

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use flate2::{Compression, read};
use hmac::{KeyInit, Mac, SimpleHmac};
use pbkdf2::pbkdf2_hmac;
use serde::Deserialize;
use sha2::Digest;

use super::arguments::{self, bytes, whole_number};
use super::values::byte_array;
use crate::simulator::native::{self, Native, text_argument};
use crate::simulator::stop::stop;
use crate::trace::{Limit, Outcome};

const MOST_UNPACKED_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Algorithm {
    Md5,
    Sha1,
    Sha224,
    Sha256,
    Sha384,
    Sha512,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Gzip,
    Deflate,
    DeflateRaw,
}

/// Calls a function that is generic over the hash which the first argument names.
macro_rules! with_hash {
    ($args:expr, $function:ident($($argument:expr),*)) => {
        match arguments::name($args, 0) {
            Algorithm::Md5 => $function::<md5::Md5>($($argument),*),
            Algorithm::Sha1 => $function::<sha1::Sha1>($($argument),*),
            Algorithm::Sha224 => $function::<sha2::Sha224>($($argument),*),
            Algorithm::Sha256 => $function::<sha2::Sha256>($($argument),*),
            Algorithm::Sha384 => $function::<sha2::Sha384>($($argument),*),
            Algorithm::Sha512 => $function::<sha2::Sha512>($($argument),*),
        }
    };
}

pub const PRIMITIVES: [(&str, Native); 6] = [
    ("hash", |_, args, context| {
        let data = bytes(args, 1, context)?;
        byte_array(&with_hash!(args, digest(&data)), context)
    }),
    ("hmac", |_, args, context| {
        let (key, data) = (bytes(args, 1, context)?, bytes(args, 2, context)?);
        byte_array(&with_hash!(args, sign(&key, &data)), context)
    }),
    ("pbkdf2", derive_by_pbkdf2),
    ("scrypt", derive_by_scrypt),
    ("compress", compress),
    ("decompress", decompress),
];

fn digest<D: Digest>(data: &[u8]) -> Vec<u8> {
    D::digest(data).to_vec()
}

fn sign<D: Digest + hmac::digest::block_api::BlockSizeUser>(key: &[u8], data: &[u8]) -> Vec<u8> {
    let mac = SimpleHmac::<D>::new_from_slice(key).expect("a key may have any length");
    mac.chain_update(data).finalize().into_bytes().to_vec()
}

/// A key is slow to derive on purpose, and each edit and each run of a search would ask for it again.
fn remembered(inputs: String, length: u32, derive: impl FnOnce(&mut [u8])) -> Vec<u8> {
    static KEYS: Mutex<BTreeMap<(String, u32), Vec<u8>>> = Mutex::new(BTreeMap::new());
    let mut keys = KEYS.lock().unwrap_or_else(PoisonError::into_inner);
    let key = keys.entry((inputs, length)).or_insert_with(|| {
        let mut key = vec![0; length as usize];
        derive(&mut key);
        key
    });
    key.clone()
}

fn derive_by_pbkdf2(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (password, salt, rounds) = (bytes(args, 1, context)?, bytes(args, 2, context)?, whole_number(args, 3));
    let inputs = format!("{} {password:?} {salt:?} {rounds}", text_argument(args, 0, context)?);
    let derive = |key: &mut [u8]| with_hash!(args, pbkdf2_hmac(&password, &salt, rounds, key));
    byte_array(&remembered(inputs, whole_number(args, 4), derive), context)
}

fn derive_by_scrypt(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (password, salt) = (bytes(args, 0, context)?, bytes(args, 1, context)?);
    let [cost, block, parallel, length] = [2, 3, 4, 5].map(|index| whole_number(args, index));
    let params = scrypt::Params::new(cost.max(1).ilog2() as u8, block, parallel);
    let params = params.map_err(|_| native::type_error("Invalid scrypt params"))?;
    // It refuses only an empty key.
    let derive = |key: &mut [u8]| _ = scrypt::scrypt(&password, &salt, &params, key);
    byte_array(&remembered(format!("{password:?} {salt:?} {params:?}"), length, derive), context)
}

fn compress(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    const UNIX: u8 = 3;
    let (data, level) = (bytes(args, 1, context)?, Compression::new(args.get_or_undefined(2).to_u32(context)?.min(9)));
    let mut reader: Box<dyn Read> = match arguments::name(args, 0) {
        Format::Gzip => Box::new(flate2::GzBuilder::new().operating_system(UNIX).read(&data[..], level)),
        Format::Deflate => Box::new(read::ZlibEncoder::new(&data[..], level)),
        Format::DeflateRaw => Box::new(read::DeflateEncoder::new(&data[..], level)),
    };
    let mut packed = Vec::new();
    reader.read_to_end(&mut packed).expect("memory can be read");
    byte_array(&packed, context)
}

fn decompress(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let data = bytes(args, 1, context)?;
    let reader: Box<dyn Read> = match arguments::name(args, 0) {
        Format::Gzip => Box::new(read::MultiGzDecoder::new(&data[..])),
        Format::Deflate => Box::new(read::ZlibDecoder::new(&data[..])),
        Format::DeflateRaw => Box::new(read::DeflateDecoder::new(&data[..])),
    };
    let mut plain = Vec::new();
    match reader.take(MOST_UNPACKED_BYTES).read_to_end(&mut plain) {
        Ok(length) if length as u64 == MOST_UNPACKED_BYTES => stop(Outcome::Stopped(Limit::Buffered)),
        Ok(_) => byte_array(&plain, context),
        Err(error) => {
            Ok(native::string(if error.kind() == ErrorKind::UnexpectedEof { "truncated" } else { "corrupt" }))
        }
    }
}
