//! HTTP on loopback. It serves the page's files itself, and passes all else to the host.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};

use super::host::Act;
use super::{Context, Host, POLL, assets, guard};
use crate::input::InputError;

/// A fixed port lets an open page find a restarted server.
const USUAL_PORT: u16 = 7733;
/// Several times a setup that changes every rule.
const MAX_BODY_BYTES: usize = 32 << 10;
/// The review is one file with its own script. The sandbox keeps that away from the game.
const REVIEW_POLICY: &str = "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; \
                             script-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";

/// What a request asks of the host. An error is a sentence for the page.
type Question = Box<dyn FnOnce(&mut Host) -> Result<Response, String> + Send>;
type Mailbox = Sender<(Question, Sender<Result<Response, String>>)>;

/// Without a `port` it takes the usual one, or any that is free.
pub(crate) fn bind(port: Option<u16>) -> Result<TcpListener, InputError> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let fault = |error| format!("cannot listen on port {}: {error}", port.unwrap_or(0));
    listener.map_err(|error| InputError::new(fault(error)))
}

/// Serves until Ctrl-C. The host stays on this thread, since an outside bot must.
pub(crate) fn serve(listener: TcpListener, mut host: Host, context: &Context) -> io::Result<()> {
    let (mailbox, questions): (Mailbox, _) = mpsc::channel();
    let guard = middleware::from_fn_with_state(Arc::new(context.tokens.clone()), guard::guard);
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
    let asking =
        |question: fn(&mut Host) -> _| get(move |mailbox| ask(mailbox, Box::new(question)));
    let with_slash = async |Path(token): Path<String>| Redirect::temporary(&format!("/{token}/"));
    Router::new()
        .route("/{token}", get(with_slash))
        .route("/{token}/", get(Html(assets::INDEX)))
        .route("/{token}/src/{*path}", get(asset))
        .route("/{token}/state/{known}", get(state))
        .route("/{token}/setup", asking(|host| Ok(Json(host.setup()).into_response())))
        .route("/{token}/review", asking(review))
        .route("/{token}/record", asking(|host| Ok(host.game()?.record()?.into_response())))
        .route("/{token}/unseen", asking(|host| Ok(Json(host.shown()?.unseen()).into_response())))
        .route("/{token}/act", post(act))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

async fn asset(Path((_, path)): Path<(String, String)>) -> Response {
    match assets::find(&path) {
        Some((kind, text)) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// The state, unless the page has the `known` version already.
async fn state(mailbox: State<Mailbox>, Path((_, known)): Path<(String, String)>) -> Response {
    let question = move |host: &mut Host| {
        if known == host.version() {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        Ok(Json(host.state()).into_response())
    };
    ask(mailbox, Box::new(question)).await
}

/// Nothing is done if the game has gone on since the user looked, and the page gets its state.
async fn act(mailbox: State<Mailbox>, Json(act): Json<Act>) -> Response {
    let question = move |host: &mut Host| {
        if act.version != host.version() {
            return Ok((StatusCode::CONFLICT, Json(host.state())).into_response());
        }
        Ok(Json(host.act(act)?).into_response())
    };
    ask(mailbox, Box::new(question)).await
}

fn review(host: &mut Host) -> Result<Response, String> {
    let page = Html(host.game()?.review()?);
    Ok(([(header::CONTENT_SECURITY_POLICY, REVIEW_POLICY)], page).into_response())
}

async fn ask(State(mailbox): State<Mailbox>, question: Question) -> Response {
    let answer = tokio::task::spawn_blocking(move || {
        let (reply, answer) = mpsc::channel();
        mailbox.send((question, reply)).ok()?;
        answer.recv().ok()
    });
    match answer.await.ok().flatten() {
        Some(Ok(response)) => response,
        Some(Err(reason)) => (StatusCode::UNPROCESSABLE_ENTITY, reason).into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}
