# A site for a large class. Put NESTMARK_URL and any other settings in .env; docs/administrators.md has the steps.
# PostgreSQL has no network and no password: it is reached through a socket in a volume that only Nestmark mounts.
x-unprivileged: &unprivileged
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-nestmark: &nestmark
  <<: *unprivileged
  build: .
  user: "10001"
  init: true
  volumes: ["data:/data", "postgres-socket:/var/run/postgresql"]
  environment:
    NESTMARK_DATA_DIR: /data
    NESTMARK_DATABASE_URL: postgres://nestmark@/nestmark?host=/var/run/postgresql
    NESTMARK_REDIS_URL: redis://redis:6379/0
    NESTMARK_HEARTBEAT_FILE: /tmp/heartbeat
    NESTMARK_URL: ${NESTMARK_URL:-}
    NESTMARK_LOG_LEVEL: ${NESTMARK_LOG_LEVEL:-WARNING}
    NESTMARK_LEASE_SECONDS: ${NESTMARK_LEASE_SECONDS:-15}
    NESTMARK_METRICS_TOKEN: ${NESTMARK_METRICS_TOKEN:-}
    NESTMARK_EMAIL_URL: ${NESTMARK_EMAIL_URL:-}
    NESTMARK_EMAIL_FROM: ${NESTMARK_EMAIL_FROM:-}
    NESTMARK_OIDC_URL: ${NESTMARK_OIDC_URL:-}
    NESTMARK_OIDC_NAME: ${NESTMARK_OIDC_NAME:-}
    NESTMARK_OIDC_CLIENT_ID: ${NESTMARK_OIDC_CLIENT_ID:-}
    NESTMARK_OIDC_CLIENT_SECRET: ${NESTMARK_OIDC_CLIENT_SECRET:-}
    NESTMARK_OIDC_USERNAME_CLAIM: ${NESTMARK_OIDC_USERNAME_CLAIM:-}
  depends_on:
    prepare: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-heartbeat: &heartbeat
  test: ["CMD-SHELL", "find \"$$NESTMARK_HEARTBEAT_FILE\" -mmin -3 | grep -q ."]
  interval: 30s
  start_period: 60s

services:
  prepare:
    <<: *nestmark
    command: [nestmark, prepare]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *nestmark
    command: [nestmark, web, --bind, "0.0.0.0:8000"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health/ready/')"]
      interval: 15s
      start_period: 30s

  worker:
    <<: *nestmark
    command: [nestmark, worker]
    healthcheck: *heartbeat

  sweep:
    <<: *nestmark
    command: [nestmark, sweep]
    healthcheck: *heartbeat

  postgres:
    <<: *unprivileged
    image: postgres:15-bookworm
    user: postgres
    network_mode: none
    shm_size: 256m
    environment:
      POSTGRES_USER: nestmark
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: ["postgres:/var/lib/postgresql/data", "postgres-socket:/var/run/postgresql"]
    healthcheck:
      # Over TCP, because the server that runs while the database is first made answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, nestmark]
      interval: 5s
      retries: 12

  redis:
    <<: *unprivileged
    image: redis:7-bookworm
    user: redis
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
  postgres-socket:
