# Neo4j, a worker and the explorer, over one library. See docs/deployment.md.
name: spolia

x-spolia: &spolia
  build: .
  init: true
  depends_on:
    neo4j:
      condition: service_healthy
  volumes:
    - library:/library
    - models:/home/spolia/.cache
    - ${SPOLIA_SOURCES:-./sources}:/sources:ro

x-database: &database
  NEO4J_URI: bolt://neo4j:7687
  NEO4J_USERNAME: neo4j
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose one of at least 8 characters, and put it in .env}

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose one of at least 8 characters, and put it in .env}
      NEO4J_server_http_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_db_memory_transaction_max: 1g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      # Start again after a full disk, without the transaction that failed.
      NEO4J_internal_dbms_tx__log_fail__on__corrupted__log__files: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      # In the environment, the password stays out of the process list.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"
      interval: 30s
      timeout: 20s
      start_period: 2m

  # docker compose run --rm worker ingest /sources/prints
  worker:
    <<: *spolia
    command: [status]
    environment: *database

  ui:
    <<: *spolia
    restart: unless-stopped
    command: [ui, --address, 0.0.0.0, --port, "8501", --no-browser]
    environment:
      <<: *database
      SPOLIA_UI_PASSWORD: ${SPOLIA_UI_PASSWORD:-} # without one, the explorer is read-only
    ports:
      - 127.0.0.1:8501:8501
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8501/_stcore/health")
      interval: 30s
      timeout: 10s
      start_period: 1m

volumes:
  graph:
  library:
  models:
