//! The file that `--gif` names.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::files::read_start;
use super::write::{self, DraftFile, Writers};
use crate::base::problem::{Outcome, Problem};

const SIGNATURE_BYTES: usize = 6;
const SIGNATURES: [&[u8; SIGNATURE_BYTES]; 2] = [b"GIF87a", b"GIF89a"];

/// A path at which there is nothing, or an earlier GIF.
pub(crate) struct GifFile(PathBuf);

impl GifFile {
    pub(crate) fn new(path: &Path) -> Outcome<Self> {
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(Problem::at(path, "this names a folder, and not a file"));
        }
        let file = Self(path.to_owned());
        file.check_replaceable()?;
        Ok(file)
    }

    /// The file is as it was until `fill` has succeeded.
    pub(crate) fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let failed = |error: io::Error| self.cannot_write(&error);
        let path = write::follow_links(&self.0);
        let draft = DraftFile::to_replace(&path, Writers::Owner).map_err(failed)?;
        let mut out = BufWriter::new(draft.file());
        fill(&mut out).and_then(|()| out.flush()).map_err(failed)?;
        drop(out);
        let finished = draft.finish().map_err(failed)?;
        // Something else may have been put there since the start.
        self.check_replaceable()?;
        finished.name(&path).map_err(failed)
    }

    fn check_replaceable(&self) -> Outcome {
        let path = &self.0;
        let found = match fs::metadata(path) {
            Ok(found) => found,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(self.cannot_write(&error)),
        };
        if !found.is_file() || !self.begins_as_gif()? {
            return Err(Problem::at(path, "left alone: it is not a GIF"));
        }
        write::refuse_read_only(path)
    }

    fn begins_as_gif(&self) -> Outcome<bool> {
        let start =
            read_start(&self.0, SIGNATURE_BYTES).map_err(|error| self.cannot_write(&error))?;
        Ok(SIGNATURES.iter().any(|signature| start == *signature))
    }

    fn cannot_write(&self, error: &io::Error) -> Problem {
        Problem::io(&self.0, "cannot write", error)
    }
}
