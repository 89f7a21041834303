//! What a designer has written on a node.

use serde_json::{Map, Value};
use std::sync::Arc;

/// A node's own properties: glTF's extras, which are Blender's custom properties, Tiled's properties or LDtk's fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "CustomProperties")]
pub struct Extras(Option<Arc<Map<String, Value>>>);

impl Extras {
    /// The members of a JSON object. Any other text has none.
    pub fn from_json(json: &str) -> Self {
        serde_json::from_str(json).map(Self::new).unwrap_or_default()
    }

    pub(super) fn new(members: Map<String, Value>) -> Self {
        Self((!members.is_empty()).then(|| Arc::new(members)))
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.0.as_ref()?.get(key)
    }

    /// The property `key`, if it is true or false. A number counts too, as older tools save a tick box as 0 or 1.
    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key)?.as_bool().or_else(|| Some(self.number(key)? != 0.0))
    }

    /// The property `key`, if it is a number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_f64()
    }

    /// The property `key`, if it is text.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// All of them as a JSON object, for lists and nested properties.
    pub fn to_json(&self) -> String {
        Value::Object(self.0.as_deref().cloned().unwrap_or_default()).to_string()
    }
}
