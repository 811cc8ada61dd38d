# POSTGRES_PASSWORD=... PHOTOS=/path/to/photos docker compose up
x-classtag: &classtag
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://classtag:${POSTGRES_PASSWORD:?choose a password of letters and digits}@postgres/classtag
    REDIS_URL: redis://redis:6379/0
    CLASSTAG_URL: ${CLASSTAG_URL:-}
  volumes:
    - data:/data
    - ${PHOTOS:?name the folder of your photos}:/photos:ro
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *classtag
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
  worker:
    <<: *classtag
    command: [worker]
    deploy:
      replicas: 2
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: classtag
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, classtag]
      interval: 3s
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
