{{- $claims := dict }}
{{- if not .Values.secrets.database }}{{ $_ := set $claims "world" .Values.volume }}{{ end }}
{{- if .Values.backup.enabled }}{{ $_ := set $claims "backups" .Values.backup.volume }}{{ end }}
{{- range $name, $volume := $claims }}
{{- if not $volume.existingClaim }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "farfield.metadata" (list $ $name (printf "-%s" $name)) | nindent 2 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with $volume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ $volume.size }}
{{- end }}
{{- end }}
