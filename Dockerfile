FROM node:22-bookworm-slim AS assets
WORKDIR /static
COPY static/package.json static/package-lock.json static/.npmrc ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=assets /static/node_modules static/node_modules
# The packages are there already, and this stage has no npm to fetch them again.
RUN make --old-file=static/node_modules/.package-lock.json assets
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w -X main.stampedVersion=$VERSION" -o /eventbook ./cmd/eventbook

FROM debian:bookworm-slim
# Git runs ssh for a source that is reached by it.
# Git refuses a checkout that another user owns, as a mounted one is.
RUN apt-get update \
	&& apt-get install -y --no-install-recommends ca-certificates git openssh-client \
	&& rm -rf /var/lib/apt/lists/* \
	&& useradd --uid 10001 --create-home eventbook \
	&& git config --system --add safe.directory /catalog
COPY --from=build /eventbook /usr/local/bin/eventbook
USER 10001
WORKDIR /catalog
# A published port arrives at the container's own address. EVENTBOOK_AUTH is
# left unset, so the portal refuses to start until it is told who may read.
ENV EVENTBOOK_ADDR=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["eventbook"]
CMD ["serve", "/catalog"]
