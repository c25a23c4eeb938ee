//! `host:zlib`: a compression or decompression under way, which the library drives a piece at a time.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};
use rquickjs::function::{Func, MutFn};
use rquickjs::{Ctx, Function, Object, Result, TypedArray};

use crate::engine::Budget;
use crate::engine::inspect::copy_bytes;
use crate::runtime::host;

const WINDOW_BITS: u8 = 15;
/// What zlib keeps for one stream, at most.
const STATE_BYTES: usize = 400 << 10;
/// Where a gzip header names the system, which in the model is Unix.
const SYSTEM_AT: u64 = 9;
const UNIX: u8 = 3;

enum Direction {
    Packing(Compress),
    Unpacking(Decompress),
}

struct Codec {
    direction: Direction,
    writes_gzip: bool,
    budget: std::rc::Rc<Budget>,
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("open", Func::from(open))?;
    binding.set("crc32", Func::from(crc32))?;
    Ok(binding)
}

/// A large `u32` would reach JavaScript as negative.
fn crc32(data: TypedArray<u8>, earlier: u32) -> f64 {
    zlib_rs::crc32::crc32(earlier, &copy_bytes(&data)).into()
}

/// `mode` is the name of Node's function. `binding.d.ts` describes the result.
fn open<'js>(ctx: Ctx<'js>, mode: String, level: u32) -> Result<Function<'js>> {
    let (host, level) = (host::get(&ctx), Compression::new(level));
    if !host.budget.take(STATE_BYTES) {
        host.check(&ctx)?;
    }
    let direction = match mode.as_str() {
        "gzip" => Direction::Packing(Compress::new_gzip(level, WINDOW_BITS)),
        "deflate" | "deflateRaw" => Direction::Packing(Compress::new(level, mode == "deflate")),
        "gunzip" => Direction::Unpacking(Decompress::new_gzip(WINDOW_BITS)),
        _ => Direction::Unpacking(Decompress::new(mode == "inflate")),
    };
    let mut codec = Codec { direction, writes_gzip: mode == "gzip", budget: host.budget.clone() };
    let step = move |ctx: Ctx<'js>, input: TypedArray<'js, u8>, flush: u8, room: usize| {
        codec.step(ctx, &copy_bytes(&input), flush, room)
    };
    Function::new(ctx, MutFn::new(step))
}

impl Codec {
    fn step<'js>(
        &mut self,
        ctx: Ctx<'js>,
        input: &[u8],
        flush: u8,
        room: usize,
    ) -> Result<Object<'js>> {
        let (before, mut output) = (self.total_in(), Vec::with_capacity(room));
        let status = match &mut self.direction {
            Direction::Packing(packer) => packer
                .compress_vec(input, &mut output, flush_of(flush))
                .map_err(|error| error.message().map(str::to_owned)),
            Direction::Unpacking(unpacker) => unpacker
                .decompress_vec(input, &mut output, FlushDecompress::None)
                .map_err(|error| error.message().map(str::to_owned)),
        };
        if let (Direction::Packing(packer), true) = (&self.direction, self.writes_gzip) {
            let index = SYSTEM_AT.checked_sub(packer.total_out() - output.len() as u64);
            if let Some(system) = index.and_then(|index| output.get_mut(index as usize)) {
                *system = UNIX;
            }
        }
        let outcome = Object::new(ctx.clone())?;
        outcome.set("used", (self.total_in() - before) as f64)?;
        outcome.set("output", TypedArray::new_copy(ctx, output)?)?;
        outcome.set("isOver", status == Ok(Status::StreamEnd))?;
        outcome.set("error", status.err().map(Option::unwrap_or_default))?;
        Ok(outcome)
    }

    fn total_in(&self) -> u64 {
        match &self.direction {
            Direction::Packing(packer) => packer.total_in(),
            Direction::Unpacking(unpacker) => unpacker.total_in(),
        }
    }
}

impl Drop for Codec {
    fn drop(&mut self) {
        self.budget.give_back(STATE_BYTES);
    }
}

/// By zlib's own numbers.
fn flush_of(number: u8) -> FlushCompress {
    match number {
        1 => FlushCompress::Partial,
        2 => FlushCompress::Sync,
        3 => FlushCompress::Full,
        4 => FlushCompress::Finish,
        _ => FlushCompress::None,
    }
}
