//! One format that names its fields, and one that only counts them.

use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Json,
    Postcard,
}

impl Format {
    pub(crate) const BOTH: [Self; 2] = [Self::Json, Self::Postcard];

    #[track_caller]
    pub(crate) fn save(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).expect("the state saves"),
            Self::Postcard => postcard::to_allocvec(value).expect("the state saves"),
        }
    }

    pub(crate) fn load<S: DeserializeOwned>(self, bytes: &[u8]) -> Result<S, String> {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Postcard => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
        }
    }
}
