# PostgreSQL, NATS, two nodes, and a proxy that ends TLS on both ports. docs/operations.md has the steps.
x-node: &node
  image: farfield
  environment:
    - FARFIELD_DATABASE=postgres://farfield@database/farfield
    - PGPASSWORD=${DATABASE_PASSWORD:?choose a password for the database}
    - FARFIELD_NATS=nats://nats:4222
    - FARFIELD_ALLOW_ORIGIN=https://${PUBLIC_HOST:?give the host name that players will use}
    - FARFIELD_LOG_FORMAT=json
    - FARFIELD_TRUSTED_PROXY=${PROXY_ADDRESS:-172.30.74.2}
    # Long enough for the proxy to see that the node is stopping.
    - FARFIELD_STOP_DELAY=3
    # Each is passed on only if it is set.
    - FARFIELD_SEED
    - FARFIELD_ANONYMOUS
    - FARFIELD_TOKEN_SECRET
    - FARFIELD_PREVIOUS_TOKEN_SECRET
  depends_on:
    database:
      condition: service_healthy
  volumes:
    - backups:/data
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  ulimits:
    nofile: 65536
  stop_grace_period: 15s
  restart: unless-stopped

services:
  database:
    image: postgres:15
    environment:
      - POSTGRES_USER=farfield
      - POSTGRES_PASSWORD=${DATABASE_PASSWORD:?choose a password for the database}
    healthcheck:
      # Over TCP, since the server that first fills the volume answers on its socket too.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, farfield]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
    restart: unless-stopped

  # For presence. It stores nothing, and the nodes serve without it.
  nats:
    image: nats:2.10
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  node1:
    <<: *node
    build:
      context: ..
      dockerfile: docker/Dockerfile

  node2:
    <<: *node
    depends_on:
      node1:
        condition: service_healthy

  proxy:
    image: haproxy:2.6
    # To read a key that only its owner may. It gives up root once it has.
    user: root
    command: [haproxy, -W, -db, -f, /etc/haproxy.cfg, -f, /etc/haproxy-user.cfg]
    environment:
      - STREAM_ADDRESS=:7443
      - HTTP_ADDRESS=:443
      - CERTIFICATE=/run/secrets/certificate
      - NODE1_STREAM=node1:7400
      - NODE1_HTTP=node1:7480
      - NODE2_STREAM=node2:7400
      - NODE2_HTTP=node2:7480
    depends_on: [node1, node2]
    networks:
      default:
        # The nodes believe what comes from this address about who a client is.
        ipv4_address: ${PROXY_ADDRESS:-172.30.74.2}
    ports:
      - "7443:7443"
      - "443:443"
    secrets: [certificate]
    volumes:
      - ./haproxy.cfg:/etc/haproxy.cfg:ro
      - ./haproxy-user.cfg:/etc/haproxy-user.cfg:ro
    ulimits:
      nofile: 65536
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        # The other containers get their addresses from a range that leaves out the proxy's.
        - subnet: ${SUBNET:-172.30.74.0/24}
          ip_range: ${SUBNET_RANGE:-172.30.74.128/25}

secrets:
  certificate:
    file: ${CERTIFICATE_FILE:?give a PEM file with the certificate chain and its key}

volumes:
  backups:
  database:
