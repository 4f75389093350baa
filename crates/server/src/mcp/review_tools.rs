//! The tools `review_changes` and `review_document`. They read the files themselves, so that the model need
//! not write them out.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use askpanel_core::json::decode;
use askpanel_git::{Changes, Repository, Scope};
use askpanel_reviews::{History, Project, document_request};
use askpanel_system::{Failure, input};
use axum::http::StatusCode;
use rmcp::model::{CustomRequest, ServerRequest};
use serde_json::{Value, json};
use tokio::time::timeout;
use url::Url;

use super::reply::ToolReply;
use super::server::{Context, McpServer};
use crate::api::ApiError;
use crate::rounds::document_title;

const ROOTS_TIMEOUT: Duration = Duration::from_secs(3);

fn to_api_error(failure: Failure) -> ApiError {
    match failure {
        Failure::Invalid(_, report) => ApiError::from_report(StatusCode::BAD_REQUEST, "", report),
        Failure::Other(reason) => ApiError::bad_request(reason),
        _ => ApiError::internal("the review could not be made"),
    }
}

fn text<'a>(arguments: &'a Value, key: &str) -> Result<Option<&'a str>, ApiError> {
    match &arguments[key] {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.as_str()).filter(|text| !text.is_empty())),
        _ => Err(ApiError::bad_request(format!("/{key}: expected a string"))),
    }
}

fn outside(place: &str, folder: &Path) -> ApiError {
    ApiError::bad_request(format!("{place}: expected a path within {}", folder.display()))
}

/// Returns the folders that a tool may read. Relative paths start in the first.
async fn allowed_folders(context: &Context) -> Result<Vec<PathBuf>, ApiError> {
    let here = dunce::canonicalize(".").map_err(ApiError::internal)?;
    let mut roots = Vec::new();
    if json!(context.client_capabilities())["roots"].is_object() {
        let listing =
            context.peer.send_request(ServerRequest::CustomRequest(CustomRequest::new("roots/list", None)));
        let listed = json!(timeout(ROOTS_TIMEOUT, listing).await.ok().and_then(Result::ok));
        let path = |root: &Value| {
            dunce::canonicalize(Url::parse(root["uri"].as_str()?).ok()?.to_file_path().ok()?).ok()
        };
        roots.extend(listed["roots"].as_array().into_iter().flatten().filter_map(path));
    }
    // A host that names roots may have started the server anywhere, so the working folder counts only within a root.
    if roots.is_empty() || roots.iter().any(|root| here.starts_with(root)) {
        roots.insert(0, here);
    }
    Ok(roots)
}

impl McpServer {
    pub(super) async fn review_changes(
        &self,
        arguments: &Value,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        let (rev, folder) =
            (text(arguments, "rev")?.map(str::to_owned), allowed_folders(context).await?.swap_remove(0));
        let paths: Option<Vec<PathBuf>> = serde_json::from_value(arguments["paths"].clone())
            .map_err(|_| ApiError::bad_request("/paths: expected a list of paths"))?;
        let within = |(at, path): (usize, PathBuf)| {
            // `folder` is canonical, but an absolute path may reach it through a symbolic link.
            let resolved =
                dunce::canonicalize(&path).ok().filter(|_| path.is_absolute() && !path.starts_with(&folder));
            let path = resolved.unwrap_or(path);
            let path = path.strip_prefix(&folder).unwrap_or(&path);
            let stays =
                path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            // The `./` keeps git from reading a leading colon as pathspec magic.
            stays
                .then(|| Path::new(".").join(path).into_os_string())
                .ok_or_else(|| outside(&format!("/paths/{at}"), &folder))
        };
        let paths = paths.filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![".".into()]);
        let paths: Vec<OsString> = paths.into_iter().enumerate().map(within).collect::<Result<_, _>>()?;
        let read = move || {
            let repository = Repository::for_paths(&folder, paths, rev.as_deref())?;
            let changes = repository.changes(rev.as_deref().map_or(Scope::Unstaged, Scope::Revision))?;
            Ok((changes, History::of_changes(repository.top(), "", repository.is_of_some_paths())))
        };
        let (Changes { request, left_out, .. }, history) =
            tokio::task::spawn_blocking(read).await.map_err(ApiError::internal)?.map_err(to_api_error)?;
        let Some(request) = request else {
            let left_out = Vec::from_iter(left_out.iter().map(ToString::to_string));
            let next = "There is nothing to review, so nothing was approved.";
            return Ok(ToolReply::Body(
                json!({ "pending": false, "tier": "url", "leftOut": left_out, "next": next }),
            ));
        };
        self.ask_for_approval(request, history, arguments, context).await
    }

    pub(super) async fn review_document(
        &self,
        arguments: &Value,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        let (request, name) = match (text(arguments, "path")?, text(arguments, "markdown")?) {
            (None, Some(markdown)) if self.is_local => {
                let roots = allowed_folders(context).await?;
                // With no path to go by, a document with the same title is the same one.
                let name = document_title(markdown).map(|title| format!("# {title}"));
                (document_request(markdown, Some(&Project { base: roots[0].clone(), roots })), name)
            }
            // A shared server must not show one person what another has said.
            (None, Some(markdown)) => (document_request(markdown, None), None),
            (Some(path), None) if self.is_local => {
                let folders = allowed_folders(context).await?;
                let is_within =
                    |path: &PathBuf| path.is_file() && folders.iter().any(|folder| path.starts_with(folder));
                let missing = || {
                    ApiError::bad_request(format!("/path: expected a file within {}", folders[0].display()))
                };
                let path =
                    dunce::canonicalize(folders[0].join(path)).ok().filter(is_within).ok_or_else(missing)?;
                // This checks the name of a symbolic link's target, not of the link.
                if !input::is_markdown(&path) {
                    return Err(ApiError::bad_request(
                        "/path: expected a Markdown file, named *.md or *.markdown",
                    ));
                }
                let project = Project { base: path.parent().unwrap_or(&path).to_owned(), roots: folders };
                let bytes = input::read_bytes(&path).map_err(to_api_error)?;
                let request = decode(&bytes).and_then(|markdown| document_request(&markdown, Some(&project)));
                (request, Some(path.to_string_lossy().into_owned()))
            }
            (Some(_), None) => {
                return Err(ApiError::bad_request("/path: this server reads no files; give `markdown`"));
            }
            _ => return Err(ApiError::bad_request("expected one of `path` and `markdown`")),
        };
        self.ask_for_approval(
            request.map_err(|report| ApiError::from_report(StatusCode::BAD_REQUEST, "", report))?,
            name.as_deref().and_then(History::of_document),
            arguments,
            context,
        )
        .await
    }
}
