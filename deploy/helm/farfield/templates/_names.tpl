{{- define "farfield.name" -}}
{{- if hasPrefix "farfield" .Release.Name }}{{ .Release.Name }}{{ else }}farfield-{{ .Release.Name }}{{ end }}
{{- end }}

{{/* Takes (list $ COMPONENT). */}}
{{- define "farfield.selector" -}}
app.kubernetes.io/name: farfield
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* Takes (list $ COMPONENT SUFFIX). The labels come last, so that more can follow. */}}
{{- define "farfield.metadata" -}}
name: {{ include "farfield.name" (first .) }}{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "farfield.selector" (initial .) | nindent 2 }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}
