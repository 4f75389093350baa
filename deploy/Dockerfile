# Build it from the repository's root: docker build --file deploy/Dockerfile .

FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
# The page that the command serves is bundled with Node.js.
COPY --from=node /usr/local/bin/ /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/ /usr/local/lib/node_modules/
WORKDIR /source
COPY . .
RUN cargo xtask web \
    && ASKPANEL_PAGE_DIR=/source/target/web cargo build --locked --release --package askpanel-cli \
    && mkdir /state

FROM debian:bookworm-slim
COPY --from=build /source/target/release/askpanel /usr/local/bin/askpanel
# Without ASKPANEL_STORE, rounds are kept in a SQLite file in this volume.
COPY --from=build --chown=65534:65534 /state /state
ENV XDG_STATE_HOME=/state
VOLUME /state
USER 65534:65534
EXPOSE 7391
ENTRYPOINT ["askpanel"]
CMD ["serve", "--help"]
