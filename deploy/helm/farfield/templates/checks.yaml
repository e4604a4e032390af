{{- /* Refuses values that values.schema.json cannot explain. It makes nothing. */}}
{{- if gt (len (include "farfield.name" .)) 45 }}
  {{- fail (printf "the release's name is too long: %q may have 45 characters" (include "farfield.name" .)) }}
{{- end }}
{{- if contains "." .Release.Name }}
  {{- fail "the release's name may have no dot, since it names a Service" }}
{{- end }}
{{- if and (gt (int .Values.nodes) 1) (not (and .Values.secrets.database .Values.secrets.nats)) }}
  {{- fail "nodes: more than one needs secrets.database and secrets.nats" }}
{{- end }}
{{- if and .Values.secrets.nats (not .Values.secrets.database) }}
  {{- fail "secrets.nats: it needs secrets.database" }}
{{- end }}
{{- if and .Values.ingress.host (not .Values.ingress.tlsSecret) }}
  {{- fail "ingress.tlsSecret: it is required, since tokens would cross the network unencrypted" }}
{{- end }}
{{- range $flag, $advice := dict
  "data" "use volume"
  "database" "use secrets.database"
  "nats" "use secrets.nats"
  "token-secret" "use secrets.token"
  "previous-token-secret" "use secrets.token"
  "port" "the chart sets it"
  "http-port" "the chart sets it"
  "stop-delay" "the chart sets it" }}
  {{- if hasKey $.Values.settings $flag }}
    {{- fail (printf "settings.%s: %s" $flag $advice) }}
  {{- end }}
{{- end }}
