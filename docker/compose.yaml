# One node, with its world in a volume: docker compose -f docker/compose.yaml up -d
# Nothing here is encrypted, so the ports are published on loopback unless PUBLISH_ON says otherwise.
services:
  farfield:
    image: farfield
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      # Each is passed on only if it is set.
      - FARFIELD_SEED
      - FARFIELD_ANONYMOUS
      - FARFIELD_TOKEN_SECRET
      - FARFIELD_PREVIOUS_TOKEN_SECRET
    ports:
      - "${PUBLISH_ON:-127.0.0.1}:7400:7400"
      - "${PUBLISH_ON:-127.0.0.1}:7480:7480"
    volumes:
      - world:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    ulimits:
      nofile: 65536
    stop_grace_period: 15s
    restart: unless-stopped

volumes:
  world:
