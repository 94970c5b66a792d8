//! HTTP on loopback. It serves the page's files itself, and passes all else to the host.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};

use super::host::Act;
use super::{Answer, Context, Host, POLL, Reply, Tokens, assets, guard};
use crate::input::InputError;

/// A fixed port lets an open page find a restarted server.
const USUAL_PORT: u16 = 7733;
/// Several times a setup that changes every rule.
const MAX_BODY_BYTES: usize = 32 << 10;
/// Of a file that a page sends. `page/files.js` refuses a larger one in plainer words.
const MAX_FILE_BYTES: usize = 4 << 20;
/// The review and the adviser are each one file with its own script. The sandbox keeps that away
/// from the game.
const PAGE_POLICY: &str = "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; \
                             script-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";

/// What a request asks of the host. It has no answer if there is no such address.
type Question = Box<dyn FnOnce(&mut Host) -> Option<Answer> + Send>;
type Mailbox = Sender<(Question, Sender<Option<Answer>>)>;

/// That of the page, by way of a token or a ticket.
pub(crate) fn address(port: u16, secret: &str) -> String {
    format!("http://127.0.0.1:{port}/{secret}/")
}

/// Without a `port` it takes the usual one, or any that is free.
pub(crate) fn bind(port: Option<u16>) -> Result<TcpListener, InputError> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let fault = |error| format!("cannot listen on port {}: {error}", port.unwrap_or(0));
    listener.map_err(|error| InputError::new(fault(error)))
}

/// Serves until Ctrl-C. The host stays on this thread, since an outside bot must.
pub(crate) fn serve(
    listener: TcpListener,
    mut host: Host,
    tokens: Tokens,
    context: &Context,
) -> io::Result<()> {
    let (mailbox, questions): (Mailbox, _) = mpsc::channel();
    let guard = middleware::from_fn_with_state(Arc::new(tokens), guard::guard);
    let router = routes().layer(guard).with_state(mailbox);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let serving = std::thread::spawn(move || {
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
        })
    });
    while !context.is_stopped() {
        match questions.recv_timeout(POLL) {
            // Whoever asked may have gone.
            Ok((question, reply)) => drop(reply.send(question(&mut host))),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return serving.join().map_err(|_| io::Error::other("the server has failed"))?;
            }
        }
    }
    Ok(())
}

fn routes() -> Router<Mailbox> {
    let with_slash = async |Path(token): Path<String>| Redirect::temporary(&format!("/{token}/"));
    Router::new()
        .route("/{token}", get(with_slash))
        .route("/{token}/", get(Html(assets::INDEX)))
        .route("/{token}/src/{*path}", get(asset))
        .route("/{token}/adviser.html", get(async || page(assets::ADVISER)))
        .route("/{token}/act", post(act))
        .route("/{token}/file/{name}", post(take_file).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)))
        .route("/{token}/{*path}", get(look))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

async fn asset(Path((_, path)): Path<(String, String)>) -> Response {
    match assets::find(&path) {
        Some((kind, text)) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn look(mailbox: State<Mailbox>, Path((_, path)): Path<(String, String)>) -> Response {
    ask(mailbox, Box::new(move |host| host.get(&path))).await
}

async fn act(mailbox: State<Mailbox>, Json(act): Json<Act>) -> Response {
    ask(mailbox, Box::new(|host| Some(host.act(act)))).await
}

async fn take_file(
    mailbox: State<Mailbox>,
    Path((_, name)): Path<(String, String)>,
    bytes: Bytes,
) -> Response {
    ask(mailbox, Box::new(move |host| Some(host.take_file(&name, &bytes)))).await
}

fn page(html: impl Into<String>) -> Response {
    ([(header::CONTENT_SECURITY_POLICY, PAGE_POLICY)], Html(html.into())).into_response()
}

fn response(answer: Answer) -> Response {
    match answer {
        Ok(Reply::Json(json)) => Json(json).into_response(),
        Ok(Reply::Page(html)) => page(html),
        Ok(Reply::Text(text)) => text.into_response(),
        Ok(Reply::Unchanged) => StatusCode::NO_CONTENT.into_response(),
        Ok(Reply::Stale(state)) => (StatusCode::CONFLICT, Json(state)).into_response(),
        Err(reason) => (StatusCode::UNPROCESSABLE_ENTITY, reason).into_response(),
    }
}

async fn ask(State(mailbox): State<Mailbox>, question: Question) -> Response {
    let answer = tokio::task::spawn_blocking(move || {
        let (reply, answer) = mpsc::channel();
        mailbox.send((question, reply)).ok()?;
        answer.recv().ok()
    });
    match answer.await.ok().flatten() {
        Some(Some(answer)) => response(answer),
        Some(None) => StatusCode::NOT_FOUND.into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}
