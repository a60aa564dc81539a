FROM docker.io/library/rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock ./
COPY crates crates
# The binary embeds the default settings, the migrations and the web client.
COPY config/hexhall.toml config/
COPY migrations migrations
COPY web web
RUN cargo build --release --locked --package hexhall \
    && install --strip target/release/hexhall /usr/local/bin/hexhall

FROM docker.io/library/debian:bookworm-slim
RUN groupadd --gid 10001 hexhall \
    && useradd --uid 10001 --gid hexhall --home-dir /data --no-log-init --shell /usr/sbin/nologin hexhall \
    && install -d -o hexhall -g hexhall -m 700 /data
# For NATS over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /usr/local/bin/hexhall /usr/local/bin/
USER 10001:10001
# The default database is a file in the working folder.
WORKDIR /data
VOLUME /data
ENV HEXHALL_BIND=0.0.0.0:8080 HEXHALL_PRIVATE=true
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["hexhall", "health"]
ENTRYPOINT ["hexhall"]
CMD ["serve"]
