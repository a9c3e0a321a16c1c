//! The `host` module's AES functions. `node/crypto/ciphers.js` has checked every length.

use aes::cipher::consts::{U12, U16};
use aes::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, BlockSizeUser, KeyInit,
    KeyIvInit, StreamCipher, StreamCipherSeek,
};
use aes_gcm::AesGcm;
use aes_gcm::aead::AeadInOut;
use serde::Deserialize;

use super::arguments::{self, bytes, whole_number};
use super::values::byte_array;
use crate::simulator::native::Native;

const CHECKED: &str = "the host library checks lengths";

trait Aes: BlockCipherEncrypt + BlockCipherDecrypt + BlockSizeUser<BlockSize = U16> + KeyInit {}
impl<C: BlockCipherEncrypt + BlockCipherDecrypt + BlockSizeUser<BlockSize = U16> + KeyInit> Aes for C {}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Encrypt,
    Decrypt,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum StreamMode {
    Ctr,
    Gcm,
}

/// Calls a function that is generic over the size of its first argument, the key.
macro_rules! with_aes {
    ($function:ident($key:expr, $($argument:expr),*)) => {
        match $key.len() {
            16 => $function::<aes::Aes128>($key, $($argument),*),
            24 => $function::<aes::Aes192>($key, $($argument),*),
            _ => $function::<aes::Aes256>($key, $($argument),*),
        }
    };
}

pub const PRIMITIVES: [(&str, Native); 3] = [
    ("aesBlocks", |_, args, context| {
        let (key, iv, mut data) = (bytes(args, 1, context)?, bytes(args, 2, context)?, bytes(args, 3, context)?);
        with_aes!(convert_blocks(&key, &iv, &mut data, arguments::name(args, 0)));
        byte_array(&data, context)
    }),
    ("aesStream", |_, args, context| {
        let (key, iv, mut data) = (bytes(args, 1, context)?, bytes(args, 2, context)?, bytes(args, 3, context)?);
        with_aes!(convert_stream(&key, &iv, &mut data, arguments::name(args, 0), whole_number(args, 4)));
        byte_array(&data, context)
    }),
    ("aesTag", |_, args, context| {
        let (key, iv, mut plain) = (bytes(args, 0, context)?, bytes(args, 1, context)?, bytes(args, 2, context)?);
        let associated = bytes(args, 3, context)?;
        byte_array(&with_aes!(seal(&key, &iv, &mut plain, &associated)), context)
    }),
];

/// CBC, or ECB if the IV is empty.
fn convert_blocks<C: Aes>(key: &[u8], iv: &[u8], data: &mut [u8], direction: Direction) {
    let (blocks, _) = Array::slice_as_chunks_mut(data);
    match (direction, iv.is_empty()) {
        (Direction::Encrypt, true) => C::new_from_slice(key).expect(CHECKED).encrypt_blocks(blocks),
        (Direction::Decrypt, true) => C::new_from_slice(key).expect(CHECKED).decrypt_blocks(blocks),
        (Direction::Encrypt, false) => {
            cbc::Encryptor::<C>::new_from_slices(key, iv).expect(CHECKED).encrypt_blocks(blocks)
        }
        (Direction::Decrypt, false) => {
            cbc::Decryptor::<C>::new_from_slices(key, iv).expect(CHECKED).decrypt_blocks(blocks)
        }
    }
}

/// Converts the part of a message that begins at `offset`. Both directions are the same.
fn convert_stream<C: Aes>(key: &[u8], iv: &[u8], data: &mut [u8], mode: StreamMode, offset: u32) {
    match mode {
        StreamMode::Ctr => {
            let mut cipher = ctr::Ctr128BE::<C>::new_from_slices(key, iv).expect(CHECKED);
            cipher.seek(offset);
            cipher.apply_keystream(data);
        }
        StreamMode::Gcm => {
            // The key stream's first block is the first counter, encrypted.
            let mut counter = Array::default();
            seal::<C>(key, iv, &mut counter, &[]);
            C::new_from_slice(key).expect(CHECKED).decrypt_block(&mut counter);
            let mut cipher = ctr::Ctr32BE::<C>::new_from_slices(key, &counter).expect(CHECKED);
            cipher.seek(offset);
            cipher.apply_keystream(data);
        }
    }
}

/// Encrypts in GCM, and returns the tag.
fn seal<C: Aes>(key: &[u8], iv: &[u8], data: &mut [u8], associated: &[u8]) -> Vec<u8> {
    let cipher = C::new_from_slice(key).expect(CHECKED);
    let tag = match iv.try_into() {
        Ok(short) => AesGcm::<C, U12>::from(cipher).encrypt_inout_detached(short, associated, data.into()),
        Err(_) => AesGcm::<C, U16>::from(cipher).encrypt_inout_detached(
            iv.try_into().expect(CHECKED),
            associated,
            data.into(),
        ),
    };
    tag.expect("a buffer is far shorter than GCM allows").to_vec()
}
