# Two private Hexhall nodes on Postgres and NATS, behind a load balancer on port 8080.
#
#   docker compose -f config/cluster.compose.yml up -d
#   docker compose -f config/cluster.compose.yml exec node1 hexhall invite

name: hexhall-cluster

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-node: &node
  <<: *service
  build: ..
  env_file:
    - { path: .env, required: false }
  environment:
    HEXHALL_BIND: "[::]:8080"
    HEXHALL_DATABASE: postgres://hexhall@postgres/hexhall?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:-hexhall}
    HEXHALL_NATS: nats://nats:4222
    HEXHALL_PRIVATE: ${HEXHALL_PRIVATE:-true}
    HEXHALL_TRUSTED_PROXIES: ${HEXHALL_NETWORK:-10.213.88}.2,fd68:6578:6861:88::2
  # A node keeps nothing of its own.
  tmpfs: [/data]
  networks: [front, back]
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_healthy }
  healthcheck:
    test: [CMD, hexhall, health]
    interval: 5s
    timeout: 5s
    start_period: 30s
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node1: *node
  node2: *node

  balancer:
    <<: *service
    image: docker.io/library/caddy:2-alpine
    ports: ["${HEXHALL_PORT:-8080}:8080"]
    volumes:
      - ./cluster.Caddyfile:/etc/caddy/Caddyfile:ro
    networks:
      front:
        ipv4_address: ${HEXHALL_NETWORK:-10.213.88}.2
        ipv6_address: fd68:6578:6861:88::2
    depends_on: [node1, node2]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  postgres:
    <<: *service
    image: docker.io/library/postgres:17-alpine
    environment:
      # From version 18 the image has another default.
      PGDATA: /pgdata
      POSTGRES_USER: hexhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-hexhall}
    volumes:
      - postgres:/pgdata
    networks: [back]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hexhall]
      interval: 5s
      timeout: 5s
      start_period: 60s
    stop_grace_period: 60s
    shm_size: 256m

  nats:
    <<: *service
    image: docker.io/library/nats:2-alpine
    command: [nats-server, --http_port, "8222"]
    networks: [back]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      timeout: 5s

networks:
  front:
    # Otherwise Docker relays visitors who come by IPv6, and all of them seem to have its address.
    enable_ipv6: true
    ipam:
      config:
        # The nodes get addresses from the upper half, so neither can take the balancer's.
        - subnet: ${HEXHALL_NETWORK:-10.213.88}.0/24
          ip_range: ${HEXHALL_NETWORK:-10.213.88}.128/25
          gateway: ${HEXHALL_NETWORK:-10.213.88}.1
        - subnet: fd68:6578:6861:88::/64
          ip_range: fd68:6578:6861:88::100/120
  back:
    internal: true

volumes:
  postgres:
