//! A connection to a sound server.
//!
//! Each effect is a stream of its own, which the server mixes with the others. Between effects
//! there is none to hold the sound card awake, and nothing is left there for another copy to meet.

use std::ffi::CString;
use std::fmt::Display;
use std::net::Shutdown;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::thread::{self, JoinHandle};
use std::{env, io};

use futures::executor::block_on;
use futures::future::join_all;
use futures::io::Cursor;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, PlaybackStreamParams, Prop, Props, ProtocolError, PulseError, SampleFormat,
    SampleSpec,
};
use pulseaudio::{Client, ClientError, PlaybackStream};

use super::address::{self, ServerAddress};
use super::synthesis::{self, RATE};
use crate::base::problem::{Outcome, Problem};
use crate::game::sound::Sound;
use crate::settings::Volume;

const BYTES_A_MILLISECOND: u32 = RATE / 1000 * size_of::<i16>() as u32;
/// The delay that the output is asked to keep within, as a number of bytes.
const LATENCY: u32 = 20 * BYTES_A_MILLISECOND;
/// PipeWire cuts the end off a stream, so each ends in this much silence.
const SILENT_TAIL: u32 = 50 * BYTES_A_MILLISECOND;
/// An output that was suspended plays at once all that it was given meanwhile.
const MOST_OF_A_KIND: usize = 4;

pub(super) struct SoundServer {
    client: Client,
    /// The client's socket, which it does not close when it is dropped.
    socket: UnixStream,
    /// The server holds streams of the same number in step, so each gets a new one.
    streams_opened: u32,
    playing: Vec<Playing>,
}

struct Playing {
    sound: &'static Sound,
    thread: JoinHandle<()>,
}

impl SoundServer {
    /// Connects to the first server that lets us in.
    pub(super) fn find(program: &str, is_remote: bool) -> Outcome<Self> {
        let addresses = address::servers(&|name| env::var_os(name), is_remote);
        if addresses.is_empty() {
            return Err(no_sound(
                "you are playing remotely; set PULSE_SERVER to your own sound server",
            ));
        }
        let mut cause = ClientError::ServerUnavailable;
        for address in addresses {
            match Self::connect(program, &address) {
                Ok(server) => return Ok(server),
                Err(error) if refusal(&error).is_some() => cause = error,
                Err(_) => {}
            }
        }
        Err(problem_of(&cause))
    }

    fn connect(program: &str, address: &ServerAddress) -> Result<Self, ClientError> {
        let socket = address.dial()?;
        let cookie = address::cookie(&|name| env::var_os(name));
        let client = Client::new_unix(c_string(program), socket.try_clone()?, Some(cookie))?;
        Ok(Self { client, socket, streams_opened: 0, playing: Vec::new() })
    }

    /// Waits until the server has taken the effects, but not until they have been heard.
    pub(super) fn play(
        &mut self,
        sounds: &[&'static Sound],
        volume: Volume,
    ) -> Result<(), ClientError> {
        self.playing.retain(|playing| !playing.thread.is_finished());
        let sounds: Vec<&'static Sound> =
            sounds.iter().copied().filter(|sound| self.has_room_for(sound)).collect();
        let mut openings = Vec::new();
        for sound in &sounds {
            let samples = synthesis::samples(sound, volume).flat_map(i16::to_le_bytes);
            let bytes: Vec<u8> = samples.chain([0; SILENT_TAIL as usize]).collect();
            self.streams_opened = self.streams_opened.wrapping_add(1);
            let wanted = stream_for(sound, bytes.len() as u32, self.streams_opened);
            openings.push(self.client.create_playback_stream(wanted, Cursor::new(bytes)));
        }
        // The streams are opened all at once, so that they begin together.
        let streams = block_on(join_all(openings));
        for (sound, stream) in sounds.into_iter().zip(streams) {
            let thread = self.close_when_heard(stream?)?;
            self.playing.push(Playing { sound, thread });
        }
        Ok(())
    }

    fn has_room_for(&self, sound: &Sound) -> bool {
        self.playing.iter().filter(|playing| playing.sound == sound).count() < MOST_OF_A_KIND
    }

    fn close_when_heard(&self, stream: PlaybackStream) -> io::Result<JoinHandle<()>> {
        let socket = self.socket.try_clone()?;
        thread::Builder::new().spawn(move || {
            // The client gives up when the game is stopped and continued, and its streams stay.
            if let Err(ClientError::Disconnected) = block_on(stream.play_all()) {
                let _ = socket.shutdown(Shutdown::Both);
            }
        })
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// The server takes all `length` bytes before it begins, so a busy game cannot break an effect up.
fn stream_for(sound: &Sound, length: u32, number: u32) -> PlaybackStreamParams {
    // It names no role. A server would share one mute and volume among all programs of that role.
    let mut props = Props::new();
    props.set(Prop::MediaName, c_string(sound.name));
    let sink = env::var_os("PULSE_SINK").filter(|name| !name.is_empty());
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        sink_name: sink.map(|name| c_string(name.into_vec())),
        buffer_attr: BufferAttr {
            // The client finds the end of its bytes only if it is asked for more.
            target_length: length + 4 * LATENCY,
            pre_buffering: length,
            minimum_request_length: LATENCY,
            ..BufferAttr::default()
        },
        // This makes the size of a request the delay, however long the buffer is.
        flags: StreamFlags { early_requests: true, ..StreamFlags::default() },
        sync_id: number,
        props,
        ..PlaybackStreamParams::default()
    }
}

fn c_string(text: impl Into<Vec<u8>>) -> CString {
    CString::new(text).unwrap_or_default()
}

fn refusal(error: &ClientError) -> Option<PulseError> {
    match error {
        ClientError::ServerError(code)
        | ClientError::Protocol(ProtocolError::ServerError(code)) => Some(*code),
        _ => None,
    }
}

pub(super) fn problem_of(error: &ClientError) -> Problem {
    no_sound(match refusal(error) {
        Some(PulseError::AccessDenied) => {
            "the sound server refuses this user; it may need its cookie in PULSE_COOKIE"
        }
        Some(PulseError::NoEntity) => {
            "the sound server has no output, or not the one that PULSE_SINK names"
        }
        Some(_) => "the sound server refuses the effects",
        None => "neither PulseAudio nor PipeWire answers",
    })
}

pub(super) fn no_sound(cause: impl Display) -> Problem {
    Problem::new(format!("no sound: {cause}"))
}
