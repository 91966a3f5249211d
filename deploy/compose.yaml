# A club on PostgreSQL and Redis, for a reverse proxy on the same host.
# Its settings, and POSTGRES_PASSWORD (letters and digits), go in a file named .env beside this one.
name: ginclub

x-club: &club
  build: { context: .., dockerfile: deploy/Dockerfile }
  env_file: .env
  environment:
    DATABASE_URL: postgres://ginclub:${POSTGRES_PASSWORD:?Set it in .env}@postgres/ginclub
    CELERY_BROKER_URL: redis://redis:6379/0
    GINCLUB_DATA: /data
    GINCLUB_PROXIES: 172.30.71.1 # the host, as the containers see it
  volumes: [data:/data]
  init: true
  restart: unless-stopped
  depends_on:
    web: { condition: service_healthy } # it migrates

services:
  web:
    <<: *club
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    # Not /healthz, which also waits for the clock, and so for the worker and beat.
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8000))"]
      interval: 10s
      start_period: 10m

  worker:
    <<: *club
    command: celery -A ginclub worker

  beat:
    <<: *club
    command: celery -A ginclub beat

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: ginclub
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, ginclub]
      interval: 5s

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # it holds nothing that must last
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.71.0/24, gateway: 172.30.71.1 }]

volumes:
  data:
  postgres:
