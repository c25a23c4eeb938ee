//! `host:crypto`: the real work behind `crypto`.

use std::fmt::Display;

use hmac::digest::Digest;
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use rquickjs::convert::List;
use rquickjs::function::Func;
use rquickjs::{Ctx, Exception, Object, Result, TypedArray};

use crate::engine::inspect::copy_bytes;
use crate::runtime::host;

type Bytes<'js> = TypedArray<'js, u8>;

/// Calls a generic function with the hash of the given name.
macro_rules! with_hash {
    ($ctx:expr, $name:expr, $function:ident($($argument:expr),*)) => {
        match $name.as_str() {
            "md5" => $function::<md5::Md5>($($argument),*),
            "sha1" => $function::<sha1::Sha1>($($argument),*),
            "sha224" => $function::<sha2::Sha224>($($argument),*),
            "sha256" => $function::<sha2::Sha256>($($argument),*),
            "sha384" => $function::<sha2::Sha384>($($argument),*),
            "sha512" => $function::<sha2::Sha512>($($argument),*),
            other => Err(host::unsupported($ctx, &format!("the {other} hash"))),
        }
    };
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("randomBytes", Func::from(random_bytes))?;
    binding.set("digest", Func::from(digest))?;
    binding.set("pbkdf2", Func::from(derive_key))?;
    binding.set("scrypt", Func::from(scrypt))?;
    Ok(binding)
}

fn random_bytes(ctx: Ctx, size: usize) -> Result<Bytes> {
    let mut bytes = zeroes(&ctx, size)?;
    host::get(&ctx).random.borrow_mut().fill(&mut bytes);
    TypedArray::new_copy(ctx, bytes)
}

/// With a `key`, an HMAC.
fn digest<'js>(
    ctx: Ctx<'js>,
    hash: String,
    data: Bytes<'js>,
    key: Option<Bytes<'js>>,
) -> Result<Bytes<'js>> {
    fn digest_with<H: EagerHash>(ctx: &Ctx, data: &[u8], key: Option<&[u8]>) -> Result<Vec<u8>> {
        let Some(key) = key else { return Ok(<H as Digest>::digest(data).to_vec()) };
        Ok(keyed::<H>(ctx, key)?.chain_update(data).finalize().into_bytes().to_vec())
    }
    let (data, key) = (copy_bytes(&data), key.as_ref().map(copy_bytes));
    let digest = with_hash!(&ctx, hash, digest_with(&ctx, &data, key.as_deref()))?;
    TypedArray::new_copy(ctx, digest)
}

fn keyed<H: EagerHash>(ctx: &Ctx, key: &[u8]) -> Result<Hmac<H>> {
    Hmac::new_from_slice(key).map_err(|error| Exception::throw_range(ctx, &error.to_string()))
}

fn derive_key<'js>(
    ctx: Ctx<'js>,
    hash: String,
    password: Bytes<'js>,
    salt: Bytes<'js>,
    rounds: u32,
    size: usize,
) -> Result<Bytes<'js>> {
    fn derive<H: EagerHash>(
        password: &[u8],
        salt: &[u8],
        rounds: u32,
        key: &mut [u8],
    ) -> Result<()> {
        pbkdf2::pbkdf2_hmac::<H>(password, salt, rounds, key);
        Ok(())
    }
    let (password, salt, mut key) = (copy_bytes(&password), copy_bytes(&salt), zeroes(&ctx, size)?);
    with_hash!(&ctx, hash, derive(&password, &salt, rounds, &mut key))?;
    TypedArray::new_copy(ctx, key)
}

fn scrypt<'js>(
    ctx: Ctx<'js>,
    password: Bytes<'js>,
    salt: Bytes<'js>,
    List((log_cost, block_size, lanes)): List<(u8, u32, u32)>,
    size: usize,
) -> Result<Bytes<'js>> {
    let refuse = |error: &dyn Display| Exception::throw_range(&ctx, &error.to_string());
    let params = scrypt::Params::new(log_cost, block_size, lanes).map_err(|it| refuse(&it))?;
    let blocks = (1usize << log_cost).saturating_add(lanes as usize);
    expect_room(&ctx, blocks.saturating_mul(128 * block_size as usize))?;
    let mut key = zeroes(&ctx, size)?;
    scrypt::scrypt(&copy_bytes(&password), &copy_bytes(&salt), &params, &mut key)
        .map_err(|it| refuse(&it))?;
    TypedArray::new_copy(ctx, key)
}

fn zeroes(ctx: &Ctx, size: usize) -> Result<Vec<u8>> {
    expect_room(ctx, size).map(|()| vec![0; size])
}

/// Stops the run if the memory limit has no room for `size` more bytes.
fn expect_room(ctx: &Ctx, size: usize) -> Result<()> {
    let host = host::get(ctx);
    if host.budget.take(size) {
        host.budget.give_back(size);
    }
    host.check(ctx)
}
