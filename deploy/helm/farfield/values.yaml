# docs/kubernetes.md has the steps. No password goes here: values only name Secrets of yours.

# Required: an image of docker/Dockerfile, such as registry.example/farfield:1.
image: ""
imagePullSecrets: []

# Flags of `farfield serve`, less their dashes. A list repeats its flag.
#   seed: Andromeda
#   keep-log: 30d
#   allow-origin: [https://game.example]
settings: {}

# Names of Secrets, in the same namespace.
secrets:
  # With the key `url`. It puts the world in PostgreSQL, in place of a volume.
  database: ""
  # With the key `url`. Several nodes need it, so that their players see each other.
  nats: ""
  # With the key `secret`, and `previous` while you rotate it. Without it, the world draws its own.
  token: ""
  # Each of these is a folder, /secrets/NAME: for a world's TOML, a sign-in's keys or a database's CA.
  files: []

# More than one needs secrets.database and secrets.nats.
nodes: 1

# The server fits its threads and its memory to these limits, so both are required.
resources:
  requests: { cpu: "1", memory: 3Gi }
  limits: { cpu: "2", memory: 3Gi }

# For the world, unless it is in PostgreSQL. Use a block device, not NFS.
volume:
  size: 10Gi
  # Empty for the cluster's default.
  storageClass: ""
  # A claim of yours, in place of a new one.
  existingClaim: ""

backup:
  enabled: true
  # In UTC.
  schedule: "17 3 * * *"
  keep: 7
  # Replays each new backup's log. One that fails is not kept, and no older one is deleted.
  verify: true
  # For a backup or a restore.
  deadlineSeconds: 7200
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { cpu: "1", memory: 2Gi }
  # It needs room for `keep` copies of the world, and two more.
  volume:
    size: 90Gi
    storageClass: ""
    existingClaim: ""

# The name of a backup. While it is set, the nodes are stopped, and each upgrade restores it.
restore: ""

# Both ports, 7400 for the stream and 7480 for HTTP, are unencrypted and stay inside the cluster.
service:
  annotations: {}

# Publishes the explorer and /v1, WebSocket included, but not the metrics.
ingress:
  # Empty for no Ingress.
  host: ""
  # Required with a host: a Secret of the type kubernetes.io/tls.
  tlsSecret: ""
  className: ""
  annotations: {}

# These need the Prometheus Operator.
prometheus:
  podMonitor: false
  # --set-file prometheus.rules=deploy/prometheus/alerts.yaml
  rules: ""
  # What your Prometheus selects them by.
  labels: {}

# For the nodes' pods.
podAnnotations: {}

# For all pods. Any user but root works; null leaves one for the cluster to choose.
podSecurityContext:
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
nodeSelector: {}
tolerations: []
