//! What can go wrong.

use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};

/// Why there is no window, or no longer one. Each reads as one line for the user.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No display was named.
    #[error("cannot open a window: DISPLAY is not set")]
    NoDisplay,
    /// The display cannot be reached or used.
    #[error("cannot open display {display}: {cause}")]
    Open {
        /// Its name.
        display: String,
        /// What went wrong.
        cause: String,
    },
    /// The connection broke.
    #[error("lost the connection to the X server")]
    Lost,
    /// The server will not do something that is needed.
    #[error("the X server {0}")]
    Server(String),
    /// The text is not an XBM image of a usable size.
    #[error("bad XBM image: {0}")]
    Xbm(String),
    /// The text is not an X geometry.
    #[error("a geometry is WIDTHxHEIGHT, +X+Y or both, as in 672x548+0-20")]
    Geometry,
}

pub(crate) type Outcome<T = ()> = Result<T, Error>;

/// The reply, or `None` if the server would not give it, as it may not to an untrusted client.
pub(crate) fn unless_refused<Reply>(answer: Result<Reply, ReplyError>) -> Outcome<Option<Reply>> {
    match answer {
        Ok(reply) => Ok(Some(reply)),
        Err(ReplyError::X11Error(_)) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

impl From<ConnectionError> for Error {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::IoError(_) => Self::Lost,
            other => Self::Server(format!("cannot be used: {other}")),
        }
    }
}

impl From<ReplyError> for Error {
    fn from(error: ReplyError) -> Self {
        ReplyOrIdError::from(error).into()
    }
}

impl From<ReplyOrIdError> for Error {
    fn from(error: ReplyOrIdError) -> Self {
        match error {
            ReplyOrIdError::ConnectionError(error) => error.into(),
            ReplyOrIdError::IdsExhausted => Self::Server("has no ids left".to_owned()),
            ReplyOrIdError::X11Error(error) => {
                let request = error.request_name.unwrap_or("a request");
                Self::Server(format!("refused {request}: {:?}", error.error_kind))
            }
        }
    }
}
