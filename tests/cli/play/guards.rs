//! What the server and the command refuse.

use serde_json::{Value, json};

use super::{FIELD, Server, list, read, small_set};
use crate::Sandbox;

const GAME: &str = "g.jsonl --sets base --seat person --seat random --seed 1";

#[test]
fn only_a_page_of_its_own_origin_with_the_token_is_answered() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, GAME);
    let state = server.state();
    let saved = read(&sandbox, "g.jsonl");
    let host = &server.host;
    let token = &server.token;
    let body = json!({ "version": state["version"], "action": "choose", "choice": 0 }).to_string();
    let own = format!("Host: {host}\r\n");
    for (prefix, headers, cause) in [
        ("", own.clone(), "lacks the token"),
        (&format!("/{}", &token[1..]), own.clone(), "lacks the token"),
        (&format!("/{token}"), "Host: elsewhere.test\r\n".to_owned(), "hosts"),
        (&format!("/{token}"), "Host: localhost.elsewhere.test:80\r\n".to_owned(), "hosts"),
        (&format!("/{token}"), format!("{own}Origin: http://elsewhere.test\r\n"), "origin"),
        (&format!("/{token}"), format!("{own}Origin: http://127.0.0.1\r\n"), "origin"),
        (&format!("/{token}"), format!("{own}Origin: null\r\n"), "origin"),
    ] {
        let headers = format!("{headers}Content-Type: application/json\r\n");
        for path in ["/", "/state/none", "/setup", "/record", "/review", "/src/play/page/main.js"] {
            let response = server.send(&format!("GET {prefix}{path}"), &headers, "");
            assert!(response.status == 403 && response.body.contains(cause), "{path} {headers}");
        }
        assert_eq!(server.send(&format!("POST {prefix}/act"), &headers, &body).status, 403);
    }
    let as_form = format!("{own}Content-Type: text/plain\r\n");
    assert_eq!(server.send(&format!("POST /{token}/act"), &as_form, &body).status, 415);
    assert_eq!(server.post(&(body.clone() + &" ".repeat(33 << 10))).status, 413);
    assert_eq!(server.post("{").status, 400);
    assert_eq!(server.get("src/../Cargo.toml").status, 404);
    assert_eq!((server.state(), read(&sandbox, "g.jsonl")), (state, saved.clone()));
    assert!(!saved.contains(token));

    let page = server.get("");
    assert!(page.head.contains("default-src 'none'; script-src 'self'; style-src 'self'"));
    assert!(page.head.contains("frame-ancestors 'none'") && !page.body.contains("http"));
    assert_eq!(server.post(&body).status, 200);
}

#[cfg(target_os = "linux")]
#[test]
fn the_address_that_a_browser_is_started_with_works_only_once() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    let launcher = sandbox.path().join("xdg-open");
    std::fs::set_permissions(launcher, std::fs::Permissions::from_mode(0o755)).unwrap();
    let server = Server::launch(&sandbox, GAME, |command| command.env("PATH", sandbox.path()));
    let read_line = || {
        std::fs::read_to_string(sandbox.path().join("opened"))
            .ok()
            .filter(|text| text.ends_with('\n'))
    };
    let waiting = (0..3000).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    let opened = waiting.filter_map(|()| read_line()).next().unwrap();
    assert!(!opened.contains(&server.token));
    let request = format!("GET /{}/", opened.split('/').nth(3).unwrap());
    let host = format!("Host: {}\r\n", server.host);
    let [first, second] = [(); 2].map(|()| server.send(&request, &host, ""));
    assert!(first.status == 303 && first.head.contains(&format!("/{}/", server.token)));
    assert!(second.status == 403 && !second.head.contains(&server.token));
}

#[test]
fn a_request_for_a_state_that_is_past_plays_nothing() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, GAME);
    let first = server.state();
    let second = server.go_on(&first, 0);
    let saved = read(&sandbox, "g.jsonl");
    for action in ["choose", "undo", "step"] {
        let response = server.act(&first, action, json!({ "choice": 0 }));
        assert_eq!(response.status, 409);
        assert_eq!(serde_json::from_str::<Value>(&response.body).unwrap(), second);
    }
    assert_eq!(server.act(&second, "step", json!({})).status, 422);
    assert_eq!(server.act(&second, "choose", json!({ "choice": 999 })).status, 422);
    assert_eq!(read(&sandbox, "g.jsonl"), saved);
    drop(server);
    assert_eq!(Server::start(&sandbox, "g.jsonl").act(&first, "undo", json!({})).status, 409);
}

