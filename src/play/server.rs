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

use super::host::{Answer, Question};
use super::{Context, Host, POLL, assets, guard};
use crate::input::InputError;

/// A fixed port lets an open page find a restarted server.
const USUAL_PORT: u16 = 7733;
/// Several times a setup that changes every rule.
const MAX_BODY_BYTES: usize = 32 << 10;
/// The review is one file with its own script. The sandbox keeps that away from the game.
const REVIEW_POLICY: &str = "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; \
                             script-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";

type Mailbox = Sender<(Question, Sender<Answer>)>;

pub(crate) struct Server {
    listener: TcpListener,
}

impl Server {
    /// Without a `port` it takes the usual one, or any that is free.
    pub(crate) fn bind(port: Option<u16>) -> Result<Self, InputError> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let fault = |error| format!("cannot listen on port {}: {error}", port.unwrap_or(0));
        Ok(Self { listener: listener.map_err(|error| InputError::new(fault(error)))? })
    }

    pub(crate) fn port(&self) -> io::Result<u16> {
        Ok(self.listener.local_addr()?.port())
    }

    pub(crate) fn address(&self, context: &Context) -> io::Result<String> {
        Ok(format!("http://{}/{}/", self.listener.local_addr()?, context.tokens.fresh))
    }

    /// An address that leads to the page only once.
    pub(crate) fn invitation(&self, context: &Context) -> anyhow::Result<String> {
        Ok(format!("http://{}/{}/", self.listener.local_addr()?, context.tokens.ticket()?))
    }

    /// Serves until Ctrl-C. The host stays on this thread, since an outside bot must.
    pub(crate) fn run(self, mut host: Host, context: &Context) -> io::Result<()> {
        let (mailbox, questions) = mpsc::channel();
        let guard = middleware::from_fn_with_state(Arc::new(context.tokens.clone()), guard::guard);
        let router = routes().layer(guard).with_state(mailbox);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        self.listener.set_nonblocking(true)?;
        let serving = std::thread::spawn(move || {
            runtime.block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
            })
        });
        while !context.is_stopped() {
            match questions.recv_timeout(POLL) {
                // Whoever asked may have gone.
                Ok((question, reply)) => drop(reply.send(host.answer(question))),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return serving
                        .join()
                        .map_err(|_| io::Error::other("the server has failed"))?;
                }
            }
        }
        Ok(())
    }
}

fn routes() -> Router<Mailbox> {
    let asking = |question: fn() -> Question| get(move |mailbox| ask(mailbox, question()));
    let state =
        |mailbox, Path((_, known)): Path<(String, String)>| ask(mailbox, Question::State { known });
    let with_slash = async |Path(token): Path<String>| Redirect::temporary(&format!("/{token}/"));
    Router::new()
        .route("/{token}", get(with_slash))
        .route("/{token}/", get(Html(assets::INDEX)))
        .route("/{token}/src/{*path}", get(asset))
        .route("/{token}/state/{known}", get(state))
        .route("/{token}/setup", asking(|| Question::Setup))
        .route("/{token}/review", asking(|| Question::Review))
        .route("/{token}/record", asking(|| Question::Record))
        .route("/{token}/act", post(|mailbox, Json(act)| ask(mailbox, Question::Act(act))))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

async fn asset(Path((_, path)): Path<(String, String)>) -> Response {
    match assets::find(&path) {
        Some((kind, text)) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn ask(State(mailbox): State<Mailbox>, question: Question) -> Response {
    let answer = tokio::task::spawn_blocking(move || {
        let (reply, answer) = mpsc::channel();
        mailbox.send((question, reply)).ok()?;
        answer.recv().ok()
    });
    match answer.await.ok().flatten() {
        Some(Answer::Json(value)) => Json(value).into_response(),
        Some(Answer::Unchanged) => StatusCode::NO_CONTENT.into_response(),
        Some(Answer::Stale(state)) => (StatusCode::CONFLICT, Json(state)).into_response(),
        Some(Answer::Refused(reason)) => (StatusCode::UNPROCESSABLE_ENTITY, reason).into_response(),
        Some(Answer::Review(page)) => {
            ([(header::CONTENT_SECURITY_POLICY, REVIEW_POLICY)], Html(page)).into_response()
        }
        Some(Answer::Record(text)) => text.into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}
