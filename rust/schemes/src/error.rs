//! The one error type. A message names the cause and the remedy, and never holds a secret.

pub type Result<T> = core::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: Code,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    InvalidArgument,
    InvalidKey,
    WeakKey,
    InvalidPassphrase,
    FaultDetected,
    InvalidCiphertext,
    DecryptionFailed,
    UnsupportedVersion,
    LimitExceeded,
    NoRandomness,
}

impl Code {
    /// The `code` of the `TrapdoorError` that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::InvalidArgument => "INVALID_ARGUMENT",
            Self::InvalidKey => "INVALID_KEY",
            Self::WeakKey => "WEAK_KEY",
            Self::InvalidPassphrase => "INVALID_PASSPHRASE",
            Self::FaultDetected => "FAULT_DETECTED",
            Self::InvalidCiphertext => "INVALID_CIPHERTEXT",
            Self::DecryptionFailed => "DECRYPTION_FAILED",
            Self::UnsupportedVersion => "UNSUPPORTED_VERSION",
            Self::LimitExceeded => "LIMIT_EXCEEDED",
            Self::NoRandomness => "NO_RANDOMNESS",
        }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into() }
    }

    /// Fails with this code unless `condition` holds.
    pub fn require(self, condition: bool, message: &str) -> Result<()> {
        if condition { Ok(()) } else { Err(self.error(message)) }
    }
}

impl Error {
    /// Every failure that depends on a secret looks like this, so that none can be told apart.
    pub fn decryption_failed() -> Self {
        Code::DecryptionFailed.error(
            "Decryption failed. The key, the label or a signed box's sender is not the one used to \
             encrypt, or the ciphertext was changed, cut off or extended.",
        )
    }

    /// A private operation failed its own check.
    pub fn fault() -> Self {
        Code::FaultDetected.error(
            "A private-key operation failed its own check, so nothing was released. Try again; if this \
             happens again, the machine's memory or processor is faulty.",
        )
    }

    pub fn unsupported_version(what: &str, version: u32) -> Self {
        Code::UnsupportedVersion.error(format!(
            "This {what} has format version {version}, which this release cannot read. Upgrade \
             trapdoor-wasm, or check that the data is not damaged."
        ))
    }
}
