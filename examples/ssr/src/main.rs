//! The server. `cargo xtask ssr` builds both halves and runs it.

use askpanel_ssr_example::App;
use axum::Router;
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use tokio::net::TcpListener;

fn shell(options: LeptosOptions) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <title>"askpanel, rendered on a server"</title>
                <HydrationScripts options />
            </head>
            <body><App /></body>
        </html>
    }
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let options = LeptosOptions::builder().output_name("app").site_root("target/ssr").build();
    let page = options.clone();
    let app = Router::new()
        .leptos_routes(&options, generate_route_list(App), move || shell(page.clone()))
        .fallback(file_and_error_handler(|_| "Not found"))
        .with_state(options);
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    eprintln!("http://{}/", listener.local_addr()?);
    axum::serve(listener, app).await
}
