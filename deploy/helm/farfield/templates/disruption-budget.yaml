{{- if gt (int .Values.nodes) 1 -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "farfield.metadata" (list . "node" "") | nindent 2 }}
spec:
  maxUnavailable: 1
  # Or a database that is down would stop every machine from being drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "farfield.selector" (list . "node") | nindent 6 }}
{{- end }}
