//! Who may talk to the server: a page of its own, on this machine, that has its token.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

/// A page that stays open outlives so many restarts.
const EARLIER_TOKENS: usize = 7;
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
    pub(super) fresh: String,
    /// Of all that are accepted, the fresh one first.
    pub(super) hashes: Vec<String>,
}

impl Tokens {
    pub(crate) fn new(earlier_hashes: &[String]) -> Result<Self, getrandom::Error> {
        let fresh = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let earlier = earlier_hashes.iter().take(EARLIER_TOKENS).cloned();
        Ok(Self { hashes: [hash(&fresh)].into_iter().chain(earlier).collect(), fresh })
    }
}

fn hash(token: &str) -> String {
    Sha256::digest(token)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) async fn guard(
    State(tokens): State<Arc<Tokens>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match refusal(&tokens, &request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn refusal(tokens: &Tokens, request: &Request) -> Option<&'static str> {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Any port will do, for the sake of `ssh -L`. It is by a name that another site would get in.
    let name = host.split_once(':').map_or(host, |(name, _)| name);
    let token = request.uri().path().split('/').nth(1).unwrap_or_default();
    if !["127.0.0.1", "localhost"].contains(&name) {
        Some("Bellwether answers only to the hosts 127.0.0.1 and localhost.")
    } else if headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"))
    {
        Some("Bellwether answers no page of another origin.")
    } else if !tokens.hashes.contains(&hash(token)) {
        Some("This address lacks the token. Open the one that `bellwether play` has printed.")
    } else {
        None
    }
}
