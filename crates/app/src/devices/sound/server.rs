//! The talk with a sound server: sign in, upload every effect, and then play them by name.
//!
//! The server keeps the samples and mixes them. So we keep none, and between effects there is no
//! stream to hold the sink awake.

use std::ffi::CString;
use std::io::{self, ErrorKind};

use pulseaudio::protocol::{
    AuthParams, ChannelMap, CommandTag, DEFAULT_SINK, PlaySampleParams, Prop, Props, SampleFormat,
    SampleSpec, UploadStreamParams,
};
use rustix::event::{PollFd, PollFlags};

use super::connection::{Connection, Request, Sent, VERSION};
use super::synthesis::{self, RATE};
use crate::model::sound::{Sound, Volume};

/// PipeWire cuts the end off a sample, so each ends in this much silence.
const SILENT_TAIL: u32 = 2048;
/// Samples are made and sent so many at a time, which delays no frame.
const CHUNK: u32 = 4096;
/// A server that was stopped plays all that it was asked at once. So many cannot clip.
pub(super) const MOST_UNANSWERED: usize = 4;
/// Leaves the volume of a stream to the server's mixer.
const ANY_VOLUME: u32 = u32::MAX;

/// All that one program plays, and how loudly. PipeWire ignores the volume of a request, so it is
/// in the samples.
#[derive(Clone)]
pub(super) struct Bank {
    pub(super) program: &'static str,
    pub(super) sounds: Vec<&'static Sound>,
    pub(super) volume: Volume,
}

/// `sound` counts through the bank.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    SigningIn,
    GivingName,
    Opening { sound: usize },
    Uploading { sound: usize, channel: u32, sent: u32 },
    Closing { sound: usize },
    Ready,
}

pub(super) struct Server {
    connection: Connection,
    bank: Bank,
    step: Step,
    unanswered: Vec<(Request, &'static Sound)>,
}

impl Server {
    pub(super) fn greet(mut connection: Connection, cookie: Vec<u8>, bank: Bank) -> Sent<Self> {
        let greeting = AuthParams { version: VERSION, cookie, ..AuthParams::default() };
        connection.ask(CommandTag::Auth, &|out| out.write(&greeting))?;
        Ok(Self { connection, bank, step: Step::SigningIn, unanswered: Vec::new() })
    }

    pub(super) fn is_ready(&self) -> bool {
        self.step == Step::Ready
    }

    /// What [`Self::serve`] waits for. The reply to a play is worth no wake-up: it is read before
    /// the next.
    pub(super) fn source(&self) -> Option<PollFd<'_>> {
        let wanted = match self.step {
            _ if self.connection.has_unsent() => PollFlags::OUT,
            Step::Uploading { .. } => PollFlags::OUT,
            Step::Ready => return None,
            _ => PollFlags::IN,
        };
        Some(self.connection.source(wanted))
    }

    /// Takes the talk a little further.
    pub(super) fn serve(&mut self) -> Sent {
        for reply in self.connection.replies()? {
            self.unanswered.retain(|&(request, _)| request != reply.to);
            self.step = self.step_after_reply(reply.number)?;
        }
        if let Step::Uploading { sound, channel, sent } = self.step
            && !self.connection.has_unsent()
        {
            self.step = self.upload(sound, channel, sent)?;
        }
        self.connection.send()
    }

    /// Plays an effect, unless the server has yet to answer for that one, or for too many.
    pub(super) fn play(&mut self, sound: &'static Sound) -> Sent {
        let is_asked = self.unanswered.iter().any(|(_, asked)| asked.name == sound.name);
        if is_asked || self.unanswered.len() >= MOST_UNANSWERED {
            return Ok(());
        }
        let play = PlaySampleParams {
            sink_index: None,
            sink_name: Some(DEFAULT_SINK.to_owned()),
            volume: ANY_VOLUME,
            name: self.name_of(sound),
            props: self.properties(),
        };
        let request = self.connection.ask(CommandTag::PlaySample, &|out| out.write(&play))?;
        self.unanswered.push((request, sound));
        self.connection.send()
    }

    fn step_after_reply(&mut self, number: Option<u32>) -> Sent<Step> {
        Ok(match (self.step, number) {
            (Step::SigningIn, _) => {
                let properties = self.properties();
                self.connection.ask(CommandTag::SetClientName, &|out| out.write(&properties))?;
                Step::GivingName
            }
            (Step::GivingName, _) => self.open(0)?,
            (Step::Opening { sound }, Some(channel)) => Step::Uploading { sound, channel, sent: 0 },
            (Step::Closing { sound }, _) => self.open(sound + 1)?,
            (Step::Ready, _) => Step::Ready,
            _ => return Err(io::Error::from(ErrorKind::InvalidData).into()),
        })
    }

    fn open(&mut self, index: usize) -> Sent<Step> {
        let Some(sound) = self.bank.sounds.get(index) else { return Ok(Step::Ready) };
        let (name, mut props) = (self.name_of(sound), self.properties());
        props.set(Prop::MediaName, &name);
        let stream = UploadStreamParams {
            media_name: Some(name),
            sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 1, sample_rate: RATE },
            channel_map: ChannelMap::mono(),
            length: padded_length(sound) * size_of::<i16>() as u32,
            props,
        };
        self.connection.ask(CommandTag::CreateUploadStream, &|out| out.write(&stream))?;
        Ok(Step::Opening { sound: index })
    }

    fn upload(&mut self, index: usize, channel: u32, sent: u32) -> Sent<Step> {
        let sound = self.bank.sounds[index];
        let end = padded_length(sound).min(sent + CHUNK);
        let samples = synthesis::samples(sound, self.bank.volume, sent..end);
        self.connection.queue(channel, &Vec::from_iter(samples.flat_map(i16::to_le_bytes)))?;
        if end < padded_length(sound) {
            return Ok(Step::Uploading { sound: index, channel, sent: end });
        }
        self.connection.ask(CommandTag::FinishUploadStream, &|out| out.write_u32(channel))?;
        Ok(Step::Closing { sound: index })
    }

    /// Samples outlive us, among those of every other program.
    fn name_of(&self, sound: &Sound) -> CString {
        CString::new(format!("{}-{}", self.bank.program, sound.name)).unwrap_or_default()
    }

    fn properties(&self) -> Props {
        let mut properties = Props::new();
        properties.set(Prop::ApplicationName, CString::new(self.bank.program).unwrap_or_default());
        // A sample would otherwise count as an alert, which many people mute.
        properties.set(Prop::MediaRole, c"game");
        properties
    }
}

fn padded_length(sound: &Sound) -> u32 {
    synthesis::length(sound) + SILENT_TAIL
}
