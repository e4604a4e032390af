{{- $shared := .Values.secrets.database -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "farfield.metadata" (list . "node" "") | nindent 2 }}
spec:
  replicas: {{ if .Values.restore }}0{{ else }}{{ int .Values.nodes }}{{ end }}
  strategy:
    {{- if $shared }}
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
    {{- else }}
    # One server uses a folder at a time.
    type: Recreate
    {{- end }}
  selector:
    matchLabels:
      {{- include "farfield.selector" (list . "node") | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "farfield.selector" (list . "node") | nindent 8 }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      {{- include "farfield.pod" . | nindent 6 }}
      # The stop delay, the 10 s that stopping may take, and 5 to spare.
      terminationGracePeriodSeconds: 20
      {{- if $shared }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "farfield.selector" (list . "node") | nindent 14 }}
      {{- end }}
      containers:
        - name: farfield
          {{- include "farfield.container" . | nindent 10 }}
          args:
            - serve
            {{- range $flag, $value := .Values.settings }}
            {{- range kindIs "slice" $value | ternary $value (list $value) }}
            {{- /* toJson, since a large number would otherwise be printed with an exponent. */}}
            - {{ include "farfield.literal" (printf "--%s=%s" $flag (kindIs "string" . | ternary . (toJson .))) }}
            {{- end }}
            {{- end }}
          env:
            {{- include "farfield.world" . | nindent 12 }}
            # As variables, these win over a [server] table.
            - { name: FARFIELD_PORT, value: "7400" }
            - { name: FARFIELD_HTTP_PORT, value: "7480" }
            # Time for proxies to turn to the other nodes.
            - { name: FARFIELD_STOP_DELAY, value: "{{ if $shared }}5{{ else }}0{{ end }}" }
            - { name: FARFIELD_LOG_FORMAT, value: json }
            {{- with .Values.secrets.nats }}
            - name: FARFIELD_NATS
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: url }
            {{- end }}
            {{- with .Values.secrets.token }}
            - name: FARFIELD_TOKEN_SECRET
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: secret }
            - name: FARFIELD_PREVIOUS_TOKEN_SECRET
              valueFrom:
                secretKeyRef: { name: {{ quote . }}, key: previous, optional: true }
            {{- end }}
          ports:
            - { name: stream, containerPort: 7400 }
            - { name: http, containerPort: 7480 }
          # Half an hour, since a move to a newer format reads every object and tile.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 900
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # A lone node with a full disk still serves reads, and its clients have nowhere else to go.
          readinessProbe:
            httpGet: { path: {{ if $shared }}/readyz{{ else }}/healthz{{ end }}, port: http }
            periodSeconds: 5
            timeoutSeconds: 4
            failureThreshold: 3
          resources: {{ toJson .Values.resources }}
