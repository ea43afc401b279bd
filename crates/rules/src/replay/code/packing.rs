//! A replay as few bytes, in three sections.
//!
//! The first is its text without the keys, so a new setting needs no change here. The second has
//! each key with the coarse part of the wait before it, which compresses well. The third has the
//! last byte of each wait, which is nearly random.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::{damaged, fault};
use crate::replay::recording::MOST_PRESSES;
use crate::{Game, ParseError, Press, Replay, Time};

const END_OF_SECTION: u8 = 0;
/// Keys are numbered from here, so that no byte of their section is taken for its end.
const FIRST_KEY: u64 = 1;
/// Every key's number is below this.
const KEY_NUMBERS: u64 = 8;
/// The coarse part of a wait counts in steps of this size.
const COARSE_STEP: u64 = 256;
/// The longest game fits in this, and the text of what fits stays under 64 MiB.
const MOST_UNPACKED_BYTES: u64 = 8 << 20;
const TOO_LONG: &str = "the replay's code holds more than a game can";

pub(super) fn pack<G: Game>(replay: &Replay<G>) -> Vec<u8> {
    // Writing to memory does not fail.
    sections(replay).and_then(|sections| compress(&sections)).unwrap_or_default()
}

fn sections<G: Game>(replay: &Replay<G>) -> io::Result<[Vec<u8>; 3]> {
    let mut without_keys = replay.clone();
    without_keys.presses.clear();
    let mut text = without_keys.to_string().into_bytes();
    text.push(END_OF_SECTION);

    let mut keys = Vec::new();
    let mut fine_waits = Vec::new();
    let mut previous = Time::default();
    for press in &replay.presses {
        let wait = u64::from(press.time.0 - previous.0);
        let number = wait / COARSE_STEP * KEY_NUMBERS + number_of::<G>(press.key);
        leb128::write::unsigned(&mut keys, number)?;
        fine_waits.push((wait % COARSE_STEP) as u8);
        previous = press.time;
    }
    keys.push(END_OF_SECTION);
    Ok([text, keys, fine_waits])
}

fn number_of<G: Game>(key: G::Key) -> u64 {
    let keys_before = G::key_names().iter().take_while(|&&(_, other)| other != key).count();
    FIRST_KEY + keys_before as u64
}

fn key_numbered<G: Game>(number: u64) -> Option<G::Key> {
    let index = number.checked_sub(FIRST_KEY)?;
    G::key_names().get(index as usize).map(|&(_, key)| key)
}

fn compress(sections: &[Vec<u8>]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    for (index, section) in sections.iter().enumerate() {
        // The sections have few bytes in common, so each is shorter in a block of its own.
        if index > 0 {
            encoder.flush()?;
        }
        encoder.write_all(section)?;
    }
    encoder.finish()
}

pub(super) fn unpack<G: Game>(packed: &[u8]) -> Result<Replay<G>, ParseError> {
    let bytes = decompress(packed)?;
    let (text, rest) = split_section(&bytes)?;
    let (keys, fine_waits) = split_section(rest)?;

    let text = str::from_utf8(text).map_err(|_| damaged())?;
    let mut replay = text.parse::<Replay<G>>().map_err(|error| error.on_line(1))?;
    if !replay.presses.is_empty() {
        return Err(damaged());
    }
    replay.presses = read_presses::<G>(keys, fine_waits)?;

    let last_time = replay.presses.last().map_or(Time::default(), |press| press.time);
    if !replay.is_whole {
        replay.end = last_time;
    }
    if replay.end < last_time {
        return Err(damaged());
    }
    Ok(replay)
}

fn decompress(packed: &[u8]) -> Result<Vec<u8>, ParseError> {
    let mut bytes = Vec::new();
    // One byte more than the limit shows whether there is too much.
    let mut decoder = DeflateDecoder::new(packed).take(MOST_UNPACKED_BYTES + 1);
    decoder.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() as u64 > MOST_UNPACKED_BYTES {
        return Err(fault(TOO_LONG));
    }
    Ok(bytes)
}

/// The first section, and all that follows it.
fn split_section(bytes: &[u8]) -> Result<(&[u8], &[u8]), ParseError> {
    let length = bytes.iter().position(|&byte| byte == END_OF_SECTION).ok_or_else(damaged)?;
    Ok((&bytes[..length], &bytes[length + 1..]))
}

fn read_presses<G: Game>(
    mut keys: &[u8],
    fine_waits: &[u8],
) -> Result<Vec<Press<G::Key>>, ParseError> {
    if fine_waits.len() > MOST_PRESSES {
        return Err(fault(TOO_LONG));
    }
    let mut presses = Vec::new();
    let mut time: u64 = 0;
    for &fine_wait in fine_waits {
        let number = leb128::read::unsigned(&mut keys).map_err(|_| damaged())?;
        let key = key_numbered::<G>(number % KEY_NUMBERS).ok_or_else(damaged)?;
        let coarse_wait = (number / KEY_NUMBERS).saturating_mul(COARSE_STEP);
        time = time.saturating_add(coarse_wait).saturating_add(fine_wait.into());
        if time > G::TIME_LIMIT.0.into() {
            return Err(fault(TOO_LONG));
        }
        presses.push(Press { time: Time(time as u32), key });
    }
    if !keys.is_empty() {
        return Err(damaged());
    }
    Ok(presses)
}
