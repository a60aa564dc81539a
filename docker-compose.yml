# A private Hexhall server on Postgres. Nothing here needs editing; options go in .env (see .env.example).
#
#   docker compose up -d
#   docker compose exec hexhall hexhall invite

name: hexhall

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

services:
  hexhall:
    <<: *service
    build: .
    env_file:
      - { path: .env, required: false }
    environment:
      HEXHALL_BIND: "[::]:8080"
      # Nothing else is on the network between the two.
      HEXHALL_DATABASE: ${HEXHALL_DATABASE:-postgres://hexhall@postgres/hexhall?sslmode=disable}
      # Kept out of the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-hexhall}
      HEXHALL_PRIVATE: ${HEXHALL_PRIVATE:-true}
      HEXHALL_PUBLIC_URL: ${HEXHALL_PUBLIC_URL:-${HEXHALL_DOMAIN:+https://}${HEXHALL_DOMAIN:-}}
      # Caddy alone. Strangers can arrive from the network's gateway, so the whole range would be too much.
      HEXHALL_TRUSTED_PROXIES: ${HEXHALL_TRUSTED_PROXIES:-${HEXHALL_NETWORK:-10.213.87}.2,fd68:6578:6861:87::2}
    ports:
      # With a domain, other machines come in through Caddy only.
      - "${HEXHALL_DOMAIN:+127.0.0.1:}${HEXHALL_PORT:-8080}:8080"
    volumes:
      - data:/data
    networks: [front, database]
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      test: [CMD, hexhall, health]
      interval: 10s
      timeout: 5s
      start_period: 30s
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    <<: *service
    # Another major version cannot open this one's files: see "Upgrade" in docs/hosting/operating.md.
    image: docker.io/library/postgres:17-alpine
    environment:
      # From version 18 the image has another default.
      PGDATA: /pgdata
      POSTGRES_USER: hexhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-hexhall}
    volumes:
      - postgres:/pgdata
    networks: [database]
    healthcheck:
      # Over TCP, since a passing server answers on the socket while the database is first made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hexhall]
      interval: 5s
      timeout: 5s
      start_period: 60s
    stop_grace_period: 60s
    shm_size: 256m

  caddy:
    <<: *service
    profiles: [https]
    image: docker.io/library/caddy:2-alpine
    environment:
      HEXHALL_DOMAIN: ${HEXHALL_DOMAIN:-localhost}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./config/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks:
      front:
        ipv4_address: ${HEXHALL_NETWORK:-10.213.87}.2
        ipv6_address: fd68:6578:6861:87::2
    depends_on: [hexhall]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 30s
      timeout: 5s

networks:
  front:
    # Otherwise Docker relays visitors who come by IPv6, and all of them seem to have its address.
    enable_ipv6: true
    ipam:
      config:
        # Other containers get addresses from the upper half, so none can take Caddy's.
        - subnet: ${HEXHALL_NETWORK:-10.213.87}.0/24
          ip_range: ${HEXHALL_NETWORK:-10.213.87}.128/25
          gateway: ${HEXHALL_NETWORK:-10.213.87}.1
        - subnet: fd68:6578:6861:87::/64
          ip_range: fd68:6578:6861:87::100/120
  database:
    internal: true

volumes:
  data:
  postgres:
  caddy:
