# Two replicas on one Postgres, behind nginx. docs/guides/hosting.md says what goes into the .env file beside this one.
name: askpanel

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  command:
    - serve
    - --host=0.0.0.0
    - --public-url=${PUBLIC_URL:-http://localhost:8080}
  environment:
    ASKPANEL_API_KEY: ${ASKPANEL_API_KEY:?set it in .env}
    ASKPANEL_PREVIOUS_API_KEY: ${ASKPANEL_PREVIOUS_API_KEY:-}
    ASKPANEL_WEBHOOK_SECRET: ${ASKPANEL_WEBHOOK_SECRET:-}
    # This connection stays within the compose network.
    ASKPANEL_STORE: postgres://askpanel:${POSTGRES_PASSWORD:?set it in .env}@postgres/askpanel?sslmode=disable
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped

services:
  askpanel-1: *replica
  askpanel-2: *replica

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: askpanel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=askpanel]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

  proxy:
    image: nginx:1.28-alpine
    ports:
      # It speaks plain HTTP, so only this machine may reach it until TLS is in front.
      - 127.0.0.1:8080:8080
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      askpanel-1: { condition: service_started, restart: true }
      askpanel-2: { condition: service_started, restart: true }
    restart: unless-stopped

volumes:
  postgres:
