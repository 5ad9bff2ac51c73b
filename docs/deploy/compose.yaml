# Two replicas behind nginx, at https://docs.example.com/catalog/.
# Beside this file: tls/cert.pem, tls/key.pem, and a .env with the three variables below.
x-replica: &replica
  build: ../..
  restart: unless-stopped
  volumes:
    - ${CONTRACTS:?the folder of a checkout}:/catalog:ro
  environment:
    EVENTBOOK_BASE_URL: https://docs.example.com/catalog/
    EVENTBOOK_LOG_FORMAT: json
    EVENTBOOK_AUTH: oidc
    EVENTBOOK_OIDC_ISSUER: https://login.example.com
    EVENTBOOK_OIDC_CLIENT_ID: eventbook
    EVENTBOOK_OIDC_CLIENT_SECRET: ${CLIENT_SECRET:?from the provider}
    EVENTBOOK_ALLOW_GROUP: engineering
    EVENTBOOK_SESSION_SECRET: ${SESSION_SECRET:?from openssl rand -hex 32}

services:
  eventbook-1: *replica
  eventbook-2: *replica
  nginx:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [eventbook-1, eventbook-2]
    ports: ["443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/nginx/tls:ro
