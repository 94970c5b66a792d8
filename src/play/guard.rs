//! Who may talk to the server: a page of its own, on this machine, that has its token.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};

/// A page that stays open outlives so many restarts.
const EARLIER_TOKENS: usize = 7;
/// The time that a browser has to start.
const TICKET_LIFE: Duration = Duration::from_secs(120);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The secret with which every address starts. A record keeps only its hash, so a restarted server
/// knows the pages that are still open, and the record can be shared.
#[derive(Clone)]
pub(crate) struct Tokens {
    pub(crate) fresh: String,
    /// Of all that are accepted, the fresh one first.
    pub(crate) hashes: Vec<String>,
    /// The hash of a ticket that has not been used, and when it was made.
    ticket: Arc<Mutex<Option<(String, Instant)>>>,
}

impl Tokens {
    pub(crate) fn new(earlier_hashes: &[String]) -> Result<Self, getrandom::Error> {
        let fresh = secret()?;
        let earlier = earlier_hashes.iter().take(EARLIER_TOKENS).cloned();
        let hashes = [hash(&fresh)].into_iter().chain(earlier).collect();
        Ok(Self { fresh, hashes, ticket: Arc::default() })
    }

    /// A secret that leads to the token once. Other users of the machine can read the command line
    /// that starts a browser, so that gets this in place of the token.
    pub(crate) fn ticket(&self) -> Result<String, getrandom::Error> {
        let ticket = secret()?;
        let mut kept = self.ticket.lock().unwrap_or_else(PoisonError::into_inner);
        *kept = Some((hash(&ticket), Instant::now()));
        Ok(ticket)
    }

    fn redeems(&self, ticket: &str) -> bool {
        let mut kept = self.ticket.lock().unwrap_or_else(PoisonError::into_inner);
        let used = kept.take_if(|(known, _)| *known == hash(ticket));
        used.is_some_and(|(_, made)| made.elapsed() < TICKET_LIFE)
    }
}

fn secret() -> Result<String, getrandom::Error> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

fn hash(token: &str) -> String {
    Sha256::digest(token)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) async fn guard(
    State(tokens): State<Arc<Tokens>>,
    request: Request,
    next: Next,
) -> Response {
    let forbidden = |reason| (StatusCode::FORBIDDEN, reason).into_response();
    let token = request.uri().path().split('/').nth(1).unwrap_or_default();
    let mut response = match foreign(&request) {
        Some(reason) => forbidden(reason),
        None if tokens.hashes.contains(&hash(token)) => next.run(request).await,
        None if tokens.redeems(token) => {
            Redirect::to(&format!("/{}/", tokens.fresh)).into_response()
        }
        None => {
            forbidden("This address lacks the token. Open the one that Bellwether has printed.")
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Why a request does not come from a page of this server's, if it does not.
fn foreign(request: &Request) -> Option<&'static str> {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Any port will do, for the sake of `ssh -L`. It is by a name that another site would get in.
    let name = host.split_once(':').map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost"].contains(&name) {
        Some("Bellwether answers only to the hosts 127.0.0.1 and localhost.")
    } else if headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"))
    {
        Some("Bellwether answers no page of another origin.")
    } else {
        None
    }
}
