//! `play`, through a server that each test starts on a free port.

mod correcting;
mod games;
mod guards;
mod handover;
mod retry;
mod saving;
mod secrets;
mod table;
mod words;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::Sandbox;

pub(crate) struct Server {
    process: Child,
    /// `127.0.0.1:PORT`
    host: String,
    token: String,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Response {
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Server {
    pub(crate) fn start(sandbox: &Sandbox, flags: &str) -> Self {
        Self::launch(sandbox, flags, |command| command.arg("--no-open"))
    }

    /// `prepare` has the last word on the command.
    fn launch(
        sandbox: &Sandbox,
        flags: &str,
        prepare: impl Fn(&mut Command) -> &mut Command,
    ) -> Self {
        let log = sandbox.path().join("stderr.log");
        let mut words = shell_words::split(flags).unwrap();
        words.retain(|word| word != "--no-open");
        let mut process = prepare(Command::new(env!("CARGO_BIN_EXE_bellwether")).arg("play"))
            .args(["--port", "0"])
            .args(words)
            .current_dir(sandbox.path())
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(&log).unwrap())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let mut parts = line.split('/').skip(2).map(str::to_owned);
        let host = parts.next().unwrap_or_default();
        let token = parts.next().unwrap_or_default();
        let server = Self { process, host, token };
        assert!(
            line.starts_with("http://127.0.0.1:"),
            "{flags}: {:?}",
            std::fs::read_to_string(log)
        );
        server
    }

    /// `start` is the method and the path, and `headers` are whole lines.
    fn send(&self, start: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let head =
            format!("{start} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}");
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut bytes = Vec::new();
        // A server that refuses a body unread resets the connection, after its answer.
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn get(&self, path: &str) -> Response {
        self.send(&format!("GET /{}/{path}", self.token), &format!("Host: {}\r\n", self.host), "")
    }

    fn post(&self, body: &str) -> Response {
        let host = &self.host;
        let headers =
            format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Type: application/json\r\n");
        self.send(&format!("POST /{}/act", self.token), &headers, body)
    }

    pub(crate) fn state(&self) -> Value {
        self.get("state/none").json()
    }

    /// Acts as a page that shows `state`.
    fn act(&self, state: &Value, action: &str, mut details: Value) -> Response {
        details["version"] = state["version"].clone();
        details["action"] = action.into();
        self.post(&details.to_string())
    }

    fn choose(&self, state: &Value, choice: &Value) -> Value {
        self.act(state, "choose", json!({ "choice": choice["id"] })).json()
    }

    /// Does whatever is due, with a legal choice that follows from `luck`. Nobody quits.
    fn go_on(&self, state: &Value, luck: usize) -> Value {
        match status(state) {
            "bot" => self.act(state, "step", json!({})).json(),
            "handover" => {
                let stop = &state["game"]["stop"];
                let asker = list(&stop["others"]).get(luck % 5);
                self.act(state, "show", json!({ "seat": asker.unwrap_or(&stop["next"]) })).json()
            }
            _ => {
                let is_open =
                    |choice: &&Value| choice["refusal"].is_null() && choice["kind"] != "leave";
                let legal: Vec<_> =
                    list(&state["game"]["choices"]).iter().filter(is_open).collect();
                self.choose(state, legal[luck * 7919 % legal.len()])
            }
        }
    }

    /// Every state from now on, for so many actions or up to the end.
    pub(crate) fn play(&self, actions: usize) -> Vec<Value> {
        let mut states = vec![self.state()];
        while states.len() <= actions && status(&states[states.len() - 1]) != "over" {
            states.push(self.go_on(&states[states.len() - 1], states.len()));
        }
        states
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn status(state: &Value) -> &str {
    state["game"]["status"].as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path().join(name)).unwrap()
}

fn record(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&read(sandbox, name)).unwrap()
}

/// The first choice whose label starts so.
fn labelled<'a>(state: &'a Value, start: &str) -> &'a Value {
    let choices = list(&state["game"]["choices"]).iter();
    let exact = choices.clone().find(|choice| choice["label"] == start);
    let found = exact.or(choices
        .into_iter()
        .find(|choice| choice["label"].as_str().unwrap().starts_with(start)));
    found.unwrap_or_else(|| panic!("no `{start}` for {}", state["game"]["question"]))
}

/// The keys of a tile that is all field.
const FIELD: &str =
    "edges = 'FFFF'\nfields = [{ halves = ['NW', 'NE', 'EN', 'ES', 'SE', 'SW', 'WS', 'WN'] }]";

/// A set of one each of these tiles, and of a start tile that is all field.
fn small_set(tiles: &[(&str, &str)]) -> String {
    let tile = |(id, keys): &(&str, &str)| format!("[[tile]]\nid = '{id}'\ncount = 1\n{keys}\n");
    let start = ("first", &*format!("{FIELD}\nmarks = ['start']"));
    let tiles: String = [start].iter().chain(tiles).map(tile).collect();
    format!("name = 'small'\n{}", tiles)
}