#[test]
fn the_page_can_pick_the_files_and_programs_of_the_command_line_and_name_no_others() {
    let sandbox = Sandbox::new();
    for name in ["named", "other"] {
        sandbox.write(&format!("{name}.toml"), "algorithm = 'greedy'");
        sandbox.write(&format!("{name}-set.toml"), &sandbox.ok("list sets base"));
    }
    let server =
        Server::start(&sandbox, "--sets named-set.toml --seat person --seat named.toml --seed 1");
    let state = server.state();
    let form = server.get("setup").json()["form"].clone();
    let start = |key: &str, value: Value| {
        let mut form = form.clone();
        form[key] = value;
        server.act(&state, "start", json!({ "form": form }))
    };
    for (key, value, cause) in [
        ("seats", json!(["person", "other.toml"]), "--seat"),
        ("seats", json!(["person", "exec:touch ran"]), "--seat"),
        ("seats", json!(["person", "learned:network=other.net"]), "--seat"),
        ("seats", json!(["person"]), "from 2 to 6"),
        ("sets", json!([" other-set.TOML "]), "--sets"),
        ("sets", json!(["rivr"]), "river"),
        ("rules", json!(["wolfs=3"]), "wolves"),
        ("seed", json!("-1"), "`seed` must be"),
    ] {
        let response = start(key, value);
        assert!(response.status == 422 && response.body.contains(cause), "{}", response.body);
    }
    assert_eq!(server.state(), state);
    let started = start("seats", json!(["named.toml", "person:Ann", "mcts"])).json();
    assert_eq!(started["game"]["file"], "carcassonne-2.jsonl");
    assert!(!sandbox.path().join("ran").exists());
}

#[test]
fn a_users_text_is_escaped_wherever_the_page_is_sent_markup() {
    let sandbox = Sandbox::new();
    sandbox.write("set.toml", &small_set(&[("<b>x", FIELD), ("<b>x2", FIELD)]));
    let flags = "--sets set.toml --rule hand_size=2 --seat person:<b>y --seat random --seed 1";
    let server = Server::start(&sandbox, flags);
    let states = server.play(99);
    for game in states.iter().map(|state| &state["game"]) {
        let pieces = list(&game["pieces"]).iter().map(|piece| &piece["svg"]);
        let holdings = list(&game["seats"]).iter().map(|seat| &seat["holdingsHtml"]);
        let rest = ["pictures", "detailsHtml", "legendHtml"].map(|key| &game[key]);
        let markup: String = pieces.chain(holdings).chain(rest).map(Value::to_string).collect();
        assert!(markup.contains("&lt;b&gt;x") && !markup.contains("<b>x"));
        assert!(!markup.contains("style="), "the page's policy forbids it");
    }
    let review = server.get("review");
    assert!(review.head.contains("sandbox allow-scripts;"));
    assert!(review.body.contains("&lt;b&gt;y"));
    assert!(!review.body.contains("<b>x") && !review.body.contains("<b>y"));
}

#[test]
fn bad_flags_and_files_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.jsonl", "my notes");
    sandbox.ok("match random --deals 2 --record many.jsonl");
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = format!("play --no-open --table --port {}", taken.local_addr().unwrap().port());
    let refusals = [
        ("greedy", "a bot goes after --seat"),
        ("--seat person", "name each"),
        ("--players 2 --seat person --seat person --seat person", "name each"),
        ("--seat person --seat gredy", "greedy"),
        ("--seat person --seat exec:no-such-program", "cannot start"),
        ("--game wooly --table", "no table mode"),
        ("--rule wolfs=1", "wolves"),
        ("notes.jsonl", "not JSON"),
        ("many.jsonl", "several games"),
    ];
    for (flags, cause) in refusals {
        sandbox.assert_refusals(&[(&format!("play --no-open --port 0 {flags}"), cause)]);
    }
    sandbox.assert_refusals(&[(&taken, "cannot listen"), ("play --port 65536", "0 to 65535")]);
    assert!(!sandbox.path().join("carcassonne-1.jsonl").exists());
    assert_eq!(read(&sandbox, "notes.jsonl"), "my notes");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_and_a_search_cut_short_leaves_no_move() {
    use std::os::unix::process::ExitStatusExt;

    let sandbox = Sandbox::new();
    // This seed's first tile fits in several ways. One that does not is laid without a search.
    let mut server =
        Server::start(&sandbox, "g.jsonl --seat mcts:time=60000 --seat person --seed 1");
    let state = server.state();
    let saved = read(&sandbox, "g.jsonl");
    let body = json!({ "version": state["version"], "action": "step" }).to_string();
    let mut asking = std::net::TcpStream::connect(&server.host).unwrap();
    let request = format!(
        "POST /{}/act HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        server.token,
        server.host,
        body.len()
    );
    std::io::Write::write_all(&mut asking, request.as_bytes()).unwrap();
    assert_eq!(server.get("").status, 200);
    let pid = server.process.id().to_string();
    std::process::Command::new("sh").args(["-c", "kill -INT $0", &pid]).status().unwrap();
    assert_eq!(server.process.wait().unwrap().signal(), Some(2));
    assert_eq!(read(&sandbox, "g.jsonl"), saved);
}
