{{- if .Values.prometheus.podMonitor }}
---
# Not a ServiceMonitor: the job is then NAMESPACE/NAME, which differs for each world.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "farfield.metadata" (list . "node" "") | nindent 2 }}
    {{- range $key, $value := .Values.prometheus.labels }}
    {{ quote $key }}: {{ quote $value }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "farfield.selector" (list . "node") | nindent 6 }}
  podMetricsEndpoints:
    - { port: http, path: /metrics, interval: 15s }
{{- end }}
{{- with .Values.prometheus.rules }}
{{- $groups := (fromYaml .).groups | required "prometheus.rules: it has no groups; give a rules file with --set-file" }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "farfield.metadata" (list $ "node" "") | nindent 2 }}
    {{- range $key, $value := $.Values.prometheus.labels }}
    {{ quote $key }}: {{ quote $value }}
    {{- end }}
spec:
  groups:
    {{- toYaml $groups | nindent 4 }}
{{- end }}
