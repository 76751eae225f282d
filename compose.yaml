# Two nodes, Valkey and a proxy: `docker compose up --build`, then open http://localhost:8000. See docs/scaling.md.
name: pato

x-node: &node
  build: .
  environment:
    PATO_STORE: redis://valkey:6379
    # Safe because the nodes publish no port: only the proxy can reach them.
    PATO_TRUSTED_PROXIES: "*"
    PATO_PUBLIC_URL: ${PATO_PUBLIC_URL:-}
  depends_on:
    valkey:
      condition: service_healthy
  networks: [front, back]
  restart: unless-stopped

services:
  node1: *node
  node2: *node

  valkey:
    image: valkey/valkey:9-alpine
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 2s
      retries: 30
    volumes:
      - tables:/data
    networks: [back]
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    ports:
      - "8000:8000"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    # nginx looks the nodes' addresses up when it starts, so it restarts when Compose replaces a node.
    depends_on:
      node1: {condition: service_started, restart: true}
      node2: {condition: service_started, restart: true}
    ulimits:
      nofile: 65536
    networks: [front]
    restart: unless-stopped

networks:
  front:
  back:
    internal: true

volumes:
  tables:
