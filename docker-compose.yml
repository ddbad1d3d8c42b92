# docker compose up --build --wait          start it, at http://127.0.0.1:8000
# docker compose up --wait --scale worker=4 add workers
name: antheap

x-antheap: &antheap
  build: .
  environment:
    ANTHEAP_ES_URL: http://elasticsearch:9200
    ANTHEAP_REDIS_URL: redis://redis:6379
    # No keys, because the API is published on loopback alone. Add keys before you change that.
    ANTHEAP_PUBLIC: "true"
    ANTHEAP_WORKERS: "1"
  depends_on:
    elasticsearch: {condition: service_healthy}
    redis: {condition: service_healthy}
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 40s
  restart: unless-stopped

x-patience: &patience
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 2m

services:
  api:
    <<: *antheap
    command: [serve]
    ports: ["127.0.0.1:${ANTHEAP_PORT:-8000}:8000"]
    healthcheck:
      <<: *patience
      # Readiness: it fails while the engine, Redis or the workers are away.
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/ready')"]

  worker:
    <<: *antheap
    command: [worker]
    healthcheck:
      <<: *patience
      interval: 30s # each check loads the code
      timeout: 15s
      # This container reaches Redis, and both queues are served, by it or by another.
      test:
        - CMD
        - python
        - -c
        - from service import backend, readiness; readiness.check_workers(backend.load_backend())

  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:9.1.5
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false" # only this file's containers can reach it
      xpack.ml.enabled: "false"
      ES_JAVA_OPTS: -Xms2g -Xmx2g
    volumes: ["indices:/usr/share/elasticsearch/data"]
    healthcheck:
      <<: *patience
      test: [CMD, curl, -fs, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=3s"]
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    # It saves on a clean stop, so that the caches are still warm after a restart. A failed save
    # must not stop writes: all that it holds can be recomputed.
    command: [redis-server, --save, "3600 1", --stop-writes-on-bgsave-error, "no"]
    volumes: ["cache:/data"]
    healthcheck:
      <<: *patience
      test: [CMD, redis-cli, ping]
    restart: unless-stopped

volumes:
  indices:
  cache:
