//! The engine as the site's worker calls it: the host of `play`, without its server.

use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::play::{Answer, Context, Host, Plan, Reply};

#[wasm_bindgen]
pub struct Engine(Host);

/// As JSON, with the status that the server would give it.
fn written(answer: Answer) -> String {
    let (status, body) = match answer {
        Ok(Reply::Json(json)) => (200, json),
        Ok(Reply::Page(text) | Reply::Text(text)) => (200, text.into()),
        Ok(Reply::Unchanged) => (204, Value::Null),
        Ok(Reply::Stale(state)) => (409, state),
        Err(reason) => (422, reason.into()),
    };
    json!({ "status": status, "body": body }).to_string()
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self(Host::new(&Plan::default(), None, &Context::in_a_browser())?))
    }

    pub fn get(&mut self, path: &str) -> String {
        written(self.0.get(path).unwrap_or_else(|| Err(format!("There is no `{path}`."))))
    }

    pub fn act(&mut self, json: &str) -> Result<String, JsError> {
        Ok(written(self.0.act(serde_json::from_str(json)?)))
    }

    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(&mut self, name: &str, bytes: &[u8]) -> String {
        written(self.0.take_file(name, bytes))
    }

    /// What is open, as JSON for `reopen`.
    pub fn bookmark(&self) -> String {
        json!(self.0.bookmark()).to_string()
    }

    pub fn reopen(&mut self, bookmark: &str) {
        serde_json::from_str(bookmark).into_iter().for_each(|bookmark| self.0.reopen(bookmark));
    }
}

/// The one script that is inside a page. The site's policy allows it by its hash.
#[wasm_bindgen(js_name = reviewScript)]
pub fn review_script() -> String {
    crate::viewer::script()
}
