//! HTTP: who may ask, how much, and the page's files.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::json;
use tokio::sync::Semaphore;

use super::{BODY_BYTES, Workbench};
use crate::error::{Error, ErrorKind, Result};
use crate::threads::STACK_BYTES;

macro_rules! page {
    ($($file:literal)*) => { &[$(($file, include_str!(concat!("page/", $file))),)*] };
}

const PAGE: &[(&str, &str)] = page!(
    "index.html" "style.css" "api.js" "board.js" "brushes.js" "chart.js" "dom.js" "editor.js" "evolve.js" "gestures.js"
    "gallery.js" "heat.js" "history.js" "main.js" "mapfiles.js" "messages.js" "mind.js" "play.js" "player.js"
    "recipe.js" "replay.js" "race.js" "recovery.js"
    "refresh.js" "search.js" "settings.js" "shelf.js" "shelves.js" "source.js" "state.js" "trail.js" "tree.js" "walk.js"
    "words.js"
);

/// Requests that are worked on at once.
const REQUESTS: usize = 8;
static PLACES: Semaphore = Semaphore::const_new(REQUESTS);

const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

/// A workbench that has its port.
pub(crate) struct Server {
    listener: TcpListener,
    workbench: Arc<Workbench>,
}

impl Server {
    pub fn bind(port: u16, folder: &Path) -> Result<Self> {
        let workbench = Arc::new(Workbench::new(folder)?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            Error::machine(format!("cannot listen on port {port}: {cause}"))
                .with_help("choose another port, or 0 for any")
                .suggesting("port", 0)
        })?;
        Ok(Self { listener, workbench })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.listener.local_addr().map_or(0, |address| address.port()))
    }

    /// Serves until the flag is raised, and then lets a running evolution save its results.
    pub fn serve(self, stop: &AtomicBool) -> Result<()> {
        let failed = |cause| Error::machine(format!("cannot serve the page: {cause}"));
        let router = Router::new().fallback(respond).with_state(self.workbench.clone());
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .build()
            .map_err(failed)?;
        let served = runtime.block_on(async {
            self.listener.set_nonblocking(true)?;
            let listener =
                axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(self.listener)?, |stream| {
                    // Otherwise a small answer can wait 40 ms for an acknowledgement.
                    _ = stream.set_nodelay(true);
                });
            tokio::spawn(axum::serve(listener, router).into_future());
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        });
        runtime.shutdown_background();
        self.workbench.evolution.stop();
        served.map_err(failed)
    }
}

async fn respond(State(workbench): State<Arc<Workbench>>, request: Request) -> Response {
    let path = request.uri().path().to_owned();
    let mut response = match (request.method().clone(), path.strip_prefix("/api/")) {
        _ if !is_local(request.headers()) => {
            refusal(StatusCode::FORBIDDEN, "the workbench answers only its own page, at 127.0.0.1 or localhost")
        }
        (Method::POST, Some(route)) => answer(workbench, route.to_owned(), request).await,
        (Method::GET | Method::HEAD, None) => file(path.trim_start_matches('/')),
        _ => refusal(StatusCode::METHOD_NOT_ALLOWED, "GET the page, and POST to /api/"),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A foreign `Host` is a site that has pointed its name at this machine; a foreign `Origin` is another site's script.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost")
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

fn file(name: &str) -> Response {
    let name = if name.is_empty() { "index.html" } else { name };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    match PAGE.iter().find(|file| file.0 == name) {
        Some(file) => ([(header::CONTENT_TYPE, kind)], file.1).into_response(),
        None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
    }
}

/// A handler is dropped when its connection closes, and this then raises a flag for the work that it began.
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn answer(workbench: Arc<Workbench>, route: String, request: Request) -> Response {
    let Ok(place) = PLACES.try_acquire() else {
        return refusal(
            StatusCode::TOO_MANY_REQUESTS,
            &format!("the workbench is at its limit of {REQUESTS} requests at once"),
        );
    };
    let Ok(body) = axum::body::to_bytes(request.into_body(), BODY_BYTES).await else {
        return refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("the request is over the limit of {} MiB", BODY_BYTES >> 20),
        );
    };
    let waiting = Waiting(Arc::default());
    let is_dropped = waiting.0.clone();
    // The work keeps its place even if the page has stopped waiting for it.
    match tokio::task::spawn_blocking(move || (workbench.answer(&route, &body, &is_dropped), place).0).await {
        Ok(Some(Ok(answer))) => Json(answer).into_response(),
        Ok(Some(Err(error))) => {
            // A mistake in a tree or a map is an ordinary answer, which a browser should not log as a fault.
            let status =
                if error.kind() == ErrorKind::Input { StatusCode::OK } else { StatusCode::INTERNAL_SERVER_ERROR };
            let answer = json!({
                "error": error.explained(), "file": error.file().map(Path::to_string_lossy), "line": error.line(),
                "column": error.column(), "suggestions": error.suggestions(),
                "notes": error.notes().iter().map(|note| &note.text).collect::<Vec<_>>(),
            });
            (status, Json(answer)).into_response()
        }
        Ok(None) => refusal(StatusCode::NOT_FOUND, "there is no such route"),
        Err(cause) => refusal(StatusCode::INTERNAL_SERVER_ERROR, &cause.to_string()),
    }
}

fn refusal(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": message }))).into_response()
}
