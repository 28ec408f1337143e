# One container:  docker compose up -d
# A cluster:      docker compose --profile cluster up -d balancer
# docs/docker.md lists the variables, which can go in a file called .env.
#
# Ports name 0.0.0.0, which is IPv4 alone. Without it Docker would relay IPv6 players too, all from
# one address, so that they would share limits and bans. deploy/ipv6.yml lets them in as themselves.
# The page is on loopback alone, since it needs a reverse proxy for TLS: see docs/browser.md.

x-mazehall: &mazehall
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

x-node: &node
  <<: *mazehall
  profiles: [cluster]
  networks: [cluster]
  stop_grace_period: 200s # rounds get 180 s to end
  volumes:
    - ./deploy:/etc/mazehall:ro
  environment:
    MAZEHALL_ADMIN_KEYS: /etc/mazehall/authorized_keys
    MAZEHALL_PUBLIC_ADDRESS: ${PUBLIC_HOST:-localhost}:${CLUSTER_SSH_PORT:-2224}
    MAZEHALL_WEB_PORT: 2280
    MAZEHALL_PUBLIC_URL: ${PUBLIC_URL:-}
    MAZEHALL_WEB_PROXIES: ${WEB_PROXIES:-off}
    MAZEHALL_METRICS_HOST: 0.0.0.0
    # Whichever range Docker gives the internal network. No player can reach a node directly.
    MAZEHALL_PROXY_PROTOCOL: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    MAZEHALL_REDIS_URL: redis://:${VALKEY_PASSWORD:-}@valkey:6379/0
    MAZEHALL_DATABASE_URL: postgresql://mazehall@postgres/mazehall
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }

services:
  mazehall:
    <<: *mazehall
    stop_grace_period: 20s
    ports:
      - "0.0.0.0:${SSH_PORT:-2222}:2222"
      - "0.0.0.0:${TELNET_PORT:-2323}:2323"
      - "127.0.0.1:${WEB_PORT:-2280}:2280"
    volumes:
      - data:/data
      # The folder and not the file, which may be missing, or be replaced by an editor.
      - ./deploy:/etc/mazehall:ro
    environment:
      MAZEHALL_ADMIN_KEYS: /etc/mazehall/authorized_keys
      MAZEHALL_PUBLIC_ADDRESS: ${PUBLIC_HOST:-localhost}:${SSH_PORT:-2222}
      MAZEHALL_WEB_PORT: 2280
      MAZEHALL_PUBLIC_URL: ${PUBLIC_URL:-}
      MAZEHALL_WEB_PROXIES: ${WEB_PROXIES:-off}

  balancer:
    image: haproxy:3.0-alpine
    profiles: [cluster]
    restart: unless-stopped
    networks: [default, cluster]
    ulimits:
      nofile: 65536
    ports:
      - "0.0.0.0:${CLUSTER_SSH_PORT:-2224}:2222"
      - "0.0.0.0:${CLUSTER_TELNET_PORT:-2324}:2323"
      - "127.0.0.1:${CLUSTER_WEB_PORT:-2281}:2280"
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on: [node1, node2]

  node1: *node
  node2: *node

  # Neither engine starts without its password. Compose can't be the one to insist, since it would
  # then ask for the passwords of a host who runs one container.
  postgres:
    image: postgres:17-alpine
    profiles: [cluster]
    restart: unless-stopped
    networks: [cluster]
    volumes:
      - postgres:/var/lib/postgresql/data
    environment:
      POSTGRES_USER: mazehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, mazehall]
      interval: 2s
      retries: 30

  valkey:
    image: valkey/valkey:8-alpine
    profiles: [cluster]
    restart: unless-stopped
    networks: [cluster]
    user: valkey
    environment:
      VALKEY_PASSWORD: ${VALKEY_PASSWORD:-}
    command:
      - sh
      - -c
      - >-
        exec valkey-server --requirepass "$${VALKEY_PASSWORD:?set it in .env}"
        --save "" --maxmemory 512mb --maxmemory-policy volatile-lru
    healthcheck:
      test: [CMD-SHELL, 'REDISCLI_AUTH="$$VALKEY_PASSWORD" valkey-cli ping | grep -q PONG']
      interval: 2s
      retries: 30

networks:
  cluster:
    internal: true

volumes:
  data:
    name: mazehall-data
  postgres:
